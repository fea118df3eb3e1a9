"""Stop words, and the language that they show a text to be in."""

from collections.abc import Iterable

from aiqg_plus.text.languages import LANGUAGES, words_of

STOP_WORDS = {name: words for name in LANGUAGES if (words := words_of("grammar.stop_words", name))}
ANY_STOP_WORD = words_of("grammar.stop_words")


def language_of(words: Iterable[str]) -> str:
    """The language whose stop words are commonest among these folded words; English in a tie."""
    distinct = ANY_STOP_WORD.intersection(words)
    return max(STOP_WORDS, key=lambda language: len(STOP_WORDS[language] & distinct))
