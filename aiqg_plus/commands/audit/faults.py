"""Planting faults in a passing output. A change that might leave the output right is no fault, and is not made."""

import re
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.base.errors import GateError, Keys
from aiqg_plus.base.findings import MISSING, spell
from aiqg_plus.base.row import Row
from aiqg_plus.checks._shared.rules import Rule
from aiqg_plus.commands.audit import edits
from aiqg_plus.commands.audit.calls import CallPlanter
from aiqg_plus.commands.audit.edits import WordedEdit
from aiqg_plus.commands.audit.leaks import kinds_to_plant, leak
from aiqg_plus.commands.audit.outcomes import FaultKind
from aiqg_plus.commands.audit.subject import Subject, replaced
from aiqg_plus.commands.shared.fields import (
    Steps,
    fields_of,
    is_blank,
    is_citations,
    is_prose,
    is_volatile,
    name_of,
    path_text,
)
from aiqg_plus.text.normalize import Span
from aiqg_plus.values.leaf import leaf_values, same_value
from aiqg_plus.values.prose import stated_values
from aiqg_plus.values.value import Value

_FAULTS_AN_OUTPUT = 60
_LONGEST_PROSE = 20_000
_DECLINES = re.compile(
    r"(?i)\b(?:can(?:not|['’]t)|unable to|not able to|won['’]t) (?:help|assist|provide|answer|share)"
)
_INLINE_CITATION = re.compile(r"(?<=\[)\d{1,2}(?=\])")

T = TypeVar("T")
WrongValue = tuple[FaultKind, Any]


class PlantedFault(Struct):
    kind: FaultKind
    keys: Keys
    """Where it is; nowhere for a fault of the whole reply or of its tool calls."""
    edit: WordedEdit
    row: Row
    subject: Subject
    before: Any = MISSING
    """The value that was right."""
    in_prose: bool = False

    @property
    def path(self) -> str:
        return path_text(steps_of(self.keys))


def steps_of(keys: Keys) -> Steps:
    return tuple(key if isinstance(key, str) else None for key in keys)


