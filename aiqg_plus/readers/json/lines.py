"""JSON Lines. Only a line feed ends a row: U+2028 is legal inside a string."""

from collections.abc import Callable, Iterator
from io import BytesIO

from aiqg_plus.base import files
from aiqg_plus.base.errors import GateError
from aiqg_plus.base.size_limits import MAX_ITEM_BYTES
from aiqg_plus.readers.byte_stream import Stream, count_line_feeds, endless, line_blocks
from aiqg_plus.readers.piece import Broken, Lines, Piece

_OPENING_BRACE = ord("{")


def split_lines(stream: Stream, name: str, unfinished: Callable[[bytes], int] | None = None) -> Iterator[Piece]:
    """`unfinished` gives the length of the last lines of a block that must stay with the next."""
    if stream.head.lstrip()[:80].split(b"\n")[0].strip() == b"{":
        remedy = "write one JSON value a line, with no indentation"
        raise GateError("the file is not JSON Lines: a value is spread over several lines", remedy, line=1)
    line = 1
    offset = stream.start if b"\n" in stream.head else None
    blocks = line_blocks(stream)
    try:
        for block in blocks if unfinished is None else _regrouped(blocks, unfinished, stream.path):
            length = block if isinstance(block, int) else len(block)
            if isinstance(block, int):
                yield Broken(stream.progress(), name, files.past_limit("the row", stream.path, line))
            elif block and not block.isspace():
                yield Lines(stream.progress(), name, line, block if offset is None else (offset, offset + length))
            line += 1 if isinstance(block, int) else count_line_feeds(block)
            offset = None if offset is None else offset + length
    except GateError as error:
        error.line = error.line or line
        raise


def numbered_lines(piece: Lines, path: str) -> Iterator[tuple[int, bytes]]:
    """The lines of a piece that are not blank."""
    data = piece.data if isinstance(piece.data, bytes) else _read_range(path, *piece.data)
    return filled_lines(data, piece.line)


def filled_lines(data: bytes, first: int) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(BytesIO(data), first):
        if line[0] == _OPENING_BRACE or not is_blank(line):
            yield number, line.removesuffix(b"\n")


def is_blank(line: bytes) -> bool:
    return not line.decode(errors="replace").strip(" \t\r\n\f\xa0\ufeff\x1a")


def _read_range(path: str, start: int, end: int) -> bytes:
    try:
        with open(path, "rb") as file:
            file.seek(start)
            data = file.read(end - start)
    except OSError as error:
        raise files.unreadable_file(path, error) from None
    if len(data) < end - start:
        raise GateError("the file shrank while it was read", "run the gate on a log that is complete")
    return data


def _regrouped(blocks: Iterator[bytes | int], unfinished: Callable[[bytes], int], path: str) -> Iterator[bytes | int]:
    held = bytearray()
    for block in blocks:
        if isinstance(block, int):
            yield from (bytes(held), block)
            held.clear()
            continue
        if cut := len(block) - unfinished(block):
            yield bytes(held) + block[:cut]
            held.clear()
        held += block[cut:]
        if len(held) > MAX_ITEM_BYTES:
            raise endless(path)
    yield bytes(held)
