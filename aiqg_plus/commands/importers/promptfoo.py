"""promptfoo's lists of assertions, and its configurations: a case for the tests with like assertions."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from aiqg_plus.base.files import read_text
from aiqg_plus.base.findings import show, spell
from aiqg_plus.check_api.from_row import FROM
from aiqg_plus.commands.importers.assertions import Check, Translator
from aiqg_plus.commands.importers.imported import Document, ImportedRows, NewCase, Uncarried, listed, parse_file
from aiqg_plus.commands.importers.providers import echoes, record_settings
from aiqg_plus.commands.importers.templates import (
    DATA_FILES,
    Variables,
    as_string,
    combinations,
    filled,
    loaded,
    matching_files,
    messages_in,
    prompt_templates,
    rendered,
)
from aiqg_plus.commands.record.chat import fingerprint
from aiqg_plus.commands.record.logs import json_lines

_CONFIG_KEYS = ("description", "prompts", "providers", "defaultTest", "tests", "$schema")
_TEST_KEYS = ("description", "vars", "assert", "threshold", "providerOutput", "options", "metadata")
_CSV_ASSERTION = re.compile(r"([a-z][a-z-]*)(?:\((\d+(?:\.\d+)?)\))?(?::(.*))?", re.DOTALL)
_CSV_TYPES = re.compile(
    r"(not-)?(equals|i?contains.*|regex|starts-with|is-.+|word-count|latency|cost|similar|levenshtein|llm-rubric|grade"
    r"|javascript|fn|eval|python|ruby|webhook|factuality|g-eval|rouge-n|bleu|gleu|meteor|perplexity.*|context-.+|file"
    r"|answer-relevance|classifier|model-graded-.+|finish-reason|tool-call-f1|moderation|guardrails|trajectory|trace-.+)"
)
_CSV_THRESHOLD = 0.75


def from_assertions(document: Document) -> list[NewCase]:
    """The list that `promptfoo eval --assertions` applies to every output."""
    translator = Translator(partial(_resolved, document, variables={}), False, document.leave)
    case = _case(document, document.name, translator.checks(document.value))
    # There too an output loses its last line break.
    rows = [row | {"output": as_string(row["output"]).removesuffix("\n")} for row in document.outputs or ()]
    case.add_outputs(rows)
    return [case] if case.checks else []


def from_config(document: Document) -> list[NewCase]:
    config = document.value
    document.leave_other_keys(config, _CONFIG_KEYS, "the configuration")
    prompts = prompt_templates(document)
    groups: dict[str, list[tuple[dict[str, Any], list[Check]]]] = {}
    used: set[str] = set()
    for number, test in enumerate(_tests(document), 1):
        name = spell(test.get("description") or f"test {number}")
        try:
            for row, checks in _runs(document, test, name, prompts):
                while row["id"] in used:
                    row["id"] += f" ({len(used) + 1})"
                used.add(row["id"])
                groups.setdefault(fingerprint(list(map(_shape, checks)), "output" in row), []).append((row, checks))
        except Uncarried as reason:
            document.leave(f"the test {show(name)}: {reason}")
    cases = []
    for runs in groups.values():
        rows = [row for row, _ in runs]
        checks = [_for_all(rows, each, n) for n, each in enumerate(zip(*(own for _, own in runs), strict=True), 1)]
        case = _case(document, rows[0]["id"] if len(groups) > 1 else config.get("description") or document.name, checks)
        if "output" in rows[0]:
            case.add_outputs(rows)
        else:
            _add_inputs(document, case, rows)
        cases.append(case)
    return cases


def _shape(check: Check) -> list[Any]:
    """What tests must have in common to be one case. Their patterns may differ."""
    if check.kind == "regex":
        return [check.assertion_type, check.options.get("severity")]
    return [check.kind, check.options]


def _for_all(rows: ImportedRows, checks: tuple[Check, ...], number: int) -> Check:
    """One check for the rows' own. Where their patterns differ, each row gets its pattern in a column."""
    first, column = checks[0], f"pattern_{number}"
    if all(check.options == first.options for check in checks):
        return first
    for row, check in zip(rows, checks, strict=True):
        row[column] = check.options["fields"]["$"]
    return replace(first, options=first.options | {"name": first.assertion_type, "fields": {"$": {FROM: column}}})


def _case(document: Document, name: Any, checks: list[Check]) -> NewCase:
    case = NewCase(spell(name), {}, {})
    names: set[str] = set()
    for check in checks:
        options = dict(check.options)
        while options.get("name") in names:
            options["name"] += " again"
        names.update([options["name"]] if "name" in options else ())
        case.checks.setdefault(check.kind, []).append(options)
        case.files |= check.files
    rubrics = case.checks.get("rubric", ())
    if any("checks" not in guideline for rubric in rubrics for guideline in rubric["guidelines"]):
        case.next_steps.append("record the judge's verdicts with `gate record --judge-model NAME`")
    return case


