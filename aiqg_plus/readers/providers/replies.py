"""The rows of a case with an `envelope`: one for each reply that a provider's response holds."""

from collections.abc import Iterable, Iterator
from typing import Any

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import MISSING
from aiqg_plus.base.row import Reply, Row
from aiqg_plus.readers.json.lines import is_blank
from aiqg_plus.readers.json.parse import NOT_JSON, embedded, has_lines, strict
from aiqg_plus.readers.json.wrapping import closing
from aiqg_plus.readers.providers import is_turn, read_response, read_saved
from aiqg_plus.readers.providers.conversation import is_message
from aiqg_plus.readers.providers.streams import is_event_stream, is_unfinished, joiner_for
from aiqg_plus.readers.rows import RowMaker

_PROBLEMS = {
    "truncated": ("the reply was cut off", "raise the model's token limit, or record it again"),
    "refusal": ("the model refused to answer", "revise the prompt, and record it again"),
    "blocked": ("the provider blocked the reply", "revise the prompt, and record it again"),
    "error": ("the request ended in an error", "send the request again"),
}


class ReplyMaker(RowMaker):
    def from_file(self, text: str) -> Iterable[Row]:
        if self.columns.output is None and (text.lstrip()[:1] not in ("{", "[") or has_lines(text)):
            return self.from_cells(text, 0, self.name)
        return super().from_file(text)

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
            reply = entry.reply
            row = Row(place, self.file, line, reply.text, True, "", cells if in_column else entry.cells, reply=reply)
            if entry.unrecorded:
                row.problem = GateError("the reply was not recorded", entry.unrecorded, self.file, line)
            elif reply.problem:
                row.problem = _failure(reply.problem, reply)
            if entry.id and not in_column:
                row.id = entry.id
            self.fill(row)
            if len(entries) > 1 and (in_column or row.id == place):
                row.id += f"#{number}"
            elif entry.choice:
                row.id += f"#{entry.choice}"
            rows.append(row)
        return rows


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
