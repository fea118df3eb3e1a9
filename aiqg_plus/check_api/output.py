"""`Record`: one output as checks see it, parsed once and only as far as they ask."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from aiqg_plus.base.errors import GateError, UnreadableOutput, nearest
from aiqg_plus.base.findings import MISSING, Finding, spell
from aiqg_plus.base.paths import Match, compile_path
from aiqg_plus.base.row import Row
from aiqg_plus.check_api.masking import Mask
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.readers.columns import cell, is_joined
from aiqg_plus.readers.json.parse import embedded, parse_json, unwrap_json, without_thinking
from aiqg_plus.text.normalize import lazy_pattern

if TYPE_CHECKING:
    from aiqg_plus.source import Source

_CONTAINERS = (dict, list)
_field_name = lazy_pattern(r"[A-Za-z_]{2,}\d{0,2}")
_fenced = lazy_pattern(r"\s*(?:```|~~~)[\w ]*+(.*?)(?:```|~~~)\s*", re.DOTALL)
_json_string = lazy_pattern(r'"(?:[^"\\\n]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*+"')


class Record:
    """One recorded output. `row` has its id, place, columns and provider's reply; `setup` its case."""

    __slots__ = ("_data", "_source", "explain", "row", "setup")

    def __init__(self, row: Row, setup: Setup, source: "Source | None" = None, explain: bool = False) -> None:
        self.row = row
        self.setup = setup
        self.explain = explain
        self._source = source
        self._data = MISSING if row.is_text else row.output

    @property
    def data(self) -> Any:
        """The output as JSON. A text that is not JSON fails the output as `json_parse`."""
        if self._data is MISSING:
            self._data = (unwrap_json if self.setup.settings.unwrap else parse_json)(self.row.output)
        return self._data

    @property
    def text(self) -> str:
        """The output as it was written, less the thinking that `unwrap` sets aside; JSON by its spelling."""
        if self.row.is_text and self.setup.settings.unwrap:
            return without_thinking(self.row.output)
        return spell(self.row.output)

    @property
    def whole(self) -> Any:
        """What `$` is: the JSON where the output is an object or an array, else its text."""
        if not self.row.is_text:
            return self._data
        text = self.text
        try:
            if self.setup.settings.unwrap:
                return self._unwrapped(text)
            return parse_json(text) if text.lstrip()[:1] in ("{", "[") else text
        except UnreadableOutput:
            return text

    def _unwrapped(self, text: str) -> Any:
        """The JSON in a reply. Where no check asks for fields, prose around it is kept, and its escapes are read."""
        if self.setup.structured:
            return self.data
        bare = fenced[1] if (fenced := _fenced().fullmatch(text)) else text
        if isinstance(value := embedded(bare), dict | list):
            return value
        if "\\" not in text:
            return text
        strings = {leaf for _, leaf in leaves(self.data, keys=True) if isinstance(leaf, str)}
        return _json_string().sub(lambda match: _unescaped(match[0], strings), text)

    @property
    def source(self) -> "Source":
        """The output's source, indexed on first use. An absent or blank one is an error, but no empty retrieval."""
        source = self._source
        if source is None:
            row = self.row
            place = self.place_of(self.setup.columns.source) if row.joined else (row.file, row.line)
            value = "" if row.source is MISSING or row.source is None else row.source
            source = self._source = _source_type().from_value(value, self.setup.locale, *place)
        if source.is_blank and self.row.source not in ([], "[]"):
            raise GateError("the source is blank", "record the text that the output was made from", *source.place)
        return source

    @property
    def expected(self) -> Any:
        """The row's right answer, from `columns.expected`. A row without one is an error."""
        row = self.row
        if row.expected is MISSING or row.expected is None or row.expected == "":
            problem = f'the row has no expected answer in "{self.setup.columns.expected}"'
            raise GateError(
                problem, "fill in the column, or remove the row", *self.place_of(self.setup.columns.expected)
            )
        return row.expected

    @property
    def input(self) -> Any:
        """What the model was asked: `columns.input`, the user's turns, a list of both, or else `MISSING`."""
        row = self.row
        asked = [] if row.input is MISSING or row.input is None else [row.input]
        if row.reply:
            asked += [turn.text for turn in row.reply.turns if turn.role == "user" and turn.text not in ("", *asked)]
        if len(asked) > 1 and all(type(part) is str for part in asked):
            return "\n\n".join(asked)
        return MISSING if not asked else asked[0] if len(asked) == 1 else asked

    @property
    def group(self) -> str:
        """The input that this output is a run of; all outputs are one group without `columns.group`."""
        return "" if self.row.group is MISSING else spell(self.row.group)

    @property
    def abstains(self) -> bool:
        """The output declines to answer, in one of the case's `abstain` phrases, and says nothing else."""
        rule = self.setup.settings.abstain
        if rule is None:
            return False
        from aiqg_plus.text.abstain import abstains

        fields = self.setup.answer_fields or [None]
        return any(abstains(text, rule.phrases) for field in fields for _, text in self.texts(field, []))

    def mask(self) -> Mask:
        """What hides the case's secrets in any text about this output."""
        finders = [partial(find, self) for find in self.setup.secret_finders]
        row = self.row
        is_all_json = not (row.is_text or row.reply or row.problem)
        origin = (row.output, "" if row.expected is MISSING else row.expected) if is_all_json else None
        return Mask(finders, chain(self.every_text(), _texts_in(row.expected)), origin)

    def every_text(self) -> Iterator[str]:
        """Every value and key that the assistant wrote, in any turn or call."""
        row = self.row
        values = [row.output]
        if row.reply:
            values += [call.arguments for call in row.reply.tool_calls]
            values += [turn.text for turn in row.reply.turns if turn.role == "assistant"]
            values += [turn.unread for turn in row.reply.turns]
        if row.is_text and "\\" in row.output:
            values.append(self.whole)
        values += [row.problem.text] if isinstance(row.problem, UnreadableOutput) else []
        for value in values:
            yield from _texts_in(value)

    def about(self, row: Row) -> "Record":
        """The record of another output with the same source, such as an earlier turn."""
        return Record(row, self.setup, self._source, self.explain)

    def place_of(self, column: str | None) -> tuple[str, int]:
        """The file and line of a column: the dataset's, unless the output's own row has it."""
        row = self.row
        if row.joined and column and (is_joined(row, column) or cell(row, column) is MISSING):
            return row.joined.file, row.joined.line
        return row.file, row.line

    def cell(self, column: str) -> Any:
        """The value of a column or path in the whole row, or `MISSING`."""
        return cell(self.row, column)

    def select(self, field: FieldPath) -> list[Match]:
        """Each place that the path leads to, with `MISSING` or None where it is absent or null, unless optional."""
        path = field.path
        matches = [("$", self.whole)] if path.is_root else path.select(self.data)
        if path.optional:
            matches = [match for match in matches if match[1] is not MISSING and match[1] is not None]
            if matches:
                self.setup.optional_paths_seen.add(field.text)
        return matches

    def plain(self, field: FieldPath) -> Any:
        """The quick way to the value at a required path of plain keys. None proves nothing: ask `present`."""
        if not (keys := field.required_keys):
            return None
        value = self.data if self._data is MISSING else self._data
        try:
            for key in keys:
                value = value[key]
        except (KeyError, TypeError):
            return None
        return value

    def present(self, field: FieldPath, findings: list[Finding], option: str = "") -> list[Match]:
        """The places where the field has a value. Each absent or null one is added to `findings`."""
        path = field.path
        if path.is_root and type(self._data) is dict and not self.row.is_text and not path.optional:
            return [("$", self._data)]
        if (value := self.plain(field)) is not None:
            return [(path.label, value)]
        matches = self.select(field)
        if path.is_root and self._is_blank():
            findings.append(Finding("empty", "the output is empty", "$", option, subject=""))
            return []
        if len(matches) == 1 and matches[0][1] is not MISSING and matches[0][1] is not None:
            return matches
        findings += [self.absent(where, value, option) for where, value in matches if value is MISSING or value is None]
        return [match for match in matches if match[1] is not MISSING and match[1] is not None]

    def items(self, field: FieldPath, findings: list[Finding], option: str = "") -> list[Match]:
        """As `present`, with a list taken item by item. An empty list and a null item are findings too."""
        matches = self.present(field, findings, option)
        if len(matches) == 1 and type(matches[0][1]) is not list:
            return matches
        items: list[Match] = []
        pending = matches[::-1]
        while pending:
            where, value = pending.pop()
            if value is None:
                findings.append(self.absent(where, value, option))
            elif not isinstance(value, list):
                items.append((where, value))
            elif value:
                prefix = "" if where == "$" else where + "."
                pending += [(f"{prefix}{index}", value[index]) for index in reversed(range(len(value)))]
            elif not field.path.optional:
                findings.append(Finding("empty", f"{where} is an empty list", where, option, subject=""))
        return items

    def texts(self, field: FieldPath | None, findings: list[Finding], option: str = "field") -> list[tuple[str, str]]:
        """The place and text of every string, number and boolean in a field, or without one in the whole output."""
        matches = self.present(field or WHOLE, findings, option)
        if len(matches) == 1 and type(matches[0][1]) is str:
            return matches
        return [(at, spell(leaf)) for where, value in matches for at, leaf in leaves(value, where) if leaf is not None]

    def absent(self, where: str, value: Any, option: str = "") -> Finding:
        """The finding for a field that is `MISSING` or null."""
        name = "the output" if where == "$" else where
        if value is None:
            return Finding("null", f"{name} is null", where, option, subject="")
        return Finding("missing", f"{name} is missing", where, option, help=self._near_miss(where), subject="")

    def _is_blank(self) -> bool:
        """A text with nothing in it holds nothing to check, unless the reply made tool calls in its place."""
        row = self.row
        return row.is_text and not self.text.strip() and not (row.reply and row.reply.tool_calls)

    def _near_miss(self, where: str) -> str:
        parent, _, key = where.rpartition(".")
        try:
            holder = compile_path(parent or "$").get(self.data)
        except GateError:
            return ""
        similar = nearest(key, holder) if isinstance(holder, dict) and len(holder) <= 200 else None
        return f'the output has "{similar}" there' if similar else ""


