"""Lining a claim up with its evidence: which terms are there, which are reworded, and what stands in their place."""

from functools import lru_cache
from itertools import compress, count, pairwise
from operator import gt

from msgspec import Struct

from aiqg_plus.claims.evidence import Evidence
from aiqg_plus.claims.sentence import Wording
from aiqg_plus.claims.split import Claim
from aiqg_plus.claims.statements import Statement
from aiqg_plus.claims.traces import SAME_NAMES, WORDS_OF_SAME_NAMES, Found, Trace, trace_of
from aiqg_plus.claims.wordnet import WordKind, entries
from aiqg_plus.text.lazy import lazy
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.matching import find_match
from aiqg_plus.values.value import Value

_RIVALS = 3
_WINDOW = 3
_MOST_POSITIONS = 5
# Naming a member of an enum is slow, and these are needed for every term.
_ALIGNED, _NEARBY, _LEAST_LACKING = Found.ALIGNED, Found.NEARBY, Found.REWORDED_ELSEWHERE


@lru_cache(maxsize=64)
def lead_of(lead: str, language: str, locale: Locale) -> Wording:
    """A lead-in is read once for all its items. Its colon is left out, as if the item went on from it."""
    return Wording(lead.rstrip(":： "), language, locale, ())


class Gap(Struct, frozen=True, gc=False):
    """The claim's terms `first` to `last` are not in the statement, which has its terms `start:end` in their place."""

    first: int
    last: int
    start: int
    end: int
    before: int
    after: int
    """How many terms agree on either side."""

    def firmness(self, terms: int) -> int:
        """3 where all the claim's other `terms` agree, 2 where some on each side do, 1 where two on one side do."""
        agreeing = self.before + self.after
        if agreeing + self.last - self.first + 1 == terms:
            return 3
        is_held = (self.before or not self.first) and (self.after or self.last == terms - 1)
        return 2 if is_held and agreeing >= 2 else int(agreeing >= 2)


