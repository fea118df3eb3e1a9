"""Two facts that an answer states in each other's place: `postage is $74 and the lamp is $6`."""

from functools import lru_cache
from itertools import takewhile

from aiqg_plus.checks._shared.stating import FoundValue
from aiqg_plus.text.languages import any_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.stop_words import ANY_STOP_WORD
from aiqg_plus.values.units import label_words

_REACH = 40

_label = lazy_pattern(rf"(?i)((?:[^\W\d]+ )*?[^\W\d]+)(?: {any_of('grammar.copulas')})?[ :=*]+\Z")


def exchanged(stated: dict[str, FoundValue]) -> dict[str, str]:
    """By the name of each such fact, that of the other. One name out of place is no proof, as it is only a label."""
    kinds = [getattr(found.mention.content, "family", "") for found in stated.values()]
    if len(set(kinds)) == len(kinds):
        return {}
    clues = _clues(tuple(stated))
    suspects = [name for name, found in stated.items() if any(map(_before(found).__contains__, clues[name]))]
    if len(suspects) < 2:
        return {}
    leads = {name: _lead(stated[name]) for name in suspects}
    return {
        name: other
        for name in suspects
        for other in suspects
        if _names_only(leads[name], other, name) and _names_only(leads[other], name, other)
        if _is_stated_once(stated[name]) and _is_stated_once(stated[other])
    }


@lru_cache(maxsize=1024)
def words_of_label(label: str) -> frozenset[str]:
    return frozenset(word.lower() for word in label_words(label) if word.isalpha()) - ANY_STOP_WORD


@lru_cache(maxsize=64)
def _clues(names: tuple[str, ...]) -> dict[str, frozenset[str]]:
    """For each fact, the words that only the others' names have."""
    words = frozenset().union(*map(words_of_label, names))
    return {name: words - words_of_label(name) for name in names}


def _before(found: FoundValue) -> str:
    """The text that `_lead` reads, for a quick test."""
    start = found.mention.span[0]
    return (found.passage.text[max(0, start - _REACH) : start].strip() or found.passage.path).lower()


def _lead(found: FoundValue) -> frozenset[str]:
    """The words that lead straight to a value, as in `the postage is`, or the key of a field that begins with it."""
    text, start = found.passage.text, found.mention.span[0]
    if not text[:start].strip():
        return words_of_label(found.passage.path.rpartition(".")[2])
    label = _label().search(text, max(0, start - _REACH), start)
    words = reversed(label[1].lower().split() if label else [])
    return frozenset(takewhile(lambda word: word not in ANY_STOP_WORD, words))


def _names_only(lead: frozenset[str], name: str, rival: str) -> bool:
    own, others = words_of_label(name), words_of_label(rival)
    return not lead.isdisjoint(own - others) and lead.isdisjoint(others - own)


def _is_stated_once(found: FoundValue) -> bool:
    """An answer may quote a mistake, and then correct it."""
    return found.passage.text.count(found.text) == 1
