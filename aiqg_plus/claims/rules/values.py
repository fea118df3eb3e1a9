"""Numbers, dates and codes that the evidence lacks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.rules.misplaced import agree, context, differs, is_like, key_of, misplaced
from aiqg_plus.claims.sentence import Wording, calendar_place, listed_terms
from aiqg_plus.claims.statements import Statement
from aiqg_plus.text.languages import any_of, table_of, words_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.matching import last_place, rounds_to
from aiqg_plus.values.rates import is_added_rate
from aiqg_plus.values.value import NUMERIC, Value, is_year

_FEW = 10
_MOST_VALUES = 24
_QUARTERS = table_of("roles.quarters")

_example = lazy_pattern(rf"(?i)\b{any_of('asides.examples')},? \S*$")
_before_hour = lazy_pattern(rf"(?i)(?:\b{any_of('date_words.at_hours')} |\b\d\d? ?[-–] ?)\Z")
_to_hour = lazy_pattern(r" ?[-–] ?\d\d?\b")
_decade = lazy_pattern(r"[0-9]{1,3}0['’]?s")
_out_of = lazy_pattern(rf"(?:/ ?|{any_of('roles.out_of')} )$")


def value_faults(aligned: Alignment) -> Iterator[Fault]:
    arithmetic = aligned.place.arithmetic
    for value, written in aligned.place.values.items():
        is_held = aligned.holders[value] is not None
        if arithmetic and value.kind in NUMERIC and (right := arithmetic.mistake(written)):
            problem = f"{value.text} is stated, and the working comes to {right}"
            yield Fault("arithmetic", "contradicted", problem, (value.start, value.end))
        elif value.per and _has_added_rate(aligned, value):
            problem = f"{value.text} has no such period in the evidence"
            yield Fault("value", "unsupported", problem, (value.start, value.end), aligned.best, weight=Weight.DOUBT)
        elif _is_numbering(aligned, value) or not (
            fault := misplaced(aligned, value) if is_held else _lacking(aligned, value)
        ):
            continue
        elif not arithmetic:
            yield fault
        elif value.kind not in NUMERIC or not arithmetic.explains(written, is_held):
            is_open = fault.refuses and not is_held and not _is_replaced(aligned, fault)
            sign = arithmetic.step_to(written, _near(aligned)) if is_open else ""
            # Beside a cell's own figure, a sum or a difference is a coincidence.
            is_chance = sign in ("+", "-") and aligned.place.place == "cell" and fault.against is not None
            yield replace(fault, weight=Weight.DOUBT) if sign and not is_chance else fault


def _has_added_rate(aligned: Alignment, value: Value) -> bool:
    holder = aligned.holders[value]
    if holder is None or holder[1].per or misplaced(aligned, value):
        return False
    return is_added_rate(value, aligned.claim.text, aligned.evidence.word_run)


def _lacking(aligned: Alignment, value: Value) -> Fault | None:
    if _is_implied(aligned, value):
        return None
    fault = _invented(aligned, value)
    if aligned.is_asked(value) and not _is_false_premise(aligned, fault):
        return None
    return replace(fault, weight=Weight.DOUBT) if _may_be_known(aligned, value, fault) else fault


def _is_replaced(aligned: Alignment, fault: Fault) -> bool:
    """Whether the claim has only the words of a statement, and another value in place of its own."""
    statement = fault.statement
    return (
        statement is not None
        and fault.against is not None
        and len(aligned.found) > 1
        and aligned.share_in(statement) == 1
    )


def _near(aligned: Alignment) -> list[Value]:
    """The values of the question, and of the statements that have the claim's words."""
    held = [value for statement in aligned.window for value in statement.values[:_FEW]]
    # A timeline is short, and a duration may run from its first time to its last.
    times = [value for value in aligned.evidence.values[: 10 * _FEW] if value.kind == "time"]
    return [*(aligned.asked.values[:_FEW] if aligned.asked else ()), *held, *times[:1], *times[-1:]]


