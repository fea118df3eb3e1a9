"""The one rule of negation: how far in its clause a word that denies reaches."""

import re
from collections.abc import Iterator

from aiqg_plus.text.clauses import clause_breaks
from aiqg_plus.text.languages import alternatives, any_of, table_of, words_of
from aiqg_plus.text.markup import struck_span
from aiqg_plus.text.negators import SPEAKERS, denial_after, kind_of_negator, may_negate, negators_in
from aiqg_plus.text.normalize import Span, lazy_pattern

_WINDOW = 120

_STOP_WORDS = words_of("grammar.stop_words")
_FILLERS = words_of("negators.fillers")
NOT_CONTENT = _STOP_WORDS | _FILLERS
_AFTER_NO = words_of("grammar.stop_words", "english") - words_of("negators.in_noun_phrases")
_AFTER_NOUNS = _AFTER_NO | words_of("negators.after_noun_phrases")
_SCOPE_ENDERS = {"no": _AFTER_NO, "of_nouns": _AFTER_NOUNS, "of_findings": _AFTER_NOUNS}
_DIRECT = _FILLERS | words_of("grammar.verbs_of_amounts")
_LIST_WORDS = words_of("grammar.and_words") | words_of("grammar.or_words")
_LEADS = _DIRECT.union(
    *table_of("grammar.transfers").items(),
    words_of("grammar.prepositions"),
    words_of("digits.of_words"),
    _LIST_WORDS,
    (word.split()[-1] for word in SPEAKERS),
) | words_of("negators.ends_of_findings")
# "flood, fire or theft": the commas of a list do not end the scope.
_list_goes_on = lazy_pattern(
    rf"(?i)(?:,\s+(?:{any_of('negators.in_noun_phrases')}\s)?[\w$€£%-]+(?:\s[\w%-]+(?=,))?){{1,6}}?"
    rf",?\s+{any_of('grammar.or_words')}\s"
)
_condition = lazy_pattern(rf"(?i)\b{any_of('grammar.conditions')}\s+(?:\w+\s+){{0,3}}$")
_label_denied = lazy_pattern(
    rf"""(?i)["'”’*_]*(?:-{any_of("negators.suffixes")}\b"""
    rf"""| *[:=?]\** *["'*]*{any_of("negators.answers")}["'*]* *(?:[,;}}\r\n]|\.?$|\.\s+(?!\d)))"""
)
# "denies fever, chills and nausea", up to the start of any of them.
_findings_before = lazy_pattern(rf"(?i) (?:(?:[\w-]+ ){{0,2}}[\w-]+(?:,? {alternatives(_LIST_WORDS)} |, |/))*")
_findings = lazy_pattern(
    rf"(?i)(?:(?: [\w-]+){{1,3}},){{0,8}}?(?: [\w-]+){{0,3}} {alternatives(_LIST_WORDS)}"
    r"(?: [\w-]+){1,3}(?![^.,;\r\n])"
    r"|(?: [\w-]+){1,3}(?:, [\w-]+){1,8}(?![^.;\r\n])"
)
_rest_of_label = lazy_pattern(rf"(?i) {any_of('negators.in_labels')}(?: \w+){{1,3}}(?=\**[:?])")
word_or_number = lazy_pattern(r"[^\W_]+(?:[.,:]\d+)*")


def is_negated(text: str, start: int, end: int, reach: int = 3, is_amount: bool = False) -> bool:
    """Whether the text denies `text[start:end]`. See `negation_of`."""
    return negation_of(text, start, end, reach, is_amount) is not None


def negation_of(text: str, start: int, end: int, reach: int = 3, is_amount: bool = False) -> Span | None:
    """The span of the words that deny `text[start:end]`, in its clause and with at most `reach` content words between.

    With a `reach` of 0 only the thing itself is denied: "not yet paid", but not "we could not call Ann". A span that
    has a negation of its own is never denied. An amount after "the" is a known one, which a denied verb leaves
    standing: "postage is not included in the $74".
    """
    if struck := struck_span(text, start):
        return struck
    first = start - _WINDOW if start > _WINDOW else 0
    stop = text.rfind(". ", first, start)
    if stop > 3 and text[stop - 3 : stop].islower():
        first = stop
    if not may_negate(text[first : end + 48]):
        return None
    # "Eligible for a refund: no" denies `eligible`, but a name in such a label stands.
    rest = _rest_of_label().match(text, end, end + 60) if reach else None
    if label := _label_denied().match(text, rest.end() if rest else end, end + 80):
        return label.span()
    found = None
    for negator in negators_in(text, first, end):
        if negator.end() > start:
            return None
        found = negator
    if found and _reaches(text, found, start, reach) and not (is_amount and _is_known(text[found.end() : start])):
        return found.span()
    return denial_after(text, end) if reach else None


