"""What the words of a claim and of its evidence show, with no model."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.evidence import Statement
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.rules.additions import addition_faults, quotation_faults, replacement_in
from aiqg_plus.claims.rules.booleans import flag_faults
from aiqg_plus.claims.rules.names import name_faults, name_places, namesake
from aiqg_plus.claims.rules.negation import negation_faults, worded_denial
from aiqg_plus.claims.rules.outdated import outdated
from aiqg_plus.claims.rules.roles import exchanged_roles
from aiqg_plus.claims.rules.swaps import exchanged_markers, lone_opposite, small_word_swaps, swap_in, widened
from aiqg_plus.claims.rules.values import value_faults
from aiqg_plus.claims.signals import Signals, copy_signals, signals_of
from aiqg_plus.claims.split import Claim
from aiqg_plus.text.negation import is_negated
from aiqg_plus.text.normalize import fold


class Reading(Struct):
    """One claim against one body of evidence."""

    claim: Claim
    aligned: Alignment
    copied_from: Statement | None
    faults: list[Fault]
    """The gravest first."""
    signals: Signals

    @property
    def weight(self) -> Weight:
        return self.faults[0].weight if self.faults else Weight.DOUBT

    @property
    def is_refused(self) -> bool:
        """Whether a rule finds more than a doubt."""
        return bool(self.faults and self.faults[0].weight)


def read_claim(claim: Claim, aligned: Alignment) -> Reading:
    if original := _copied_from(aligned):
        # Words alone do not tell €5 from $5, or 18 from the start of 18.5.
        is_exact = not aligned.values or fold(claim.text).rstrip(".") == fold(original.text).rstrip(".")
        faults = [] if is_exact else [fault for fault in value_faults(aligned) if fault.weight]
        if longer := namesake(aligned, original):
            faults.append(longer)
        return Reading(claim, aligned, None if faults else original, faults, copy_signals(aligned))
    if original := _copied_across(aligned):
        return Reading(claim, aligned, original, [], copy_signals(aligned))
    names = name_places(aligned)
    faults = [*value_faults(aligned), *name_faults(aligned, names)]
    if claim.is_label:
        # A heading such as "Refunds" names a topic, and a longer one may state something.
        if aligned.best and len(aligned.found) >= 3 and aligned.share_in(aligned.best) >= 0.66:
            reversals = _reversals(aligned, aligned.best, names)
            faults += [fault for fault in reversals if fault.weight is Weight.CERTAIN]
    elif not any(fault.weight and fault.label == "contradicted" for fault in faults):
        faults += flag_faults(aligned)
        if aligned.best:
            faults += _reversals(aligned, aligned.best, names)
        elif opposite := lone_opposite(aligned):
            faults.append(opposite)
        faults += addition_faults(aligned)
        faults += quotation_faults(aligned)
    faults.sort(key=lambda fault: (-fault.weight, fault.label))
    return Reading(claim, aligned, None, faults, Signals() if claim.is_label else signals_of(aligned, names, faults))


def _copied_from(aligned: Alignment) -> Statement | None:
    """A statement that has the claim's very words, and does not deny them."""
    claim, evidence = aligned.claim, aligned.evidence
    run = f" {claim.run} "
    if run not in evidence.word_run:
        return None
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
    written = statement.part.text[statement.start : statement.start + 2 * len(claim)]
    pieces = claim.split()
    return written.split(maxsplit=len(pieces))[: len(pieces)] == pieces and len(pieces) > len(statement.text.split())


def _reversals(aligned: Alignment, statement: Statement, names: list[int]) -> Iterator[Fault]:
    """Ways in which a claim keeps a statement's words and changes its sense. The looser the match, the less sure."""
    claim = aligned.claim
    share = aligned.share_in(statement)
    yield from negation_faults(aligned)
    if fault := worded_denial(aligned, statement) or (share == 1 and widened(claim, statement)):
        yield fault
    if fault := outdated(aligned, statement) or (aligned.is_close(statement) and namesake(aligned, statement)):
        yield fault
    if share >= 0.7:
        if fault := exchanged_roles(aligned, statement) or exchanged_markers(claim, statement):
            yield fault
        yield from small_word_swaps(claim, statement)
    if share >= 0.2:
        yield from _changed_terms(aligned, statement, names)


def _changed_terms(aligned: Alignment, statement: Statement, names: list[int]) -> Iterator[Fault]:
    claim = aligned.claim
    for gap in aligned.gaps_in(statement):
        firmness = gap.firmness(len(claim.terms))
        if fault := swap_in(aligned, statement, gap):
            is_close = aligned.is_close(statement)
            is_sure = firmness + (is_close or fault.rule == "opposite") >= 3 or (is_close and len(claim.terms) <= 6)
            yield fault if is_sure else replace(fault, weight=Weight.DOUBT)
        elif firmness >= 2 and (fault := replacement_in(aligned, statement, gap, names)):
            yield fault
