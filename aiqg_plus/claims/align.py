"""Lining a claim up with its evidence: which terms are there, which are reworded, and what stands in their place."""

from enum import IntEnum
from functools import lru_cache
from itertools import compress, count, pairwise
from operator import gt

from msgspec import Struct

from aiqg_plus.claims.evidence import Evidence
from aiqg_plus.claims.sentence import Wording, listed_terms
from aiqg_plus.claims.split import Claim
from aiqg_plus.claims.statements import Statement
from aiqg_plus.claims.wordnet import WordKind, entries
from aiqg_plus.text.languages import table_of, words_of
from aiqg_plus.text.lazy import Memo, lazy
from aiqg_plus.values.locale import Locale, get_locale
from aiqg_plus.values.matching import find_match
from aiqg_plus.values.reader import begins_value, read_values
from aiqg_plus.values.value import Value

_RIVALS = 3
_WINDOW = 3
_MOST_POSITIONS = 5
_SAME_NAMES = table_of("roles.same_names")
_WORDS_OF_SAME_NAMES = frozenset(" ".join(_SAME_NAMES).split())


def _digits_of(term: str) -> str:
    """`3` for `three`: small numbers in words are terms of a claim, not values."""
    if not term.isalpha() or (term.isascii() and not begins_value[term]):
        return ""
    counts = [value.content for value in read_values(term, get_locale("en_US")) if value.kind == "number"]
    return str(counts[0]) if counts and 2 <= counts[0] <= 10 else ""


SMALL_NUMBERS = Memo(_digits_of)


@lru_cache(maxsize=64)
def lead_of(lead: str, language: str, locale: Locale) -> Wording:
    """A lead-in is read once for all its items. Its colon is left out, as if the item went on from it."""
    return Wording(lead.rstrip(":： "), language, locale, ())


