"""The right answer that an output is compared with: from a file, the case or the output's row."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self

import msgspec

from aiqg_plus.base.errors import GateError, Keys, UnreadableOutput
from aiqg_plus.base.files import stem
from aiqg_plus.base.findings import MISSING, Outcome
from aiqg_plus.check_api.options import OptionType, as_text
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import STEM, Setup
from aiqg_plus.checks._shared.jsondiff import Comparison
from aiqg_plus.checks._shared.matchers import RESERVED, Matcher, as_gold, compile_gold
from aiqg_plus.readers.columns import as_path
from aiqg_plus.readers.json.parse import parse_json
from aiqg_plus.text.lazy import lazy

MOST_FIELDS = 200

_encode = msgspec.json.Encoder(order="deterministic").encode


class Gold:
    """A right answer with its matchers compiled, and where it is written."""

    def __init__(self, written: Any, ignored_keys: frozenset[str], file: str = "", line: int = 0) -> None:
        self.file = file
        self.line = line
        self.ignored_keys = ignored_keys
        self._spelling = self._spelled(written)
        if self._spelling is None or b'{"$' in self._spelling or b',"$' in self._spelling:
            self._spelling = None
            written = compile_gold(written, file, line)
        self.value = written
        allowed = (written.choices or ()) if type(written) is Matcher else [written]
        self._is_text = all(type(value) is str for value in allowed)

    @classmethod
    def of_cell(cls, value: Any, record: Record, ignored_keys: frozenset[str]) -> Self:
        place = record.place_of(record.setup.columns.expected)
        if isinstance(value, str):
            try:
                value = parse_json(value)
            except UnreadableOutput as error:
                if value.lstrip()[:1] in ("{", "["):
                    problem = error.about("the expected answer")
                    raise GateError(problem, "correct the row", *place) from None
        return cls(value, ignored_keys, *place)

    def counterpart(self, record: Record) -> Any:
        """The output, which need not be JSON where the gold is a text."""
        return record.whole if self._is_text else record.data

    def is_spelled_like(self, actual: Any) -> bool:
        """Equal bytes settle the usual case without a walk; unequal ones prove nothing."""
        return self._spelling is not None and self._spelled(actual) == self._spelling

    def _spelled(self, value: Any) -> bytes | None:
        if type(value) is dict and self.ignored_keys:
            value = value.copy()
            for key in self.ignored_keys:
                value.pop(key, None)
        try:
            return _encode(value)
        except (ValueError, OverflowError, TypeError):
            return None

    @lazy
    def matched(self) -> Outcome:
        """The outcome of a right output, which counts the fields that were compared."""
        fields: set[str] = set()
        self._add_fields(self.value, "", fields)
        return Outcome(counts=[("compared", *sorted(fields)[:MOST_FIELDS])])

    def _add_fields(self, value: Any, prefix: str, fields: set[str]) -> None:
        if type(value) is dict and value:
            for key, item in value.items():
                if key not in self.ignored_keys:
                    field = prefix + ("*" if key.isdigit() else key)
                    if type(item) in (dict, list):
                        self._add_fields(item, field + ".", fields)
                    else:
                        fields.add(field)
        elif type(value) is list and value:
            for item in value:
                self._add_fields(item, prefix + "*.", fields)
        else:
            fields.add(prefix[:-1] or "$")


def updated(gold: Any, actual: Any, comparison: Comparison, keys: Keys = ()) -> Any:
    """The gold, changed only where the output differs. Matchers that still fit, and what is ignored, stay."""
    if comparison.fits(gold, actual, keys):
        return gold
    if type(gold) is dict and isinstance(actual, dict) and RESERVED.isdisjoint(actual):
        merged: dict[str, Any] = {}
        for key in gold | actual:
            old, new = ({key: side[key]} if key in side else {} for side in (gold, actual))
            if comparison.fits(old, new, keys):
                merged |= old
            elif new:
                merged[key] = updated(gold.get(key, MISSING), actual[key], comparison, (*keys, key))
        return merged
    if isinstance(gold, list) and isinstance(actual, list):
        was = dict(enumerate(gold))
        if keys in comparison.unordered:
            was = {j: gold[i] for i, j in comparison.pair(gold, actual, keys).items()}
        return [updated(was.get(n, MISSING), item, comparison, (*keys, n)) for n, item in enumerate(actual)]
    return as_gold(actual)


class SnapshotFile(OptionType):
    def __init__(self, name: str) -> None:
        self.name = name
        self.shared: Gold | None = None

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        return cls(as_text(value, "a file's name"))

    def name_for(self, record: Record) -> str:
        return self.name.replace(STEM, stem(record.row.file))

    def read(self, name: str, setup: Setup, ignored_keys: frozenset[str]) -> Gold:
        return Gold(setup.read_json(name), ignored_keys, setup.folder.join(name))


class Ignored(OptionType):
    schema: ClassVar[dict[str, Any]] = {"type": "array", "items": {"type": "string"}}

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self.keys = frozenset(entries)
        self.paths = [
            path for key in sorted(self.keys) if any(sign in key for sign in ".[*") and (path := as_path(key))
        ]
        everything = [path.text for path in self.paths if (("\0",), 0) in path.locate({"\0": 0})]
        if everything := [*self.keys & {"$"}, *everything]:
            raise GateError(f"ignoring {everything[0]} leaves nothing to compare", "ignore only the keys that vary")

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        return cls([as_text(entry, "a key or a path") for entry in (value if isinstance(value, list) else [value])])
