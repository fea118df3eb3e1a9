"""Stems, by Snowball and each language's irregular forms."""

from functools import cache, lru_cache
from sys import intern
from typing import Any

from aiqg_plus.text.languages import LANGUAGES, words_of
from aiqg_plus.text.stop_words import ANY_STOP_WORD as ANY_STOP_WORD
from aiqg_plus.text.stop_words import STOP_WORDS as STOP_WORDS
from aiqg_plus.text.stop_words import language_of as language_of

_UNSTEMMED = ("chinese", "japanese")


@lru_cache(maxsize=1 << 15)
def stem(word: str, language: str = "english") -> str:
    """The stem of a folded word."""
    if language in _UNSTEMMED:
        return word
    try:
        # Equal stems are one object, which sets and dicts then compare at a glance.
        return intern(_stemmer(language).stemWord(_base_forms(language).get(word, word)))
    except UnicodeEncodeError:
        return word


@lru_cache(maxsize=1024)
def other_numbers(phrase: str) -> list[str]:
    """The phrase with its last word in the singular or the plural: `peanut` for `peanuts`, but no `new` for `news`."""
    endings = words_of("grammar.plural_endings")
    forms = {form for ending in endings for form in (phrase + ending, phrase.removesuffix(ending))} - {phrase}
    return sorted(form for form in forms if stem(form.rpartition(" ")[2]) == stem(phrase.rpartition(" ")[2]))


@cache
def _base_forms(language: str) -> dict[str, str]:
    entries = map(str.split, LANGUAGES[language].grammar.irregular_forms.split(","))
    return {form: forms[0] for forms in entries for form in forms[1:]}


@cache
def _stemmer(language: str) -> Any:
    import Stemmer

    return Stemmer.Stemmer(language, 0)