def _tests(document: Document) -> Iterator[dict[str, Any]]:
    """Each test, with `defaultTest` merged in."""
    config = document.value
    default = document.mapping(loaded(document, config.get("defaultTest") or {}), "defaultTest")
    for entry in listed(config.get("tests") or [{}]):
        try:
            tests = _tests_in(document, entry) if isinstance(entry, str) else [entry]
        except Uncarried as reason:
            document.leave(f"the tests of {entry}: {reason}")
            continue
        for test in tests:
            merged = default | document.mapping(test, "a test")
            for key in ("vars", "options"):
                own, shared = (document.mapping(loaded(document, t.get(key) or {}), key) for t in (test, default))
                merged[key] = shared | own
            inherited = [] if merged["options"].get("disableDefaultAsserts") else default.get("assert")
            merged["assert"] = [*listed(inherited), *listed(test.get("assert"))]
            yield merged


def _tests_in(document: Document, reference: str) -> list[Any]:
    paths = matching_files(document, reference)
    if not all(path.endswith((*DATA_FILES, ".csv")) for path in paths):
        raise Uncarried("only files of YAML, JSON and CSV are read")
    return [
        test for path in paths for test in (_csv_tests(path) if path.endswith(".csv") else listed(parse_file(path)))
    ]


def _csv_tests(path: str) -> Iterator[dict[str, Any]]:
    for row in csv.DictReader(io.StringIO(read_text(path), newline="")):
        test: dict[str, Any] = {"vars": {}, "assert": []}
        for column, cell in ((key.strip(), value or "") for key, value in row.items() if key):
            if not column.startswith("__"):
                test["vars"][column] = cell
            elif cell.strip() and column.startswith("__expected"):
                test["assert"].append(_csv_assertion(cell.strip()))
            elif cell.strip() and column in ("__prefix", "__suffix"):
                test.setdefault("options", {})[column[2:]] = cell
            elif cell.strip():
                is_number = column == "__threshold" and re.fullmatch(r"\d*\.?\d+", cell.strip())
                test[column[2:]] = float(cell) if is_number else cell
        yield test


def _csv_assertion(cell: str) -> dict[str, Any]:
    match = _CSV_ASSERTION.fullmatch(cell)
    if not match or not _CSV_TYPES.fullmatch(match[1]):
        return {"type": "equals", "value": cell}
    kind = {"grade": "llm-rubric", "fn": "javascript", "eval": "javascript", "file": "python"}.get(match[1], match[1])
    unstated = _CSV_THRESHOLD if kind.endswith(("levenshtein", "latency")) else None
    return {
        "type": kind,
        "value": match[3] and match[3].strip(),
        "threshold": float(match[2]) if match[2] else unstated,
    }


def _runs(
    document: Document, test: dict[str, Any], name: str, prompts: list[str]
) -> Iterator[tuple[dict[str, Any], list[Check]]]:
    """A row for each prompt and each combination of the test's variables, with its checks."""
    document.leave_other_keys(test, _TEST_KEYS, "a test")
    options = test["options"]
    if any(options.get(key) for key in ("transform", "postprocess", "transformVars")):
        raise Uncarried("its transform is code; name a field in each check instead")
    document.leave_other_keys(options, ("prefix", "suffix", "disableDefaultAsserts"), "a test's options")
    has_output = test.get("providerOutput") not in (None, "")
    for variables in combinations(document, test["vars"]):
        translator = Translator(
            partial(_resolved, document, variables=variables),
            not has_output and not echoes(document),
            lambda what: document.leave(f"in the test {show(name)}, {what}"),
        )
        checks = translator.checks(test["assert"], test.get("threshold"))
        if not checks:
            raise Uncarried("nothing of it would be checked")
        if has_output:
            yield {"id": name, "output": as_string(test["providerOutput"])}, checks
            continue
        if not prompts:
            raise Uncarried("it has no prompt that can be carried over")
        for template in prompts:
            prompt = rendered(f"{options.get('prefix') or ''}{template}{options.get('suffix') or ''}", variables)
            if echoes(document):
                yield {"id": name, "output": prompt}, checks
            elif messages := messages_in(prompt):
                yield {"id": name, "messages": messages}, checks
            else:
                yield {"id": name, "input": prompt}, checks


def _add_inputs(document: Document, case: NewCase, rows: ImportedRows) -> None:
    record = {"inputs": "inputs.jsonl", **record_settings(document)}
    case.add_recording(record)
    case.files["inputs.jsonl"] = json_lines(rows)
    case.next_steps.insert(0, f"record the outputs with `gate record{'' if 'model' in record else ' --model NAME'}`")


def _resolved(document: Document, value: Any, variables: Variables) -> Any:
    """An assertion's value, with its files read and its variables filled in."""
    if isinstance(value, list):
        return [_resolved(document, item, variables) if isinstance(item, str) else item for item in value]
    if isinstance(value, str) and (content := loaded(document, value)) is not value:
        return content
    return filled(value, variables) if isinstance(value, str) else value
