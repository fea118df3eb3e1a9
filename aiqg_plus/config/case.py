"""A case that is ready to judge outputs: options compiled, source read."""

import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import stem
from aiqg_plus.base.findings import MISSING, spell
from aiqg_plus.base.row import Row
from aiqg_plus.base.settings import as_list
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import STEM, Setup
from aiqg_plus.checks._shared.rules import Rule, build_rules
from aiqg_plus.config.spec import CaseSpec
from aiqg_plus.readers.output_files import Piece, check_envelope, read, split

if TYPE_CHECKING:
    from aiqg_plus.readers.dataset import Dataset
    from aiqg_plus.source import Source


class Case:
    def __init__(self, spec: CaseSpec, approving: bool = False) -> None:
        self.spec = spec
        self.settings = settings = spec.settings
        self._source_patterns = as_list(settings.source_file)
        self.has_paired_source = any(STEM in pattern for pattern in self._source_patterns)
        self._sources: dict[str, Source] = {}
        """The source of the latest output's file, as each locale reads it."""
        self._source_stem = ""
        self._setups: dict[str, Setup] = {}
        self._partners: dict[str, dict[str, list[str]]] = {}
        self.source_files: list[str] = []
        """Those of the shared source, or of the latest output's own."""
        with spec.at():
            self.setup = spec.setup()
            self.setup.approving = approving
            self.folder = self.setup.folder
            self._check_settings()
        with spec.at("checks"):
            self.rules: list[Rule] = build_rules(settings.checks, self.setup)
        if settings.abstain:
            from aiqg_plus.checks._shared.abstain_rate import abstain_rule

            self.rules.append(abstain_rule(settings.abstain))
        if self.setup.needs_source:
            with spec.at():
                self.setup.refuse_output_column(self.setup.columns.input, "columns.input", ("columns", "input"))
        self.dataset: Dataset | None = None
        if settings.dataset:
            from aiqg_plus.readers import dataset

            with spec.at("dataset"):
                self.dataset = dataset.Dataset(self.folder, settings, self._hide)
        self._shared_source: Source | None = None
        if self._source_patterns and not self.has_paired_source:
            with spec.at("source_file"):
                self._shared_source = self._source_for(self.setup)

    @property
    def source_size(self) -> int:
        return sum(len(source.text) for source in self._sources.values())

    def record(self, row: Row, explain: bool = False) -> Record:
        if row.locale is MISSING and not self.has_paired_source:
            return Record(row, self.setup, self._shared_source, explain)
        setup = self.setup_for(row)
        if self.has_paired_source and (name := stem(row.file)) != self._source_stem:
            self._sources, self._source_stem = {}, name
        return Record(row, setup, self._source_for(setup) if self._source_patterns else None, explain)

    def _hide(self, text: str) -> str:
        return Record(Row("", ""), self.setup).mask().recorded(text)

    def pieces(self, names: list[str], has_logs: bool = True) -> Iterator[Piece]:
        if self.dataset:
            return split(self.folder, names, self.dataset.log_settings, [*self.setup.row_paths, *self.dataset.columns])
        return split(self.folder, names, self.settings, self.setup.row_paths, has_logs)

    def read(self, piece: Piece) -> Iterator[Row]:
        if self.dataset:
            return self.dataset.join(read(piece, self.folder, self.dataset.log_settings))
        return read(piece, self.folder, self.settings)

    def rows(self, names: list[str] | None = None, has_logs: bool = True) -> Iterator[Row]:
        """The case's outputs one by one, in this process. The engine reads them in pieces instead."""
        for piece in self.pieces(names or self.spec.output_names(), has_logs):
            yield from self.read(piece)

    def check_outputs(self, names: list[str]) -> None:
        """Refuse output files that lack a partner, or that are also the case's own files."""
        for pattern in [*(p for p in self._source_patterns if STEM in p), *self.setup.partners]:
            with self.spec.at("outputs_glob"):
                self._check_partners(pattern, names)
        own: dict[str, list[str]] = {}
        for path in (self.spec.path, *self.folder.inputs):
            own.setdefault(path.replace(os.sep, "/").rpartition("/")[2], []).append(path)
        for name in names:
            namesakes = own.get(name.rpartition("/")[2])
            if namesakes and os.path.normpath(self.folder.join(name)) in map(os.path.normpath, namesakes):
                problem = f"{name} is matched as an output, and is also a source, snapshot or other file of the case"
                raise self.spec.located(GateError(problem, "narrow outputs_glob, or move the file"), "outputs_glob")

    def _check_settings(self) -> None:
        settings = self.settings
        if settings.envelope is not None:
            check_envelope(settings.envelope)
        if settings.source_file and self.setup.columns.source:
            raise GateError("source_file and columns.source are both set", "keep one", keys=("source_file",))
        columns = self.setup.columns
        for key in ("source_from", "output_from"):
            if getattr(settings, key) and not settings.envelope:
                raise GateError(
                    f"{key} needs a provider's response or a conversation", "set envelope: auto", keys=(key,)
                )
        if settings.source_from and (settings.source_file or columns.source):
            other = "source_file" if settings.source_file else "columns.source"
            raise GateError(f"source_from and {other} are both set", "keep one", keys=("source_from",))
        for part in ("source", "expected"):
            self.setup.refuse_output_column(getattr(columns, part), f"columns.{part}", ("columns", part))

    def setup_for(self, row: Row) -> Setup:
        """The case's setup, in the row's own locale."""
        if row.locale is MISSING or row.locale is None or not (name := spell(row.locale).strip()):
            return self.setup
        if name not in self._setups:
            try:
                self._setups[name] = self.setup.in_locale(name)
            except GateError as error:
                error.file, error.line = Record(row, self.setup).place_of(self.setup.columns.locale)
                raise
        return self._setups[name]

    def _source_for(self, setup: Setup) -> "Source":
        if (name := setup.locale.name) not in self._sources:
            self._sources[name] = self._read_source(self._source_stem, setup)
        return self._sources[name]

    def _read_source(self, output_stem: str, setup: Setup) -> "Source":
        from aiqg_plus.readers.source_files import read_source
        from aiqg_plus.source import Source

        paths: dict[str, None] = {}
        for pattern in self._source_patterns:
            names = self._partners_of(pattern).get(output_stem) if STEM in pattern else self.folder.glob(pattern)
            if not names:
                raise GateError(f"the source file {pattern} does not exist", "create it, or correct source_file")
            paths.update(dict.fromkeys(map(self.folder.join, names)))
        self.folder.inputs.update(paths)
        self.source_files = list(paths)
        files = [(path, read_source(path, self.settings.encoding_of("source"))) for path in paths]
        source = Source.from_files(files, setup.locale)
        if source.is_blank and self.setup.needs_source:
            raise GateError("the source is blank", "put in the text that the outputs were made from", files[0][0])
        return source

    def _partners_of(self, pattern: str) -> dict[str, list[str]]:
        """The files that a name with `{stem}` matches, by stem. The folder is listed once, not once an output."""
        if pattern not in self._partners:
            wild = {STEM: "([^/]+)", "**/": "(?:.*/)?", "*": "[^/]*?", "?": "[^/]"}
            tidy = "/".join(part for part in pattern.replace(os.sep, "/").split("/") if part not in ("", "."))
            parts = re.split(r"(\{stem\}|\*\*/|\*|\?)", tidy)
            shape = re.compile("".join(wild.get(part) or re.escape(part) for part in parts))
            by_stem: dict[str, list[str]] = {}
            for name in self.folder.glob(pattern.replace(STEM, "*")):
                if (match := shape.fullmatch(name)) and len(set(match.groups())) == 1:
                    by_stem.setdefault(match[1], []).append(name)
            self._partners[pattern] = by_stem
        return self._partners[pattern]

    def _check_partners(self, pattern: str, names: list[str]) -> None:
        by_stem = self._partners_of(pattern)
        self.folder.inputs.update(self.folder.join(name) for partners in by_stem.values() for name in partners)
        outputs = {stem(name): name for name in names}
        if self.setup.approving and pattern in self.setup.partners:
            return
        if lonely := [name for name in outputs if name not in by_stem]:
            problem = f"{outputs[lonely[0]]} has no partner {pattern.replace(STEM, lonely[0])}{_more(lonely)}"
            raise GateError(problem, "add that file, or remove the output")
        if lonely := [name for name in by_stem if name not in outputs]:
            problem = f"{by_stem[lonely[0]][0]} has no output of its name{_more(lonely)}"
            raise GateError(problem, "record its output, or remove the file")


def _more(names: list[str]) -> str:
    return f" (and {len(names) - 1:,} more like it)" if len(names) > 1 else ""
