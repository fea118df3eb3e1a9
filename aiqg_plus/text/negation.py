"""The one rule of negation: which words deny, and how far in their clause they reach."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from aiqg_plus.text.clauses import clause_breaks
from aiqg_plus.text.languages import alternatives, any_of, pattern_of, speakers_of, table_of, words_of
from aiqg_plus.text.markup import has_struck, struck_span
from aiqg_plus.text.normalize import ASCII_LETTERS, Span, has_unspaced, lazy_pattern
from aiqg_plus.text.phrases import occurrences
from aiqg_plus.text.stop_words import language_near

_WINDOW = 120
_LONGEST_LEAD = 22
"""How far before its clue a negator or an idiom can begin."""

_KINDS = ("of_clauses", "of_nouns", "of_words", "trailing")
_SPEAKERS = speakers_of(*(f"negators.{kind}" for kind in _KINDS))
NEGATORS = frozenset().union(*(words_of(f"negators.{kind}") for kind in _KINDS))

_STOP_WORDS = words_of("grammar.stop_words")
_FILLERS = words_of("negators.fillers")
_NOT_CONTENT = _STOP_WORDS | _FILLERS
_AFTER_NO = words_of("grammar.stop_words", "english") - words_of("negators.in_noun_phrases")
_AFTER_NOUNS = _AFTER_NO | words_of("negators.after_noun_phrases")
_SCOPE_ENDERS = {"no": _AFTER_NO, "of_nouns": _AFTER_NOUNS, "of_findings": _AFTER_NOUNS}


def _clue_languages() -> dict[str, tuple[str, ...]]:
    """A text without a clue has no negation: a negator's longest word, or for one beyond ASCII the negator itself."""
    languages = dict(speakers_of("negators.clues", "negators.answers", "negators.suffixes"))
    for negator, names in _SPEAKERS.items():
        clue = max(negator.split(), key=len) if negator.isascii() else negator
        languages[clue] = tuple(dict.fromkeys((*names, *languages.get(clue, ()))))
    return languages


_LANGUAGES_OF = _clue_languages()
_CLUE_WORDS = frozenset(filter(str.isascii, _LANGUAGES_OF))
_CLUES = frozenset(clue.encode() for clue in _CLUE_WORDS)
_DIRECT = _FILLERS | words_of("grammar.verbs_of_amounts")
_LIST_WORDS = words_of("grammar.and_words") | words_of("grammar.or_words")
_LEADS = _DIRECT.union(
    *table_of("grammar.transfers").items(),
    words_of("grammar.prepositions"),
    words_of("digits.of_words"),
    _LIST_WORDS,
    (word.split()[-1] for word in _SPEAKERS),
) | words_of("negators.ends_of_findings")
_other_clue = lazy_pattern(alternatives(_LANGUAGES_OF.keys() - _CLUE_WORDS))

# "No" that stands for "number", or that answers a question.
_no_as_label = lazy_pattern(r"[ \t]*(?:[.,:;#!)/=]|[-–—]\s|$|\r?\n)|-?\s*[A-Za-z/-]{0,8}\d")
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
_changed = lazy_pattern(rf"(?i)\b{any_of('grammar.changed')}(?: \w+)? {any_of('grammar.changed_from')} $")
_changed_to = lazy_pattern(rf"(?i)(\b{any_of('grammar.changed')}(?: \w+)?)? {any_of('grammar.changed_to')} $")
_past = lazy_pattern(rf"(?i)\b{any_of('grammar.past')}(?: \w{{1,4}})? $")
_word = lazy_pattern(r"[^\W_]+(?:[.,:]\d+)*")


@cache
def _negator(language: str) -> re.Pattern[str]:
    """The negators of a language, in a group for each kind.

    The English `no` is a kind of its own: it denies a noun, may be short for `number`, and in Spanish denies a verb.
    """
    kinds = {
        "idiom": pattern_of("negators.idioms", language),
        "of_findings": pattern_of("negators.of_findings", language),
        **{kind: _listed(words_of(f"negators.{kind}", language) - {"no"}) for kind in _KINDS},
        "forms": pattern_of("negators.forms", language),
        "no": "no" if language in _SPEAKERS["no"] else "(?!)",
    }
    groups = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    is_spaced = not any(map(has_unspaced, words_of("grammar.stop_words", language) or _SPEAKERS))
    return re.compile(rf"(?<!\w)(?:{groups})(?!\w)" if is_spaced else groups, re.IGNORECASE | re.VERBOSE)


