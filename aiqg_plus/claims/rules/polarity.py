"""Whether a claim plainly states a thing, plainly denies it, or leaves that open."""

from itertools import pairwise

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.sentence import Wording, listed_terms, terms_of
from aiqg_plus.text.languages import any_of, words_of
from aiqg_plus.text.normalize import Span, lazy_pattern

_SCOPE = 3

# A clause goes on through "bookings, however, are" and "has yet to".
_turn = lazy_pattern(
    rf"(?i)[;\n•·]|(?<!\w){any_of('grammar.but_words', 'contrasts.turns')}\b"
    rf"(?!, {any_of('roles.auxiliaries')}\b| {any_of('grammar.changed_to')}\b)"
)
_answered = lazy_pattern(
    rf"(?i)\w*(?: ?/[\w ]+)* ?[(:–—-] ?(?:{any_of('negators.answers', 'negators.of_clauses')}|null|n/a|[✗✘❌✖])(?!\w)"
)
_bracket = lazy_pattern(r"\([^()]*\)")
_new_clause = lazy_pattern(rf"(?i)(?:[,–—]|\b{any_of('grammar.and_words')})\W*(?:\w+ )?$")


def denies_in_words(wording: Wording, start: int = 0, end: int | None = None) -> bool:
    """Whether it has a word such as `lacks` or `banned`. "Free parking" offers it."""
    terms = wording.terms if end is None else wording.terms_in(start, end)
    return not listed_terms("contrasts.denying", wording.language).intersection(terms) <= words_of("negators.suffixes")


def is_negative(wording: Wording | None) -> bool:
    return wording is not None and (bool(wording.negations) or denies_in_words(wording))


def is_tentative(wording: Wording) -> bool:
    return not words_of("contrasts.tentative").isdisjoint(wording.folded)


def polarity(aligned: Alignment, first: int, last: int) -> bool | None:
    """True where the claim states its terms from `first` to `last`, and False where it denies them."""
    claim = aligned.claim
    if is_negative(aligned.lead):
        return None
    start, end = claim.span(first, last)
    left, right = _clause(claim.text, start, end)
    unsaid = words_of("contrasts.unsaid")
    asides = [mark.span() for mark in _bracket().finditer(claim.text, end, right) if " " in mark[0]]
    negations = [
        negation
        for negation in claim.negations
        if left <= negation.span[0] < right and not any(one < negation.span[0] < other for one, other in asides)
    ]
    if denies_in_words(claim, left, right) or (negations and not unsaid.isdisjoint(claim.folded)):
        return None
    if not negations:
        is_blank = not words_of("contrasts.blank").isdisjoint(claim.words_in(left, right))
        return None if is_blank or _answered().match(claim.text, end) else True
    if before := [negation for negation in negations if negation.span[0] < start]:
        return False if claim.terms[first] in before[-1].terms[:_SCOPE] and "," not in claim.text[start:end] else None
    between = claim.text[end : negations[0].span[0]]
    negator = claim.text[slice(*negations[0].span)]
    # "A and B aren't" has its verb inside the negator.
    if _new_clause().search(between) and words_of("grammar.copulas").isdisjoint([*between.split(), negator[:-3]]):
        return True
    is_subject = between.strip() in (":", *words_of("grammar.copulas")) or (between == " " and negator[-2:-1] in "'’")
    return False if is_subject and negator.lower() not in words_of("negators.of_nouns") else None


def is_offered(aligned: Alignment, first: int, last: int) -> bool:
    """Whether the claim gives its terms from `first` to `last` as a feature. "Ask about parking" only names one."""
    claim = aligned.claim
    start, end = claim.span(first, last)
    left, right = _clause(claim.text, start, end)
    before, after = claim.words_in(left, start), claim.words_in(end, right)
    if not words_of("contrasts.tentative").isdisjoint([*before[-_SCOPE:], *map(" ".join, pairwise(before))]):
        return False
    if claim.language != "english" or aligned.place.place == "cell":
        return True
    # A name such as petsAllowed has its own verb.
    if not listed_terms("contrasts.allowing", claim.language).isdisjoint(claim.terms[first : last + 1]):
        return True
    is_label = claim.text[end:].lstrip("s ").startswith(":")
    said = after if is_label else before + after
    having = listed_terms("contrasts.having", claim.language)
    if any(word in words_of("contrasts.having") or terms_of(claim.language)[word] in having for word in said):
        return True
    if after and after[-1] in words_of("contrasts.switched_on"):
        return True
    if is_label:
        return not after
    is_listed = ":" in claim.text[left:start] or (aligned.place.place == "item" and len(claim.terms) <= 2 * _SCOPE)
    is_bare = not after and len(claim.terms) <= last - first + 2
    return is_listed or is_bare or not words_of("grammar.copulas").isdisjoint(before)


def _clause(text: str, start: int, end: int) -> Span:
    """From the last turn before a span, such as `but`, to the first after it."""
    left = max((turn.end() for turn in _turn().finditer(text, 0, start)), default=0)
    following = _turn().search(text, end)
    return left, following.start() if following else len(text)
