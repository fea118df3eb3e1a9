"""Reading a case file. PyYAML parses; the values are built here, because its own reading of them misleads.

It would keep the last of two equal keys, read `no` as false, `1:30` as 90 and `007` as 7, and expand aliases
without bound.
"""

import os
import re
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from typing import Any

import yaml

from aiqg_plus.base.errors import GateError, Keys, UnreadableOutput
from aiqg_plus.base.files import past_limit, read_text
from aiqg_plus.base.findings import Place
from aiqg_plus.base.size_limits import MAX_CASE_BYTES, MAX_DEPTH
from aiqg_plus.check_api.convert import Spellings
from aiqg_plus.readers.json.parse import parse_json
from aiqg_plus.text.normalize import lazy_pattern

_Parser: Any = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_WORDS = {"": None, "~": None} | {
    spelling: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
}
_number = lazy_pattern(r"-?(?:(?:0|[1-9]\d{0,99})(\.\d+)?|(\.\d+))([eE][-+]?\d{1,2})?", re.ASCII)
_TOP_LEVEL_KEY = re.compile(r"^(?=[a-z_]+:\s)", re.MULTILINE)
_QUOTING = "check the indentation and brackets; put a value in single quotes if it has : # [ { \\ or starts with *"
_INVISIBLE = "\xa0\u1680\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff"
_ODD_SPACE = "a no-break or invisible space stands where YAML needs a plain one", "type the space again"
# What pasting from a page, a chat or a word processor leaves on a line that does not parse.
_PASTED = (
    (r"\s*(?:```|~~~)", "the file holds a Markdown code fence", "remove the lines that begin with ```"),
    (r" *(?:- +)?\t\s*\S", "the line is indented with a tab", "indent with spaces"),
    (rf"(?:.*[:,-])? *[{_INVISIBLE}]", *_ODD_SPACE),
)
# The same in a key or a value without quotes, where it parses and means something else.
_PASTED_WORD = (
    (rf"(?:[a-z_]+:|-)?[{_INVISIBLE}]|.*[{_INVISIBLE}]\Z", *_ODD_SPACE),
    ("[“„‘‚]", "the value is in curly quotes, which YAML reads as part of it", "use straight quotes"),
)
_MOST_RULE_LINES = 400
_LONGEST_RULE = 4000


class YamlFile:
    """A file's value. The places of its keys are worked out only when an error or a finding needs one."""

    def __init__(self, path: str, text: str | None = None) -> None:
        self.path = path
        self.folder = os.path.dirname(path)
        self.text = read_text(path, limit=MAX_CASE_BYTES) if text is None else text
        self.spellings: Spellings = []
        self._is_in_blocks = False
        self.value = self._read()

    def place(self, keys: Keys) -> tuple[int, Place]:
        """How many of the keys this file has, and where the last of those stands."""
        text, lines_above = self._block_of(keys[0]) if keys and self._is_in_blocks else (self.text, 0)
        marks = _marks(text)
        depth = next((n for n in range(len(keys), 0, -1) if keys[:n] in marks), 0)
        line, column = marks.get(keys[:depth], (0, 0))
        entry = _entry(text.split("\n")[line : line + _MOST_RULE_LINES])
        return depth, Place(self.path, lines_above + line + 1, column + 1, entry)

    def _block_of(self, key: str | int) -> tuple[str, int]:
        """The text of a top-level key, which other cases may share, and the number of lines above it."""
        for match in _TOP_LEVEL_KEY.finditer(self.text):
            if self.text.startswith(f"{key}:", match.start()):
                return _TOP_LEVEL_KEY.split(self.text[match.start() :])[1], self.text.count("\n", 0, match.start())
        return self.text, 0

    def _read(self) -> Any:
        # The cases of a suite often differ in little but their name, so each top-level key's text is parsed once.
        blocks = _blocks(self.text)
        value = {key: item for block, _ in blocks for key, item in block.items()}
        if value and len(value) == len(blocks):
            self._is_in_blocks = True
            self.spellings = [spelling for _, spellings in blocks for spelling in spellings]
            return value
        try:
            return _Builder(self.path, self.text, self.spellings, None).document()
        except GateError as error:
            # JSON is YAML but for its surrogate pairs, long keys and a few characters.
            try:
                return parse_json(self.text)
            except UnreadableOutput:
                raise error from None


def _blocks(text: str) -> list[tuple[dict[str, Any], Spellings]]:
    """Each top-level key with its value, or none if any is in doubt when read alone."""
    above, *parts = _TOP_LEVEL_KEY.split(text)
    has_only_comments = all(line.startswith("#") and line.isprintable() for line in above.splitlines() if line)
    if not has_only_comments or len(text) > 20_000 or "&" in text or "<<" in text or "\n..." in text:
        return []
    try:
        return list(map(_block, parts))
    except GateError:
        return []


@lru_cache(maxsize=64)
def _block(text: str) -> tuple[dict[str, Any], Spellings]:
    spellings: Spellings = []
    value = _Builder("", text, spellings, None).document()
    if not isinstance(value, dict) or len(value) != 1:
        raise GateError("the text is not one key with its value")
    return value, spellings


@lru_cache(maxsize=8)
def _marks(text: str) -> dict[Keys, tuple[int, int]]:
    """The line and column, from 0, of each key and item, as far as the text is YAML."""
    marks: dict[Keys, tuple[int, int]] = {}
    with suppress(GateError):
        _Builder("", text, [], marks).document()
    return marks


