"""The `retention` check."""

from bisect import bisect_right
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import Finding, Outcome, Quote, show, spell
from aiqg_plus.base.keys import Rate, doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import WHOLE, Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.check_api.traits import PassMark
from aiqg_plus.checks._shared.answers import as_text
from aiqg_plus.checks.facts.mentions import AnswerText, passages
from aiqg_plus.checks.facts.recall import Memory
from aiqg_plus.text.normalize import fold

_LEAST_FOR_D_C_B_A = (0.5, 0.7, 0.8, 0.9)

_memory = lru_cache(maxsize=1024, typed=True)(Memory)


def _validate(setup: Setup, options: Any) -> None:
    for name, value in options.facts.items():
        if not fold(spell(value)):
            raise GateError(f'the fact "{name}" is blank', "write what the reply must recall", keys=("facts", name))
    # A number is sought as it was typed, unless a locale could misread that: version 1.10 is not 1.1.
    for at, number, typed in setup.spellings:
        if at[-2:-1] == ("facts",) and options.facts.get(at[-1]) == number and setup.locale.decimal == ".":
            options.facts[at[-1]] = typed


@check(validate=_validate, pass_mark=PassMark("min_score"), share_title="Facts retained")
def retention(
    record: Record,
    *,
    facts: Annotated[
        dict[str, str | int | float], Meta(min_length=1), doc("`{name: value}`: what the last reply must recall.")
    ],
    min_score: Annotated[Rate, doc("The share of the facts that must be there.")] = 1.0,
    field: Annotated[FieldPath | None, doc("The reply or the transcript. Default: the whole output.")] = None,
) -> Outcome:
    """The last reply of a conversation still has the facts that were given earlier."""
    findings: list[Finding] = []
    notes: list[Finding] = []
    locale, total = record.setup.locale, len(facts)
    answers = record.present(field or WHOLE, findings, "field")
    if not answers and not findings:
        return Outcome()
    fewest = 0 if findings else total
    for where, answer in answers:
        reply = answer if type(answer) is str else _last_reply(answer)
        parts = passages(reply, where, locale)
        lost = []
        for name, value in facts.items():
            kept = _memory(value, locale).kept_in(parts)
            if kept is None:
                lost.append(name)
            elif record.explain:
                quote = kept[0].quote(kept[1])
                notes.append(Finding(f"kept:{name}", f"{name}, {show(value)}, is kept", kept[0].path, "facts", quote))
        fewest = min(fewest, total - len(lost))
        is_enough = (total - len(lost)) / total >= min_score
        if lost and (record.explain or not is_enough):
            said = (_lost(name, facts[name], _memory(facts[name], locale), parts, reply, where) for name in lost)
            (notes if is_enough else findings).extend(said)
    score = fewest / total
    return Outcome(
        findings,
        round(score, 4),
        {"grade": "FDCBA"[bisect_right(_LEAST_FOR_D_C_B_A, score)], "kept": fewest, "total": total},
        notes=notes,
    )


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


def _lost(name: str, value: Any, memory: Memory, parts: list[AnswerText], reply: Any, where: str) -> Finding:
    code, how, quote = "lost", "is not in the last reply", Quote(as_text(reply))
    if denied := memory.denied_in(parts):
        code, how, quote = "negated", "is in the last reply only negated", denied[0].quote(denied[1])
    elif rival := memory.rival_in(parts):
        quote = rival[0].quote(rival[1], "a value of the same kind")
    return Finding(
        f"{code}:{name}", f"{show(value)} ({name}) {how}", where, "facts", quote, expected=Quote.whole(value)
    )
