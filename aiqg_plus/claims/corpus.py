"""The `corpus` option: files of text, Markdown or JSON Lines that every output of a case is judged against."""

import html
import os
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, ClassVar, Self

from aiqg_plus.base.errors import GateError
from aiqg_plus.check_api.options import OptionType, as_text
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.claims.evidence_finder import EvidenceFinder
from aiqg_plus.claims.search import passage_spans
from aiqg_plus.claims.statements import EvidencePart
from aiqg_plus.readers.json.small_files import LARGEST_FILE, read_json_lines
from aiqg_plus.readers.source_files import read_source
from aiqg_plus.source import Source
from aiqg_plus.source.layout import TEXT_KEYS, text_key
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.locale import Locale

_SHAPE = 'write a passage a line, such as {"text": "Parking is free."}'

_paragraph = lazy_pattern(r"\S[^\n]*(?:\n[^\S\n]*+[^\n]+)*")
_entity = lazy_pattern(r"&#?\w{1,30};")


class Corpus(OptionType):
    """A path, a glob or a list of them. The files are read when the first claim needs them, once a process."""

    __slots__ = ("_encoding", "_grounds", "_locale", "_versions")
    schema: ClassVar[dict[str, Any]] = {
        "anyOf": [{"type": "string", "minLength": 1}, {"type": "array", "items": {"type": "string"}, "minItems": 1}],
        "title": "glob",
    }

    def __init__(self, paths: list[str], setup: Setup) -> None:
        self._versions = tuple((path, os.path.abspath(path), *_version(path)) for path in paths)
        self._encoding = setup.settings.encoding_of("source")
        self._locale = setup.locale
        self._grounds: EvidenceFinder | GateError | None = None

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        names: list[str] = []
        for item in value if isinstance(value, list) and value else [value]:
            pattern = as_text(item, "a path or a glob")
            is_folder = os.path.isdir(setup.folder.join(pattern))
            found = setup.folder.glob(f"{pattern}/**" if is_folder else pattern)
            if not found:
                raise GateError(
                    f"the corpus {pattern} matches no file", "add its files to the case, or correct the name"
                )
            names += found
        return cls([setup.folder.resolve(name) for name in dict.fromkeys(names)], setup)

    @property
    def grounds(self) -> EvidenceFinder:
        grounds = self._grounds = self._grounds or _read(self._versions, self._encoding, self._locale)
        if isinstance(grounds, GateError):
            raise grounds.with_traceback(None)
        return grounds


def _version(path: str) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_size, status.st_mtime_ns


@lru_cache(maxsize=2)
def _read(versions: tuple[tuple[Any, ...], ...], encoding: str | None, locale: Locale) -> EvidenceFinder | GateError:
    """An error is kept too, so that a broken corpus is not read again for each output."""
    try:
        parts = [part for path, *_ in versions for part in _parts(path, encoding, locale)]
    except GateError as error:
        return error
    if not parts:
        return GateError("the corpus is empty", f"add text to it; in JSON Lines, {_SHAPE}", versions[0][0])
    return EvidenceFinder(parts, locale)


def _parts(path: str, encoding: str | None, locale: Locale) -> Iterator[EvidencePart]:
    suffix = os.path.splitext(path.lower().removesuffix(".gz"))[1]
    if suffix in (".jsonl", ".ndjson"):
        for number, value in read_json_lines(path, "the corpus line", _SHAPE, encoding):
            yield from _pieces(*_passage(value, path, number), path, number, in_row=True)
        return
    text = read_source(path, encoding, LARGEST_FILE)
    if suffix == ".json":
        yield from _pieces(Source.from_files([(path, text)], locale).text, "", path, 0, in_row=True)
        return
    number, position = 1, 0
    for paragraph in _paragraph().finditer(text):
        number += text.count("\n", position, paragraph.start())
        position = paragraph.start()
        unescaped = _entity().sub(lambda entity: html.unescape(entity[0]), paragraph[0])
        yield from _pieces(unescaped, "", path, number, in_row=False)


def _passage(value: Any, path: str, number: int) -> tuple[str, str]:
    """A line's text, and where it says that the text is from."""
    if isinstance(value, str):
        return value, ""
    if key := text_key(value):
        return value[key], str(value.get("source") or value.get("id") or "")
    # `gate record` writes a query alone where its search found nothing.
    if isinstance(value, dict) and "query" in value:
        return "", ""
    raise GateError(f"the corpus line has no {', '.join(TEXT_KEYS[:-1])} or {TEXT_KEYS[-1]}", _SHAPE, path, number)


def _pieces(text: str, origin: str, path: str, line: int, in_row: bool) -> Iterator[EvidencePart]:
    for start, end in passage_spans(text):
        piece = text[start:end]
        if piece and not piece.isspace():
            yield EvidencePart(piece, 0, path, line, in_row, origin)
        if not in_row:
            line += piece.count("\n")