def _may_be_known(aligned: Alignment, value: Value, fault: Fault) -> bool:
    """Whether a value that the evidence lacks may be counted, converted or commonly known, and so is no proof."""
    claim = aligned.claim
    if _example().search(claim.text, max(0, value.start - 30), value.start) and not fault.against and not value.unit:
        return True
    if value.kind == "percent" and any(
        held and other.kind == "percent" and other.content + value.content == 100
        for other, held in aligned.holders.items()
    ):
        return True
    if _may_be_on_clock(aligned, value) or _is_mean(aligned, value) or _is_respelt(aligned, value):
        return True
    if value.kind == "id":
        # B12 and COVID-19 are as often words as ids.
        return sum(map(str.isdigit, value.text)) < 3 and not value.text[0].isdigit() and not fault.against
    if value.unit and _has_bare_figure(aligned, value):
        return True
    if value.kind not in NUMERIC or _is_replaced(aligned, fault):
        return False
    if value.kind == "number" and value.content <= _FEW and value.content % 1 == 0 and not fault.against:
        counted = claim.terms_in(value.end, len(claim.text))[:2]
        if aligned.best and aligned.share_in(aligned.best) >= 0.5 and _counts_otherwise(aligned, aligned.best, counted):
            return False
        return not counted or any(term in aligned.evidence.postings for term in counted)
    # A conversion is set in brackets after the value that the evidence has.
    if any(
        aligned.holders[other] and claim.text[other.end : value.start].strip("~≈ ") == "(" for other in aligned.values
    ):
        return bool(value.unit) and value.kind == "quantity"
    return False


def _is_mean(aligned: Alignment, value: Value) -> bool:
    """Whether it is called an average, and is that of the figures which the records have under one key."""
    if value.kind not in NUMERIC or words_of("contrasts.averages").isdisjoint(aligned.claim.folded):
        return False
    columns = defaultdict(list)
    for record in aligned.evidence.statements:
        for held in _first_values(record) if record.is_record else ():
            if held.kind in NUMERIC:
                columns[key_of(record, held).strip()].append(held.content)
    places = len(value.text.partition(".")[2].split(" ")[0])
    return any(round(sum(column) / len(column), places) == value.content for column in columns.values())


def _is_respelt(aligned: Alignment, value: Value) -> bool:
    """Whether the evidence may have the figure in another form, which only a reader can confirm."""
    for statement in (*aligned.rivals, *aligned.window):
        if any(_is_rounded(value, held) or _is_bare_hour(value, statement, held) for held in _first_values(statement)):
            return True
    records = (statement for statement in aligned.evidence.statements if statement.is_record) if value.unit else ()
    return any(_is_in_stored_unit(value, record, held) for record in records for held in _first_values(record))


def _is_rounded(value: Value, held: Value) -> bool:
    """`4.6` for 4.62, and `nearly 1,900` for 1873, which looks like a year. Prices are quoted to the cent."""
    if value.kind not in NUMERIC or value.kind == "money" or (value.kind, value.unit) != (held.kind, held.unit):
        return False
    is_shorter = last_place(held) < last_place(value) < 1
    return (is_shorter or (bool(value.bound) and is_year(held) and not is_year(value))) and rounds_to(
        held.content, value
    )


def _is_bare_hour(value: Value, statement: Statement, held: Value) -> bool:
    """`9 PM` for "open till 9" or "open 5-9"."""
    if value.kind != "time" or value.content[1] or held.kind != "number":
        return False
    is_told = _before_hour().search(statement.text, max(0, held.start - 12), held.start) or _to_hour().match(
        statement.text, held.end
    )
    return bool(is_told) and held.content == (value.content[0] - 1) % 12 + 1


def _is_in_stored_unit(value: Value, record: Statement, held: Value) -> bool:
    """`$49.99` for `amount: 4999`, as payment systems store it, and `1,500 watts` for `power_w: 1500`."""
    if held.kind != "number" or value.kind not in NUMERIC:
        return False
    if value.kind == "money":
        return bool(value.content % 1) and held.content == value.content * 100
    initial = key_of(record, held).replace("_", " ").split()[1:][-1:]
    return held.content == value.content and initial == [value.text.lstrip("0123456789., -")[:1].lower()]


def _may_be_on_clock(aligned: Alignment, value: Value) -> bool:
    """`24 hours` where the evidence has midnight to midnight, and `5:00` for its 17:00."""
    if value.kind != "time" and (value.content, value.unit) != (24, "hour"):
        return False
    times = [held.content[:2] for held in aligned.evidence.values if held.kind == "time"]
    if value.kind == "time":
        return not any(map(str.isalpha, value.text)) and (value.content[0] + 12, value.content[1]) in times
    return any(one == other for one, other in pairwise(times))


