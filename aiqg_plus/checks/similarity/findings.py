"""What `similarity` reports: the contradictions that the rules of `claims` find, and the terms that differ."""

from collections.abc import Iterator

from aiqg_plus.base.findings import Finding
from aiqg_plus.checks.similarity.overlap import Overlap
from aiqg_plus.claims.evidence_finder import grounds_of
from aiqg_plus.claims.fault import Fault
from aiqg_plus.claims.lexical import Reading
from aiqg_plus.claims.reading import ClaimReader
from aiqg_plus.claims.rules.misplaced import is_like
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.normalize import Span, fold, lazy_pattern
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.matching import is_year
from aiqg_plus.values.value import Value

_MOST_WORDS_SHOWN = 8
_INSTEAD = "{given} stands where the reference has {wanted}"
_DENIES = "{given} denies {wanted}, which the reference affirms"
_CONFLICTS = {
    "value": ("value", _INSTEAD),
    "misplaced value": ("value", _INSTEAD),
    "outdated": ("value", _INSTEAD),
    "exchanged values": ("swapped", _INSTEAD),
    "roles": ("swapped", _INSTEAD),
    "other name": ("name", _INSTEAD),
    "other day or month": ("name", _INSTEAD),
    "negation added": ("negation", _DENIES),
    "negation dropped": ("negation", "{given} is affirmed, and the reference denies it"),
    "worded denial": ("negation", _DENIES),
    "cell": ("value", _INSTEAD),
    "list": ("negation", _INSTEAD),
    "silence": ("negation", _DENIES),
    "flag": ("negation", _INSTEAD),
    "yes or no": ("negation", "the answer is {given} and the reference is {wanted}"),
}
"""A finding's code and message, by the rule. Any other rule has found an opposite."""
_OPPOSITE = ("opposite", _INSTEAD)

_opening_word = lazy_pattern(r"\W{0,4}(\w{2,4})[*_]{0,4} ?(?:[,.!:;–—\n]|- |$)")

_Conflict = tuple[str, Span, Span]
"""A rule, and the places in the answer and in the reference."""


def conflicts(overlap: Overlap, where: str, locale: Locale) -> Iterator[Finding]:
    reference, answer = overlap.reference, overlap.answer
    for rule, given, wanted in _conflicts(overlap, locale):
        code, message = _CONFLICTS.get(rule, _OPPOSITE)
        yield Finding(
            code,
            message.format(given=answer.says(given), wanted=reference.says(wanted)),
            where,
            "reference",
            output=answer.reworded.quote(given),
            expected=reference.reworded.quote(wanted),
            subject=answer.reworded.spelling(given),
        )


def _conflicts(overlap: Overlap, locale: Locale) -> Iterator[_Conflict]:
    """The reference is the evidence for the answer's claims. What it merely lacks is left to the score."""
    yield from _yes_or_no(overlap.answer.text, overlap.reference.text)
    for reading in ClaimReader([grounds_of(overlap.reference.text, locale)], locale).read_claims(overlap.answer.claims):
        yield from _in_claim(reading, overlap)


def _in_claim(reading: Reading, overlap: Overlap) -> Iterator[_Conflict]:
    """A negation may be seen by two rules, and an exchange from both its ends. Each is reported once."""
    codes = set()
    for fault in reading.faults:
        given = reading.claim.excerpt.locate(fault.span)
        wanted = _contradicted(fault, reading) or _replaced_value(fault, given, overlap)
        code, _ = _CONFLICTS.get(fault.rule, _OPPOSITE)
        if wanted and not (code in codes and code in ("negation", "swapped")):
            codes.add(code)
            yield fault.rule, given, wanted


def _contradicted(fault: Fault, reading: Reading) -> Span | None:
    """Another name in a loose paraphrase is only a doubt, unless the reference has that name nowhere."""
    is_new_name = fault.rule == "other name" and any(other.rule == "name" for other in reading.faults)
    if not ((fault.weight or is_new_name) and fault.label == "contradicted" and fault.statement):
        return None
    start, end = fault.statement.locate(fault.against)
    return fault.statement.part.start + start, fault.statement.part.start + end


def _replaced_value(fault: Fault, given: Span, overlap: Overlap) -> Span | None:
    """Unlike a source, a reference is to be repeated: a new value conflicts with a like one that is left out."""
    if fault.rule != "value":
        return None
    reference, answer = overlap.reference.values, overlap.answer.values
    value = next((answer[key] for key in overlap.extra & answer.keys() if answer[key].start == given[0]), None)
    if value is None or (value.kind == "number" and len(answer) != len(reference)):
        return None
    gone = sorted((reference[key] for key in overlap.missing & reference.keys()), key=lambda other: other.start)
    return next(((one.start, one.end) for one in gone if _compete(one, value)), None)


def _compete(wanted: Value, given: Value) -> bool:
    if given.kind == "date" and is_year(wanted):
        return bool(given.content[0]) and given.content[0] != wanted.content
    return wanted.kind == given.kind and is_like(wanted, given)


def _yes_or_no(answer: str, reference: str) -> Iterator[_Conflict]:
    """Both texts answer one question, which a claim and its source need not."""
    if (wanted := _opening_word().match(reference)) and (given := _opening_word().match(answer)):
        both = {fold(wanted[1]), fold(given[1])}
        if both & words_of("padding.yes") and both & words_of("padding.no"):
            yield "yes or no", given.span(1), wanted.span(1)


def differences(overlap: Overlap) -> str:
    """The weightiest terms that only one of the texts has."""
    message = ""
    for label, side, keys in (
        ("missing", overlap.reference, overlap.missing),
        ("added", overlap.answer, overlap.extra),
    ):
        shown = sorted(keys, key=lambda key: (-side.weights[key], side.first[key]))[:_MOST_WORDS_SHOWN]
        if shown:
            spelled = ", ".join(side.says(side.first[key]) for key in shown)
            message += f"; {label}: {spelled}{', …' if len(keys) > len(shown) else ''}"
    return message
