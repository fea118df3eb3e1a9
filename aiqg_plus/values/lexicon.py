"""What the tables of words share: one spelling for a word, and the language around a word that has two meanings."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TypeVar

from aiqg_plus.text.languages import LANGUAGES, alternatives, any_of, entries, table_of, words_of
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.stop_words import language_near
from aiqg_plus.values.locale import Locale

LATIN_1 = "A-Za-zÀ-ÖØ-öø-ÿ"
"""The inside of a regex class, and ten times as quick to compile as `LETTER`."""

LETTER = LATIN_1 + "Ā-ɏ\u0300-\u036fЁА-яё\u0900-\u0963"
"""The inside of a regex class. Latin, Cyrillic and Devanagari: the scripts with spaces between words."""

GAP = r"(?:[ \t]{1,4}|[ \t]?\r?\n[ \t]{0,8})"
"""The space between two words of one value. It may be a wrapped line, and never a blank one."""

_AND = any_of("grammar.and_words", "grammar.or_words")
MORE_NUMBERS = (
    rf"(?:(?:(?:, ?| ?[-–&] ?)[0-9]{{1,2}}(?=[,–&-] ?[0-9]|,? {_AND} [0-9]))*"
    rf"(?:(?:,? (?:{_AND}|&) |[-–&,])[0-9]{{1,2}}(?![0-9%]|[.,][0-9])|, [0-9]{{1,2}}(?=[)\]]|\.(?![0-9]))))?"
)
"""What may follow `passages 1`: `, 2 and 3`. In `passage 1, 30 people came` the 30 is a value."""

_LONGEST_WORD = 100
_LONGEST_PHRASE = 4
# Latin accents, but not the mark of й, and the dot under a Devanagari letter. Its two nasal signs are one.
_ACCENTS = dict.fromkeys([*range(0x300, 0x306), *range(0x307, 0x370), 0x93C]) | {0x901: 0x902}
_next_word = lazy_pattern(rf"[ \xa0]?['-]?([{LETTER}]+)")

Meaning = TypeVar("Meaning")


@lru_cache(maxsize=1 << 13)
def word_key(word: str) -> str:
    """A word as the tables spell it: in lower case and without accents, which people often leave out."""
    # Normalising a long run of accents takes quadratic time, and no table has such a word.
    if word.isascii() or len(word) > _LONGEST_WORD:
        return word.lower()
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", word.casefold()).translate(_ACCENTS))


def language_at(text: str, position: int, locale: Locale) -> str:
    """The language of the words around a position; the locale's where they do not tell."""
    return language_near(text, position, locale.language)


@cache
def numbers_of(field: str, language: str = "") -> dict[str, int]:
    """A table whose heads are whole numbers."""
    return {word: int(head) for word, head in table_of(field, language).items()}


def clashes_in(*tables: str) -> dict[str, set[str]]:
    """The words of these tables that count only in some languages, with those languages."""
    found: dict[str, set[str]] = {}
    for name, language in LANGUAGES.items():
        if language.clashes:
            listed = {
                word for field in tables for text in entries(field, name) for word in text.replace(";", " ").split()
            }
            for word in words_of("clashes", name) & listed:
                found.setdefault(word, set()).add(name)
    return {word: names for word, names in found.items() if not any(word in table_of(t, "english") for t in tables)}


def phrase_after(text: str, position: int, table: Mapping[str, Meaning]) -> tuple[Meaning, int] | None:
    """What the longest phrase of the table that follows this position means, and where it ends."""
    found = None
    keys: list[str] = []
    while len(keys) < _LONGEST_PHRASE and (word := _next_word().match(text, position)):
        keys.append(word_key(word[1]))
        position = word.end()
        if (phrase := " ".join(keys)) in table:
            found = table[phrase], position
    return found


class LeadingPhrases:
    """Phrases with a meaning, which stand before a value and one space from it."""

    def __init__(self, table: Mapping[str, str], reach: int) -> None:
        self._table = table
        self._reach = reach
        self._endings = tuple(table)

    def before(self, text: str, position: int) -> tuple[str, int] | None:
        """What the one before this position means, and where it starts."""
        start = position - self._reach if position > self._reach else 0
        if not " ".join(text[start:position].lower().split()).endswith(self._endings):
            return None
        words = self._pattern.search(text, start, position)
        return (self._table.get(" ".join(words[1].lower().split()), ""), words.start()) if words else None

    @lazy
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(rf"(?i)\b({alternatives(self._table)})\s\Z")


def words_before(text: str, position: int) -> list[str]:
    """The keys of the last few words, if a space is all that stands between them and this position."""
    before = text[max(0, position - 40) : position]
    return word_key(before).replace("'", " ").split()[-_LONGEST_PHRASE:] if before.endswith(" ") else []
