"""Names that the evidence lacks."""

from collections.abc import Iterator

from aiqg_plus.claims.align import Alignment, Found
from aiqg_plus.claims.fault import Fault
from aiqg_plus.claims.wordnet import Kind
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.stems import word_set

# Titles, everyday abbreviations, and words that may open a sentence and that the lexicon lacks.
_NOT_NAMES = word_set(
    """mr mrs ms dr prof sir jr sr st rep sen gov inc ltd llc co corp am pm ok tv tvs diy faq ceo lol suite
    without whereas unless until amid despite against anyone anybody anything everyone everybody everything someone
    somebody something whoever whatever whenever whichever else per versus wow hmm hey yep nope um uh ah"""
)
_ENDINGS = ("ly", "ing", "ed", "ness", "tion", "able", "out")
_title = lazy_pattern(r"[*_]*+(?:(?:[A-Z][\w'’-]*+|of|and|the|for|to|in|&) ?){1,6}+[*_]*+:")
_derived = lazy_pattern(r"(?:i?ans?|ese|ish|ers?|ic|is?)$")
_opens_clause = lazy_pattern(r"""(?:^|[:.!?|(\["“‘'*•–—-])[\W_]*$""")


def name_places(aligned: Alignment) -> list[int]:
    """Which of the claim's terms are, by their capitals, parts of names."""
    claim = aligned.claim
    text = claim.text
    if text.islower():
        return [
            at
            for at, term in enumerate(claim.terms)
            if aligned.found.get(term) and aligned.entry(term).kind is Kind.NAME
        ]
    if text[1:].islower() and not any(claim.stems[:1]):
        return []
    capitals = [at for at, start in enumerate(claim.starts) if text[start].isupper()]
    if not capitals:
        return []
    # German has a capital on every noun, and a title or a shout on every word.
    is_prose = claim.language != "german" and not text.isupper()
    is_prose &= len(capitals) < len(claim.terms) or text[-1] == "."
    title = _title().match(text)
    title_end = title.end() if title else 0
    return [
        at
        for at in capitals
        if claim.terms[at] in aligned.found and _is_name(aligned, at, is_prose and claim.starts[at] >= title_end)
    ]


def _is_name(aligned: Alignment, at: int, capitals_tell: bool) -> bool:
    claim = aligned.claim
    word, start = claim.word(at), claim.starts[at]
    if word in _NOT_NAMES or len(word) < 2:
        return False
    if capitals_tell and start and not _opens_clause().search(claim.text, max(0, start - 6), start):
        return True
    kind = aligned.entry(claim.terms[at]).kind
    return kind is Kind.NAME or (kind is Kind.UNKNOWN and not word.endswith(_ENDINGS) and _is_english(aligned))


def _is_english(aligned: Alignment) -> bool:
    """English is also what a text in an unknown language is taken for, so its plain words must be English ones."""
    claim = aligned.claim
    plain = [term for term, word in zip(claim.stems, claim.words, strict=True) if claim.text[word[1]].islower()]
    known = sum(not term or aligned.entry(term).kind is not Kind.UNKNOWN for term in plain)
    return claim.language == "english" and known >= 0.7 * len(plain) and claim.text[:1] < "ɐ"


def name_faults(aligned: Alignment, names: list[int]) -> Iterator[Fault]:
    claim = aligned.claim
    all_held = all(claim.terms[at] in aligned.evidence.postings for at in names)
    for run in () if all_held else _runs(aligned, names):
        lacking = [at for at in run if _is_lacking(aligned, at)]
        if not lacking or _is_abbreviated(aligned, run):
            continue
        opens_with_it = run[0] == 1 and claim.text[: claim.starts[1]] == claim.spelling(0).capitalize() + " "
        span = claim.span(0 if opens_with_it and claim.terms[0] not in aligned.evidence.postings else run[0], run[-1])
        yield Fault("name", "unsupported", f"{claim.text[slice(*span)]} is not in the evidence", span, aligned.best)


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