def _entry(lines: list[str]) -> str:
    """The first line, and where it only opens something, what is indented below it."""
    first, *rest = lines or [""]
    text = first.strip()
    if text.endswith((":", "[", "{")):
        indent = len(first) - len(first.lstrip())
        below = takewhile(
            lambda line: line[: indent + 1].isspace() or line[indent : indent + 1] in ("]", "}", "-"), rest
        )
        text = " ".join([text, *(line.strip() for line in below if not line.lstrip().startswith("#"))])
    return text if len(text) <= _LONGEST_RULE else text[: _LONGEST_RULE - 1] + "…"


class _Builder:
    def __init__(self, path: str, text: str, spellings: Spellings, marks: dict[Keys, tuple[int, int]] | None) -> None:
        self.path = path
        self.text = text
        self.spellings = spellings
        self.marks = marks
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.expansion = 0

    def document(self) -> Any:
        try:
            self.next_event = _Parser(self.text).get_event
            self.next_event()
            if type(self.next_event()) is yaml.StreamEndEvent:
                return None
            value = self.node(self.next_event(), ())
            self.next_event()
            if type(extra := self.next_event()) is not yaml.StreamEndEvent:
                raise self.error(extra.start_mark, "the file holds more than one YAML document", "remove the ---")
            return value
        except yaml.MarkedYAMLError as error:
            self.refuse_pasted_lines(error)
            context = f" ({error.context} on line {error.context_mark.line + 1})" if error.context_mark else ""
            raise self.error(
                error.problem_mark, f"this is not valid YAML: {error.problem}{context}", _QUOTING
            ) from None
        except (yaml.YAMLError, UnicodeError) as error:
            line = self.text.encode(errors="replace").count(b"\n", 0, getattr(error, "position", 0)) + 1
            raise GateError("the file holds a control character", "remove it", self.path, line) from None

    def refuse_pasted_lines(self, error: Any) -> None:
        """The parser stumbles on the line at fault, or on the next that holds anything."""
        lines = self.text.split("\n")
        last = min(error.problem_mark.line, len(lines) - 1)
        before = [number for number in range(last) if lines[number].strip()][-1:]
        for number in (*before, last, *([error.context_mark.line] if error.context_mark else [])):
            for pattern, problem, remedy in _PASTED:
                if number < len(lines) and re.match(pattern, lines[number]):
                    raise GateError(problem, remedy, self.path, number + 1) from None

    def text_of(self, scalar: Any) -> str:
        text: str = scalar.value
        if not text.isascii() and scalar.implicit[0]:
            for pattern, problem, remedy in _PASTED_WORD:
                if re.match(pattern, text, re.DOTALL):
                    raise self.error(scalar.start_mark, problem, remedy)
        return text

    def node(self, event: Any, keys: Keys) -> Any:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self.alias(event)
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            raise self.error(event.start_mark, f"{event.tag} is read as a YAML tag", "put the value in quotes")
        expansion = self.expansion
        end = event
        value: Any
        if kind is yaml.ScalarEvent:
            value = self.text_of(event)
            if event.implicit[0] or (event.tag and not event.tag.endswith(":str")):
                value = _WORDS[value] if value in _WORDS else self.number(value, keys)
        elif len(keys) >= MAX_DEPTH:
            raise self.error(event.start_mark, f"nesting is past the limit of {MAX_DEPTH} levels", "flatten it")
        elif kind is yaml.MappingStartEvent:
            value, end = self.mapping(keys)
        else:
            value = []
            while type(end := self.next_event()) is not yaml.SequenceEndEvent:
                if self.marks is not None:
                    self.marks[(*keys, len(value))] = (end.start_mark.line, end.start_mark.column)
                value.append(self.node(end, (*keys, len(value))))
        if event.anchor:
            self.anchors[event.anchor] = (
                value,
                end.end_mark.index - event.start_mark.index + self.expansion - expansion,
            )
        return value

    def mapping(self, keys: Keys) -> tuple[dict[str, Any], Any]:
        own: dict[str, Any] = {}
        while type(event := self.next_event()) is not yaml.MappingEndEvent:
            is_text = type(event) is yaml.ScalarEvent
            if not is_text:
                raise self.error(event.start_mark, "a key must be a text", _QUOTING)
            key = self.text_of(event)
            if key in own:
                remedy = "keep one; to run a check twice, give it a list of option sets"
                raise self.error(event.start_mark, f'the key "{key}" is repeated', remedy)
            if self.marks is not None:
                self.marks[(*keys, key)] = (event.start_mark.line, event.start_mark.column)
            own[key] = self.node(self.next_event(), (*keys, key))
        if "<<" in own:
            bases = own["<<"] if isinstance(own["<<"], list) else [own["<<"]]
            if all(isinstance(base, dict) for base in bases):
                del own["<<"]
                own = {key: value for part in (*reversed(bases), own) for key, value in part.items()}
        return own, event

    def number(self, text: str, keys: Keys) -> Any:
        match = text[0] <= "9" and _number().fullmatch(text)
        if not match:
            return text
        value = float(text) if match.lastindex else int(text)
        if repr(value) != text:
            self.spellings.append((keys, value, text))
        return value

    def alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            raise self.error(event.start_mark, f"*{event.anchor} names no earlier anchor", _QUOTING)
        value, size = self.anchors[event.anchor]
        self.expansion += size
        if len(self.text) + self.expansion > MAX_CASE_BYTES:
            raise past_limit("the file with its aliases expanded", self.path, event.start_mark.line + 1, MAX_CASE_BYTES)
        return value

    def error(self, mark: Any, problem: str, remedy: str) -> GateError:
        return GateError(problem, remedy, self.path, mark.line + 1, mark.column + 1)
