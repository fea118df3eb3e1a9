"""Cutting a text into clauses: at one set of marks, and at the kinds of conjunction that the caller names."""

import re
from collections.abc import Iterator
from functools import cache

from aiqg_plus.text.languages import alternatives, speakers_of, words_of
from aiqg_plus.text.normalize import Span
from aiqg_plus.text.stop_words import STOP_WORDS, language_near

Conjunctions = tuple[str, ...]
MARKS_ONLY: Conjunctions = ()
CONTRASTS: Conjunctions = ("grammar.but_words",)
STATEMENTS: Conjunctions = (*CONTRASTS, "grammar.and_words", "grammar.subordinators")
"""All but `or`, whose two sides share a negation."""
ALL_CONJUNCTIONS: Conjunctions = (*STATEMENTS, "grammar.or_words")

_MARKS = r"""[;!?()\[\]{}|…—。，；！？।\t]|[,:](?!\d)|[,:](?<!\d.)|\s[-–]+\s|--|[ ]{3}|\r?\n|\.(?![^\s"'”’*_])"""
_LAST_WORD = re.compile(r"\w*\Z")


@cache
def _break(conjunctions: Conjunctions) -> re.Pattern[str]:
    # Most characters are letters, and one test for that is quicker than one for each mark.
    marks = f"(?=[^a-z])(?:{_MARKS})"
    return re.compile(rf"{marks}|(?<!\w)(?i:{alternatives(speakers_of(*conjunctions))})\b" if conjunctions else marks)


@cache
def _other_words(conjunctions: Conjunctions) -> dict[str, set[str]]:
    """For each conjunction, the languages in which it is another word: the French `mais` is `more` in Portuguese."""
    everywhere = frozenset().union(*map(words_of, conjunctions))
    return {
        word: {name for name, words in STOP_WORDS.items() if word in words or word not in everywhere} - set(names)
        for word, names in speakers_of(*conjunctions).items()
        if "english" not in names
    }


def clause_breaks(text: str, start: int, end: int, at: Conjunctions = STATEMENTS) -> Iterator[Span]:
    """The span of each mark or conjunction that begins in `start:end` and ends a clause.

    The marks inside `1,200.50` and `9:30`, the stop of `Dr.` and the break of a wrapped line end none.
    """
    # A little past the end, since what ends a clause depends on what follows it.
    other_words = _other_words(at)
    for mark in _break(at).finditer(text, start, end + 2):
        if mark.start() >= end:
            return
        if (languages := other_words.get(mark[0].lower())) and language_near(text, mark.start()) in languages:
            continue
        if mark[0] == "." and _is_abbreviation(text, mark.start()):
            continue
        if mark[0][-1] != "\n" or not _is_wrapped(text, *mark.span()):
            yield mark.span()


def clauses(text: str, at: Conjunctions = STATEMENTS) -> Iterator[Span]:
    """The span of each clause that is not blank, without the marks and conjunctions between them."""
    start = 0
    for end, following in [*clause_breaks(text, 0, len(text), at), (len(text), len(text))]:
        if text[start:end].strip():
            yield start, end
        start = following


def _is_abbreviation(text: str, stop: int) -> bool:
    word = _LAST_WORD.search(text, max(0, stop - 6), stop)
    return word is not None and word[0].lower() in words_of("grammar.abbreviations")


def _is_wrapped(text: str, start: int, end: int) -> bool:
    """Whether a line break falls inside a sentence, as opposed to between the lines of a form or a list."""
    last = text[max(0, start - 20) : start].rstrip(" ").rpartition(" ")[2].replace("’", "'")
    following = text[end : end + 20].lstrip(" ")
    if not (last.islower() and following[:1].strip()) or following[0] in "-*•":
        return False
    is_open = any(
        last in words_of(field) for field in ("grammar.stop_words", "negators.fillers", "negators.of_clauses")
    )
    return is_open or (following[0].islower() and ":" not in following)
