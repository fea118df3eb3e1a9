"""Which language a text is in.

`language_of` and `language_near` choose among the languages that have a file, by stop words and letters, and always
answer. `identify` starts from the same count, knows a hundred languages more, and answers only when it is sure.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

from aiqg_plus.text.languages import LANGUAGES, speakers_of, words_of
from aiqg_plus.text.lazy import Memo
from aiqg_plus.text.normalize import CharacterTable, has_unspaced, is_mark, lazy_pattern

STOP_WORDS = {name: words for name in LANGUAGES if (words := words_of("grammar.stop_words", name))}
ANY_STOP_WORD = words_of("grammar.stop_words")

_LETTERS_TO_A_WORD = 3
_NEAR = 80
_SAMPLE = 300
_FEWEST_WORDS = 4
_FEWEST_WORDS_UNAIDED = 6
"""For the model to be believed where no stop words agree with it."""
_FEWEST_WORDS_AMONG_RELATIVES = 12

_ONLY_LETTERS = CharacterTable(lambda character: character if character.isalpha() or is_mark(character) else " ")
_not_prose = lazy_pattern(r"(?s)```.*?(?:```|\Z)|`[^`\n]{1,200}`|https?://\S+|</?\w[^<>\n]{0,200}>|@[\w.-]+")


def language_of(words: Iterable[str]) -> str:
    """The language that these folded words have most signs of; English in a tie."""
    return _leader(_signs(list(words)))


def language_near(text: str, position: int, usual: str = "") -> str:
    """The language of the words around a position. In a tie, the one whose code is `usual`."""
    near = text[max(0, position - _NEAR) : position + _NEAR]
    return _leader(_signs(near.lower().translate(_ONLY_LETTERS).split()), usual)


def identify(text: str) -> str:
    """The code of the language that most of the text is in, or `""` if it has too little prose to tell."""
    sample = _sample(text)
    words = sample.lower().translate(_ONLY_LETTERS).split()
    signs = _signs(words)
    language = LANGUAGES[_leader(signs)]
    most, second = [*sorted(signs.values(), reverse=True), 0, 0][:2]
    is_clear = most >= 3 and most >= second + 2
    # The model is slow, and often wrong on a single sentence.
    if is_clear and most * 8 >= len(words) and not language.relatives:
        return language.code
    length = _prose_length(sample)
    if length < _FEWEST_WORDS:
        return ""
    guess = _model().FindLanguage(sample.encode(errors="replace").decode())
    code = str(guess.language).partition("-")[0].replace("iw", "he")
    if code in language.relatives.split() and most:
        is_sure = guess.probability > 0.99 and length >= _FEWEST_WORDS_AMONG_RELATIVES
        return code if is_sure else language.code if most > second else ""
    if any(LANGUAGES[name].code == code for name, count in signs.items() if count >= max(1, most - 1)):
        return code
    if guess.probability > 0.99 and length >= _FEWEST_WORDS_UNAIDED and not (is_clear and most * 4 >= len(words)):
        return code
    return language.code if is_clear else ""


def _signs(words: list[str]) -> Counter[str]:
    """By language, how many of its stop words occur, and a little for each letter that is its own."""
    speakers = speakers_of("grammar.stop_words")
    signs = Counter(name for word in ANY_STOP_WORD.intersection(words) for name in speakers[word])
    unusual = "".join(word for word in words if not word.isascii())
    if unusual:
        letters = Counter(name for character in unusual for name in _writers[character])
        for name, count in letters.items():
            signs[name] += max(count // _LETTERS_TO_A_WORD, name in signs)
    return signs


def _leader(signs: Counter[str], usual: str = "") -> str:
    return max(STOP_WORDS, key=lambda name: (signs.get(name, 0), LANGUAGES[name].code == usual))


@Memo
def _writers(character: str) -> list[str]:
    """The languages that have this letter as one of their own."""
    return [name for name in STOP_WORDS if any(run[0] <= character <= run[-1] for run in words_of("letters", name))]


def _sample(text: str) -> str:
    """Some of the start, the middle and the end of the text, without code, tags and addresses."""
    if "`" in text or "://" in text or "<" in text or "@" in text:
        text = _not_prose().sub(" ", text)
    if len(text) <= _SAMPLE:
        return text
    piece = _SAMPLE // 3
    starts = (0, (len(text) - piece) // 2, len(text) - piece)
    return " ".join(text[start : start + piece].partition(" ")[2] or text[start : start + piece] for start in starts)


def _prose_length(text: str) -> int:
    """In words, less those with a capital, which may be names. Two characters of Chinese or Thai count as a word."""
    words = text.translate(_ONLY_LETTERS).split()
    counted = (word for at, word in enumerate(words) if not (at and word.istitle()))
    return sum(len(word) // 2 if has_unspaced(word) else len(word) > 1 for word in counted)


@cache
def _model() -> Any:
    import gcld3

    return gcld3.NNetLanguageIdentifier(min_num_bytes=0, max_num_bytes=_SAMPLE * 3)
