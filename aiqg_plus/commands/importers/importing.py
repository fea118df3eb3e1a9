"""Telling the files apart, pairing each with its answers, and writing all the cases or none."""

import glob
import os
import re
from collections.abc import Callable, Sequence
from typing import Any

from aiqg_plus.base.atomic import create_files
from aiqg_plus.base.errors import GateError
from aiqg_plus.base.size_limits import MAX_CASE_BYTES
from aiqg_plus.commands.importers.imported import Document, ImportedRows, NewCase, Uncarried, parse_file
from aiqg_plus.commands.importers.packages import from_corpus, from_rubrics, from_scenarios, from_suite
from aiqg_plus.commands.importers.promptfoo import from_assertions, from_config
from aiqg_plus.commands.record.suites import is_suite
from aiqg_plus.commands.shared.scaffold import CASE_FILE, refuse_existing_case
from aiqg_plus.config.write_yaml import yaml_text
from aiqg_plus.readers.output_files import suffix_of
from aiqg_plus.report.escape import printable

Importer = Callable[[Document], list[NewCase]]

_TOOLS: dict[Importer, str] = {
    from_scenarios: "true-lies-validator",
    from_suite: "llmtests",
    from_rubrics: "llm-regression-tester",
    from_corpus: "truthscore",
    from_assertions: "promptfoo",
    from_config: "promptfoo",
}
_BRING_THEIR_OWN_INPUTS = (from_suite, from_config)
_OUTPUT_KEYS = ("output", "answer", "response")
_INPUT_KEYS = ("input", "question", "prompt")
_SCENARIO_KEYS = ("facts", "semantic_reference")
_LINES = ("jsonl", "ndjson")
_KINDS = "a true-lies scenario, an llmtests suite, a list of rubrics, a corpus, promptfoo's assertions, or answers"
_NOTES_IN_A_CASE = 40


class Imported:
    """The cases that some files come to. Nothing is written before `write`."""

    def __init__(self, paths: Sequence[str], out: str) -> None:
        self.documents = [Document(path, parse_file(path)) for path in dict.fromkeys(paths)]
        self.cases: dict[str, NewCase] = {}
        self._contents: dict[str, str] = {}
        importers = {document.path: _importer_for(document) for document in self.documents}
        takers = [d for d in self.documents if importers[d.path] not in (None, *_BRING_THEIR_OWN_INPUTS)]
        _pair(takers, [document for document in self.documents if importers[document.path] is None])
        for document in self.documents:
            if importer := importers[document.path]:
                try:
                    cases = importer(document)
                except Uncarried as reason:
                    raise GateError(str(reason), "put its content in the file itself", document.path) from None
                for case in cases:
                    self._add(case, document, _TOOLS[importer], out)

    def write(self) -> None:
        for folder in self.cases:
            refuse_existing_case(folder)
        create_files(dict(self._contents))

    def _add(self, case: NewCase, document: Document, tool: str, out: str) -> None:
        name = "_".join(re.findall(r"\w+", case.name.lower()))[:50].strip("_") or "case"
        folder, number = os.path.join(out, name), 1
        while folder in self.cases:
            number += 1
            folder = os.path.join(out, f"{name}_{number}")
        self.cases[folder] = case
        comments = [f"Imported from {os.path.basename(document.path)} ({tool})."]
        comments += [f"Not carried over: {what}" for what in document.left[:_NOTES_IN_A_CASE]]
        if more := document.left[_NOTES_IN_A_CASE:]:
            comments.append(f"Not carried over: {len(more):,} more; `gate import` lists all")
        text = "".join(f"# {printable(comment)}\n" for comment in comments)
        text += yaml_text({**case.settings, "checks": case.checks})
        if len(text.encode(errors="replace")) > MAX_CASE_BYTES:
            raise GateError(
                f"its case would be past the limit of {MAX_CASE_BYTES >> 20} MiB", "split it", document.path
            )
        files = {**case.files, CASE_FILE: text}
        self._contents |= {os.path.join(folder, name): content for name, content in files.items()}


def _importer_for(document: Document) -> Importer | None:
    """None for a file of answers."""
    value, suffix = document.value, suffix_of(document.path)
    if suffix in ("py", "js", "ts"):
        raise GateError("code cannot be imported", "save its scenario, suite or rubric as JSON", document.path)
    if suffix == "csv" and "__expected" in value.partition("\n")[0]:
        document.value = {"tests": glob.escape(os.path.basename(document.path))}
        return from_config
    if suffix not in ("json", "yml", "yaml", *_LINES):
        return from_corpus
    if is_suite(value):
        return from_suite
    if isinstance(value, list) and value:
        return _importer_for_list(document, is_lines=suffix in _LINES)
    if _all_have([value], "outputs_glob"):
        raise GateError("this is a case already", "aiqg's cases run as they are: use `gate run`", document.path)
    if _all_have([value], "tests", "defaultTest"):
        return from_config
    if _all_have([value], *_SCENARIO_KEYS):
        return from_scenarios
    raise _unknown(document)


def _importer_for_list(document: Document, is_lines: bool) -> Importer | None:
    items = document.value
    if _all_have(items, *_SCENARIO_KEYS):
        return from_scenarios
    if _all_have(items, "guidelines"):
        return from_rubrics
    if is_lines:
        return None if _all_have(items, *_OUTPUT_KEYS) else from_corpus
    if _all_have([item for item in items if isinstance(item, dict | list)], *_OUTPUT_KEYS):
        return None
    if _all_have(items, "type", "$ref"):
        return from_assertions
    if _all_have(items, "assert", "vars"):
        document.value = {"tests": items}
        return from_config
    raise _unknown(document)


def _unknown(document: Document) -> GateError:
    return GateError("the file is none that can be imported", f"give {_KINDS}", document.path)


def _all_have(items: list[Any], *keys: str) -> bool:
    return all(isinstance(item, dict) and not item.keys().isdisjoint(keys) for item in items)


def _pair(takers: list[Document], answers: list[Document]) -> None:
    """Answers go to the file nearest to them in folder and name, or to all where nothing tells the files apart."""
    for given in answers:
        if not takers:
            given.leave("these answers: no scenario, rubric, corpus or list of assertions came with them")
        closest = max((_closeness(taker, given) for taker in takers), default=None)
        for taker in takers:
            if _closeness(taker, given) != closest:
                continue
            if taker.outputs is not None:
                remedy = "import each file with its own answers, one pair at a time"
                raise GateError(f"it is unclear which answers belong to {taker.path}", remedy, given.path)
            taker.outputs = _rows(given.value)


def _closeness(one: Document, other: Document) -> tuple[bool, int]:
    words, others = (set(re.findall(r"[^\W_]+", document.name.lower())) for document in (one, other))
    return os.path.dirname(one.path) == os.path.dirname(other.path), len(words & others)


def _rows(answers: list[Any]) -> ImportedRows:
    rows = []
    for number, answer in enumerate(answers, 1):
        fields = dict(answer) if isinstance(answer, dict) else {"output": answer}
        row = {"id": fields.pop("id", str(number))}
        for ours, theirs in (("input", _INPUT_KEYS), ("output", _OUTPUT_KEYS)):
            if key := next((key for key in theirs if key in fields), None):
                row[ours] = fields.pop(key)
        rows.append(row | fields)
    return rows