class Found(IntEnum):
    """Where the evidence has a term of the claim, from best to worst."""

    ALIGNED = 0
    NEARBY = 1
    REWORDED = 2
    ELSEWHERE = 3
    REWORDED_ELSEWHERE = 4
    RELATED = 5
    ASKED = 6
    NOWHERE = 7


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
        self.claim = claim = Wording(place.text, evidence.language, evidence.locale, list(place.values))
        self.lead = lead_of(place.lead, evidence.language, evidence.locale) if place.lead else None
        self.lead_terms = self.lead.term_set if self.lead else set()
        self.values = values = claim.values
        self.evidence = evidence
        self.asked = asked
        self.entry = entries(evidence.language).__getitem__
        self.in_values = self._terms_in_values() if values else set()
        self.distinct = list(dict.fromkeys(claim.terms))
        lead = self.lead.terms if self.lead else []
        # A cell says next to nothing by itself, so its row and column find its evidence.
        is_cell = place.place == "cell"
        self.rivals = evidence.rank(self.distinct + lead * is_cell, _RIVALS, () if is_cell else lead)
        """The statements most like the claim, `best` first."""
        self.best = self.rivals[0] if self.rivals else None
        self.window = self._cover()
        self.holders = {value: next(evidence.holders_of(value, self.rivals), None) for value in values}
        """Where the evidence has each value."""
        self._shares: dict[Statement, float] = {}
        self.stand_ins: dict[str, str] = {}
        """For a reworded term, the evidence's own."""
        self.found = self._find_terms()
        """Each term that asserts something, values aside."""
        least = Found.REWORDED_ELSEWHERE
        self.lacking = {term: where for term, where in self.found.items() if where >= least}
        """Those that the evidence has neither as they are, nor reworded in the window."""
        self.terms = [self.stand_ins.get(term, term) for term in claim.terms] if self.stand_ins else claim.terms

    def share_in(self, statement: Statement) -> float:
        """The share of the claim's terms, values aside, that a statement has."""
        if statement not in self._shares:
            held = statement.term_set
            shared = len(held.intersection(self.found)) + sum(map(held.__contains__, self.stand_ins.values()))
            self._shares[statement] = min(1, shared / (len(self.found) or 1))
        return self._shares[statement]

    @lazy
    def turns(self) -> int:
        """How often a term of the claim comes, in `best`, before the one that it follows."""
        place = dict(zip(self.best.terms if self.best else (), count()))
        order = [place[term] for term in self.terms if term in place]
        return sum(map(gt, order, order[1:]))

    def is_asked(self, value: Value) -> bool:
        """Whether the question has the value."""
        return self.asked is not None and find_match(value, self.asked.values, self.asked.text) is not None

    def is_close(self, statement: Statement) -> bool:
        """Whether the claim and the statement are mostly each other's terms, and so plainly about one thing."""
        covered = len(statement.term_set.intersection(self.terms))
        return self.share_in(statement) >= 0.5 and covered >= 0.5 * len(statement.term_set)

    def restates(self, statement: Statement) -> bool:
        """Whether the claim has all the statement's terms, whatever it adds to them."""
        return statement.term_set.issubset(self.terms)

    def _terms_in_values(self) -> set[int]:
        claim = self.claim
        return {at for value in self.values for at in range(*map(claim.terms_before, (value.start, value.end)))}

    def _cover(self) -> list[Statement]:
        window = self.rivals[:1]
        rest, postings = self.distinct, self.evidence.postings
        while 0 < len(window) < _WINDOW:
            covered = window[-1].term_set
            rest = [term for term in rest if term not in covered and term in postings]
            if not rest:
                break
            window += self.evidence.rank(rest, 1)
        return window

    def _find_terms(self) -> dict[str, Found]:
        found: dict[str, Found] = {}
        aligned = self.best.term_set if self.best else set()
        nearby = aligned.union(*[statement.term_set for statement in self.window[1:]]) if self.window[1:] else aligned
        language = self.evidence.language
        framing, as_spelt = listed_terms("padding.framing", language), words_of("padding.framing_as_spelt", language)
        claim, in_values, in_best, in_window = self.claim, self.in_values, Found.ALIGNED, Found.NEARBY
        # A topic such as "Cost:" is the reply's own word for what follows.
        topic = claim.terms_before(self.place.topic_end) if self.place.topic_end else 0
        for at, term in enumerate(claim.terms):
            if at in in_values or term.isdigit():
                continue
            if term in aligned:
                found[term] = in_best
            elif term not in framing and claim.term_words[at] not in as_spelt:
                where = in_window if term in nearby else self._find(term, at, nearby)
                if at >= topic or where < Found.REWORDED_ELSEWHERE or self.entry(term).kind <= WordKind.NAME:
                    found[term] = where
        return found

    def _find(self, term: str, at: int, nearby: set[str]) -> Found:
        """For a term that the window lacks."""
        word = self.claim.term_words[at]
        kept = self.evidence.traces.get(word)
        if kept is None:
            kept = self.evidence.traces[word] = self._traces(term, word)
        synonyms, is_in_letters, has_root = kept
        if synonyms and not nearby.isdisjoint(synonyms) and (other := self._stand_in(synonyms, at)):
            self.stand_ins[term] = other
            return Found.REWORDED
        if term in self.evidence.postings:
            return Found.ELSEWHERE
        if (is_in_letters or word in _WORDS_OF_SAME_NAMES) and self._is_respelt(at):
            return Found.REWORDED
        if has_root:
            return Found.ELSEWHERE
        if self.asked and term in self.asked.term_set:
            return Found.ASKED
        if synonyms:
            return Found.REWORDED_ELSEWHERE
        return Found.NOWHERE if nearby.isdisjoint(self.entry(term).kin) else Found.RELATED

    def _traces(self, term: str, word: str) -> tuple[list[str], bool, bool]:
        """What the evidence has of a word, whatever the claim: its synonyms, its letters in a row, its root."""
        evidence = self.evidence
        synonyms = list(filter(evidence.postings.__contains__, (*self.entry(term).synonyms, SMALL_NUMBERS[term])))
        if term in evidence.postings:
            return synonyms, True, True
        has_root = len(word) >= 7 and f" {word[: max(6, len(word) - 3)]}" in evidence.word_run
        return synonyms, word in evidence.letter_run, has_root

    def _replaces_opposite(self, at: int) -> bool:
        """Whether `best` has the term's opposite between the same terms, which outweighs a synonym elsewhere."""
        before, term, after = ["", *self.claim.terms, ""][at : at + 3]
        held = ["", *self.best.terms, ""] if self.best else []
        contrary = self.entry(term).opposites
        return any(
            held[there : there + 3 : 2] == [before, after] for there, other in enumerate(held[1:]) if other in contrary
        )

    def _stand_in(self, synonyms: list[str], at: int) -> str | None:
        if (
            self.best
            and not self.best.term_set.isdisjoint(self.entry(self.claim.terms[at]).opposites)
            and self._replaces_opposite(at)
        ):
            return None
        unused = [other for other in synonyms if other not in self.claim.term_set]
        return next((other for statement in self.window for other in unused if other in statement.term_set), None)

    def _is_respelt(self, at: int) -> bool:
        """Whether the evidence has a term's word in two pieces, joined to its neighbour, or by another name."""
        folded, place = self.claim.folded, self.claim.places[at]
        word = folded[place]
        if word in _WORDS_OF_SAME_NAMES:
            near = f" {' '.join(folded[max(0, place - 1) : place + 2])} "
            if _named_in(near) & _named_in(self.evidence.word_run):
                return True
        if word not in self.evidence.letter_run:
            return False
        if len(word) >= 10:
            return True
        forms = [f"{word[:cut]} {word[cut:]}" for cut in range(1, len(word))]
        forms += ["".join(folded[start : start + 2]) for start in (place - 1, place) if start >= 0]
        return any(f" {form} " in self.evidence.word_run for form in forms)

    def runs_outside(self, statement: Statement) -> list[tuple[int, int]]:
        """The first and the last of each run of the claim's terms that the statement lacks."""
        shared = [*compress(count(), map(statement.term_set.__contains__, self.terms)), len(self.terms)]
        return [(left + 1, right - 1) for left, right in pairwise([-1, *shared]) if right > left + 1]


def _named_in(word_run: str) -> set[str]:
    return {thing for name, thing in _SAME_NAMES.items() if f" {name} " in word_run}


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
    return [at for at, other in enumerate(held) if other == term][:_MOST_POSITIONS]


def _agreeing(terms: list[str], at: int, held: list[str], there: int, step: int) -> int:
    start = at
    while 0 <= at < len(terms) and 0 <= there < len(held) and terms[at] == held[there]:
        at, there = at + step, there + step
    return abs(at - start)
