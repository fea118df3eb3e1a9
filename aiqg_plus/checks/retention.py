"""The `retention` check."""

from bisect import bisect_right
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import Finding, Outcome, Quote, show, spell
from aiqg_plus.base.keys import Share, doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import WHOLE, Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.check_api.traits import PassMark
from aiqg_plus.checks._shared.answers import as_text
from aiqg_plus.checks._shared.extractors import extractor_for
from aiqg_plus.checks._shared.mentions import AnswerText, looks_dialled, passages
from aiqg_plus.checks._shared.roles import exchanged, words_of_label
from aiqg_plus.checks._shared.stating import FoundValue, Sought
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.normalize import fold
from aiqg_plus.values.leaf import is_padded, parse_value
from aiqg_plus.values.locale import Locale

_LEAST_FOR_D_C_B_A = (0.5, 0.7, 0.8, 0.9)
_EXTRACTOR_OF_KIND = {"percent": "percentage", "quantity": "number"}
"""The other kinds of value have an extractor of their own name."""


def _validate(setup: Setup, options: Any) -> None:
    for name, value in options.facts.items():
        if not fold(spell(value)):
            raise GateError(f'the fact "{name}" is blank', "write what the reply must recall", keys=("facts", name))
    # A number is sought as it was typed, unless a locale could misread that: version 1.10 is not 1.1.
    for at, number, typed in setup.spellings:
        if at[-2:-1] == ("facts",) and options.facts.get(at[-1]) == number and setup.locale.decimal == ".":
            options.facts[at[-1]] = typed


def _lacks(finding: Finding) -> str | None:
    return finding.code.partition(":")[2] or None


@check(
    validate=_validate, lacks=_lacks, pass_mark=PassMark("min_score"), share_title="Facts retained", reads_words=True
)
def retention(
    record: Record,
    *,
    facts: Annotated[
        dict[str, str | int | float], Meta(min_length=1), doc("`{name: value}`: what the last reply must recall.")
    ],
    min_score: Annotated[Share, doc("The share of the facts that must be there.")] = 1.0,
    field: Annotated[FieldPath | None, doc("The reply or the transcript. Default: the whole output.")] = None,
) -> Outcome:
    """The last reply of a conversation recalls the facts given earlier."""
    findings: list[Finding] = []
    notes: list[Finding] = []
    locale, total = record.setup.locale, len(facts)
    answers = record.present(field or WHOLE, findings, "field")
    if not answers and not findings:
        return Outcome()
    readings = {name: _readings(name, value, locale) for name, value in facts.items()}
    current = [sought for ways in readings.values() for sought in ways]
    fewest = 0 if findings else total
    for where, answer in answers:
        reply = answer if type(answer) is str else _last_reply(answer)
        parts = passages(reply, where, locale)
        stated = {name: kept for name in facts if (kept := _kept(readings[name], parts, current))}
        misplaced = exchanged(stated)
        lost = [name for name in facts if name not in stated or name in misplaced]
        for name, kept in stated.items() if record.explain else ():
            if name not in misplaced:
                message = f"{name}, {show(facts[name])}, is kept"
                notes.append(Finding(f"kept:{name}", message, kept.passage.path, "facts", kept.quote()))
        fewest = min(fewest, total - len(lost))
        is_enough = (total - len(lost)) / total >= min_score
        if lost and (record.explain or not is_enough):
            said = (
                _misplaced(name, facts[name], misplaced[name], stated[name])
                if name in misplaced
                else _lost(name, facts[name], readings[name], parts, reply, where)
                for name in lost
            )
            (notes if is_enough else findings).extend(said)
    score = fewest / total
    return Outcome(
        findings,
        round(score, 4),
        {"grade": "FDCBA"[bisect_right(_LEAST_FOR_D_C_B_A, score)], "kept": fewest, "total": total},
        notes=notes,
    )


@lru_cache(maxsize=1024, typed=True)
def _readings(name: str, fact: Any, locale: Locale) -> list[Sought]:
    """The fact as each extractor that suits it would seek it: 5550143 may be a phone number, and Seven a cat."""
    text, value = spell(fact).strip(), parse_value(fact, locale)
    names = []
    if value:
        names.append("id" if is_padded(value) else _EXTRACTOR_OF_KIND.get(value.kind, value.kind))
    if not value or value.spelled:
        names.append("words")
    if not value and _is_persons_name(name, text):
        names.append("short name")
    if looks_dialled(text) and "." not in text[-3:] and "phone" not in names:
        names.append("phone")
    extractors = map(extractor_for, names)
    readings = [Sought(extractor, extractor.wanted(fact, locale)) for extractor in extractors]
    return [sought for sought in readings if sought.wanted is not None] or [Sought(extractor_for("words"), text)]


def _is_persons_name(label: str, fact: str) -> bool:
    """Whether a part of it will do, as it will for `name` or `customer`, and not for `full_name` or `city`."""
    words = words_of_label(label)
    return " " in fact and bool(words) and words <= words_of("names.of_people") | words_of("names.roles")


def _kept(readings: list[Sought], parts: list[AnswerText], current: list[Sought]) -> FoundValue | None:
    return next(filter(None, (sought.stated_in(parts, current) for sought in readings)), None)


def _last_reply(answer: Any) -> Any:
    """Without `envelope` a transcript arrives whole, and its earlier turns would hold every fact."""
    from aiqg_plus.readers.providers import is_turn, read_response

    for turns in answer.values() if isinstance(answer, dict) else [answer]:
        if isinstance(turns, list) and turns and all(map(is_turn, turns)):
            reply = read_response(turns)[-1].reply
            if reply.problem:
                raise UnreadableOutput(reply.problem, reply.detail or f"the reply is {reply.problem}", check="reply")
            return reply.text
    return answer


def _misplaced(name: str, value: Any, other: str, found: FoundValue) -> Finding:
    message = f"{show(value)} ({name}) is given as the {other}"
    return Finding(f"swapped:{name}", message, found.passage.path, "facts", found.quote(), subject=found.text)


def _lost(name: str, value: Any, readings: list[Sought], parts: list[AnswerText], reply: Any, where: str) -> Finding:
    code, how, quote = "lost", "is not in the last reply", Quote(as_text(reply))
    if withdrawn := next(filter(None, (sought.withdrawn_in(parts) for sought in readings)), None):
        code, how, quote = "negated", f"is in the last reply only {withdrawn[1]}", withdrawn[0].quote()
    elif rivals := readings[0].rivals_in(parts):
        quote = rivals[0].quote("a value of the same kind")
    message, wanted = f"{show(value)} ({name}) {how}", Quote.whole(value)
    stated = quote.text[quote.start : quote.end]
    return Finding(f"{code}:{name}", message, where, "facts", quote, expected=wanted, subject=stated)
