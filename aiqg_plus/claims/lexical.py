"""What the words of a claim and of its evidence show, with no model."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.evidence_finder import EvidenceFinder
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.name_places import NamePlaces
from aiqg_plus.claims.rules.additions import addition_faults, quotation_faults, replacement_in
from aiqg_plus.claims.rules.booleans import flag_faults
from aiqg_plus.claims.rules.cells import cell_faults
from aiqg_plus.claims.rules.denials import worded_denial
from aiqg_plus.claims.rules.lists import denied_item, list_faults
from aiqg_plus.claims.rules.names import name_faults, namesake
from aiqg_plus.claims.rules.negation import negation_faults
from aiqg_plus.claims.rules.outdated import outdated
from aiqg_plus.claims.rules.pointers import silence_fault
from aiqg_plus.claims.rules.roles import exchanged_roles
from aiqg_plus.claims.rules.swaps import (
    exchanged_markers,
    lone_opposite,
    small_word_swaps,
    suspect_gaps,
    swap_in,
    widened,
)
from aiqg_plus.claims.rules.timetables import timetable_faults
from aiqg_plus.claims.rules.values import value_faults
from aiqg_plus.claims.sentence import Wording
from aiqg_plus.claims.signals import Signals, copy_signals, signals_of
from aiqg_plus.claims.split import Claim
from aiqg_plus.claims.statements import Statement
from aiqg_plus.text.negation import is_negated
from aiqg_plus.text.normalize import fold

_SHORT = 7


class Reading(Struct):
    """One claim against one body of evidence. It keeps only the statements that bear on it."""

    claim: Claim
    wording: Wording
    ground: EvidenceFinder
    window: list[Statement]
    """The statement that is most like the claim, and those that have the rest of it."""
    holders: list[Statement]
    lacking: list[str]
    """The terms that the evidence has neither as they are nor reworded."""
    copied_from: Statement | None
    faults: list[Fault]
    """The gravest first."""
    signals: Signals

    @property
    def best(self) -> Statement | None:
        return self.window[0] if self.window else None

    @property
    def weight(self) -> Weight:
        return self.faults[0].weight if self.faults else Weight.HINT

    @property
    def is_refused(self) -> bool:
        return bool(self.faults) and self.faults[0].refuses

    def passages(self, most: int, fill: bool = False) -> list[Statement]:
        """The statements that bear most on the claim, in the evidence's order; with `fill`, then its first ones."""
        evidence = self.ground.evidence_for(self.claim.text)
        ranked = evidence.rank(dict.fromkeys(self.wording.terms), most)
        found = [*self.window, *self.holders, *ranked, *evidence.statements[: most * fill]]
        by_place = {(one.part.file, one.part.line, one.part.start, one.excerpt.start): one for one in found}
        return [by_place[place] for place in sorted(list(by_place)[:most])]


def read_claim(aligned: Alignment, ground: EvidenceFinder, faults: list[Fault]) -> Reading:
    """`faults` are those of its links and citations, which its words do not show."""
    claim, role = aligned.place, aligned.place.role
    is_verbatim = not aligned.lacking and role != "pointer" and f" {aligned.claim.run} " in aligned.evidence.word_run
    original = _copied_from(aligned) or _copied_across(aligned) if is_verbatim else None
    if original:
        faults += _despite_copying(aligned, original)
        signals = copy_signals(aligned)
    elif role == "statement":
        names = NamePlaces(aligned)
        faults += _in_statement(aligned, names)
        signals = signals_of(aligned, names.unconfirmed, faults)
    else:
        faults += _in_framing(aligned)
        signals = copy_signals(aligned)
    if len(faults) > 1:
        faults.sort(key=lambda fault: (-fault.weight, fault.label))
    holders = [held[0] for held in aligned.holders.values() if held] if aligned.holders else []
    copied_from = None if faults else original
    return Reading(
        claim, aligned.claim, ground, aligned.window, holders, [*aligned.lacking], copied_from, faults, signals
    )


def _despite_copying(aligned: Alignment, original: Statement) -> list[Fault]:
    """Words alone do not tell €5 from $5, or 18 from the start of 18.5, and an item may stand in the wrong place."""
    is_exact = not aligned.values or fold(aligned.claim.text).rstrip(".") == fold(original.text).rstrip(".")
    faults = [] if is_exact and not aligned.lead else [*value_faults(aligned)]
    if original.is_record or aligned.lead:
        faults += [*cell_faults(aligned), *list_faults(aligned)]
    if original.is_record and aligned.place.role == "statement":
        faults += flag_faults(aligned)
    if original.run != aligned.claim.run and (longer := namesake(aligned, original)):
        faults.append(longer)
    return [fault for fault in faults if fault.weight]