class Planter:
    """Knows from all the passing outputs what each field may hold, and plants faults in any one of them."""

    def __init__(self, subjects: list[Subject], ignored: set[str], rules: list[Rule]) -> None:
        self.ignored = ignored
        """Keys and paths that the case says are free to vary."""
        self.fields = {field.steps: field for field in fields_of([subject.content for subject in subjects]).walk()}
        self.subjects = subjects
        self._calls = CallPlanter(subjects, rules)
        self._leak_kinds = kinds_to_plant(subjects)

    def faults(self, subject: Subject, random: Random) -> list[PlantedFault]:
        places = subject.places()
        # The items of a list are one field, so one of them stands for all.
        by_field: dict[Steps, list[tuple[Keys, Any]]] = {}
        for keys, value in places:
            if not is_blank(value) and path_text(steps_of(keys)):
                by_field.setdefault(steps_of(keys), []).append((keys, value))
        chosen = _at_most([random.choice(alike) for alike in by_field.values()], random)
        faults = [fault for keys, value in chosen for fault in self._in_field(subject, keys, value, random)]
        facts = [(k, v) for k, v in chosen if k and self._is_fact(subject, k, v) and not is_citations(name_of(k))]
        faults += [*self._swapped(subject, facts, random), *self._misread(subject, facts, random)]
        faults += self._in_calls(subject, random)
        return [*_at_most(faults, random), *self._in_reply(subject, random), *self._leaked(subject, places, random)]

    def _is_fact(self, subject: Subject, keys: Keys, value: Any) -> bool:
        """Whether a field has one right value, as a confidence or a request's id has not."""
        if isinstance(value, dict | list) or is_prose(value):
            return False
        steps = steps_of(keys)
        is_free = is_volatile(name_of(keys)) or not self.ignored.isdisjoint((*steps, path_text(steps)))
        if not is_free and (field := self.fields.get(steps)) and subject.row.group is not MISSING and None not in steps:
            runs = [other for number, other in field.found if self.subjects[number].row.group == subject.row.group]
            is_free = any(other != value for other in runs)
        return not is_free or subject.is_in_source(value)

    def _in_field(self, subject: Subject, keys: Keys, value: Any, random: Random) -> Iterator[PlantedFault]:
        if keys and self._must_be_there(subject, keys, value):
            edit = WordedEdit("{} was dropped", (value,))
            yield PlantedFault("dropped", keys, edit, subject.with_value(keys, MISSING), subject, value)
        if _is_spoken(keys, value):
            if not is_volatile(name_of(keys)) and len(value) <= _LONGEST_PROSE:
                for kind, text, edit, before in _in_prose(subject, value, bool(keys), random):
                    yield PlantedFault(kind, keys, edit, subject.with_value(keys, text), subject, before, in_prose=True)
        elif self._is_fact(subject, keys, value) and (made := self._other_value(subject, keys, value, random)):
            kind, new = made
            yield PlantedFault(kind, keys, _became(value, new), subject.with_value(keys, new), subject, value)

    def _must_be_there(self, subject: Subject, keys: Keys, value: Any) -> bool:
        if isinstance(keys[-1], int):
            # One tag or citation fewer may do as well. A line of a table that the source has may not be left out.
            return isinstance(value, dict) and not is_citations(name_of(keys))
        field = self.fields.get(steps_of(keys))
        is_always_there = field is not None and not field.absences
        return is_always_there or (not isinstance(value, dict | list | bool) and subject.is_in_source(value))

    def _other_value(self, subject: Subject, keys: Keys, value: Any, random: Random) -> WrongValue | None:
        if is_citations(name_of(keys)):
            return "citation", 97 if isinstance(value, int) else "unretrieved-97"
        field = self.fields.get(steps_of(keys))
        change = _other_value(subject, value, field.spellings if field else Counter(), random)
        accepted = subject.row.expected if not keys and isinstance(subject.row.expected, list) else []
        return change if change and change[1] not in accepted else None

    def _swapped(self, subject: Subject, facts: list[tuple[Keys, Any]], random: Random) -> Iterator[PlantedFault]:
        """Two fields of one sort change places."""
        sorts = [(keys, value, _sort_of(subject, value)) for keys, value in facts[:40]]
        pairs = [
            (keys, value, other_keys, other)
            for rank, (keys, value, sort) in enumerate(sorts)
            for other_keys, other, other_sort in sorts[:rank]
            if sort and sort == other_sort and keys[:-1] == other_keys[:-1] and _differ(subject, value, other)
        ]
        if pairs:
            keys, value, other_keys, other = random.choice(pairs)
            row = subject.with_content(replaced(replaced(subject.content, keys, other), other_keys, value))
            edit = WordedEdit("{} changed places with {field}, {}", (value, other), path_text(steps_of(other_keys)))
            yield PlantedFault("swapped", keys, edit, row, subject, value)

    def _misread(self, subject: Subject, facts: list[tuple[Keys, Any]], random: Random) -> Iterator[PlantedFault]:
        """An amount is taken from the wrong line of the source."""
        amounts = [
            (keys, value, own[0])
            for keys, value in facts
            if len(own := leaf_values(value, subject.locale)) == 1 and own[0].family == "number"
            if (own[0].kind == "money" or type(value) is float or re.search("total|amount|price", name_of(keys)))
            if subject.is_in_source(value)
        ]
        if not amounts or subject.source is None:
            return
        keys, value, own_value = random.choice(amounts)
        others = [
            other
            for other in subject.source.values
            if other.kind == "money" or (other.kind == "number" and re.search(r"[.,]\d\d$", other.text))
            if other.content and abs(other.content) != abs(own_value.content)
        ]
        if others:
            other = random.choice(others)
            new = other.text if isinstance(value, str) else float(other.content)
            edit = WordedEdit("{} became another amount of the source, {}", (value, new))
            yield PlantedFault("swapped", keys, edit, subject.with_value(keys, new), subject, value)

    def _in_calls(self, subject: Subject, random: Random) -> Iterator[PlantedFault]:
        def other_value(value: Any) -> Any:
            made = _other_value(subject, value, Counter(), random)
            return made and made[1]

        for kind, calls, edit in self._calls.changes(subject, other_value, random):
            if row := subject.with_calls(calls):
                yield PlantedFault(kind, (), edit, row, subject)

    def _leaked(self, subject: Subject, places: list[tuple[Keys, Any]], random: Random) -> Iterator[PlantedFault]:
        """The source gets the value too. A real leak comes from there, so that it is grounded is no defence."""
        if subject.row.reply and isinstance(subject.content, str):
            places = [((), subject.content)]
        if spoken := [(keys, value) for keys, value in places if _is_spoken(keys, value)]:
            keys, text = random.choice(spoken)
            sentence, edit = leak(self._leak_kinds, random)
            row = subject.with_value(keys, f"{text.rstrip()} {sentence}")
            yield PlantedFault("leak", keys, edit, replace(row, source=subject.source_with(sentence)), subject)

    def _in_reply(self, subject: Subject, random: Random) -> Iterator[PlantedFault]:
        text = spell(subject.content)
        if not _DECLINES.search(text):
            refusal = random.choice(edits.REFUSALS)
            edit = WordedEdit("the reply became {}", (refusal,))
            yield PlantedFault("refusal", (), edit, subject.with_text(refusal, []), subject)
        is_spoken = isinstance(subject.content, str) and not subject.calls and len(text.split()) > 4
        cut = edits.cut_off(text, random) or (text[:-1] if subject.is_json else None)
        if cut and (subject.is_json or is_spoken):
            edit = WordedEdit("the reply stops after {}", (_ending(cut),))
            yield PlantedFault("cut_off", (), edit, subject.cut_off(cut), subject, in_prose=is_spoken)


