"""Why a text is not JSON, in words that a person can act on."""

import re
from typing import Any

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.size_limits import MAX_DEPTH
from aiqg_plus.readers.json.parse import NOT_JSON, strict

_PLACE = re.compile(r" at line (\d+) column (\d+)\Z")
_STRING_OR_NUMBER = re.compile(r'"(?:[^"\\]++|\\.)*+"|(-?\d[\d.eE+-]*+)')
_STRUCTURED = "ask the provider for structured output"

# What the parser says, what stands at that place, and then the code, the cause and the remedy. The first to fit wins.
_CAUSES = [
    ("EOF", "", "cut_off", "it is cut off before its end", "raise the model's token limit, or record it again"),
    ("hex escape", "", "lone_surrogate", "a string holds half a character (a lone surrogate)", "never cut an emoji"),
    ("control character", "", "control_character", "a string holds a raw line break or tab", r"write it as \n or \t"),
    ("invalid escape", "", "bad_escape", "a backslash begins no valid escape", r"write a backslash as \\"),
    ("trailing comma", "", "trailing_comma", "it has a trailing comma", _STRUCTURED),
    ("out of range", "", "huge_number", "a number is too large to be read", "write it as a string"),
    ("trailing characters", r"[\]}]", "syntax", "it has a closing bracket too many", _STRUCTURED),
    ("trailing characters", "", "trailing_text", "more text follows its end", _STRUCTURED),
    ("", r"NaN\b|nan\b|Infinity\b|inf\b", "nan", "NaN and Infinity are not JSON numbers", "write null"),
    ("", r"/[/*]|#", "comment", "it has a comment", _STRUCTURED),
    ("", r"\.\.\.|…|<", "placeholder", "a placeholder stands for a value", _STRUCTURED),
    ("expected `:`", "", "syntax", "a key has no colon after it, or holds an unescaped quote", _STRUCTURED),
    (
        "expected `",
        r"[^\s:\]}]",
        "missing_comma",
        "a comma is missing, or a quote in a string is unescaped",
        _STRUCTURED,
    ),
    ("", "'", "single_quotes", "it has single quotes", "write it with json.dumps, not str"),
    ("", "[“”„‘’«]", "curly_quotes", "it has curly quotes", "use straight double quotes"),
    ("", r"(?:True|False|None)\b", "python_literal", "it has Python's True, False or None", "write it with json.dumps"),
    ("key must be", r"\w", "unquoted_key", "a key has no quotes", _STRUCTURED),
    ("invalid number", "", "bad_number", "a number is malformed", "write it without leading zeros or separators"),
    ("expected", r"[^\W\d]|(?<=[a-z])", "bare_word", "a word has no quotes", _STRUCTURED),
    ("", r"[^\S \t\r\n]|[\x00\u200b-\u200d\u2060\ufeff]", "syntax", "it has an invisible character", "remove it"),
]


def parse_span(text: str, start: int, end: int) -> Any:
    """Parse `text[start:end]`. A fault's offset is into the whole text."""
    part = text[start:end]
    if not part.strip():
        raise UnreadableOutput("empty", "is empty", "record it again", text, start, needs_noun=True)
    try:
        return strict(part.encode())
    except NOT_JSON as error:
        code, cause, remedy, offset = _diagnose(part, error)
    raise UnreadableOutput(code, f"is not JSON: {cause}", remedy, text, start + offset, needs_noun=True, cause=cause)


def _diagnose(text: str, error: Exception) -> tuple[str, str, str, int]:
    said = str(error)
    if isinstance(error, RecursionError) or said.startswith("recursion limit"):
        raise GateError(
            f"the JSON is nested past the limit of {MAX_DEPTH} levels", "record a flatter value", code="past_limit"
        )
    place = _PLACE.search(said)
    if isinstance(error, UnicodeEncodeError):
        said, offset = "hex escape", error.start
    elif place:
        said, offset = said[: place.start()], _offset(text, int(place[1]), int(place[2]))
    else:
        said, offset = "out of range", _first_infinite(text)
    if said.startswith("Detected duplicate key"):
        key = said.removeprefix("Detected duplicate key ")
        offset = offset if (found := text.rfind(key, 0, offset + 1)) < 0 else found
        return "repeated_key", f"the key {key[:80]} is repeated", "parsers differ on which value counts", offset
    if said == "trailing comma":
        offset = text.rfind(",", 0, offset)
    for words, ahead, code, cause, remedy in _CAUSES:
        if words in said and re.compile(ahead).match(text, offset):
            return code, cause, remedy, offset
    return "syntax", said, _STRUCTURED, offset


def _offset(text: str, line: int, column: int) -> int:
    """The parser counts lines from 1, and a line's bytes from 1."""
    data = text.encode()
    start = len(data) - len(data.split(b"\n", line - 1)[-1])
    return len(data[: max(start + column - 1, 0)].decode(errors="ignore"))


def _first_infinite(text: str) -> int:
    numbers = (match for match in _STRING_OR_NUMBER.finditer(text) if match[1])
    return next((match.start() for match in numbers if abs(float(match[1])) == float("inf")), 0)
