"""What English words mean to each other, from WordNet (see LICENSE-WordNet beside this file).

The file has a sorted line for each stem: the stem; its kind and commonness, a digit each; its synonyms; its broader
and narrower terms; its opposites; and the numbers of the classes that it belongs to.
"""

import os
from bisect import bisect_left
from enum import IntEnum
from functools import cache, lru_cache

from msgspec import Struct

from aiqg_plus.files import read_bytes

LEXICON_FILE = os.path.join(os.path.dirname(__file__), "lexicon.tsv.gz")


class Kind(IntEnum):
    UNKNOWN = 0
    NAME = 1
    THING = 2
    NOTION = 3
    ACTION = 4
    STATE = 5
    QUALITY = 6
    MANNER = 7


class Entry(Struct, frozen=True, gc=False):
    kind: Kind = Kind.UNKNOWN
    commonness: int = 0
    """From 0 to 9; each step is twice as frequent."""
    synonyms: tuple[str, ...] = ()
    kin: tuple[str, ...] = ()
    opposites: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    """Two words in one class are alternatives, such as `knee` and `elbow`."""


UNLISTED = Entry()


@cache
def _lines() -> list[str]:
    return read_bytes(LEXICON_FILE).decode().split("\n")


@lru_cache(maxsize=1 << 15)
def look_up(stem: str) -> Entry:
    lines = _lines()
    at = bisect_left(lines, stem + "\t")
    if at == len(lines) or not lines[at].startswith(stem + "\t"):
        return UNLISTED
    _, digits, *lists = lines[at].split("\t")
    return Entry(Kind(int(digits[0])), int(digits[1]), *[tuple(cell.split()) for cell in lists])
