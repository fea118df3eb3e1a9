"""What English words mean to each other, from WordNet (see LICENSE-WordNet beside this file).

The file has a sorted line for each stem: the stem; its kind and commonness, a digit each; its synonyms; its broader
and narrower terms; and its opposites.
"""

import os
from bisect import bisect_left
from enum import IntEnum
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.base.files import read_bytes
from aiqg_plus.text.antonyms import opposites
from aiqg_plus.text.lazy import Memo

LEXICON_FILE = os.path.join(os.path.dirname(__file__), "lexicon.tsv.gz")
_MOST_REMEMBERED = 1 << 14


class WordKind(IntEnum):
    UNKNOWN = 0
    NAME = 1
    THING = 2
    NOTION = 3
    ACTION = 4
    STATE = 5
    QUALITY = 6
    MANNER = 7


class WordEntry(Struct, frozen=True, gc=False):
    kind: WordKind = WordKind.UNKNOWN
    commonness: int = 0
    """From 0 to 9; each step is twice as frequent."""
    synonyms: tuple[str, ...] = ()
    kin: tuple[str, ...] = ()
    """Broader and narrower terms."""
    opposites: tuple[str, ...] = ()


_FOREIGN = WordEntry(commonness=4)


@cache
def _lines() -> list[bytes]:
    return read_bytes(LEXICON_FILE).split(b"\n")


@cache
def entries(language: str) -> Memo[str, WordEntry]:
    """A language's entries by their stems."""
    return Memo(partial(_look_up, language=language), _MOST_REMEMBERED)


def _look_up(stem: str, language: str) -> WordEntry:
    """WordNet's entry, with the listed opposites of any language. Two words with one opposite are synonyms."""
    entry = _from_wordnet(stem) if language == "english" else _FOREIGN
    contrary = opposites(stem, language)
    alike = {
        word for other in contrary if stem not in other for word in opposites(other, language) if other not in word
    }
    synonyms = [word for word in (*entry.synonyms, *sorted(alike)) if word != stem and word not in contrary]
    return replace(entry, synonyms=tuple(synonyms), opposites=tuple(contrary.union(entry.opposites)))


def _from_wordnet(stem: str) -> WordEntry:
    lines = _lines()
    key = stem.encode(errors="replace") + b"\t"
    at = bisect_left(lines, key)
    if at == len(lines) or not lines[at].startswith(key):
        return WordEntry()
    cells = lines[at].decode().split("\t")
    _, (digits,), synonyms, kin, contrary = map(tuple, map(str.split, cells))
    return WordEntry(WordKind(int(digits[0])), int(digits[1]), synonyms, kin, contrary)
