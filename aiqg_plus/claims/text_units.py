"""A text as sentences, list items and table rows, each with what introduces it. Outputs and evidence are cut alike."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.outline import Block, blocks
from aiqg_plus.text.sentences import sentences
from aiqg_plus.text.tables import TableRow, tables

_LONGEST_LEAD = 300
_WORDS_OF_TITLE = 8

_bold = lazy_pattern(r"(\*\*|__)[^*_]+\1")
_may_be_table = lazy_pattern(r"\||\t|<[tT]|,[^\s\d]")
_spaced_stop = lazy_pattern(r" [.!?] (?<=\w\w . )(?=[^\W\d]{1,30} )")


class TextUnit(Struct, frozen=True, gc=False):
    kind: Literal["sentence", "item", "label", "row", "code"]
    """A `label` is a heading, a lead-in or a table's header."""
    start: int
    end: int
    lead: Span | None = None
    """For an item, its list's lead-in, or the item that it is nested in."""
    cells: Sequence[tuple[Span, Span]] = ()
    """For a row, each cell after its column's header."""


def units(text: str) -> list[TextUnit]:
    found: list[TextUnit] = []
    last_of: dict[int, TextUnit] = {}
    for block in blocks(text):
        if block.kind == "code":
            found.append(TextUnit("code", block.start, block.end))
            continue
        above = last_of.get(block.lead[0]) if block.lead else None
        introduces = above and above.kind != "row" and above.end - above.start <= _LONGEST_LEAD
        is_lead = above and introduces and (above.kind != "sentence" or text[above.end - 1] not in ".!?]")
        own = list(_in_block(text, block, (above.start, above.end) if above and is_lead else None))
        if own:
            last_of[block.start] = own[-1]
        found += own
    return found


def _in_block(text: str, block: Block, lead: Span | None) -> Iterator[TextUnit]:
    written = text[block.start : block.end]
    position = 0
    for table in tables(written) if "\n" in written and _may_be_table().search(written) else ():
        header, *rows = [_moved(row, block.start) for row in (*table.header, *table.rows)]
        is_even = len(header) > 1 and all(len(row) == len(header) for row in rows)
        if is_even and not table.is_aligned and table.start >= position and (block.kind != "item" or "|" in written):
            yield from _sentences(text, block, block.start + position, block.start + table.start, lead)
            yield TextUnit("label", header[0][0], header[-1][1])
            yield from (
                TextUnit("row", row[0][0], row[-1][1], cells=list(zip(header, row, strict=True))) for row in rows
            )
            position = table.end
    yield from _sentences(text, block, block.start + position, block.end, lead)


def _moved(row: TableRow, offset: int) -> TableRow:
    return [(start + offset, end + offset) for start, end in row]


def _sentences(text: str, block: Block, first: int, last: int, lead: Span | None) -> Iterator[TextUnit]:
    has_spaced_stop = _spaced_stop().search(text, first, last)
    for start, end in sentences(text[first:last]):
        start, end = start + first, end + first
        # Text that went through a tokenizer has a space before its full stops, and often no capital after them.
        for stop in _spaced_stop().finditer(text, start, end) if has_spaced_stop else ():
            yield TextUnit("sentence", start, stop.end() - 1)
            start = stop.end()
        if block.kind == "heading" or _is_label(text, start, end, block):
            yield TextUnit("label", start, end, lead)
        else:
            yield TextUnit("item" if block.kind == "item" else "sentence", start, end, lead)


def _is_label(text: str, start: int, end: int, block: Block) -> bool:
    """A lead-in, or a short line that stands over other text as a heading does."""
    written = text[start:end]
    bare = written.rstrip("*_")
    if bare.endswith((":", "：")):
        return True
    if block.kind == "item" or bare.endswith((".", "!", "。", "?", "]")):
        return False
    if _bold().fullmatch(written):
        return True
    is_line = text[start - 1 : start] in ("", "\n") and written.count(" ") < _WORDS_OF_TITLE and ":" not in written
    following = text[end : end + 400].strip().partition("\n")[0].rstrip()
    return is_line and (following.endswith(".") or not following[:1].isalpha()) and bool(following)
