"""The words of each language, one file a language. The algorithms hold none, and ask for them here.

A field is named by its path, such as `grammar.stop_words`. Without a language's name, all languages answer together.
"""

import re
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from operator import attrgetter

from aiqg_plus.text.languages.structure import Language

CODES = "en es de fr ru hi ja nl pt zh others"
"""In a tie between languages, the earlier one wins."""

LANGUAGES: dict[str, Language] = {
    language.name: language for language in (import_module(f"{__name__}.{code}").LANGUAGE for code in CODES.split())
}


def entries(field: str, language: str = "") -> list[str]:
    """The field as each language that has it wrote it."""
    return list(filter(None, map(attrgetter(field), [LANGUAGES[language]] if language else LANGUAGES.values())))


def _phrases(text: str) -> list[str]:
    return [word.replace("_", " ") for word in text.split()] if "_" in text else text.split()


@cache
def words_of(field: str, language: str = "") -> frozenset[str]:
    return frozenset(_phrases(" ".join(entries(field, language))))


def table_of(field: str, language: str = "") -> dict[str, str]:
    return table(";".join(entries(field, language)))


def table(text: str) -> dict[str, str]:
    """`hour: h hr hrs; day: days` as a mapping from each word to the head of its entry."""
    rows = (row.split(":") for row in text.split(";") if row)
    return {word: head.strip() for head, words in rows for word in _phrases(words)}


def pattern_of(field: str) -> str:
    """A field that is a pattern, as one group for a verbose regex."""
    return "(?:" + "|".join(entries(field)).replace("_", r"\s+") + ")"


def any_of(*fields: str) -> str:
    """Fields of words, as one group for a regex."""
    return alternatives(word for field in fields for word in words_of(field))


def alternatives(words: Iterable[str]) -> str:
    ordered = sorted(set(words), key=lambda word: (-len(word), word))
    return "(?:" + "|".join(map(re.escape, ordered)).replace(r"\ ", r"\s+") + ")"