class Alignment:
    """A claim beside the statement that is most like it (`best`), and those that hold the rest of it (`window`)."""

    def __init__(self, place: Claim, evidence: Evidence, asked: Wording | None) -> None:
        self.place = place
        language = evidence.language
        self.values = values = list(place.values)
        self.claim = claim = Wording(place.excerpt.text, language, evidence.locale, values)
        self.lead = lead = lead_of(place.lead, language, evidence.locale) if place.lead else None
        self.lead_terms = lead.term_set if lead else set()
        self.evidence = evidence
        self.asked = asked
        self.entry = entries(language).__getitem__
        terms = claim.terms
        self.distinct = terms if len(terms) == len(claim.term_set) else list(dict.fromkeys(terms))
        # A cell says next to nothing by itself, so its row and column find its evidence.
        if lead and place.place == "cell":
            rivals = evidence.rank(self.distinct + lead.terms, _RIVALS)
        else:
            rivals = evidence.rank(self.distinct, _RIVALS, lead.terms if lead else ())
        self.rivals = rivals
        """The statements most like the claim, `best` first."""
        self.best = rivals[0] if rivals else None
        self.window = self._cover(rivals[0]) if rivals else []
        self.in_values: set[int] = set()
        self.holders: dict[Value, tuple[Statement, Value] | None] = {}
        """Where the evidence has each value."""
        for value in values:
            self.in_values.update(claim.places_in(value.start, value.end))
            self.holders[value] = next(evidence.holders_of(value, rivals), None)
        self._shares: dict[Statement, float] = {}
        self.stand_ins: dict[str, str] = {}
        """For a reworded term, the evidence's own."""
        self.traces: dict[str, Trace] = {}
        """For each term that `best` lacks."""
        self.found: dict[str, Found] = {}
        """Each term that asserts something, values aside."""
        self.lacking: dict[str, Found] = {}
        """Those that the evidence has neither as they are, nor reworded in the window."""
        self._find_terms()
        self.terms = list(map(self.stand_ins.get, terms, terms)) if self.stand_ins else terms
        self.term_set = set(self.terms) if self.stand_ins else claim.term_set

    def share_in(self, statement: Statement) -> float:
        """The share of the claim's terms, values aside, that a statement has."""
        if statement not in self._shares:
            held = statement.term_set
            shared = len(held.intersection(self.found))
            if self.stand_ins:
                shared = min(len(self.found), shared + sum(map(held.__contains__, self.stand_ins.values())))
            self._shares[statement] = shared / (len(self.found) or 1)
        return self._shares[statement]

    @lazy
    def turns(self) -> int:
        """How often a term of the claim comes, in `best`, before the one that it follows."""
        order = list(filter(None, map(self.best.ordinals.get, self.terms))) if self.best else []
        return sum(map(gt, order, order[1:]))

    def is_asked(self, value: Value) -> bool:
        """Whether the question has the value."""
        return self.asked is not None and find_match(value, self.asked.values, self.asked.text) is not None

    def is_close(self, statement: Statement) -> bool:
        """Whether the claim and the statement are mostly each other's terms, and so plainly about one thing."""
        held = statement.term_set
        return self.share_in(statement) >= 0.5 and len(held & self.term_set) >= 0.5 * len(held)

    def restates(self, statement: Statement) -> bool:
        """Whether the claim has all the statement's terms, whatever it adds to them."""
        return statement.term_set <= self.term_set

    def _cover(self, best: Statement) -> list[Statement]:
        window, postings = [best], self.evidence.postings
        rest = self.distinct
        while len(window) < _WINDOW:
            covered = window[-1].term_set
            if not (rest := [term for term in rest if term not in covered and term in postings]):
                break
            window += self.evidence.rank(rest, 1)
        return window

    def _find_terms(self) -> None:
        claim, in_values, found, known = self.claim, self.in_values, self.found, self.evidence.traces
        aligned = self.best.term_set if self.best else set()
        # A topic such as "Cost:" is the reply's own word for what follows.
        topic = claim.terms_before(self.place.topic_end) if self.place.topic_end else 0
        for at, term, word in zip(count(), claim.terms, compress(claim.folded, claim.stems)):
            if term in aligned:
                if at not in in_values and not term.isdigit():
                    found[term] = _ALIGNED
                continue
            trace = self.traces[term] = known.get(word) or trace_of(word, term, self.evidence)
            if trace.is_idle or at in in_values:
                continue
            where = self._find(term, at, trace)
            if where < _LEAST_LACKING:
                found[term] = where
                self.lacking.pop(term, None)
            elif at >= topic or trace.entry.kind <= WordKind.NAME:
                found[term] = self.lacking[term] = where

    def _find(self, term: str, at: int, trace: Trace) -> Found:
        """For a term that `best` lacks."""
        for statement in self.window:
            if term in statement.term_set:
                return _NEARBY
        if trace.synonyms and (other := self._stand_in(trace, at)):
            self.stand_ins[term] = other
            return Found.REWORDED
        if trace.may_be_respelt and self._is_respelt(at):
            return Found.REWORDED
        if self.asked and trace.where >= _LEAST_LACKING and term in self.asked.term_set:
            return Found.ASKED
        if trace.kin and any(not statement.term_set.isdisjoint(trace.kin) for statement in self.window):
            return Found.RELATED
        return trace.where

    def _stand_in(self, trace: Trace, at: int) -> str | None:
        for statement in self.window:
            for other in trace.synonyms:
                if other in statement.term_set and other not in self.claim.term_set:
                    return None if trace.opposites and self._replaces_opposite(at, trace.opposites) else other
        return None

    def _replaces_opposite(self, at: int, opposites: tuple[str, ...]) -> bool:
        """Whether `best` has the term's opposite between the same terms, which outweighs a synonym elsewhere."""
        before, _, after = ["", *self.claim.terms, ""][at : at + 3]
        held = ["", *self.window[0].terms, ""]
        return any(
            held[there : there + 3 : 2] == [before, after] for there, other in enumerate(held[1:]) if other in opposites
        )

    def _is_respelt(self, at: int) -> bool:
        """Whether the evidence has a term's word joined to its neighbour, or by another name."""
        folded, place = self.claim.folded, self.claim.places[at]
        word = folded[place]
        if word in WORDS_OF_SAME_NAMES:
            near = f" {' '.join(folded[max(0, place - 1) : place + 2])} "
            if _named_in(near) & _named_in(self.evidence.word_run):
                return True
        joined = ["".join(folded[start : start + 2]) for start in (place - 1, place) if start >= 0]
        return any(f" {form} " in self.evidence.word_run for form in joined)

    def runs_outside(self, statement: Statement) -> list[tuple[int, int]]:
        """The first and the last of each run of the claim's terms that the statement lacks."""
        shared = [*compress(count(), map(statement.term_set.__contains__, self.terms)), len(self.terms)]
        return [(left + 1, right - 1) for left, right in pairwise([-1, *shared]) if right > left + 1]


def _named_in(word_run: str) -> set[str]:
    return {thing for name, thing in SAME_NAMES.items() if f" {name} " in word_run}


def place_gap(terms: list[str], first: int, last: int, held: list[str]) -> Gap | None:
    """Where a run of `terms` stands among those `held`, if the terms around it fix that."""
    length = last - first + 1
    left = terms[first - 1] if first else None
    right = terms[last + 1] if last + 1 < len(terms) else None
    starts = [at + 1 for at in _positions(left, held)]
    ends = _positions(right, held)
    spans = [(start, end) for start in starts for end in ends if 0 <= end - start <= length + 2]
    if not spans:
        spans = [(start, min(len(held), start + length)) for start in starts]
        spans += [(max(0, end - length), end) for end in ends]
    best = None
    for start, end in spans:
        before, after = _agreeing(terms, first - 1, held, start - 1, -1), _agreeing(terms, last + 1, held, end, 1)
        if best is None or before + after > best.before + best.after:
            best = Gap(first, last, start, end, before, after)
    return best


def _positions(term: str | None, held: list[str]) -> list[int]:
    return [at for at, other in enumerate(held) if other == term][:_MOST_POSITIONS] if term else []


def _agreeing(terms: list[str], at: int, held: list[str], there: int, step: int) -> int:
    start = at
    while 0 <= at < len(terms) and 0 <= there < len(held) and terms[at] == held[there]:
        at, there = at + step, there + step
    return abs(at - start)
