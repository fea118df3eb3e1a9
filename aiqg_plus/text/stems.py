"""Stems and stop words. English, Spanish, German, French and Russian are stemmed; other words stay as they are."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from aiqg_plus.text.languages import LANGUAGES, words_of


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOP_WORDS = {name: words for name in LANGUAGES if (words := words_of("grammar.stop_words", name))}
ANY_STOP_WORD = frozenset[str]().union(*STOP_WORDS.values())

# Snowball leaves irregular forms alone.
_IRREGULAR = """begin began begun, break broke broken, bring brought, build built, buy bought, catch caught, child
    children, choose chose chosen, come came, draw drew drawn, drive drove driven, eat ate eaten, fall fell fallen,
    feel felt, find found, fly flew flown, foot feet, forget forgot forgotten, get got gotten, give gave given, go
    went gone goes, grow grew grown, hold held, keep kept, know knew known, lead led, lose lost, make made, man men,
    mean meant, meet met, pay paid, person people, rise rose risen, run ran, say said, see saw seen, sell sold, send
    sent, speak spoke spoken, spend spent, stand stood, steal stole stolen, take took taken, teach taught, tell told,
    think thought, understand understood, win won, withdraw withdrew withdrawn, woman women, write wrote written"""


def language_of(words: Iterable[str]) -> str:
    """The language whose stop words are commonest among these folded words; English in a tie."""
    distinct = ANY_STOP_WORD.intersection(words)
    return max(STOP_WORDS, key=lambda language: len(STOP_WORDS[language] & distinct))


@lru_cache(maxsize=1 << 15)
def stem(word: str, language: str = "english") -> str:
    """The stem of a folded word."""
    if language == "english":
        word = _base_forms().get(word, word)
    try:
        return str(_stemmer(language).stemWord(word))
    except UnicodeEncodeError:
        return word


def content_stems(words: Iterable[str], language: str = "english") -> list[str]:
    """The stems of those folded words that are not stop words."""
    stop_words = STOP_WORDS[language]
    return [stem(word, language) for word in words if word not in stop_words]


@cache
def _base_forms() -> dict[str, str]:
    return {form: forms[0] for forms in map(str.split, _IRREGULAR.split(",")) for form in forms[1:]}


@cache
def _stemmer(language: str) -> Any:
    import Stemmer

    return Stemmer.Stemmer(language, 0)
