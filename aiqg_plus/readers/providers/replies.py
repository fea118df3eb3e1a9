"""The rows of a case with an `envelope`: one for each reply that a provider's response holds."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from jiter import from_json

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.files import Folder
from aiqg_plus.base.findings import MISSING, spell
from aiqg_plus.base.row import Reply, Row
from aiqg_plus.base.settings import Settings
from aiqg_plus.readers.json.lines import is_blank
from aiqg_plus.readers.json.parse import NOT_JSON, embedded, has_lines, strict
from aiqg_plus.readers.json.wrapping import closing
from aiqg_plus.readers.providers import is_turn, read_response, read_saved
from aiqg_plus.readers.providers.conversation import is_message
from aiqg_plus.readers.providers.eval_logs import LoggedSample
from aiqg_plus.readers.providers.find_calls import with_json_calls
from aiqg_plus.readers.providers.messages import Entry
from aiqg_plus.readers.providers.streams import is_event_stream, is_unfinished, joiner_for
from aiqg_plus.readers.rows import RowMaker
from aiqg_plus.readers.sample_logs import log_kind

_PROBLEMS = {
    "truncated": ("the reply was cut off", "raise the model's token limit, or record it again"),
    "refusal": ("the model refused to answer", "revise the prompt, and record it again"),
    "blocked": ("the provider blocked the reply", "revise the prompt, and record it again"),
    "error": ("the request ended in an error", "send the request again"),
}


class ReplyMaker(RowMaker):
    def __init__(self, name: str, folder: Folder, settings: Settings) -> None:
        super().__init__(name, folder, settings)
        self._settings = settings

    def from_file(self, text: str) -> Iterable[Row]:
        if self.columns.output is None and (text.lstrip()[:1] not in ("{", "[") or has_lines(text)):
            return self.from_cells(text, 0, self.name)
        return super().from_file(text)

    def from_json(self, data: bytes, line: int, place: str) -> Iterable[Row]:
        # An evaluation's log writes NaN for a score that it lacks, which says nothing against the reply.
        if b"NaN" in data or b"Infinity" in data:
            with suppress(*NOT_JSON):
                if log_kind(cells := from_json(data, allow_inf_nan=True)):
                    return self.from_cells(cells, line, place)
        return super().from_json(data, line, place)

    def from_lines(self, lines: Iterable[tuple[int, bytes]]) -> Iterator[Row]:
        """As for any log, but the lines of a streamed reply make one row."""
        name = self.name
        begun: list[Any] = []
        first = 0
        for line, data in lines:
            try:
                cells = strict(data)
            except NOT_JSON:
                cells = MISSING
            if type(cells) is dict and "done" in cells and self.columns.output is None and is_unfinished(cells):
                first = first if begun else line
                begun.append(cells)
                continue
            if begun:
                ends_it = type(cells) is dict and ("done" in cells or "error" in cells)
                yield from self.from_cells([*begun, cells] if ends_it else begun, first, f"{name}:{first}")
                begun = []
                if ends_it:
                    continue
            place = f"{name}:{line}"
            yield from self.from_json(data, line, place) if cells is MISSING else self.from_cells(cells, line, place)
        if begun:
            yield from self.from_cells(begun, first, f"{name}:{first}")

    def from_cells(self, cells: Any, line: int, place: str) -> Iterable[Row]:
        in_column = self.columns.output is not None
        response = self.output_of(cells) if in_column else cells
        if in_column and (response is MISSING or response is None or response == ""):
            return (self.fill(Row(place, self.file, line, response, cells=cells, problem=self.no_output(cells))),)
        try:
            entries = read_saved(response) if type(response) is str else read_response(response)
        except GateError as error:
            error.line = line or error.line
            return (self.broken(error, line, place),)
        rows = []
        for number, entry in enumerate(entries, 1):
            row = self._row(entry, cells if in_column else entry.cells, line, (not in_column and entry.id) or place)
            if len(entries) > 1 and (in_column or row.id == place):
                row.id += f"#{number}"
            elif entry.choice:
                row.id += f"#{entry.choice}"
            rows.append(row)
        return rows

    def _row(self, entry: Entry, cells: Any, line: int, name: str) -> Row:
        reply = entry.reply
        row = Row(name, self.file, line, reply.text, True, "", cells, reply=reply)
        if entry.unrecorded:
            row.problem = GateError("the reply was not recorded", entry.unrecorded, self.file, line)
        elif reply.problem:
            row.problem = _failure(reply.problem, reply)
        if type(entry.cells) is LoggedSample:
            parts = (entry.cells[key] for key in ("input", "source", "target"))
            row.input, row.source, row.expected = (MISSING if part is None else part for part in parts)
        self.fill(row)
        if row.problem is None:
            self._take_from_calls(row, reply)
        return row

    def _take_from_calls(self, row: Row, reply: Reply) -> None:
        """Apply `source_from` and `output_from`."""
        settings = self._settings
        if settings.source_from:
            row.source = [embedded(turn.text) for turn in reply.turns if turn.role == "tool"]
        if not settings.output_from:
            return
        tool, made = settings.output_from.tool, with_json_calls(reply, settings.unwrap).tool_calls
        call = next((call for call in reversed(made) if call.name in (tool, "")), None)
        if call is None:
            names = ", ".join(dict.fromkeys(call.name for call in made)) or "none"
            problem = f"the reply makes no call of {tool}; its calls are {names}"
            row.problem = UnreadableOutput(
                "no_call", problem, "have the model call the tool", reply.text, check="reply"
            )
        elif call.problem:
            problem = f"the call of {tool} cannot be read: {call.problem}"
            row.problem = UnreadableOutput("unreadable_call", problem, "", spell(call.arguments), check="reply")
        else:
            row.output, row.is_text = call.arguments, type(call.arguments) is str


def begins_one_reply(head: str, as_lines: bool) -> bool:
    """Whether a file that begins so is a saved stream or a conversation, whose parts are not rows."""
    if is_event_stream(head):
        return True
    if head.startswith("[") and not as_lines:
        item = head[1:].lstrip()
        end = closing(item, 0, len(item)) if item.startswith("{") else None
        first = embedded(item[:end])
        return is_turn(first) or joiner_for(first) is not None or (end is None and item.startswith("{"))
    first = embedded(head.partition("\n")[0])
    if is_turn(first):
        return not is_message(first)
    return joiner_for(first) is not None and not is_unfinished(first)


def unfinished_length(block: bytes) -> int:
    """The length of the last lines of a block where they begin a streamed reply and do not end it."""
    end = len(block)
    while end:
        start = block.rfind(b"\n", 0, end - 1) + 1
        line = block[start:end]
        if not is_blank(line) and not is_unfinished(embedded(line.decode(errors="replace"))):
            break
        end = start
    return len(block) - end


def _failure(problem: str, reply: Reply) -> UnreadableOutput:
    said, remedy = _PROBLEMS[problem]
    offset = max(len(reply.text) - 1, 0) if problem == "truncated" else 0
    return UnreadableOutput(problem, f"{said}: {reply.detail}", remedy, reply.text, offset, check="reply")
