"""JSON that holds rows, cut into them as it streams, so that one faulty row leaves the others readable."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.size_limits import MAX_ITEM_BYTES
from aiqg_plus.readers import byte_stream
from aiqg_plus.readers.json.wrapping import closing
from aiqg_plus.readers.piece import Broken, Items, Piece

KeyPath = tuple[str, ...]
_LinedItems = Iterator[tuple[int, bytes]]

_PARSED_BYTES = 2**22
_DECODER = json.JSONDecoder()
_FILLED = re.compile(r"[^ \t\r\n]")
_SCALAR = re.compile(r'"(?:[^"\\\n]++|\\.?)*+"?|(?![\[{])(?:[^,\]}\s]++|.)', re.ASCII | re.DOTALL)


class _Cursor:
    """A place in a stream. The text is Latin-1, so that each character is one byte of the UTF-8."""

    def __init__(self, stream: byte_stream.Stream) -> None:
        self._chunks = iter(stream)
        self._path = stream.path
        self._text = ""
        self._position = 0
        self._is_sound = True
        self.line = 1

    def peek(self) -> str:
        """The next character that is not white space; empty at the end."""
        while True:
            filled = _FILLED.search(self._text, self._position)
            self._advance(filled.start() if filled else len(self._text))
            if self._position < len(self._text) or not self._read_more():
                return self._text[self._position : self._position + 1]

    def skip(self) -> None:
        self._position += 1

    def take_value(self) -> bytes:
        """The value that begins here, or all that is left where it never ends."""
        while True:
            text, start = self._text, self._position
            scalar = _SCALAR.match(text, start)
            end = scalar.end() if scalar else self._end_of_container()
            if end - start > MAX_ITEM_BYTES:
                raise byte_stream.endless(self._path, self.line)
            if end < len(text) or not self._read_more():
                self._advance(end)
                return text[start:end].encode("latin-1")

    def _end_of_container(self) -> int:
        """The parser is quicker than counting brackets, but slow to fail, and costly in memory on a long item."""
        if self._is_sound and len(self._text) < _PARSED_BYTES:
            with suppress(ValueError, RecursionError):
                return _DECODER.raw_decode(self._text, self._position)[1]
        end = closing(self._text, self._position, len(self._text))
        self._is_sound = self._is_sound and end is None
        return end or len(self._text)

    def _advance(self, position: int) -> None:
        self.line += self._text.count("\n", self._position, position)
        self._position = position

    def _read_more(self) -> bool:
        # Multiplying what is held keeps the repeated scans of a long item linear.
        held = len(self._text) - self._position
        added = bytearray()
        for chunk in self._chunks:
            added += chunk
            if len(added) > min(7 * held, MAX_ITEM_BYTES - held):
                break
        if added:
            self._text, self._position = self._text[self._position :] + added.decode("latin-1"), 0
        return bool(added)


def split_array(stream: byte_stream.Stream, name: str, paths: Sequence[KeyPath] = ()) -> Iterator[Piece]:
    """The items of the array that is the whole file; or of an object, those of its arrays at these paths."""
    return _pieces(_whole_file(_Cursor(stream), paths), stream, name)


def split_values(stream: byte_stream.Stream, name: str) -> Iterator[Piece]:
    """Values that stand end to end, each on any number of lines, as `jq` prints them."""
    cursor = _Cursor(stream)
    return _pieces(((cursor.line, cursor.take_value()) for _ in iter(cursor.peek, "")), stream, name)


def _pieces(rows: _LinedItems, stream: byte_stream.Stream, name: str) -> Iterator[Piece]:
    items: list[tuple[int, int, bytes]] = []
    size, last_line, on_line = 0, 0, 0
    fault = None
    try:
        for line, data in rows:
            on_line, last_line = on_line + 1 if line == last_line else 1, line
            items.append((line, on_line, data))
            size += len(data)
            if size >= stream.piece_bytes or len(items) >= byte_stream.PIECE_ROWS:
                yield Items(stream.progress(), name, items)
                items, size = [], 0
    except GateError as error:
        fault = error
    if items:
        yield Items(stream.progress(), name, items)
    if fault:
        yield Broken(0, name, fault)


def _whole_file(cursor: _Cursor, paths: Sequence[KeyPath]) -> _LinedItems:
    yield from _items(cursor, [()] if cursor.peek() == "[" else paths)
    if cursor.peek():
        raise _malformed("more follows its closing bracket, and that was not read", cursor)


def _items(cursor: _Cursor, paths: Sequence[KeyPath]) -> _LinedItems:
    """The items of the arrays at these paths in the value that begins here. All else in it is passed over."""
    opening = cursor.peek()
    if opening == "[" and () in paths:
        for _ in _members(cursor, "]"):
            yield cursor.line, cursor.take_value()
    elif opening == "{" and any(paths):
        for _ in _members(cursor, "}"):
            key = cursor.take_value().decode(errors="replace").strip('"')
            if cursor.peek() != ":":
                raise _malformed("a key has no colon after it, and the rows from here on were not read", cursor)
            cursor.skip()
            yield from _items(cursor, [path[1:] for path in paths if path[:1] == (key,)])
    elif opening:
        cursor.take_value()


def _members(cursor: _Cursor, end: str) -> Iterator[None]:
    """Stop at each member of the array or object that opens here, for the caller to take it."""
    cursor.skip()
    ahead = cursor.peek()
    while ahead not in (end, ""):
        yield
        ahead = cursor.peek()
        if ahead == ",":
            cursor.skip()
            if (ahead := cursor.peek()) == end:
                raise _malformed("it has a trailing comma", cursor)
        elif ahead not in (end, ""):
            raise _malformed("a comma is missing, and the rows from here on were not read", cursor)
    if not ahead:
        raise _malformed("it is cut off before its closing bracket", cursor)
    cursor.skip()


def _malformed(cause: str, cursor: _Cursor) -> GateError:
    return GateError(f"the file of rows is not JSON: {cause}", "export the file again", line=cursor.line)
