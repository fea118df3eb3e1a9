"""Stop words, and which of the languages that `gate` reads a text has most signs of."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, filterfalse

from aiqg_plus.text.languages import LANGUAGES, speakers_of, words_of
from aiqg_plus.text.lazy import Memo
from aiqg_plus.text.normalize import CharacterTable, is_mark

STOP_WORDS = {name: words for name in LANGUAGES if (words := words_of("grammar.stop_words", name))}
ANY_STOP_WORD = words_of("grammar.stop_words")

_SPEAKERS = speakers_of("grammar.stop_words")
_LETTERS_TO_A_WORD = 3
_NEAR = 80
_ONLY_LETTERS = CharacterTable(lambda character: character if character.isalpha() or is_mark(character) else " ")


def language_of(words: Iterable[str]) -> str:
    """The language that these folded words have most signs of; English in a tie."""
    return _leader_among(list(words))


def language_near(text: str, position: int, usual: str = "") -> str:
    """The language of the words around a position. In a tie, the one whose code is `usual`."""
    return _leader_among(letter_runs(text[max(0, position - _NEAR) : position + _NEAR].lower()), usual)


def _leader_among(words: list[str], usual: str = "") -> str:
    # No language can be ahead of one that has every sign.
    if not usual and STOP_WORDS["english"] >= ANY_STOP_WORD.intersection(words) and "".join(words).isascii():
        return "english"
    return leader(signs_in(words), usual)


def letter_runs(text: str) -> list[str]:
    return text.translate(_ONLY_LETTERS).split()


def signs_in(words: list[str]) -> dict[str, float]:
    """By language, how many of its stop words occur, and a little for the letters that are its own."""
    signs: dict[str, float] = {}
    for word in ANY_STOP_WORD.intersection(words):
        for name in _SPEAKERS[word]:
            signs[name] = signs.get(name, 0) + 1
    if unusual := "".join(filterfalse(str.isascii, words)):
        letters = sum(map(len, words))
        for name, count in Counter(chain.from_iterable(map(_writers.__getitem__, unusual))).items():
            if count * 5 >= letters and count > 1:
                signs[name] = signs.get(name, 0) + count / _LETTERS_TO_A_WORD
            elif name in signs:
                # A few letters may be those of a name or a quotation, and only add to other signs.
                signs[name] += 1
    return signs


def leader(signs: dict[str, float], usual: str = "") -> str:
    most = max(signs.values(), default=0)
    tied = [name for name in STOP_WORDS if signs.get(name, 0) == most]
    return next((name for name in tied if LANGUAGES[name].code == usual), tied[0]) if tied[1:] else tied[0]


@Memo
def _writers(character: str) -> list[str]:
    """The languages that have this letter as one of their own."""
    return [name for name in STOP_WORDS if any(run[0] <= character <= run[-1] for run in words_of("letters", name))]
