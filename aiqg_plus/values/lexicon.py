"""What the tables of words share: one spelling for a word, and the language around a word that has two meanings."""

import unicodedata
from functools import lru_cache

from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.locale import Locale

LATIN_1 = "A-Za-zÀ-ÖØ-öø-ÿ"
"""The inside of a regex class, and ten times as quick to compile as `LETTER`."""

LETTER = LATIN_1 + "Ā-ɏ\u0300-\u036f"
"""The inside of a regex class. A digit next to a letter of another script, as in `100元`, is still a number."""

GAP = r"(?:[ \t]{1,4}|[ \t]?\r?\n[ \t]{0,8})"
"""The space between two words of one value. It may be a wrapped line, and never a blank one."""

PASSAGE_WORDS = (
    "passage|source|document|doc|context|excerpt|snippet|chunk|pasaje|fuente|documento|quelle|dokument|extrait"
)
MORE_NUMBERS = (
    r"(?:(?:(?:, ?| ?[-–&] ?)[0-9]{1,2}(?=[,–&-] ?[0-9]|,? (?:and|or|y|und|et) [0-9]))*"
    r"(?:(?:,? (?:and|or|y|und|et|&) |[-–&,])[0-9]{1,2}(?![0-9%]|[.,][0-9])|, [0-9]{1,2}(?=[)\]]|\.(?![0-9]))))?"
)
"""What may follow `passages 1`: `, 2 and 3`. In `passage 1, 30 people came` the 30 is a value."""

_LONGEST_WORD = 100
_word = lazy_pattern(f"[{LETTER}]+")
_LANGUAGES = {"english": "en", "spanish": "es", "german": "de", "french": "fr"}


@lru_cache(maxsize=1 << 13)
def word_key(word: str) -> str:
    """A word as the tables spell it: in lower case and without accents, which people often leave out."""
    # Normalising a long run of accents takes quadratic time, and no table has such a word.
    if word.isascii() or len(word) > _LONGEST_WORD:
        return word.lower()
    return "".join(c for c in unicodedata.normalize("NFD", word.casefold()) if not unicodedata.combining(c))


def table(entries: str) -> dict[str, str]:
    """`hour: h hr hrs; day: days` as a mapping from each name to the head of its entry."""
    pairs = (entry.split(":") for entry in entries.split(";"))
    return {name: head.strip() for head, names in pairs for name in names.split()}


def language_at(text: str, position: int, locale: Locale) -> str:
    """The language of the words around a position; the locale's where they do not tell."""
    from aiqg_plus.text.stems import STOP_WORDS

    near = set(_word().findall(text[max(0, position - 60) : position + 60].lower()))
    scores = {code: len(STOP_WORDS[name] & near) + (code == locale.language) / 2 for name, code in _LANGUAGES.items()}
    return max(scores, key=scores.__getitem__)
