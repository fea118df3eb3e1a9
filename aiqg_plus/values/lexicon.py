"""What the tables of words share: one spelling for a word, and the language around a word that has two meanings."""

import unicodedata
from functools import lru_cache

from aiqg_plus.text.languages import LANGUAGES, any_of, table_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.stop_words import STOP_WORDS
from aiqg_plus.values.locale import Locale

LATIN_1 = "A-Za-zÀ-ÖØ-öø-ÿ"
"""The inside of a regex class, and ten times as quick to compile as `LETTER`."""

LETTER = LATIN_1 + "Ā-ɏ\u0300-\u036f"
"""The inside of a regex class. A digit next to a letter of another script, as in `100元`, is still a number."""

GAP = r"(?:[ \t]{1,4}|[ \t]?\r?\n[ \t]{0,8})"
"""The space between two words of one value. It may be a wrapped line, and never a blank one."""

_AND = any_of("grammar.and_words", "grammar.or_words")
MORE_NUMBERS = (
    rf"(?:(?:(?:, ?| ?[-–&] ?)[0-9]{{1,2}}(?=[,–&-] ?[0-9]|,? {_AND} [0-9]))*"
    rf"(?:(?:,? (?:{_AND}|&) |[-–&,])[0-9]{{1,2}}(?![0-9%]|[.,][0-9])|, [0-9]{{1,2}}(?=[)\]]|\.(?![0-9]))))?"
)
"""What may follow `passages 1`: `, 2 and 3`. In `passage 1, 30 people came` the 30 is a value."""

_LONGEST_WORD = 100
_word = lazy_pattern(f"[{LETTER}]+")


@lru_cache(maxsize=1 << 13)
def word_key(word: str) -> str:
    """A word as the tables spell it: in lower case and without accents, which people often leave out."""
    # Normalising a long run of accents takes quadratic time, and no table has such a word.
    if word.isascii() or len(word) > _LONGEST_WORD:
        return word.lower()
    return "".join(c for c in unicodedata.normalize("NFD", word.casefold()) if not unicodedata.combining(c))


def language_at(text: str, position: int, locale: Locale) -> str:
    """The language of the words around a position; the locale's where they do not tell."""
    near = set(_word().findall(text[max(0, position - 60) : position + 60].lower()))
    return max(
        STOP_WORDS, key=lambda name: len(STOP_WORDS[name] & near) + (LANGUAGES[name].code == locale.language) / 2
    )


def numbers_of(field: str, language: str = "") -> dict[str, int]:
    """A table whose heads are whole numbers."""
    return {word: int(head) for word, head in table_of(field, language).items()}