def may_lead_negation(before: str) -> bool:
    """False only if nothing that comes right after these words is denied with a `reach` of 0."""
    last = "".join(word_or_number().findall(before.lower())[-1:])
    return not last or last in _LEADS or before.endswith(", ") or may_negate(before)


def negations(text: str) -> Iterator[tuple[int, int, int]]:
    """Each negation: where its word starts and ends, and where its scope ends."""
    for negator in negators_in(text, 0, len(text)):
        start, end = negator.span()
        kind = kind_of_negator(negator)
        if kind == "of_findings" and (listed := _findings().match(text, end, end + _WINDOW)):
            yield start, end, listed.end()
            continue
        stop = _scope_end(text, end, min(len(text), end + _WINDOW))
        for word in word_or_number().finditer(text, end, stop):
            if kind == "of_words" or word[0].lower() in _SCOPE_ENDERS.get(kind, ()):
                stop = word.end() if kind == "of_words" else word.start()
                break
        yield start, end, stop


def _scope_end(text: str, start: int, limit: int) -> int:
    """Where the clause that goes on at `start` ends, `limit` at the latest."""
    list_end = 0
    for at, _ in clause_breaks(text, start, limit):
        if text[at] == "," and at >= list_end and (items := _list_goes_on().match(text, at, at + _WINDOW)):
            list_end = items.end()
        if text[at] != "," or at >= list_end:
            return at
    return limit


def _reaches(text: str, negator: re.Match[str], start: int, reach: int) -> bool:
    kind = kind_of_negator(negator)
    gap = text[negator.end() : start]
    between = word_or_number().findall(gap.lower())
    if kind == "of_findings" and _is_listed_finding(text, negator.end(), start):
        return True
    if kind == "trailing" or (kind == "of_words" and between) or not (reach or _is_direct(text, negator, between)):
        return False
    if _scope_end(text, negator.end(), start) < start:
        return False
    if not reach:
        return True
    if not _SCOPE_ENDERS.get(kind, frozenset()).isdisjoint(between):
        return False
    content = sum(word not in NOT_CONTENT for word in between)
    if kind in _SCOPE_ENDERS and content == len(between) and not text[start].isalpha():
        # "without tax $40" states the amount.
        return not between or between[0] in words_of("grammar.verbs_of_amounts")
    if _condition().search(text, max(0, negator.start() - 40), negator.start()):
        return content <= 1 and "," not in gap
    return content <= reach + gap.count(",") * 2 and not _is_taken_for_granted(between)


def _is_listed_finding(text: str, lead_end: int, start: int) -> bool:
    listed = _findings().match(text, lead_end, lead_end + _WINDOW)
    if listed is None or listed.end() <= start or not _findings_before().fullmatch(text, lead_end, start):
        return False
    return _AFTER_NO.isdisjoint(set(word_or_number().findall(listed[0].lower())) - _LIST_WORDS)


def _is_direct(text: str, negator: re.Match[str], between: list[str]) -> bool:
    """Whether only the thing itself is denied. A place or a time is so after a copula: "is not on 5 May"."""
    others = set(between) - _DIRECT
    if not others or not others <= words_of("grammar.prepositions"):
        return not others
    before = word_or_number().findall(text[max(0, negator.start() - 12) : negator.start()].lower())[-1:]
    verbs = (*before, negator[0].lower()[:-3], *between)
    return not words_of("grammar.copulas").isdisjoint(verbs)


def _is_known(gap: str) -> bool:
    between = word_or_number().findall(gap.lower())
    return not NOT_CONTENT.issuperset(between) and between[-1] in words_of("grammar.definite_articles")


def _is_taken_for_granted(between: list[str]) -> bool:
    """In "we could not take your payment of $74" and "I have not seen your dog Pip" the amount and the name stand."""
    owner = next((at for at, word in enumerate(between) if word in words_of("grammar.possessives")), 0)
    verb, thing = between[:owner], between[owner + 1 :]
    is_bare = NOT_CONTENT.issuperset(verb) or NOT_CONTENT.issuperset(thing)
    return not is_bare and words_of("grammar.copulas").isdisjoint(thing)
