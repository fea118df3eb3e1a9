"""Replacing single cells of a dataset. Every other byte of the file stays as it is."""

import codecs
import json
import os
import re
import tempfile
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from msgspec.structs import replace

from aiqg_plus.base.atomic import replacing_packed
from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import Folder, read_bytes
from aiqg_plus.base.findings import MISSING, spell
from aiqg_plus.base.row import Joined
from aiqg_plus.base.settings import Settings
from aiqg_plus.readers.columns import Cells, as_path, header_key, lookup
from aiqg_plus.readers.dataset import dataset_rows
from aiqg_plus.readers.json.parse import embedded
from aiqg_plus.text.normalize import Span

CellEdit = tuple[int, int, str]

_LARGEST = 2**30
_BY_HAND = "edit that row by hand"
_BYTE_ORDERS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_FORMULA = re.compile(r"\s*(?:[=@]|[+-].*[(|!])", re.DOTALL)
_BETWEEN = re.compile(r"[\s,:]*")
_decode = json.JSONDecoder().raw_decode


def with_cells(folder: Folder, settings: Settings, column: str, changes: list[tuple[Joined, Any]]) -> bytes:
    """The dataset's content with these rows' new values in the column. It has been read back and compared."""
    path = changes[0][0].file
    if path.lower().endswith(".parquet"):
        raise GateError("a Parquet file cannot be edited in place", "edit it with the tool that wrote it", path)
    data = read_bytes(path, _LARGEST)
    # These codecs keep a byte order mark as a character, and so write it back.
    encoding = codecs.lookup(settings.encoding_of("inputs") or json.detect_encoding(data)).name.removesuffix("-sig")
    encoding = _BYTE_ORDERS.get(data[:2], encoding) if encoding == "utf-16" else encoding
    text = data.decode(encoding, "surrogateescape")
    starts = [0, *(match.end() for match in re.finditer(r"\r\n|[\r\n]", text))]
    edits = [_edit(text, starts[row.line - 1], row, column, value) for row, value in changes]
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    try:
        data = text.encode(encoding, "surrogateescape")
    except UnicodeEncodeError:
        raise GateError(f"the new value cannot be written in {encoding}", "save the dataset as UTF-8", path) from None
    _verify(data, folder, settings, column, changes)
    return data


def _edit(text: str, start: int, row: Joined, column: str, value: Any) -> CellEdit:
    if type(row.cells) is Cells and _FORMULA.match(spell(value)):
        raise GateError("a spreadsheet would run the new value as a formula", _BY_HAND, row.file, row.line)
    edit = (_in_table if type(row.cells) is Cells else _in_json)(text, start, row.cells, column, value)
    if edit is None:
        raise GateError(f'the row has no cell "{column}" that can be written', _BY_HAND, row.file, row.line)
    return edit


def _in_table(text: str, start: int, cells: Cells, column: str, value: Any) -> CellEdit | None:
    names = list(map(header_key, cells))
    if header_key(column) not in names:
        return None
    index = names.index(header_key(column))

    def agreement(separator: str) -> int:
        written = (text[a:b].strip().strip('"').replace('""', '"').strip() for a, b in _fields(text, start, separator))
        return sum(one == other for one, other in zip(written, cells.values(), strict=False))

    separator = max(",;\t|", key=agreement)
    spans = list(_fields(text, start, separator))
    new = spell(value)
    if re.search(rf'["\r\n{separator}]', new):
        new = '"' + new.replace('"', '""') + '"'
    if index >= len(spans):
        return spans[-1][1], spans[-1][1], separator * (index + 1 - len(spans)) + new
    return *spans[index], new


def _fields(text: str, start: int, separator: str) -> Iterator[Span]:
    field = re.compile(rf'(?: *"(?:[^"]++|"")*+")?[^\r\n{separator}]*')
    while match := field.match(text, start):
        yield match.span()
        if not text.startswith(separator, match.end()):
            return
        start = match.end() + 1


def _in_json(text: str, start: int, cells: Any, column: str, value: Any) -> CellEdit | None:
    # Other rows, or the mapping that holds them all, may begin on the same line.
    while (start := text.find("{", start)) >= 0 and _object_at(text, start) != cells:
        start += 1
    path = as_path(column)
    keys = [column] if column in cells or path is None else [str(key) for key in path.keys]
    if start < 0 or not keys:
        return None
    old = lookup(cells, column)
    # Gold that was kept as JSON inside a string stays so.
    value = spell(value) if embedded(old) is not old else value
    end = start
    for key in keys:
        if text[start] != "{":
            return None
        members = dict(_members(text, start))
        if key not in members:
            return _added(members, key, value) if key == keys[-1] else None
        start, end = members[key]
    return start, end, json.dumps(value, ensure_ascii=False)


def _added(members: dict[str, Span], key: str, value: Any) -> CellEdit | None:
    end = max((end for _, end in members.values()), default=0)
    return (end, end, ", " + json.dumps({key: value}, ensure_ascii=False)[1:-1]) if end else None


def _object_at(text: str, start: int) -> Any:
    try:
        return _decode(text, start)[0]
    except ValueError:
        return MISSING


def _members(text: str, start: int) -> Iterator[tuple[str, Span]]:
    """Each key of the object that begins here, and where its value stands."""
    position = _skip(text, start + 1)
    while text[position] != "}":
        key, position = _decode(text, position)
        begin = _skip(text, position)
        end = _decode(text, begin)[1]
        yield key, (begin, end)
        position = _skip(text, end)


def _skip(text: str, position: int) -> int:
    between = _BETWEEN.match(text, position)
    return between.end() if between else position


def _verify(data: bytes, folder: Folder, settings: Settings, column: str, changes: list[tuple[Joined, Any]]) -> None:
    """Raise unless the readers find the new values, and all the other rows and columns as they were."""
    assert settings.dataset
    name = os.path.basename(settings.dataset.file)
    values = {row.number: value for row, value in changes}
    with tempfile.TemporaryDirectory() as scratch:
        with replacing_packed(os.path.join(scratch, name)) as file:
            file.write(data)
        edited = dataset_rows(Folder(scratch), replace(settings, dataset=replace(settings.dataset, file=name)))
        for number, (old, new) in enumerate(zip_longest(dataset_rows(folder, settings), edited), 1):
            if not (old and new and _is_as_meant(old.cells, new.cells, column, values.get(number, MISSING))):
                raise GateError("the dataset would not read back as meant", _BY_HAND, changes[0][0].file)


def _is_as_meant(old: Any, new: Any, column: str, value: Any) -> bool:
    if value is MISSING:
        return bool(old == new)
    changed = [name for name in old | new if old.get(name, MISSING) != new.get(name, MISSING)]
    return len(changed) <= 1 and spell(lookup(new, column)).strip() == spell(value).strip()