WHOLE = FieldPath("$")


@cache
def _source_type() -> type["Source"]:
    """Imported when first needed, and without an import statement's cost for every row."""
    from aiqg_plus.source import Source

    return Source


def _unescaped(literal: str, strings: set[str]) -> str:
    text = json.loads(literal, strict=False)
    return f'"{text}"' if text in strings else literal


class JsonKey(str):
    """A key, as `leaves` gives it among the values."""

    __slots__ = ()

    @property
    def is_field_name(self) -> bool:
        """It looks like the schema's wording, such as `line2` or `refundId`, and not like data."""
        return _field_name().fullmatch(self) is not None


def _texts_in(value: Any) -> Iterable[str]:
    if type(value) is str or value is MISSING:
        return () if value is MISSING else (value,)
    return (str(spell(leaf)) for _, leaf in leaves(value, keys=True) if leaf is not MISSING)


def leaves(
    value: Any, where: str = "$", keys: bool = False, only: Callable[[str], object] | None = None
) -> Iterator[Match]:
    """Every scalar inside a JSON value, in order, with its place. With `keys`, each key too, at its value's place.

    With `only`, just the strings for which that is true.
    """
    if not isinstance(value, _CONTAINERS):
        if only is None or (isinstance(value, str) and only(value)):
            yield where, value
        return
    prefix = "" if where == "$" else where + "."
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        if keys and isinstance(key, str) and (only is None or only(key)):
            yield f"{prefix}{key}", JsonKey(key)
        if isinstance(child, _CONTAINERS):
            yield from leaves(child, f"{prefix}{key}", keys, only)
        elif only is None or (isinstance(child, str) and only(child)):
            yield f"{prefix}{key}", child
