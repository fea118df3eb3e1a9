"""A passing output, and the same output with a part of it changed, as its reader would have given it."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import astuple, replace

from aiqg_plus.base.errors import GateError, Keys, UnreadableOutput
from aiqg_plus.base.findings import MISSING, Outcome, spell
from aiqg_plus.base.paths import compile_path
from aiqg_plus.base.row import Row, ToolCall
from aiqg_plus.check_api.output import Record
from aiqg_plus.checks._shared.rules import Rule
from aiqg_plus.checks.tool_calls.find import calls_in_json, calls_made
from aiqg_plus.commands.init.guess_reading import data_of
from aiqg_plus.commands.shared.trial import source_of
from aiqg_plus.engine.run_checks import outcomes_of
from aiqg_plus.readers.json.parse import embedded, parse_json, unwrap_json
from aiqg_plus.readers.providers import is_turn

_TAGGED_CALL = re.compile(r"<(tool_call|function_call)s?\b.*</\1s?>", re.DOTALL)
_FINISH_REASON = re.compile(r'(?:finish|stop|done)_?[rR]eason|"object": ?"response"')
_MOST_PLACES = 2000
_FREE = ("ignored", "failed", "extra")


class Subject:
    def __init__(self, record: Record, rules: Sequence[Rule] = ()) -> None:
        self.record = record
        self.row = record.row
        self.locale = record.setup.locale
        self.source = source_of(record)
        self.calls = [call for call in calls_made(record) if not call.problem]
        paired = list(_paired_calls(record, rules, len(self.calls))) if self.calls else []
        self.free_calls = {at for at, call in paired if call.get("status") in _FREE}
        """Those that the case lets the agent make as it likes, so that no change to one is a fault."""
        self.gold_arguments = {at: call["expected"] for at, call in paired if "expected" in call}
        data = data_of(self.row, record.setup.settings.unwrap and record.setup.structured)
        self.is_json = data is not MISSING
        self.content: Any = data if self.is_json else record.text if self.row.is_text else self.row.output
        """The output as JSON, or else its text."""

    def calls_for(self, options: dict[str, Any]) -> Any:
        """The output's calls as the right answer of a check."""
        return [{"name": call.name, "arguments": call.arguments} for call in self.calls]

    def answer_for(self, options: dict[str, Any]) -> Any:
        """The output as the right answer of a check with these options."""
        return compile_path(options["field"]).get(self.content) if "field" in options else self.content

    def places(self) -> list[tuple[Keys, Any]]:
        """Every value that the model wrote, containers too. Tool calls are changed through `with_calls`."""
        content = self.content
        if isinstance(content, str):
            return [] if self.calls else [((), content)]
        turns = content.get("messages") if isinstance(content, dict) else content
        if isinstance(turns, list) and turns and is_turn(turns[-1]):
            keys = (*(() if turns is content else ("messages",)), len(turns) - 1, "content")
            return [(keys, text)] if isinstance(text := turns[-1].get("content"), str) else []
        columns = {*astuple(self.record.setup.columns), *self.record.setup.row_paths}
        is_whole_row = self.record.setup.columns.output in (None, "$") and self.row.reply is None
        calls_at = self._calls_at()
        return [
            (keys, value)
            for (keys, value), _ in zip(places_in(content), range(_MOST_PLACES), strict=False)
            if not (is_whole_row and keys and keys[0] in columns)
            and (calls_at is None or keys[: len(calls_at)] != calls_at)
        ]

    def is_in_source(self, leaf: Any) -> bool:
        try:
            return self.source is not None and self.source.find(leaf) is not None
        except GateError:
            return True

    def source_with(self, sentence: str) -> Any:
        """The row's source with one more sentence or passage."""
        if self.source is None:
            return self.row.source
        if not self.source.passages:
            return f"{self.source.text}\n\n{sentence}"
        own = embedded(self.row.source)
        passages = own if isinstance(own, list) else [{"id": one.id, "text": one.text} for one in self.source.passages]
        return [*passages, {"id": "planted", "text": sentence}]

    def with_value(self, keys: Keys, new: Any) -> Row:
        """`MISSING` takes the key or item out."""
        return self.with_content(replaced(self.content, keys, new))

    def with_content(self, content: Any) -> Row:
        return self.with_text(spell(content)) if self.row.is_text else replace(self.row, output=content, raw="")

    def with_text(self, text: str, calls: list[ToolCall] | None = None) -> Row:
        """The model's whole reply is this text."""
        row = replace(self.row, output=text, is_text=True, raw="")
        if row.reply:
            row.reply = replace(row.reply, text=text, tool_calls=row.reply.tool_calls if calls is None else calls)
        elif self.row.raw:
            # A file of JSON is parsed as it is read, whatever the checks ask for.
            try:
                (unwrap_json if self.record.setup.settings.unwrap else parse_json)(text)
            except UnreadableOutput as problem:
                row.problem = problem
        return row

    def cut_off(self, text: str) -> Row:
        """The reply stopped at this text. A provider that records why a reply ended would have said so."""
        row = self.with_text(text)
        if row.reply and _FINISH_REASON.search(spell(row.cells)):
            row.problem = UnreadableOutput("truncated", "the reply was cut off", check="reply")
        return row

    def with_calls(self, calls: list[ToolCall]) -> Row | None:
        """The output making these calls, written as it wrote its own. None if they are scattered over it."""
        if self.row.reply and (self.row.reply.tool_calls or not self.calls):
            return replace(self.row, reply=replace(self.row.reply, tool_calls=calls))
        if not self.calls:
            return None
        if isinstance(self.content, str):
            blocks = (json.dumps({"name": call.name, "arguments": call.arguments}) for call in calls)
            tagged = "".join(f"<tool_call>{block}</tool_call>" for block in blocks)
            return self.with_text(_TAGGED_CALL.sub(lambda _: tagged, self.content))
        if (keys := self._calls_at()) is None:
            return None
        held = dict(places_in(self.content))[keys]
        written = [_written_like(held[0] if isinstance(held, list) else held, call) for call in calls]
        return self.with_value(keys, written if isinstance(held, list) or len(written) != 1 else written[0])

    def _calls_at(self) -> Keys | None:
        """Where the JSON has its list of calls, or its one call."""
        if not self.calls:
            return None
        holders = [(k, v) for k, v in places_in(self.content) if len(calls_in_json(v)) == len(self.calls)]
        lists = [keys for keys, value in holders if isinstance(value, list) and len(value) == len(self.calls)]
        objects = [keys for keys, value in holders if isinstance(value, dict) and len(self.calls) == 1]
        return next(iter(lists[-1:] or objects[-1:]), None)


