"""Names that the evidence lacks."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from aiqg_plus.claims.align import Alignment, Found
from aiqg_plus.claims.evidence import Statement
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.sentence import Wording, calendar_place, terms_of
from aiqg_plus.claims.wordnet import Kind
from aiqg_plus.text.languages import any_of, words_of
from aiqg_plus.text.names import find_names, is_that_name
from aiqg_plus.text.normalize import Span, lazy_pattern

_MOST_NAMES = 12
_derived = lazy_pattern(any_of("roles.name_endings") + "$")


def name_places(aligned: Alignment) -> list[int]:
    """Which of the claim's terms are parts of names. A day or a month with a capital needs evidence as a name does."""
    claim = aligned.claim
    if claim.text.islower():
        return [
            at
            for at, term in enumerate(claim.terms)
            if aligned.found.get(term) and aligned.entry(term).kind is Kind.NAME
        ]
    names = find_names(claim.text, claim.language, partial(_is_name, aligned))
    places = {at for name in names for at in range(*map(claim.terms_before, name))}
    days = [at for at, term in enumerate(claim.terms) if calendar_place(term, claim.language)]
    places.update(at for at in days if claim.spelling(at).istitle())
    return [at for at in sorted(places) if claim.terms[at] in aligned.found]


def _is_name(aligned: Alignment, word: str) -> bool:
    """For a word whose capital tells nothing: WordNet has it as a name, or lacks it and it has no common ending."""
    kind = aligned.entry(terms_of(aligned.claim.language)[word]).kind
    is_unknown = kind is Kind.UNKNOWN and not word.endswith(tuple(words_of("roles.word_endings")))
    return kind is Kind.NAME or (is_unknown and _is_english(aligned))


def _is_english(aligned: Alignment) -> bool:
    """English is also what a text in an unknown language is taken for, so its plain words must be English ones."""
    claim = aligned.claim
    plain = [term for term, word in zip(claim.stems, claim.words, strict=True) if claim.text[word[1]].islower()]
    known = sum(not term or aligned.entry(term).kind is not Kind.UNKNOWN for term in plain)
    return claim.language == "english" and known >= 0.7 * len(plain) and claim.text[:1] < "ɐ"


def name_faults(aligned: Alignment, names: list[int]) -> Iterator[Fault]:
    claim = aligned.claim
    if all(claim.terms[at] in aligned.evidence.postings for at in names):
        return
    for run in _runs(aligned, names):
        lacking = [at for at in run if _is_lacking(aligned, at)]
        if not lacking or _is_abbreviated(aligned, run):
            continue
        opens_with_it = run[0] == 1 and claim.text[: claim.starts[1]] == claim.spelling(0).capitalize() + " "
        span = claim.span(0 if opens_with_it and claim.terms[0] not in aligned.evidence.postings else run[0], run[-1])
        yield Fault("name", "unsupported", f"{claim.text[slice(*span)]} is not in the evidence", span, aligned.best)


def namesake(aligned: Alignment, statement: Statement) -> Fault | None:
    """`Virginia` where the evidence has only `West Virginia`, or the other way round."""
    claim, evidence = aligned.claim, aligned.evidence
    for own, held in product(claim.names[:_MOST_NAMES], statement.names[:_MOST_NAMES]):
        name, other = claim.text[slice(*own)], statement.text[slice(*held)]
        if name == other or not (_is_another(claim, own, other) or _is_another(statement, held, name)):
            continue
        holders = evidence.holding(set(claim.terms_in(*own)))
        if not any(holder.text[slice(*span)] == name for holder in holders for span in holder.names):
            problem = f"{claim.says(own)} is stated, and the evidence has {statement.says(held)}"
            return Fault("other name", "contradicted", problem, own, statement, held, Weight.WORDING)
    return None


def _is_another(wording: Wording, span: Span, name: str) -> bool:
    """Whether the name at this span has the shorter `name` in it, and means something else."""
    start = wording.text.find(name, *span)
    return start >= 0 and not is_that_name(wording.text, (start, start + len(name)), name)


def _runs(aligned: Alignment, names: list[int]) -> Iterator[list[int]]:
    run: list[int] = []
    for at in names:
        if run and not aligned.claim.are_adjacent(run[-1], at):
            yield run
            run = []
        run.append(at)
    if run:
        yield run


def _is_lacking(aligned: Alignment, at: int) -> bool:
    claim = aligned.claim
    term = claim.terms[at]
    if term in aligned.evidence.postings or aligned.found[term] is Found.ASKED:
        return False
    if aligned.found[term] is Found.REWORDED and term not in aligned.stand_ins:
        return False
    entry = aligned.entry(term)
    # Korean and Korea are one name, but Mr Brown is not Mr Chocolate.
    if entry.kind is Kind.NAME and not aligned.evidence.postings.keys().isdisjoint(entry.synonyms):
        return False
    word = claim.word(at)
    run = aligned.evidence.word_run
    if any(f" {form} " in run for form in (word, word.removesuffix("s"), word + "s")):
        return False
    root = _derived().sub("", word)
    return not (len(root) >= 4 and root != word and f" {root}" in run)


def _is_abbreviated(aligned: Alignment, run: list[int]) -> bool:
    """Whether the evidence has the name's initials, or the name is the initials of words there."""
    claim, evidence = aligned.claim, aligned.evidence
    parts = [claim.word(at) for at in run]
    for start in range(len(parts) - 1):
        for end in range(start + 2, min(len(parts), start + 5) + 1):
            initials = [part[0].upper() for part in parts[start:end]]
            if any("".join(initials) in s.text or ".".join(initials) in s.text for s in evidence.statements):
                return True
    capitals = [part for at, part in zip(run, parts, strict=True) if claim.spelling(at).isupper()]
    return any(part in evidence.initials for part in capitals)
