"""Option types that compile themselves as the case loads: once a case, never once an output."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, ClassVar, Self

from aiqg_plus.base.errors import GateError, regex_too_slow
from aiqg_plus.base.paths import Path, compile_path
from aiqg_plus.base.size_limits import MOST_TIMEOUTS, REGEX_SECONDS
from aiqg_plus.check_api.setup import Setup


class OptionType:
    """A check's parameter of such a type gets `load(value, setup)`, which raises `GateError` for a bad value."""

    __slots__ = ()
    schema: ClassVar[dict[str, Any]] = {"type": "string"}
    """What editors accept for it."""

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        raise NotImplementedError


def as_text(value: Any, what: str) -> str:
    if type(value) not in (str, int) or value == "":
        raise GateError(f"expected {what}", "write it as a text, in quotes if it has brackets or starts with *")
    return str(value)


class FieldPath(OptionType):
    """A path into the output."""

    __slots__ = ("path", "required_keys", "text")
    schema: ClassVar[dict[str, Any]] = {"type": "string", "minLength": 1}

    def __init__(self, text: str) -> None:
        self.text = text
        self.path: Path = compile_path(text)
        self.required_keys = () if self.path.optional else self.path.keys

    def __repr__(self) -> str:
        return self.text

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        field = cls(as_text(value, "a path"))
        setup.structured |= not field.path.is_root
        if field.path.optional:
            setup.optional_paths.add(field.text)
        return field


class RowPath(FieldPath):
    """A column's name, or a path into the whole row."""

    __slots__ = ()

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        text = as_text(value, "a column or a path")
        try:
            field = cls(text)
        except GateError:
            if text.startswith("$"):
                raise
            # A header such as `Cost [EUR]` is no path, and is looked up by its text.
            field = cls("column?" if text.endswith("?") else "column")
            field.text = text
        if field.path.optional:
            setup.optional_paths.add(field.text)
        setup.row_paths.append(field.text.removesuffix("?"))
        return field


class Pattern(OptionType):
    """A user's regular expression. `$` is the very end, and a match has a time limit."""

    __slots__ = ("_compiled", "_timeouts", "search", "text")

    def __init__(self, text: str, ignore_case: bool = False) -> None:
        self.text = text
        self._compiled = _compile(text, ignore_case)
        self._timeouts = 0
        self.search: Callable[..., Any] = self._compiled.search if type(self._compiled) is re.Pattern else self._timed
        """`search(text, start=0)`: the first match at or after `start`, or None."""

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        return cls(as_text(value, "a pattern"))

    def _timed(self, text: str, start: int = 0) -> Any:
        if self._timeouts < MOST_TIMEOUTS:
            try:
                return self._compiled.search(text, start, timeout=REGEX_SECONDS)
            except TimeoutError:
                self._timeouts += 1
        raise regex_too_slow(self.text)


# Past escapes and classes: a `$`, or a brace such as that of `{e}`, which the regex package takes for fuzzy matching.
# Only `{e<=2}`, which nobody means literally, keeps that sense.
_SPECIAL = re.compile(
    r"\\[pPN]\{|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|(\$)|(\{)(?![\d,]*\}|e<=\d+\})", re.DOTALL
)
_MULTILINE = re.compile(r"\(\?[a-zA-Z]*m[a-zA-Z-]*[:)]")
# An anchored run of plain characters and classes with at most one open repeat, as most patterns for ids are, takes
# linear time. It needs no time limit, and so not the regex package, which is slower to import and to call.
_FIXED = r"(?:(?:[\w ,:/@#-]|\\[d.+-]|\[(?:A-Z|a-z|0-9|a-f|A-F)+\])(?:\{\d\d?\})?)*"
_LINEAR = re.compile(rf"\^{_FIXED}(?:(?<=[\w\]])\+{_FIXED})?\$?", re.ASCII)


@lru_cache(maxsize=512)
def _compile(text: str, ignore_case: bool) -> Any:
    end = "$" if _MULTILINE.search(text) else r"\Z"
    strict = _SPECIAL.sub(lambda match: end if match[1] else r"\{" if match[2] else match[0], text)
    if not ignore_case and _LINEAR.fullmatch(text):
        return re.compile(strict)
    import regex

    try:
        return regex.compile(strict, regex.IGNORECASE if ignore_case else 0)
    except (regex.error, RecursionError, OverflowError) as error:
        reason = getattr(error, "msg", "it is too large")
        raise GateError(f"the regex {text} does not compile: {reason}", "correct the pattern") from None