def _paired_calls(record: Record, rules: Sequence[Rule], count: int) -> Iterator[tuple[int, dict[str, Any]]]:
    """What the checks say of each call, with its number."""
    for outcome in outcomes_of(rules, Record(record.row, record.setup, source_of(record), explain=True)):
        calls = outcome.details.get("calls") if isinstance(outcome, Outcome) and outcome.details else None
        if isinstance(calls, list):
            yield from ((at, call) for at, call in enumerate(calls[:count]) if isinstance(call, dict))


def _written_like(model: Any, call: ToolCall) -> Any:
    if isinstance(model, dict) and isinstance(model.get("function"), dict):
        return model | {"function": _written_like(model["function"], call)}
    model = model if isinstance(model, dict) else {}
    key = next((key for key in ("input", "args", "parameters") if key in model), "arguments")
    return model | {
        "name": call.name,
        key: spell(call.arguments) if isinstance(model.get(key), str) else call.arguments,
    }


def places_in(value: Any, keys: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    yield keys, value
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places_in(child, (*keys, key))


def replaced(value: Any, keys: Keys, new: Any) -> Any:
    """A copy with `new` at that place, or for `MISSING` without the place. The original is shared, never changed."""
    if not keys:
        return new
    copy = value.copy()
    copy[keys[0]] = replaced(value[keys[0]], keys[1:], new)
    if copy[keys[0]] is MISSING:
        del copy[keys[0]]
    return copy
