"""What a check may ask of its case while the case loads."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any

from aiqg_plus.base.errors import GateError, Keys
from aiqg_plus.base.files import Folder, read_text
from aiqg_plus.base.settings import Columns, Settings
from aiqg_plus.readers.columns import includes
from aiqg_plus.readers.json.small_files import parse_in_file
from aiqg_plus.readers.sample_logs import with_sample_columns
from aiqg_plus.values.locale import get_locale

STEM = "{stem}"

Spellings = list[tuple[Keys, Any, str]]
"""The case file's numbers that were typed otherwise than JSON spells them: keys, value and text."""


class Setup:
    """A case's settings and folder. Option types and `validate` hooks get it; records keep it as `record.setup`."""

    def __init__(self, settings: Settings, folder: Folder, spellings: Spellings | None = None) -> None:
        self.settings = settings
        self.folder = folder
        self.columns = settings.columns or Columns()
        if settings.envelope:
            self.columns = with_sample_columns(self.columns, settings, folder)
        self.locale = get_locale(settings.locale)
        self.has_source = bool(settings.source_file or settings.source_from or self.columns.source)
        self.needs_source = False
        self.answer_fields: list[Any] = []
        """The `FieldPath`s that hold the answer, for `abstain`. Without any, every text of the output may."""
        self.structured = False
        """Some check needs fields, so with `unwrap` the output is the JSON inside a reply."""
        self.approving = False
        """Snapshots are being written, so their files need not exist yet."""
        self.partners: list[str] = []
        """Names with `{stem}`: each must pair one to one with the output files."""
        self.spellings = spellings or []
        self.secret_finders: list[Callable[[Any, str], Iterable[tuple[int, int]]]] = []
        """Given a record and a text, the parts of the text that no report may show."""
        self.row_paths: list[str] = []
        """Columns that checks read besides those of `columns`."""
        self.optional_paths: set[str] = set()
        self.optional_paths_seen: set[str] = set()

    def for_one_row(self) -> "Setup":
        """A copy to compile one row's own options with. What they note in it must not reach other rows."""
        own = copy(self)
        vars(own).update((name, type(notes)()) for name, notes in vars(self).items() if type(notes) in (list, set))
        return own

    def in_locale(self, name: str) -> "Setup":
        """The same case, for the rows that have this locale."""
        own = copy(self)
        own.locale = get_locale(name)
        return own

    def refuse_output_column(self, column: str | None, role: str, keys: Keys) -> None:
        """An output that is compared with itself could never fail."""
        if column and self.columns.output and includes(column, self.columns.output):
            problem = f'{role} is "{column}", which holds the output itself, so no output could fail'
            raise GateError(problem, "name another column; if the dataset's has the same name, rename it", keys=keys)

    def need_source(self, check: str) -> None:
        self.needs_source = True
        if not self.has_source:
            raise GateError(f"{check} needs a source", "set source_file, or columns.source for a log")

    def read_json(self, name: str) -> Any:
        """The content of a JSON file that the case names."""
        path = self.folder.resolve(name)
        return parse_in_file(read_text(path), path, "the file", "correct the file's JSON")
