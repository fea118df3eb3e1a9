"""The words of each language, one file a language. The algorithms hold none, and ask for them here.

A field is named by its path, such as `grammar.stop_words`. Without a language's name, all languages answer together.
Months, numbers and units come from CLDR, by way of `cldr.json`. A language's file adds only what that lacks.
"""

import os
import re
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from itertools import groupby
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from aiqg_plus.text.languages.structure import Language

CODES = "en es de fr pt it nl ru zh ja hi others"
"""In a tie between languages, the earlier one wins."""


def _with_cldr(language: Language, groups: dict[str, dict[str, str]]) -> Language:
    for name, fields in groups.items():
        group = getattr(language, name)
        merged = {field: ";".join(filter(None, (words, getattr(group, field)))) for field, words in fields.items()}
        language = replace(language, **{name: replace(group, **merged)})
    return language


def _load() -> dict[str, Language]:
    with open(os.path.join(os.path.dirname(__file__), "cldr.json"), "rb") as file:
        cldr = msgspec.json.decode(file.read())
    written = (import_module(f"{__name__}.{code}").LANGUAGE for code in CODES.split())
    return {language.name: _with_cldr(language, cldr.get(language.code, {})) for language in written}


LANGUAGES = _load()


def entries(field: str, language: str = "") -> list[str]:
    """The field as each language that has it wrote it."""
    return list(filter(None, map(attrgetter(field), [LANGUAGES[language]] if language else LANGUAGES.values())))


def _phrases(text: str) -> list[str]:
    return [word.replace("_", " ") for word in text.split()] if "_" in text else text.split()


@cache
def words_of(field: str, language: str = "") -> frozenset[str]:
    """The grammar and negators of all languages together leave out each one's `clashes`. `speakers_of` has them."""
    if language or not field.startswith(("grammar.", "negators.")):
        return frozenset(_phrases(" ".join(entries(field, language))))
    return frozenset().union(*(words_of(field, name) - words_of("clashes", name) for name in LANGUAGES))


@cache
def speakers_of(*fields: str) -> dict[str, tuple[str, ...]]:
    """For each word of these fields, the languages that have it."""
    speakers: dict[str, tuple[str, ...]] = {}
    for name in LANGUAGES:
        for word in frozenset().union(*(words_of(field, name) for field in fields)):
            speakers[word] = (*speakers.get(word, ()), name)
    return speakers


@cache
def table_of(field: str, language: str = "") -> dict[str, str]:
    """Where languages give a word different heads, the earlier language wins."""
    return table(";".join(reversed(entries(field, language))))


def table(text: str) -> dict[str, str]:
    """`hour: h hr hrs; day: days` as a mapping from each word to the head of its entry."""
    heads = {}
    for row in filter(None, text.split(";")):
        head, words = row.split(":")
        head = head.strip()
        for word in _phrases(words):
            heads[word] = head
    return heads


def pattern_of(field: str, language: str = "") -> str:
    """A field that is a pattern, as one group for a verbose regex. An empty one matches nothing."""
    return "(?:" + ("|".join(entries(field, language)) or "(?!)").replace("_", r"\s+") + ")"


def any_of(*fields: str) -> str:
    """Fields of words, as one group for a regex."""
    return alternatives(word for field in fields for word in words_of(field))


def alternatives(words: Iterable[str]) -> str:
    """One group that prefers the longest. Words are grouped by their first letter, which is then tested once."""
    ordered = sorted(set(words), key=lambda word: (not word, word[:1].casefold(), -len(word), word))
    branches = [
        f"{re.escape(first)}(?:{'|'.join([re.escape(word[1:]) for word in group])})"
        for first, group in groupby(ordered, lambda word: word[:1])
    ]
    return "(?:" + ("|".join(branches) or "(?!)").replace(r"\ ", r"\s+") + ")"
