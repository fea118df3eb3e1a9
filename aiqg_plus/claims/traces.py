"""What the evidence has of a word, whatever claim the word is in."""

from enum import IntEnum

from msgspec import Struct

from aiqg_plus.claims.evidence import Evidence
from aiqg_plus.claims.sentence import listed_terms
from aiqg_plus.claims.wordnet import WordEntry, entries
from aiqg_plus.text.languages import table_of, words_of
from aiqg_plus.text.lazy import Memo
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.reader import begins_value, read_values

_KEPT_AT_LEAST = 100
_KEPT_FOR_A_TERM = 4
_ENGLISH = Locale(language="en")
SAME_NAMES = table_of("roles.same_names")
WORDS_OF_SAME_NAMES = frozenset(" ".join(SAME_NAMES).split())


class Found(IntEnum):
    """Where the evidence has a term of the claim, from best to worst."""

    ALIGNED = 0
    NEARBY = 1
    REWORDED = 2
    ELSEWHERE = 3
    REWORDED_ELSEWHERE = 4
    RELATED = 5
    ASKED = 6
    NOWHERE = 7


class Trace(Struct, frozen=True, gc=False):
    """`synonyms`, `kin` and `opposites` are those of the `entry` that the evidence has."""

    entry: WordEntry
    where: Found
    """At worst: the statements near a claim, or the question, may have more of it."""
    synonyms: tuple[str, ...]
    kin: tuple[str, ...]
    opposites: tuple[str, ...]
    may_be_respelt: bool
    """Together with a neighbour, it may be a word or a name of the evidence."""
    is_idle: bool
    """It asserts nothing as a term: a figure, or a word that frames the reply."""
    is_count: bool
    """It is a spelled number up to ten."""


_FIGURE = Trace(WordEntry(), Found.NOWHERE, (), (), (), may_be_respelt=False, is_idle=True, is_count=False)


def trace_of(word: str, term: str, evidence: Evidence) -> Trace:
    """It is kept in `evidence.traces`."""
    if term.isdigit():
        return _FIGURE
    language, has = evidence.language, evidence.postings.__contains__
    entry, digits = entries(language)[term], _digits_of[term]
    synonyms = tuple(filter(has, (*entry.synonyms, digits)))
    is_held = has(term)
    kin: tuple[str, ...] = ()
    if is_held or (len(word) >= 7 and f" {word[: max(6, len(word) - 3)]}" in evidence.word_run):
        where = Found.ELSEWHERE
    elif synonyms:
        where = Found.REWORDED_ELSEWHERE
    else:
        where, kin = Found.NOWHERE, tuple(filter(has, entry.kin))
    is_in_letters = not is_held and word in evidence.letter_run
    if is_in_letters and _is_in_pieces(word, evidence):
        where, kin = Found.REWORDED, ()
    may_be_respelt = is_in_letters or (not is_held and word in WORDS_OF_SAME_NAMES)
    is_framing = term in listed_terms("padding.framing", language)
    is_framing = is_framing or word in words_of("padding.framing_as_spelt", language)
    if len(evidence.traces) >= _KEPT_AT_LEAST + _KEPT_FOR_A_TERM * evidence.size:
        evidence.traces.clear()
    opposites = tuple(filter(has, entry.opposites))
    trace = Trace(entry, where, synonyms, kin, opposites, may_be_respelt, is_framing, bool(digits))
    evidence.traces[word] = trace
    return trace


def _is_in_pieces(word: str, evidence: Evidence) -> bool:
    """Whether the evidence, which has the word's letters in a row, has them as two words or in a longer one."""
    return len(word) >= 10 or any(f" {word[:cut]} {word[cut:]} " in evidence.word_run for cut in range(1, len(word)))


@Memo
def _digits_of(term: str) -> str:
    """`3` for `three`: small numbers in words are terms of a claim, not values."""
    if not term.isalpha() or (term.isascii() and not begins_value[term]):
        return ""
    counts = [value.content for value in read_values(term, _ENGLISH) if value.kind == "number"]
    return str(counts[0]) if counts and 2 <= counts[0] <= 10 else ""