def _counts_otherwise(aligned: Alignment, statement: Statement, counted: list[str]) -> bool:
    """Whether the statement gives the counted thing a figure that the claim does not have."""
    return any(
        not held.implied and not any(agree(stated, held) for stated in aligned.values)
        for held in _first_values(statement)
        if held.kind in NUMERIC and not set(counted).isdisjoint(statement.terms_in(held.start, held.end + 2))
    )


def _first_values(statement: Statement) -> Sequence[Value]:
    """A sentence that runs on for pages must not cost its length for each value of a claim."""
    return statement.values[:_MOST_VALUES]


def _has_bare_figure(aligned: Alignment, value: Value) -> bool:
    """Whether a statement on the same thing has the figure, and leaves its unit understood: "the low is 43"."""
    return any(
        held.kind == "number" and held.content == value.content and held.scale == 1
        for statement in (*aligned.rivals, *aligned.window)
        if len(statement.term_set.intersection(aligned.found)) >= min(2, len(statement.term_set) / 3)
        and not statement.is_record
        for held in _first_values(statement)
        if not statement.text[: held.start].rstrip().rpartition(" ")[2].istitle()
    )


def _is_false_premise(aligned: Alignment, fault: Fault) -> bool:
    """A value of the question may be repeated, but not put into a statement that has another."""
    best = aligned.best
    is_restated = best is not None and len(aligned.found) > 1 and aligned.share_in(best) == 1 and aligned.is_close(best)
    return is_restated and fault.label == "contradicted" and not aligned.claim.negations


def _is_implied(aligned: Alignment, value: Value) -> bool:
    """Whether the evidence has the period in another way: `the 1970s` for 1979, `Q2` for the second quarter."""
    if quarters := [words for words, quarter in _QUARTERS.items() if quarter == value.text.lower()]:
        return any(f" {words} " in aligned.evidence.word_run for words in quarters)
    if value.kind not in NUMERIC:
        return False
    if _is_measure(aligned, value):
        return True
    if not _decade().match(aligned.claim.text, value.start):
        return False
    return any(
        held.kind in NUMERIC and value.content <= held.content <= value.content + 9
        for statement in (*aligned.rivals, *aligned.window)
        for whole in _first_values(statement)
        for held in (whole, *whole.parts)
    )


def _is_measure(aligned: Alignment, value: Value) -> bool:
    """The 5 of `4 out of 5`, and the number of the days that the evidence lists."""
    claim, evidence = aligned.claim, aligned.evidence
    if value.kind == "number" and value.content in (5, 10, 100) and _out_of().search(claim.text, 0, value.start):
        return True
    if value.unit != "day":
        return value.content == 7 and claim.text[: value.start].endswith("24/")
    days = {
        calendar_place(term, claim.language)
        for term in evidence.postings.keys() & listed_terms("calendar.weekdays", claim.language)
    }
    # One of them may be listed as closed.
    return len(days) == value.content == 7 or (
        evidence.is_data and len(days) > 2 and len(days) - value.content in (0, 1)
    )


def _is_numbering(aligned: Alignment, value: Value) -> bool:
    """The 2 of a heading `Method 2`."""
    is_short_label = aligned.place.role == "label" and len(aligned.claim.terms) < 4
    return is_short_label and value.kind == "number" and value.content <= _FEW


def _invented(aligned: Alignment, value: Value) -> Fault:
    best = aligned.best
    is_about = best and (aligned.share_in(best) >= 0.5 or (not aligned.found and aligned.lead_terms & best.term_set))
    if best and is_about and (other := _rival_in(best, aligned, value)):
        return differs("value", value, best, other)
    return Fault("value", "unsupported", f"{value.text} is not in the evidence", (value.start, value.end), best)


def _rival_in(statement: Statement, aligned: Alignment, value: Value) -> Value | None:
    """The statement's own answer to what the value answers. The claim has it only as a choice: "$15 or $51"."""
    kept = [stated for stated in aligned.values if not _are_choices(aligned.claim, value, stated)]
    others = [
        other
        for other in _first_values(statement)
        if other.family == value.family and not other.implied and not any(agree(stated, other) for stated in kept)
    ]
    if not others:
        return None
    own = context(aligned.claim, value)
    other = max(others, key=lambda other: (is_like(other, value), len(own & context(statement, other))))
    return other if other.kind == value.kind or other.content == value.content else None


def _are_choices(claim: Wording, one: Value, other: Value) -> bool:
    between = claim.text[min(one.end, other.end) : max(one.start, other.start)]
    return one.unit == other.unit and between.strip().lower() in words_of("grammar.or_words")