def _in_statement(aligned: Alignment, names: NamePlaces) -> list[Fault]:
    """A rule is tried only where the claim and the evidence have what it is about."""
    faults = [*cell_faults(aligned)] if aligned.evidence.has_records else []
    if aligned.values:
        faults += value_faults(aligned)
    if names.unconfirmed:
        faults += name_faults(aligned, names.unconfirmed)
    if faults and any(fault.refuses and fault.label == "contradicted" for fault in faults):
        return faults
    return faults + _in_wording(aligned, names)


def _in_wording(aligned: Alignment, names: NamePlaces) -> list[Fault]:
    has_records = aligned.evidence.has_records
    faults = [*flag_faults(aligned)] if has_records else []
    if aligned.lead:
        faults += list_faults(aligned)
    if not aligned.lacking and (denied := denied_item(aligned)):
        faults.append(denied)
    if has_records and aligned.values:
        faults += timetable_faults(aligned)
    if aligned.best:
        faults += _reversals(aligned, aligned.best, names)
    elif opposite := lone_opposite(aligned):
        faults.append(opposite)
    if aligned.lacking or not aligned.evidence.statements:
        faults += addition_faults(aligned)
        faults += quotation_faults(aligned)
    return faults


def _in_framing(aligned: Alignment) -> list[Fault]:
    """What is no claim by its form may still have a wrong value or name, or reverse the evidence."""
    role = aligned.place.role
    if role == "pointer":
        return []
    if role == "silence":
        amounts = {(value.start, value.end) for value in aligned.values if value.kind in ("money", "percent")}
        faults = [*(fault for fault in value_faults(aligned) if fault.span in amounts), silence_fault(aligned)]
        # "The study does not discuss costs" may also reverse "the study discusses costs".
        if aligned.best and aligned.is_close(aligned.best):
            faults += [replace(fault, weight=Weight.DOUBT) for fault in negation_faults(aligned) if fault.weight]
        return list(filter(None, faults))
    names = NamePlaces(aligned)
    found = [*value_faults(aligned), *name_faults(aligned, names.unconfirmed)]
    # A heading such as "Refunds" names a topic, and a longer one may state something.
    if aligned.best and len(aligned.found) >= 3 and aligned.share_in(aligned.best) >= 0.66:
        found += _reversals(aligned, aligned.best, names)
    return [fault for fault in found if fault.weight is Weight.CERTAIN]


def _copied_from(aligned: Alignment) -> Statement | None:
    """A statement that has the claim's very words, and does not deny them."""
    claim, evidence = aligned.claim, aligned.evidence
    run = f" {claim.run} "
    for statement in evidence.holding(claim.term_set):
        if statement.run == claim.run:
            return statement
        own = f" {statement.run} "
        if (at := own.find(run)) >= 0:
            first = own.count(" ", 0, at)
            start, end = statement.words[first][1], statement.words[first + len(claim.folded) - 1][2]
            has_negative_ending = any(negation.span[0] == end for negation in statement.negations)
            if not has_negative_ending and not is_negated(statement.text, start, end):
                return statement
    return None


def _copied_across(aligned: Alignment) -> Statement | None:
    """The claim may begin where a statement does and run on, if the evidence's lines were cut elsewhere."""
    claim, evidence = aligned.claim, aligned.evidence
    holders = evidence.holding(set(claim.terms[:1]))
    return next((statement for statement in holders if _runs_on(claim.text, statement)), None)


def _runs_on(claim: str, statement: Statement) -> bool:
    written = statement.part.text[statement.excerpt.start : statement.excerpt.start + 2 * len(claim)]
    pieces = claim.split()
    return written.split(maxsplit=len(pieces))[: len(pieces)] == pieces and len(pieces) > len(statement.text.split())


def _reversals(aligned: Alignment, statement: Statement, names: NamePlaces) -> Iterator[Fault]:
    """Ways in which a claim keeps a statement's words and changes its sense. The looser the match, the less sure."""
    claim = aligned.claim
    share = aligned.share_in(statement)
    yield from negation_faults(aligned)
    if fault := worded_denial(aligned, statement) or (share == 1 and widened(claim, statement)):
        yield fault
    is_close = aligned.is_close(statement)
    if fault := outdated(aligned, statement) or (is_close and namesake(aligned, statement)):
        yield fault
    if share >= 0.7:
        if fault := exchanged_roles(aligned, statement) or exchanged_markers(claim, statement):
            is_plain = is_close and len(claim.terms) <= _SHORT
            yield fault if is_plain else replace(fault, weight=Weight.DOUBT)
        yield from small_word_swaps(claim, statement)
    if share >= 0.4:
        yield from _changed_terms(aligned, statement, names)


def _changed_terms(aligned: Alignment, statement: Statement, names: NamePlaces) -> Iterator[Fault]:
    for gap in suspect_gaps(aligned, statement, names.strays):
        fault = swap_in(aligned, statement, gap)
        if fault is None and gap.firmness(len(aligned.terms)) >= 2:
            fault = replacement_in(aligned, statement, gap, names)
        if fault:
            yield fault
