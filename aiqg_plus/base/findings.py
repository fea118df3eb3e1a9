"""What a check returns."""

import json
from collections.abc import Callable, Sequence
from enum import Enum
from json.encoder import encode_basestring
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import force_setattr

from aiqg_plus.base.errors import GateError, place


class _Missing(Enum):
    MISSING = "missing"


MISSING: Final = _Missing.MISSING
"""Stands for an absent field or column, where `None` is JSON's null."""

_LARGEST = 1e300
_to_json = json.JSONEncoder(ensure_ascii=False, default=str).encode

CountKey = tuple[str, ...]


class Quote(Struct, frozen=True, omit_defaults=True):
    """Evidence: the half-open span `start:end` of `text`, in code points.

    A check passes the whole text, and the engine masks it and cuts it down to an excerpt. `line` is where `text`
    begins in `file`; in an excerpt, the line of the span. A quote of the output needs neither.
    """

    text: str
    start: int = 0
    end: int = 0
    note: str = ""
    file: str = ""
    line: int = 0
    in_row: bool = False
    """The text is a cell of a log's row, so its own line breaks are not the file's."""
    offset: int = 0
    """Where `text` begins in the source, output or field that it was cut from."""

    @classmethod
    def whole(cls, value: Any, note: str = "", file: str = "") -> "Quote":
        text = spell(value)
        return cls(text, 0, len(text), note, file)


class LazyQuote(Quote, frozen=True, kw_only=True):
    """A finding's `source` that takes a search. The engine calls `find(wanted)` only if a report shows the finding."""

    find: Callable[[Any], Quote | None]
    wanted: Any


class Place(Struct, frozen=True, omit_defaults=True):
    file: str
    line: int = 0
    column: int = 0
    text: str = ""
    """What stands on that line, for a rule of a case file."""

    def __str__(self) -> str:
        return place(self.file, self.line, self.column)


class Finding(Struct, omit_defaults=True):
    """One thing wrong with an output. A baseline knows it by its `code`, `path`, `subject` and `measure`."""

    code: str
    message: str
    path: str = ""
    option: str = ""
    """The check's option that asked for this; reports show its line of the case file."""
    output: Quote | None = None
    source: Quote | None = None
    expected: Quote | None = None
    help: str = ""
    at: Place | None = None
    """The file and line; the engine fills it in."""
    trace: str = ""
    """The traceback of a user's own code."""
    known: bool = False
    """The baseline has this finding too."""
    subject: str | Sequence[str] | None = None
    """The wrong value, phrase or claim, or several; "" where `code` and `path` say it all.

    Without it or a `measure`, the message and the marked part of the output stand for it.
    """
    measure: float | None = None
    """How bad it is, where higher is worse. The finding is known while this does not grow."""
    rated: bool = False
    """Shown, but no miss in the pass rate: the check's `conclude` judges these by a rate of its own."""
    identity: str = ""
    """Checksums of the subject, which the engine puts in its place."""
    reason: str = ""
    """Why it was accepted into the baseline."""
    outputs: Sequence[str] = ()
    """For a finding about a whole case, the ids of the few outputs that show it."""

    def __post_init__(self) -> None:
        if self.measure is not None:
            self.measure = _finite(self.measure)

    @property
    def marked(self) -> str:
        """The part of the output that it points at."""
        return self.output.text[self.output.start : self.output.end] if self.output else ""

    @property
    def subjects(self) -> Sequence[str]:
        if self.subject is None:
            return ["" if self.measure is not None else f"{self.message}\n{self.marked}"]
        several = self.subject if isinstance(self.subject, list | tuple | set) else [self.subject]
        return [spell(each) for each in several] or [""]


class Figure(Struct, frozen=True, omit_defaults=True):
    """A number for every report. Over a case, figures with the same `name`, `table` and `row` are added up."""

    name: str
    value: float = 1
    of: float | None = None
    """Makes it a share, `value` out of `of`. Both are added up, so `of=1` on each output gives the mean."""
    table: str = ""
    """The title of the table that it stands in, with `name` as its column."""
    row: str = ""

    def __post_init__(self) -> None:
        # A boolean, a `Decimal` or a NaN would make a results file that cannot be read back.
        if type(self.value) is not int:
            force_setattr(self, "value", _finite(self.value))
        if self.of is not None and type(self.of) is not int:
            force_setattr(self, "of", _finite(self.of))


class Outcome(Struct, frozen=True):
    """A check's result on one output, or on a whole case. It passes when it has no findings."""

    findings: Sequence[Finding] = ()
    score: float | None = None
    details: dict[str, Any] | None = None
    """Small JSON facts for the results file and the reports."""
    counts: Sequence[CountKey] = ()
    """Keys that the engine counts over the whole case and gives to the check's `conclude`."""
    notes: Sequence[Finding] = ()
    """What was seen and held, for `gate explain`. Filled only when `record.explain` is set."""
    figures: Sequence[Figure] = ()


class Count(Struct, frozen=True):
    """How often a key was counted in a case, and the first output that gave it."""

    key: CountKey
    times: int
    first_id: str


PASSED: Final = Outcome()


def _finite(number: float) -> float:
    """As a float that JSON can hold. NaN counts as the largest."""
    if type(number) is float and -_LARGEST < number < _LARGEST:
        return number
    return max(-_LARGEST, min(_LARGEST, float(number)))


def outcome(findings: Sequence[Finding]) -> Outcome:
    return Outcome(findings) if findings else PASSED


def failed(code: str, message: str, *, path: str = "") -> Outcome:
    """An outcome with one finding."""
    return Outcome([Finding(code, message, path)])


def error_finding(error: GateError, code: str) -> Finding:
    """An error as the results file holds it."""
    at = Place(error.file, error.line, error.column) if error.file else None
    return Finding(code, error.problem, help=error.remedy, at=at, trace=error.trace)


def spell(value: Any) -> str:
    """A string as it is, and any other value by its JSON spelling."""
    if isinstance(value, str):
        return value
    is_plain_number = type(value) is int or (type(value) is float and -_LARGEST < value < _LARGEST)
    return repr(value) if is_plain_number else _to_json(value)


def show(value: Any, width: int = 80) -> str:
    """A value for a message: as JSON, on one line, cut to `width`."""
    text = encode_basestring(value[: width + 1]) if isinstance(value, str) else spell(value)
    return text if len(text) <= width else text[: width - 1] + "…"


def percent(share: float) -> str:
    """A rate to one decimal that is never rounded up, so that a miss cannot read as 100%."""
    return f"{int(share * 1000 + 1e-9) / 10:g}%"


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
