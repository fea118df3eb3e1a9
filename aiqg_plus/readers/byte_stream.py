"""A log's bytes as a stream of UTF-8, whatever its encoding and compression, in flat memory."""

import codecs
import json
import os
from collections.abc import Iterator
from typing import AnyStr, BinaryIO

from aiqg_plus.base import files
from aiqg_plus.base.errors import GateError
from aiqg_plus.base.size_limits import MAX_ITEM_BYTES

PIECE_BYTES = 2**20
PIECE_ROWS = 5000
_HEAD_BYTES = 2**16
_FEWEST_PIECES = 32


class Stream:
    """An open log. Reading raises `GateError` where the file is damaged or is not text."""

    def __init__(self, path: str, file: BinaryIO, encoding: str | None) -> None:
        self.path = path
        self._file = file
        self._compressed = path.lower().endswith(".gz")
        self._counted = 0
        share = os.fstat(file.fileno()).st_size // _FEWEST_PIECES
        self.piece_bytes = min(PIECE_BYTES, max(share, _HEAD_BYTES))
        """Less in a short log, so that slow checks still keep every worker busy."""
        self.head = self._read(_HEAD_BYTES)
        """The first bytes of the text, for telling its format."""
        codec = codecs.lookup(encoding or json.detect_encoding(self.head)).name
        self._decoder = None if codec in ("utf-8", "utf-8-sig") else codecs.getincrementaldecoder(codec)()
        self._lines = 0
        marked = self._as_utf8(self.head)
        self.head = marked.removeprefix(codecs.BOM_UTF8)
        self.start = None if self._compressed or self._decoder else len(marked) - len(self.head)
        """Where the text begins in the file, if the file holds it byte for byte."""

    def __iter__(self) -> Iterator[bytes]:
        for start in range(0, len(self.head), self.piece_bytes):
            yield self.head[start : start + self.piece_bytes]
        while data := self._read(self.piece_bytes):
            yield self._as_utf8(data)
        self._as_utf8(b"")

    def progress(self) -> int:
        """How many bytes of the file on disk were read since the last call."""
        before, self._counted = self._counted, os.lseek(self._file.fileno(), 0, os.SEEK_CUR)
        return self._counted - before

    def _read(self, size: int) -> bytes:
        try:
            return self._file.read(size)
        except files.READ_ERRORS as error:
            raise files.unreadable_file(self.path, error) from None

    def _as_utf8(self, data: bytes) -> bytes:
        if self._decoder is None:
            return data
        try:
            text = self._decoder.decode(data, final=not data)
            data = text.encode()
        except UnicodeError as error:
            line = self._lines + 1 + (data.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0)
            remedy = "save it as UTF-8, or correct the case's encoding"
            raise GateError(f"the file cannot be decoded: {error}", remedy, self.path, line) from None
        self._lines += count_line_feeds(data)
        return data


def line_blocks(stream: Stream) -> Iterator[bytes | int]:
    """Runs of whole lines. A line past the limit is passed over, and its length stands in its place."""
    ending = b"\r" if b"\n" not in stream.head and b"\r" in stream.head.rstrip() else b"\n"
    begun: list[bytes] = []
    length = 0
    for chunk in stream:
        data = chunk if ending == b"\n" else chunk.replace(ending, b"\n")
        first, last = data.find(b"\n") + 1, data.rfind(b"\n") + 1
        if first:
            if length + first - 1 > MAX_ITEM_BYTES:
                yield length + first
                yield from _halves(data[first:last])
            else:
                yield from _halves(b"".join([*begun, memoryview(data)[:last]]))
            begun, length = [], 0
        begun.append(data[last:])
        length += len(data) - last
        if length > MAX_ITEM_BYTES:
            begun.clear()
            if length > 2 * MAX_ITEM_BYTES:
                raise endless(stream.path)
    if length:
        yield length if length > MAX_ITEM_BYTES else b"".join(begun)


def line_feeds(text: AnyStr) -> AnyStr:
    """The text with every kind of line ending as a line feed."""
    if isinstance(text, str):
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    if b"\r" not in text:
        return text
    # On a large log, this is several times quicker than replacing the two-byte ending.
    first, *rest = text.split(b"\r")
    return b"\n".join([first, *[part.removeprefix(b"\n") for part in rest]])


def count_line_feeds(block: bytes) -> int:
    # `count` looks at one byte at a time, and on long lines takes several times as long.
    return len(block) - len(block.replace(b"\n", b""))


def endless(path: str, line: int = 0) -> GateError:
    """The error for a row past the limit whose end is not looked for."""
    error = files.past_limit("a row", path, line)
    error.problem += ", and the file was not read beyond it"
    return error


def _halves(block: bytes) -> Iterator[bytes]:
    """The block, in parts where it holds so many short rows that their results would fill a worker."""
    if block.count(b"\n", 0, 2**14) * len(block) <= PIECE_ROWS * 2**14 or block.isspace():
        yield block
    elif (middle := block.find(b"\n", len(block) // 2) + 1) < len(block):
        yield from _halves(block[:middle])
        yield from _halves(block[middle:])
    else:
        yield block
