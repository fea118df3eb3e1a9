"""Common opposites. Swapping a word for its opposite reverses a sentence and barely moves any score."""

from functools import cache, lru_cache

from aiqg_plus.text.languages import LANGUAGES, words_of
from aiqg_plus.text.stems import stem


@cache
def _table(language: str) -> dict[str, frozenset[str]]:
    table: dict[str, frozenset[str]] = {}
    for entry in (LANGUAGES[language].contrasts.opposites or "/").split(","):
        left, right = ({stem(word, language) for word in side.split()} for side in entry.split("/"))
        for side, other in ((left, right), (right, left)):
            for word in side:
                table[word] = table.get(word, frozenset()) | other
    return table


@cache
def _lookalikes() -> frozenset[str]:
    return frozenset(map(stem, words_of("contrasts.not_negative")))


@lru_cache(maxsize=1 << 11)
def opposites(word_stem: str, language: str = "english") -> frozenset[str]:
    """The stems that say the opposite of this one: listed ones, and itself with or without a prefix such as `un`."""
    found = set(_table(language).get(word_stem, ()))
    prefixes = tuple(words_of("contrasts.negative_prefixes", language))
    if len(word_stem) >= 4:
        # The stemmer keeps the e of "like" and drops that of "unlike".
        forms = {word_stem, word_stem.removesuffix("e")}
        found |= {prefix + form for form in forms for prefix in prefixes} - _lookalikes()
    if word_stem.startswith(prefixes) and word_stem not in _lookalikes():
        roots = [word_stem.removeprefix(prefix) for prefix in prefixes if word_stem.startswith(prefix)]
        found.update(form for root in roots for form in (root, root + "e") if len(form) >= 4)
    return frozenset(found)