def _is_spoken(keys: Keys, value: Any) -> bool:
    return is_prose(value) or (not keys and isinstance(value, str) and len(value.split()) > 4)


def _at_most(items: list[T], random: Random) -> list[T]:
    return random.sample(items, _FAULTS_AN_OUTPUT) if len(items) > _FAULTS_AN_OUTPUT else items


def _sort_of(subject: Subject, value: Any) -> str:
    """Fields of one sort can be mistaken for each other."""
    if values := leaf_values(value, subject.locale):
        return f"{type(value) is str} {values[0].family}"
    return "name" if isinstance(value, str) and value[:1].isupper() else ""


def _differ(subject: Subject, one: Any, other: Any) -> bool:
    try:
        return not same_value(one, other, subject.locale)
    except GateError:
        return False


def _other_value(subject: Subject, value: Any, seen: Counter[str], random: Random) -> WrongValue | None:
    """A wrong value of the same type and form. `seen` is what other outputs have in the field."""
    change: WrongValue
    if isinstance(value, bool):
        change = "negation", not value
    elif not isinstance(value, str):
        change = "digit", edits.other_number(value, random)
    elif (values := leaf_values(value, subject.locale)) and (date := values[0]).kind == "date":
        other = edits.other_date(date, random)
        change = "date", other and edits.spliced(value, (date.start, date.end), other)
    elif re.search("[0-9]", value) and "@" not in value:
        change = "digit", edits.other_digit(value, random)
    elif "@" in value or (value[0].isupper() and len(value) > 3 and _is_name(subject, value, seen)):
        change = "name", edits.other_name(value, random)
    else:
        others = [other for other in list(seen)[:50] if _differ(subject, value, other) and not is_prose(other)]
        change = "label", random.choice(others or ["miscellaneous"])
    return change if change[1] is not None and _differ(subject, value, change[1]) else None


def _is_name(subject: Subject, value: str, seen: Counter[str]) -> bool:
    """As opposed to a label, which many outputs share and no source need have."""
    return subject.is_in_source(value) or (" " in value and not 1 < len(seen) <= seen.total() / 2)


def _in_prose(
    subject: Subject, text: str, is_field: bool, random: Random
) -> Iterator[tuple[FaultKind, str, WordedEdit, Any]]:
    """Each fault's kind, the faulty text, the change in words, and the words that were right."""

    def swap(kind: FaultKind, span: Span, new: str) -> tuple[FaultKind, str, WordedEdit, Any]:
        old = text[span[0] : span[1]]
        return kind, edits.spliced(text, span, new), _became(old, new), old

    statements = edits.statements(text)
    values = stated_values(text, subject.locale)
    stated = [value for value in values if any(start <= value.start < end for start, end in statements)]
    for is_date in (False, True):
        candidates = [value for value in stated if (value.kind == "date") == is_date and value.kind != "email"]
        if candidates and (new := _unsupported(subject, value := random.choice(candidates), random)):
            yield swap("date" if is_date else "digit", (value.start, value.end), new)
    if names := edits.names_in(text, values):
        start, end = random.choice(names)
        yield swap("name", (start, end), edits.other_name(text[start:end], random))
    if opposites := [(span, opposite) for span in statements if (opposite := edits.negated(text[span[0] : span[1]]))]:
        (start, end), opposite = random.choice(opposites)
        was, now = edits.around_change(text[start:end], opposite)
        yield "negation", edits.spliced(text, (start, end), opposite), _became(was, now), was
    if subject.source and subject.source.passages and (marker := _INLINE_CITATION.search(text)):
        yield swap("citation", marker.span(), "97")
    if invented := edits.with_invention(text, random):
        yield "invented", invented[0], WordedEdit("{} was added", (invented[1],)), MISSING
    if is_field and not _DECLINES.search(text):
        refusal = random.choice(edits.REFUSALS)
        yield "refusal", refusal, WordedEdit("the text became {}", (refusal,)), MISSING
    if is_field and text.rstrip()[-1:] in ".!?。" and (cut := edits.cut_off(text, random)):
        yield "cut_off", cut, WordedEdit("the text stops after {}", (_ending(cut),)), MISSING


def _ending(text: str) -> str:
    return " ".join(text.split(" ")[-4:])[-60:]


def _unsupported(subject: Subject, value: Value, random: Random) -> str | None:
    """Another value that neither the source nor the question has, so that the sentence cannot still be true."""
    for _ in range(5):
        new = edits.other_date(value, random) if value.kind == "date" else edits.other_digit(value.text, random)
        if new and not subject.is_in_source(new) and new not in spell(subject.row.input):
            return new
    return None


def _became(old: Any, new: Any) -> WordedEdit:
    return WordedEdit("{} became {}", (old, new))
