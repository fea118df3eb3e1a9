"""A source's one text, and where each stretch of it came from: a file, a passage, or a JSON value."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from msgspec import Struct

from aiqg_plus.base.findings import spell
from aiqg_plus.readers.json.small_files import parse_in_file
from aiqg_plus.readers.source_files import PAGE_BREAK, is_pdf
from aiqg_plus.text.normalize import Span
from aiqg_plus.values.locale import Locale

TEXT_KEYS = ("text", "page_content", "content", "body")
# What a retriever adds to a passage grounds nothing.
_BOOKKEEPING = frozenset(
    ("id", "score", "distance", "similarity", "relevance", "relevance_score", "rank", "index", "embedding", "vector")
)
_JSON_TOKEN = r'"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|[^\s,:\[\]{}]+|\n'


class Passage(Struct, frozen=True):
    """`id` is the passage's own, or else its position from 1. Its text stands at `start` of the source's."""

    id: str
    text: str
    start: int


class Stretch(Struct, frozen=True, gc=False):
    """From `start` on, the text is what begins at `line` of `file`."""

    start: int
    file: str
    line: int
    in_row: bool
    """Its line breaks are not the file's."""


class Layout:
    """Joins the parts of a source into one text. A blank line parts them, so that no value runs across two."""

    def __init__(self, locale: Locale) -> None:
        self.stretches: list[Stretch] = []
        self.passages: list[Passage] = []
        self.records: list[Span] = []
        """Where each JSON record is: the whole, an object in a list, or one of several objects with the same keys."""
        self.has_content = False
        self._locale = locale
        self._pieces: list[str] = []
        self._length = 0
        self._file = ""
        self._lines: Iterator[int] = iter(())

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def add_text(self, text: str, file: str, line: int, in_row: bool) -> None:
        self._begin(file, line, in_row)
        self._write(text)
        self.has_content |= bool(text.strip())

    def add_file(self, path: str, text: str) -> None:
        if is_pdf(path):
            for number, page in enumerate(text.split(PAGE_BREAK), 1):
                self.add_text(page, path, number, in_row=True)
            return
        if not path.lower().removesuffix(".gz").endswith(".json") or not text.strip():
            self.add_text(text, path, 1, in_row=False)
            return
        value = parse_in_file(
            text, path, "the source", "correct its JSON, or name it .txt to have it read as plain text"
        )
        self._lines = _scalar_lines(text)
        self.add_json(value, path, 1)

    def add_json(self, value: Any, file: str, line: int) -> None:
        """Passages as their texts, and other JSON as lines of `key: value`."""
        self._begin(file, line, in_row=True)
        self._file = file
        if not (isinstance(value, list) and all(text_key(item) or isinstance(item, str) for item in value)):
            start = self._length
            self._add_value(value, "", "")
            self.records.append((start, self._length))
            return
        for item in value:
            self._add_passage(item)
            self._write("\n")

    def _add_passage(self, item: Any) -> None:
        name = str(len(self.passages) + 1)
        if isinstance(item, str):
            self.passages.append(Passage(name, item, self._length))
            self._add_value(item, "", "")
            return
        own_text = text_key(item)
        own = item.get("id")
        for key, child in item.items():
            if key == own_text:
                self.passages.append(Passage(name if own in (None, "") else spell(own), child, self._length))
            self._add_value(child, "", "" if key == own_text else key, hidden=key in _BOOKKEEPING)

    def _add_value(self, value: Any, indent: str, key: str, hidden: bool = False) -> None:
        if not isinstance(value, dict | list):
            self._add_scalar(value, f"{indent}{key}: " if key else indent, "\n", hidden)
            return
        if key and not hidden:
            self._write(f"{indent}{key}:\n")
        indent += "  " * bool(key)
        if isinstance(value, list) and _is_table(value):
            for row in value:
                for column, cell in enumerate(row, 1):
                    self._add_scalar(cell, "| ", " |\n" if column == len(row) else " ", hidden)
            return
        members = list(value.items()) if isinstance(value, dict) else [("", item) for item in value]
        shapes = Counter(tuple(child) for _, child in members if isinstance(child, dict))
        for name, child in members:
            start = self._length
            self._add_value(child, indent, name, hidden)
            if isinstance(child, dict) and not hidden and (isinstance(value, list) or shapes[tuple(child)] > 1):
                self.records.append((start, self._length))
                self._write("\n")

    def _add_scalar(self, value: Any, before: str, after: str, hidden: bool) -> None:
        line = next(self._lines, 0)
        if hidden:
            return
        if line and line != self.stretches[-1].line:
            self.stretches.append(Stretch(self._length, self._file, line, True))
        written = self._spell(value)
        self.has_content |= bool(written.strip())
        self._write(before + written + after)

    def _spell(self, value: Any) -> str:
        if type(value) is not float:
            return "" if value is None else spell(value)
        digits = f"{Decimal(repr(value)):f}"
        # With a fourth decimal, 3.125 cannot be read as 3125 in any locale.
        return digits + "0" if digits[-4:-3] == "." and self._locale.decimal == "," else digits

    def _begin(self, file: str, line: int, in_row: bool) -> None:
        if self.stretches:
            self._write("\n\n")
        self.stretches.append(Stretch(self._length, file, line, in_row))

    def _write(self, text: str) -> None:
        self._pieces.append(text)
        self._length += len(text)


def _is_table(rows: list[Any]) -> bool:
    return len(rows) > 1 and all(
        isinstance(row, list) and len(row) > 1 and not any(isinstance(cell, dict | list) for cell in row)
        for row in rows
    )


def text_key(item: Any) -> str:
    """The key under which a passage has its text, or nothing if the item is no passage."""
    return next((key for key in TEXT_KEYS if isinstance(item.get(key), str)), "") if isinstance(item, dict) else ""


def _scalar_lines(json_text: str) -> Iterator[int]:
    """The line of each string, number, boolean and null of a JSON text, keys aside."""
    line = 1
    for token in re.finditer(_JSON_TOKEN, json_text):
        if token[0] == "\n" or token[1]:
            line += token[0].count("\n")
        else:
            yield line
