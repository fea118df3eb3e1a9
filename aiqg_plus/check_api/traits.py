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
    """The optional keywords of `@check`.

    Results files do not store them, so without the check's package `gate report` uses default titles.
    """

    pass_mark: PassMark | Callable[[Any], PassMark] | None = None
    """`audit` finds the value of this option that best fits the labels. May be a function of the options."""
    lists_grow: bool = False
    """`audit` adds to the check's lists instead of suggesting a second check."""
    ignore_option: str = ""
    """`audit` plants no faults in the paths that this option lists."""
    by_group: bool = False
    """It compares the outputs of a group, so `audit` plants faults by group and `record` needs `columns.group`."""
    asks_judge: Callable[[dict[str, Any]], bool] | None = None
    """Whether `record` runs the check to collect questions for a judge. The functions that ask are not public API.

    It gets the options as they are written, since a case may not load until it has been recorded.
    """
    evidence_option: str = ""
    """`record` searches for evidence on the field that this option names."""
    approval: Callable[[Any], Approval | None] | None = None
    """Given the options, how `snapshot --update` stores an output in a file."""
    row_approval: Callable[[Any], Approval | None] | None = None
    """The same for a dataset's `columns.expected`, which is approved only with `--id`."""
    share_title: str = ""
    """The HTML report shows the mean score as a percentage with this title."""
    tables: tuple[Literal["accuracy", "confusion"], ...] = ()
    """With `accuracy`, the HTML report rates each field by `details["accuracy"]` from `conclude`."""
    shows_diff: bool = False
    """The HTML report shows a finding's `expected` and `output` as a diff."""
    reads_words: bool = False
    """It reads values or negation in words, so outputs in an unsupported language get a warning."""
    forbids: bool | Callable[[Any], Any] = False
    """It also runs on earlier turns and on call arguments.

    May be a function from the options to those of the part that forbids, or to None if no part does.
    """
    lacks: Callable[[Finding], str | None] | None = None
    """Names what a finding says is missing, or returns None. With `turns: all`, it must be missing in every turn."""
    nested_key: str = ""
    """A key that contains other checks, at any depth of the options. Those read their own `$from`."""
    sets_own_rate: Callable[[Any], bool] | None = None
    """Whether the options set a minimum over the whole case, so that `conclude` replaces the default pass rate."""
