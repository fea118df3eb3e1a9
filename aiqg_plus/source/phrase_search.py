"""Finding a text in a source: as the same words, as the same words and values, or with typos."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from aiqg_plus.source.word_index import WordIndex
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.negation import negations
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.phrases import phrase_key
from aiqg_plus.values.leaf import amounts_differ
from aiqg_plus.values.lexicon import word_key
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.reader import begins_value, read_values
from aiqg_plus.values.spelled import SCALES, is_cardinal

_LONGEST_COMPARED = 400
_LEAST_ALIKE = 0.3

_goes_on = lazy_pattern(r"[-_/:][0-9]|[-_](?:[A-Z]+|[A-Za-z]+[0-9]\w*)(?![a-z])")
_went_before = lazy_pattern(r"[A-Za-z0-9][-_]\Z|[0-9][/:]\Z")
_signs_before = lazy_pattern(r"(?:(?<=\s)[<>≤≥]=? ?)?[-−–]?(?:[$€£¥₹] ?)?-?\Z")
_signs_after = lazy_pattern(r" ?[%$€£¥₹]| (?P<word>[a-zA-Z]+)|")


def same_wording(text: str, spans: Iterable[Span], phrase: str, locale: Locale, is_id: bool) -> Iterator[Span]:
    """The spans of a phrase's words at which no number or id is cut, and the signs and currencies are the same."""
    has_digits = any(map(str.isdigit, phrase))
    for start, end in spans:
        if _cuts_spelled_number(text, start, end):
            continue
        if not has_digits or not (_is_cut(text, start, end, is_id) or _differs(text, start, end, phrase, locale)):
            yield start, end


def with_typos(words: WordIndex, phrase: str, least: float, locale: Locale) -> Iterator[Span]:
    """Where words stand that are at least this similar, with the same digits and nothing that reverses them."""
    from rapidfuzz.distance import Indel

    wanted = phrase_key(phrase)
    if not wanted:
        return
    scored = [
        (-score, start, end)
        for start, end in words.windows(wanted, thorough=True)
        if (score := Indel.normalized_similarity(wanted, words.text[start:end])) >= least - 1e-9
    ]
    for _, start, end in sorted(scored):
        if _is_typo(wanted, words.text[start:end]):
            span = words.span(start, end)
            if not _is_cut(words.original, *span, False) and not _differs(words.original, *span, phrase, locale):
                yield span


def most_alike(words: WordIndex, phrase: str) -> Span | None:
    wanted = phrase_key(phrase[:_LONGEST_COMPARED])
    likeness = likeness_to(wanted)
    scored = ((likeness(words.text[start:end]), -start, end) for start, end in words.windows(wanted))
    score, start, end = max(scored, default=(0, 0, 0))
    if score < _LEAST_ALIKE and " " not in wanted and (at := words.text.find(wanted, 0, 100_000)) > 0:
        # It is the end or the middle of a longer word.
        return words.span(words.text.rfind(" ", 0, at) + 1, at + len(wanted))
    return words.span(-start, end) if score >= _LEAST_ALIKE else None


def likeness_to(wanted: str) -> Callable[[str], float]:
    """The share of pairs of characters in common. It only picks evidence, and rapidfuzz would slow a short run."""
    pairs = set(pairwise(f" {wanted} "))
    return lambda text: 2 * len(pairs.intersection(pairwise(f" {text} "))) / (len(pairs) + len(text) + 1)


def _is_cut(text: str, start: int, end: int, is_id: bool) -> bool:
    if (is_id or text[end - 1].isdigit()) and _goes_on().match(text, end):
        return True
    before = text[max(0, start - 2) : start]
    return bool(_went_before().match(before)) and (is_id or (text[start].isdigit() and before[0].isdigit()))


def _cuts_spelled_number(text: str, start: int, end: int) -> bool:
    """Whether the stretch begins or ends inside a number in words, as `five seats` does in `twenty-five seats`."""
    first = _plain_words(text[start : min(end, start + 20)])[:1]
    last = _plain_words(text[max(start, end - 20) : end])[-1:]
    before = _plain_words(text[max(0, start - 24) : start])[-2:] if text[start - 1 : start] in (" ", "-") else []
    after = _plain_words(text[end : end + 24])[:2] if text[end : end + 1] in (" ", "-") else []
    if words_of("grammar.and_words").intersection(before[1:]) and before[0] in SCALES:
        before.pop()
    if words_of("grammar.and_words").intersection(after[:1]) and last and last[0] in SCALES:
        after.pop(0)
    pairs = (before[-1:] + first, last + after[:1])
    return any(len(pair) == 2 and is_cardinal(pair[0]) and is_cardinal(pair[1].rstrip(".,;:")) for pair in pairs)


def _plain_words(text: str) -> list[str]:
    return text.lower().replace("-", " ").split()


def _differs(text: str, start: int, end: int, phrase: str, locale: Locale) -> bool:
    """Whether the amounts in a stretch, read with the signs and scale words at its edges, are not the phrase's."""
    if text[start].isdigit() and (signs := _signs_before().search(text, max(0, start - 6), start)):
        start = signs.start() + (signs[0].startswith("-") and text[signs.start() - 1 : signs.start()].isalnum())
    if text[end - 1].isdigit() and (signs := _signs_after().match(text, end)):
        end = signs.end() if not signs["word"] or word_key(signs["word"]) in SCALES else end
    held, stated = (" ".join(part.split()) for part in (text[start:end], phrase))
    if held.casefold() == stated.casefold():
        return False
    return amounts_differ(read_values(stated.lower(), locale), read_values(held.lower(), locale))


def _is_typo(wanted: str, found: str) -> bool:
    """Whether the words that differ are misspellings of each other, and not other words or their opposites."""
    from rapidfuzz.distance import Indel

    from aiqg_plus.text.antonyms import opposites
    from aiqg_plus.text.stems import stem

    if re.findall(r"\d+", wanted) != re.findall(r"\d+", found):
        return False
    ones, others = _only_in(wanted, found), _only_in(found, wanted)
    if Indel.normalized_similarity("".join(ones), "".join(others)) < 0.5:
        return False
    if all(any(word in SCALES or begins_value[word] for word in side) for side in (ones, others)):
        return False
    prefixes = [prefix for prefix in words_of("contrasts.negative_prefixes") if len(prefix) > 1]
    changed = {*ones, *others}
    if any(prefix + word in changed for word in changed for prefix in prefixes):
        return False
    if not {opposite for word in ones for opposite in opposites(stem(word))}.isdisjoint(map(stem, others)):
        return False
    return len(list(negations(wanted))) == len(list(negations(found)))


def _only_in(text: str, other: str) -> list[str]:
    return list((Counter(text.split()) - Counter(other.split())).elements())
