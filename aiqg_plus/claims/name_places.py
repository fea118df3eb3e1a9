"""Which of a claim's terms are parts of names."""

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.sentence import days_and_months, terms_of
from aiqg_plus.claims.wordnet import WordKind
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.names import find_names
from aiqg_plus.text.normalize import lazy_pattern

_PARTICLES = words_of("names.particles")

_capitalised_run = lazy_pattern(r"[A-Z](?<![A-Za-z0-9].)[A-Za-z0-9]*+(?: [A-Z][A-Za-z0-9]*+)*+")


class NamePlaces:
    """Telling names from other words is slow, so it waits until the capitals show that it can matter."""

    def __init__(self, aligned: Alignment) -> None:
        self._aligned, claim = aligned, aligned.claim
        capitals_tell = claim.is_simple and not claim.text.islower()
        runs = "|".join(_capitalised_run().findall(claim.text)).lower() if capitals_tell else ""
        self.strays = _strays(aligned, runs)
        """Terms that the best statement lacks, and that may be parts of names."""
        self.unconfirmed: list[int] = []
        """`places`, or none where the evidence has every name as it stands."""
        if not capitals_tell or (self.strays and not _are_confirmed(aligned, self.strays, runs)):
            self.unconfirmed = self.places
            self.strays = [term for at in self.places if aligned.found[term := claim.terms[at]]]

    @lazy
    def places(self) -> list[int]:
        """A day or a month with a capital needs evidence as a name does."""
        aligned, claim = self._aligned, self._aligned.claim
        if claim.text.islower():
            strays = (at for at, term in enumerate(claim.terms) if aligned.found.get(term))
            return [at for at in strays if aligned.entry(claim.terms[at]).kind is WordKind.NAME]
        names = find_names(claim.text, claim.language, self._is_name)
        places = {at for name in names for at in claim.places_in(*name)}
        if days := days_and_months(claim.terms, claim.language):
            places.update(at for at, term in enumerate(claim.terms) if term in days and claim.spelling(at).istitle())
        return [at for at in sorted(places) if claim.terms[at] in aligned.found]

    def _is_name(self, word: str) -> bool:
        """Where a capital tells nothing: WordNet has the word as a name, or lacks it and it has no common ending."""
        aligned = self._aligned
        kind = aligned.entry(terms_of(aligned.claim.language)[word]).kind
        is_unknown = kind is WordKind.UNKNOWN and not word.endswith(tuple(words_of("roles.word_endings")))
        return kind is WordKind.NAME or (is_unknown and _is_english(aligned))


def _strays(aligned: Alignment, runs: str) -> list[str]:
    """The terms of the capitalised `runs` that `best` lacks. An everyday word that opens the claim is none."""
    terms = map(terms_of(aligned.claim.language).__getitem__, runs.replace("|", " ").split())
    strays = list(filter(aligned.found.get, terms))
    is_opening = strays and strays == aligned.claim.stems[:1] and aligned.traces[strays[0]].entry.kind > WordKind.NAME
    return [] if is_opening else strays


def _are_confirmed(aligned: Alignment, strays: list[str], runs: str) -> bool:
    """Whether the evidence has the terms, and each run's words in a row. A particle may join two runs."""
    evidence = aligned.evidence
    return (
        all(map(evidence.postings.__contains__, strays))
        and all(f" {run}" in evidence.word_run for run in runs.split("|") if " " in run)
        and _PARTICLES.isdisjoint(aligned.claim.term_words)
    )


def _is_english(aligned: Alignment) -> bool:
    """English is also what a text in an unknown language is taken for, so its plain words must be English ones."""
    claim = aligned.claim
    plain = [term for term, start in zip(claim.stems, claim.word_starts, strict=True) if claim.text[start].islower()]
    known = sum(not term or aligned.entry(term).kind is not WordKind.UNKNOWN for term in plain)
    return claim.language == "english" and known >= 0.7 * len(plain) and claim.text[:1] < "ɐ"
