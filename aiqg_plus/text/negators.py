"""Finding the words that deny, in any language. `negation` says how far they reach."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from aiqg_plus.text.languages import alternatives, pattern_of, speakers_of, words_of
from aiqg_plus.text.markup import has_struck
from aiqg_plus.text.normalize import ASCII_LETTERS, Span, has_unspaced, lazy_pattern
from aiqg_plus.text.phrases import occurrences
from aiqg_plus.text.stop_words import language_near

_LONGEST_LEAD = 22
"""How far before its clue a negator or an idiom can begin."""

_KINDS = ("of_clauses", "of_nouns", "of_words", "trailing")
SPEAKERS = speakers_of(*(f"negators.{kind}" for kind in _KINDS))
NEGATORS = frozenset().union(*(words_of(f"negators.{kind}") for kind in _KINDS))


def _clue_languages() -> dict[str, tuple[str, ...]]:
    """A text without a clue has no negation: a negator's longest word, or for one beyond ASCII the negator itself."""
    languages = dict(speakers_of("negators.clues", "negators.answers", "negators.suffixes"))
    for negator, names in SPEAKERS.items():
        clue = max(negator.split(), key=len) if negator.isascii() else negator
        languages[clue] = tuple(dict.fromkeys((*names, *languages.get(clue, ()))))
    return languages


_LANGUAGES_OF = _clue_languages()
_CLUE_WORDS = frozenset(filter(str.isascii, _LANGUAGES_OF))
_CLUES = frozenset(clue.encode() for clue in _CLUE_WORDS)
_other_clue = lazy_pattern(alternatives(_LANGUAGES_OF.keys() - _CLUE_WORDS))

# "No" that stands for "number", or that answers a question.
_no_as_label = lazy_pattern(r"[ \t]*(?:[.,:;#!)/=]|[-–—]\s|$|\r?\n)|-?\s*[A-Za-z/-]{0,8}\d")


@cache
def _negator(language: str) -> re.Pattern[str]:
    """The negators of a language, in a group for each kind.

    The English `no` is a kind of its own: it denies a noun, may be short for `number`, and in Spanish denies a verb.
    """
    kinds = {
        "idiom": pattern_of("negators.idioms", language),
        "of_findings": pattern_of("negators.of_findings", language),
        **{kind: _listed(words_of(f"negators.{kind}", language) - {"no"}) for kind in _KINDS},
        "forms": pattern_of("negators.forms", language),
        "no": "no" if language in SPEAKERS["no"] else "(?!)",
    }
    groups = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    is_spaced = not any(map(has_unspaced, words_of("grammar.stop_words", language) or SPEAKERS))
    return re.compile(rf"(?<!\w)(?:{groups})(?!\w)" if is_spaced else groups, re.IGNORECASE | re.VERBOSE)


def _listed(words: frozenset[str]) -> str:
    """`others` has both scripts with spaces and scripts without."""
    spaced = alternatives(word for word in words if not has_unspaced(word))
    return rf"(?<!\w){spaced}(?!\w)|{alternatives(filter(has_unspaced, words))}"


@cache
def _after(language: str) -> re.Pattern[str]:
    gap = r"\s*" if has_unspaced("".join(words_of("grammar.stop_words", language))) else r"\s+"
    return re.compile(rf"""(?ix)["'”’*_]*{gap}{pattern_of("negators.afterwards", language)}""")


def denial_after(text: str, end: int) -> Span | None:
    for language in dict.fromkeys(name for _, names in _clues(text, end, end + 40) for name in names):
        if after := _after(language).match(text, end, end + 60):
            return after.span()
    return None


def may_negate(text: str) -> bool:
    """A quick test that is true of any text with a negation, and of few others."""
    if not _CLUES.isdisjoint(text.encode("ascii", "replace").translate(ASCII_LETTERS).split()):
        return True
    return has_struck(text) or (not text.isascii() and _other_clue().search(_lower(text)) is not None)


def has_clue(words: Iterable[str]) -> bool:
    """`may_negate` for an ASCII text that is already cut into runs of letters and digits, in lower case."""
    return not _CLUE_WORDS.isdisjoint(words)


def kind_of_negator(negator: re.Match[str]) -> str:
    return negator.lastgroup or ""


def negators_in(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """The negators that begin in `start:end`. The patterns are slow, so they are tried only around the clues."""
    position = start
    for at, languages in _clues(text, start, end + _LONGEST_LEAD):
        while position <= at:
            found = (_negator(name).search(text, max(position, at - _LONGEST_LEAD), at + 60) for name in languages)
            match = min(filter(None, found), key=lambda each: (each.start(), -each.end()), default=None)
            if match is None or match.start() > at or match.start() >= end:
                break
            position = match.end()
            if kind_of_negator(match) != "idiom" and not (
                kind_of_negator(match) == "no" and _is_label(text, *match.span())
            ):
                yield match


def _clues(text: str, start: int, end: int) -> list[tuple[int, tuple[str, ...]]]:
    """Where each clue in `start:end` is, in order, and the languages in which it may negate there."""
    stretch = text[start:end]
    letters = b" " + stretch.encode("ascii", "replace").translate(ASCII_LETTERS) + b" "
    found = [] if stretch.isascii() else [(clue.start(), clue[0]) for clue in _other_clue().finditer(_lower(stretch))]
    for clue in _CLUES.intersection(letters.split()):
        found += [(at, clue.decode()) for at in occurrences(letters, b" " + clue + b" ")]
    return [(start + at, _languages_at(text, start + at, " ".join(clue.split()))) for at, clue in sorted(found)]


def _languages_at(text: str, position: int, clue: str) -> tuple[str, ...]:
    """The Portuguese `no` means "in the", and the French `mai` is a month."""
    languages = _LANGUAGES_OF[clue]
    if len(languages) == 1 and clue not in words_of("clashes", languages[0]):
        return languages
    near = language_near(text, position)
    if near in languages:
        return (near,)
    is_other_word = clue in words_of("grammar.stop_words", near)
    return () if is_other_word else tuple(name for name in languages if clue not in words_of("clashes", name))


def _lower(text: str) -> str:
    """In lower case, with the same offsets."""
    return text.replace("İ", "i").lower()


def _is_label(text: str, start: int, end: int) -> bool:
    before = text[max(0, start - 12) : start]
    word = before.rstrip().rpartition(" ")[2].rpartition("\n")[2].lower()
    goes_on = (
        word.endswith(",") or word in words_of("grammar.copulas") or word in words_of("grammar.and_words", "spanish")
    )
    if text[start] == "n" and goes_on and text[end : end + 1] == " ":
        return False
    if _no_as_label().match(text, end, end + 16):
        return True
    return text[start] == "N" and word.strip(".(*#") in words_of("negators.numbered_things")