def _listed(words: frozenset[str]) -> str:
    """`others` has both scripts with spaces and scripts without."""
    spaced = alternatives(word for word in words if not has_unspaced(word))
    return rf"(?<!\w){spaced}(?!\w)|{alternatives(filter(has_unspaced, words))}"


@cache
def _denial_after(language: str) -> re.Pattern[str]:
    gap = r"\s*" if has_unspaced("".join(words_of("grammar.stop_words", language))) else r"\s+"
    return re.compile(rf"""(?ix)["'”’*_]*{gap}{pattern_of("negators.afterwards", language)}""")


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
    for negator in _negators(text, first, end):
        if negator.end() > start:
            return None
        found = negator
    if found and _reaches(text, found, start, reach) and not (is_amount and _is_known(text[found.end() : start])):
        return found.span()
    return _denied_afterwards(text, end) if reach else None


def _denied_afterwards(text: str, end: int) -> Span | None:
    for language in dict.fromkeys(name for _, names in _clues(text, end, end + 40) for name in names):
        if after := _denial_after(language).match(text, end, end + 60):
            return after.span()
    return None


def is_past(text: str, start: int) -> bool:
    """Whether a word such as `was` or `formerly` stands just before this position."""
    return _past().search(text, max(0, start - 24), start) is not None


def is_superseded(text: str, old: Span, new: Span) -> bool:
    """Whether the text says that one thing has replaced another: "it was $90 but is now $120".

    The old one is in the past, and the new one follows a word like `now`, or `but is`. Or else it was moved to the new.
    """
    if not 0 < new[0] - old[1] <= 80:
        return False
    if _is_moved(text, old, new):
        return True
    if not is_past(text, old[0]):
        return False
    start = max((end for _, end in clause_breaks(text, old[1], new[0])), default=old[1])
    lead = _word().findall(text[start : new[0]].lower())
    present = words_of("grammar.present")
    idle = _NOT_CONTENT | present | words_of("grammar.verbs_of_amounts")
    own = max((at + 1 for at, word in enumerate(lead) if word not in idle), default=0)
    markers = present.intersection(lead[own:])
    is_contrast = not own and not words_of("grammar.but_words").isdisjoint(text[old[1] : new[0]].lower().split())
    return bool(markers if is_contrast else markers - _STOP_WORDS)


def _is_moved(text: str, old: Span, new: Span) -> bool:
    """ "It was moved from Monday to Friday", or "it was due on Monday, but has been delayed to Friday"."""
    to = _changed_to().search(text, old[1], new[0])
    if to is None:
        return False
    if not to[1]:
        return to.start() == old[1] and _changed().search(text, max(0, old[0] - 40), old[0]) is not None
    # The verb must have no subject of its own: "tea is at 4, and dinner has been moved to 7".
    lead = set(_word().findall(text[old[1] : to.start()].lower())) - _STOP_WORDS - words_of("grammar.present")
    return not lead


def may_negate(text: str) -> bool:
    """A quick test that is true of any text with a negation, and of few others."""
    if not _CLUES.isdisjoint(text.encode("ascii", "replace").translate(ASCII_LETTERS).split()):
        return True
    return has_struck(text) or (not text.isascii() and _other_clue().search(_lower(text)) is not None)


def may_lead_negation(before: str) -> bool:
    """False only if nothing that comes right after these words is denied with a `reach` of 0."""
    last = "".join(_word().findall(before.lower())[-1:])
    return not last or last in _LEADS or before.endswith(", ") or may_negate(before)


def has_clue(words: Iterable[str]) -> bool:
    """`may_negate` for an ASCII text that is already cut into runs of letters and digits, in lower case."""
    return not _CLUE_WORDS.isdisjoint(words)


def negations(text: str) -> Iterator[tuple[int, int, int]]:
    """Each negation: where its word starts and ends, and where its scope ends."""
    for negator in _negators(text, 0, len(text)):
        start, end = negator.span()
        kind = _kind(negator)
        if kind == "of_findings" and (listed := _findings().match(text, end, end + _WINDOW)):
            yield start, end, listed.end()
            continue
        stop = _scope_end(text, end, min(len(text), end + _WINDOW))
        for word in _word().finditer(text, end, stop):
            if kind == "of_words" or word[0].lower() in _SCOPE_ENDERS.get(kind, ()):
                stop = word.end() if kind == "of_words" else word.start()
                break
        yield start, end, stop


