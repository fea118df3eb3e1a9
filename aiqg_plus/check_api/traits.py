"""What `audit`, `record`, `snapshot` and the reports need to know of a check. They never go by its name."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import Struct

from aiqg_plus.base.findings import Finding


class PassMark(Struct, frozen=True):
    """The option that holds the least score that passes."""

    option: str
    lowest: float = 0
    """The value of it that every score reaches."""
    detail: str = ""
    """The key of an outcome's `details` that it is compared with, in place of the score."""
    rising: tuple[str, ...] = ()
    """Options, this one among them, of which none may be above the next."""


class Approval(Struct, frozen=True):
    """How an output is stored as the right one."""

    file_for: Callable[[Any], str] | None
    """The name of a record's JSON file. None: the value is the dataset's `columns.expected`."""
    changes: Callable[[Any, Any], Sequence[Finding]]
    """How a record, given second, differs from an approved value."""
    stored: Callable[[Any, Any], Any] = lambda approved, record: record.data
    """What to store for a record, given second, in place of an approved value or of `MISSING`."""


class Traits(Struct, frozen=True, kw_only=True):
    """The further keywords of `@check`. docs/guides/python.md says what each does."""

    pass_mark: PassMark | Callable[[Any], PassMark] | None = None
    lists_grow: bool = False
    ignore_option: str = ""
    by_group: bool = False
    asks_judge: Callable[[dict[str, Any]], bool] | None = None
    """Given the options as they are written, since a case may not load until it has been recorded."""
    evidence_option: str = ""
    approval: Callable[[Any], Approval | None] | None = None
    row_approval: Callable[[Any], Approval | None] | None = None
    share_title: str = ""
    tables: tuple[Literal["accuracy", "confusion"], ...] = ()
    shows_diff: bool = False
    reads_words: bool = False
    """It reads values or negation in words, so outputs in a language without a file get a warning."""
    forbids: bool | Callable[[Any], Any] = False
    """Or a function from the options to those of the part that forbids, or to None if no part does."""
    lacks: Callable[[Finding], str | None] | None = None
    """A name for what a finding says should occur and does not; None for any other finding."""
    nested_key: str = ""
    """A key that holds other checks, at any depth of the options. Those read their own `$from`."""
    sets_own_rate: Callable[[Any], bool] | None = None
    """Whether the options hold a floor over the whole case, which replaces the default pass rate of 1."""
