"""The units of work that the parent sends to the workers."""

from msgspec import Struct

from aiqg_plus.base.errors import GateError


class Piece(Struct):
    size: int
    """Roughly how many bytes on disk it stands for, for progress."""


class Files(Piece):
    """Files that are each read whole."""

    names: list[str]


class Lines(Piece):
    """Whole lines of JSON Lines from `line` on: the bytes themselves, or where they start and end in the file."""

    name: str
    line: int
    data: bytes | tuple[int, int]


class Items(Piece):
    """Items of a JSON array: each one's line, its number among those on that line, and its text."""

    name: str
    items: list[tuple[int, int, bytes]]


class Records(Piece):
    """Whole rows of a spreadsheet from `line` on, as UTF-8."""

    name: str
    line: int
    header: list[str]
    separator: str
    data: bytes


class Broken(Piece):
    """A row or a file that cannot be read."""

    name: str
    error: GateError