def _kind(negator: re.Match[str]) -> str:
    return negator.lastgroup or ""


def _negators(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """The negators that begin in `start:end`. The patterns are slow, so they are tried only around the clues."""
    position = start
    for at, languages in _clues(text, start, end + _LONGEST_LEAD):
        while position <= at:
            found = (_negator(name).search(text, max(position, at - _LONGEST_LEAD), at + 60) for name in languages)
            match = min(filter(None, found), key=lambda each: (each.start(), -each.end()), default=None)
            if match is None or match.start() > at or match.start() >= end:
                break
            position = match.end()
            if _kind(match) != "idiom" and not (_kind(match) == "no" and _is_label(text, *match.span())):
                yield match


def _clues(text: str, start: int, end: int) -> list[tuple[int, tuple[str, ...]]]:
    """Where each clue in `start:end` is, in order, and the languages in which it may negate there."""
    stretch = text[start:end]
    letters = b" " + stretch.encode("ascii", "replace").translate(ASCII_LETTERS) + b" "
    found = [] if stretch.isascii() else [(clue.start(), clue[0]) for clue in _other_clue().finditer(_lower(stretch))]
    for clue in _CLUES.intersection(letters.split()):
        found += [(at, clue.decode()) for at in occurrences(letters, b" " + clue + b" ")]
    return [(start + at, _languages_at(text, start + at, " ".join(clue.split()))) for at, clue in sorted(found)]


def _languages_at(text: str, position: int, clue: str) -> tuple[str, ...]:
    """The Portuguese `no` means "in the", and the French `mai` is a month."""
    languages = _LANGUAGES_OF[clue]
    if len(languages) == 1 and clue not in words_of("clashes", languages[0]):
        return languages
    near = language_near(text, position)
    if near in languages:
        return (near,)
    is_other_word = clue in words_of("grammar.stop_words", near)
    return () if is_other_word else tuple(name for name in languages if clue not in words_of("clashes", name))


def _lower(text: str) -> str:
    """In lower case, with the same offsets."""
    return text.replace("İ", "i").lower()


def _is_label(text: str, start: int, end: int) -> bool:
    before = text[max(0, start - 12) : start]
    word = before.rstrip().rpartition(" ")[2].rpartition("\n")[2].lower()
    goes_on = (
        word.endswith(",") or word in words_of("grammar.copulas") or word in words_of("grammar.and_words", "spanish")
    )
    if text[start] == "n" and goes_on and text[end : end + 1] == " ":
        return False
    if _no_as_label().match(text, end, end + 16):
        return True
    return text[start] == "N" and word.strip(".(*#") in words_of("negators.numbered_things")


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
    kind = _kind(negator)
    gap = text[negator.end() : start]
    between = _word().findall(gap.lower())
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
    content = sum(word not in _NOT_CONTENT for word in between)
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
    return _AFTER_NO.isdisjoint(set(_word().findall(listed[0].lower())) - _LIST_WORDS)


def _is_direct(text: str, negator: re.Match[str], between: list[str]) -> bool:
    """Whether only the thing itself is denied. A place or a time is so after a copula: "is not on 5 May"."""
    others = set(between) - _DIRECT
    if not others or not others <= words_of("grammar.prepositions"):
        return not others
    before = _word().findall(text[max(0, negator.start() - 12) : negator.start()].lower())[-1:]
    verbs = (*before, negator[0].lower()[:-3], *between)
    return not words_of("grammar.copulas").isdisjoint(verbs)


def _is_known(gap: str) -> bool:
    between = _word().findall(gap.lower())
    return not _NOT_CONTENT.issuperset(between) and between[-1] in words_of("grammar.definite_articles")


def _is_taken_for_granted(between: list[str]) -> bool:
    """In "we could not take your payment of $74" and "I have not seen your dog Pip" the amount and the name stand."""
    owner = next((at for at, word in enumerate(between) if word in words_of("grammar.possessives")), 0)
    verb, thing = between[:owner], between[owner + 1 :]
    is_bare = _NOT_CONTENT.issuperset(verb) or _NOT_CONTENT.issuperset(thing)
    return not is_bare and words_of("grammar.copulas").isdisjoint(thing)
