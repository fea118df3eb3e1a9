"""promptfoo's lists of assertions, and its configurations: a case for each set of tests with the same assertions."""

import csv
import glob
import io
import json
import os
import re
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import read_text
from aiqg_plus.base.findings import MISSING, show, spell
from aiqg_plus.base.paths import compile_path
from aiqg_plus.commands.importers.assertions import Check, Translator, Uncarried
from aiqg_plus.commands.importers.imported import Document, NewCase, Rows, parse_file
from aiqg_plus.commands.record.chat import fingerprint
from aiqg_plus.commands.record.logs import json_lines
from aiqg_plus.readers.json.parse import embedded

_FILE = "file://"
_TEXT_FILES = (".txt", ".md", ".j2")
_DATA_FILES = (".json", ".jsonl", ".yaml", ".yml")
_CONFIG_KEYS = ("description", "prompts", "providers", "defaultTest", "tests", "$schema")
_TEST_KEYS = ("description", "vars", "assert", "threshold", "providerOutput", "options", "metadata")
_PARAMETERS = (
    "temperature",
    "top_p",
    "seed",
    "stop",
    "max_tokens",
    "max_completion_tokens",
    "response_format",
    "tools",
)
_VARIABLE = re.compile(r"\{\{\s*([^\W\d][\w.]*)\s*\}\}")
_OPENAI = re.compile(r"openai:(?:chat:|responses:)?(?!embedding|image|assistant|completion|realtime)(.+)")
_CSV_ASSERTION = re.compile(r"([a-z][a-z-]*)(?:\((\d+(?:\.\d+)?)\))?(?::(.*))?", re.DOTALL)
_CSV_TYPES = re.compile(
    r"(not-)?(equals|i?contains.*|regex|starts-with|is-.+|word-count|latency|cost|similar|levenshtein|llm-rubric|grade"
    r"|javascript|fn|eval|python|ruby|webhook|factuality|g-eval|rouge-n|bleu|gleu|meteor|perplexity.*|context-.+|file"
    r"|answer-relevance|classifier|model-graded-.+|finish-reason|tool-call-f1|moderation|guardrails|trajectory|trace-.+)"
)
_CSV_THRESHOLD = 0.75
_MOST_COMBINATIONS = 10_000


def from_assertions(document: Document) -> list[NewCase]:
    """The list that `promptfoo eval --assertions` applies to every output."""
    translator = Translator(partial(_resolved, document, variables={}), False, document.leave)
    case = _case(document, document.name, translator.checks(document.value))
    # There too an output loses its last line break.
    rows = [row | {"output": _as_string(row["output"]).removesuffix("\n")} for row in document.outputs or ()]
    case.add_outputs(rows)
    return [case] if case.checks else []


def from_config(document: Document) -> list[NewCase]:
    config = document.value
    document.leave_other_keys(config, _CONFIG_KEYS, "the configuration")
    groups: dict[str, tuple[list[Check], Rows]] = {}
    used: set[str] = set()
    for number, test in enumerate(_tests(document), 1):
        name = spell(test.get("description") or f"test {number}")
        try:
            for row, checks in _runs(document, test, name):
                while row["id"] in used:
                    row["id"] += f" ({len(used) + 1})"
                used.add(row["id"])
                same = fingerprint([[check.kind, check.options] for check in checks], "output" in row)
                groups.setdefault(same, (checks, []))[1].append(row)
        except Uncarried as reason:
            document.leave(f"the test {show(name)}: {reason}")
    cases = []
    for checks, rows in groups.values():
        case = _case(document, rows[0]["id"] if len(groups) > 1 else config.get("description") or document.name, checks)
        if "output" in rows[0]:
            case.add_outputs(rows)
        else:
            _add_inputs(document, case, rows)
        cases.append(case)
    return cases


def _case(document: Document, name: Any, checks: list[Check]) -> NewCase:
    case = NewCase(spell(name), {}, {})
    names: set[str] = set()
    for check in checks:
        options = dict(check.options)
        while options.get("name") in names:
            options["name"] += " again"
        names.update([options["name"]] if "name" in options else ())
        case.checks.setdefault(check.kind, []).append(options)
    if any(check.unwrap for check in checks):
        if any(check.kind in ("json_schema", "snapshot") and not check.unwrap for check in checks):
            document.leave("the search of contains-json: beside is-json or equals, the whole output must be JSON")
        else:
            case.settings["unwrap"] = True
    rubrics = case.checks.get("rubric", ())
    if any("checks" not in guideline for rubric in rubrics for guideline in rubric["guidelines"]):
        case.next_steps.append("record the judge's verdicts with `gate record --judge-model NAME`")
    return case


def _tests(document: Document) -> Iterator[dict[str, Any]]:
    """Each test, with `defaultTest` merged in."""
    config = document.value
    default = _mapping(document, _loaded(document, config.get("defaultTest") or {}), "defaultTest")
    for entry in _listed(config.get("tests") or [{}]):
        try:
            tests = _tests_in(document, entry) if isinstance(entry, str) else [entry]
        except Uncarried as reason:
            document.leave(f"the tests of {entry}: {reason}")
            continue
        for test in tests:
            merged = default | _mapping(document, test, "a test")
            for key in ("vars", "options"):
                own, shared = (_mapping(document, _loaded(document, t.get(key) or {}), key) for t in (test, default))
                merged[key] = shared | own
            inherited = [] if merged["options"].get("disableDefaultAsserts") else default.get("assert")
            merged["assert"] = [*_listed(inherited), *_listed(test.get("assert"))]
            yield merged


def _tests_in(document: Document, reference: str) -> list[Any]:
    pattern = os.path.join(glob.escape(os.path.dirname(document.path)), reference.removeprefix(_FILE))
    paths = sorted(glob.glob(pattern, recursive=True))
    if not paths or not all(path.endswith((*_DATA_FILES, ".csv")) for path in paths):
        raise Uncarried("only files of YAML, JSON and CSV are read" if paths else "no such file is here")
    return [
        test for path in paths for test in (_csv_tests(path) if path.endswith(".csv") else _listed(parse_file(path)))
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


def _runs(document: Document, test: dict[str, Any], name: str) -> Iterator[tuple[dict[str, Any], list[Check]]]:
    """A row for each prompt and each combination of the test's variables, with its checks."""
    document.leave_other_keys(test, _TEST_KEYS, "a test")
    options = test["options"]
    if any(options.get(key) for key in ("transform", "postprocess", "transformVars")):
        raise Uncarried("its transform is code; name a field in each check instead")
    document.leave_other_keys(options, ("prefix", "suffix", "disableDefaultAsserts"), "a test's options")
    has_output = test.get("providerOutput") not in (None, "")
    for variables in _combinations(document, test["vars"]):
        translator = Translator(
            partial(_resolved, document, variables=variables),
            not has_output and not _echoes(document),
            lambda what: document.leave(f"in the test {show(name)}, {what}"),
        )
        checks = translator.checks(test["assert"], test.get("threshold"))
        if not checks:
            raise Uncarried("nothing of it would be checked")
        if has_output:
            yield {"id": name, "output": _as_string(test["providerOutput"])}, checks
            continue
        for prompt in _prompts(document):
            messages = embedded(prompt) if isinstance(prompt, str) else prompt
            if isinstance(messages, list) and not _echoes(document):
                yield {"id": name, "messages": _filled(messages, variables)}, checks
            else:
                text = f"{options.get('prefix', '')}{_filled(spell(prompt), variables)}{options.get('suffix', '')}"
                yield {"id": name, "output" if _echoes(document) else "input": text}, checks


def _combinations(document: Document, variables: dict[str, Any]) -> Iterator[dict[str, Any]]:
    choices = [v if isinstance(v, list) and v and isinstance(v[0], str) else [v] for v in variables.values()]
    for count, values in enumerate(product(*choices)):
        if count == _MOST_COMBINATIONS:
            raise Uncarried(f"its combinations past the first {_MOST_COMBINATIONS:,}")
        yield {name: _loaded(document, value) for name, value in zip(variables, values, strict=True)}


def _prompts(document: Document) -> Iterator[Any]:
    for prompt in _listed(document.value.get("prompts") or "{{prompt}}"):
        given = prompt.get("raw") or prompt.get("id") if isinstance(prompt, dict) else prompt
        if isinstance(given, str) and given.endswith((*_TEXT_FILES, *_DATA_FILES, ".py", ".js")) and " " not in given:
            given = _FILE + given.removeprefix(_FILE)
        loaded = _loaded(document, given)
        is_text_file = loaded is not given and isinstance(loaded, str)
        yield from map(str.strip, re.split(r"^---$", loaded, flags=re.MULTILINE)) if is_text_file else [loaded]


def _echoes(document: Document) -> bool:
    return _listed(document.value.get("providers")) in (["echo"], [{"id": "echo"}])


def _add_inputs(document: Document, case: NewCase, rows: Rows) -> None:
    record: dict[str, Any] = {"inputs": "inputs.jsonl"}
    for provider in _listed(document.value.get("providers")):
        entry = provider if isinstance(provider, dict) else {"id": provider}
        model = _OPENAI.fullmatch(spell(entry.get("id")))
        if not model or "model" in record:
            advice = "record it with --model and --outputs, or as a function or command"
            document.leave(f"the provider {show(entry.get('id'))}: {advice}")
            continue
        # Only these, so that an address or a key in the provider's settings never reaches a case file.
        settings = _mapping(document, entry.get("config") or {}, "a provider's config")
        document.leave_other_keys(settings, _PARAMETERS, "the provider's config")
        document.leave_other_keys(entry, ("id", "label", "config"), "the provider")
        record["model"] = model[1]
        if parameters := {key: _loaded(document, settings[key]) for key in _PARAMETERS if key in settings}:
            record["parameters"] = parameters
    case.add_recording(record)
    case.files["inputs.jsonl"] = json_lines(rows)
    case.next_steps.insert(0, f"record the outputs with `gate record{'' if 'model' in record else ' --model NAME'}`")


def _resolved(document: Document, value: Any, variables: dict[str, Any]) -> Any:
    """An assertion's value, with its files read and its variables filled in."""
    if isinstance(value, list):
        return [_resolved(document, item, variables) if isinstance(item, str) else item for item in value]
    if isinstance(value, str):
        return _loaded(document, value) if value.startswith(_FILE) else _filled(value, variables)
    return value


def _filled(template: Any, variables: dict[str, Any]) -> Any:
    if isinstance(template, list):
        return [_filled(item, variables) for item in template]
    if isinstance(template, dict):
        return {key: _filled(item, variables) for key, item in template.items()}
    if not isinstance(template, str):
        return template
    if re.search(r"\{\{|\{%", _VARIABLE.sub("", template)):
        raise Uncarried("its template has filters or logic")

    def value(match: re.Match[str]) -> str:
        found = compile_path(match[1].rstrip(".")).get(variables)
        if found is MISSING:
            raise Uncarried(f"it has {match[0]}, which is not among its variables")
        return _as_string(found)

    return _VARIABLE.sub(value, template)


def _as_string(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _loaded(document: Document, value: Any) -> Any:
    if not isinstance(value, str) or not value.startswith(_FILE):
        return value
    path = os.path.join(os.path.dirname(document.path), value.removeprefix(_FILE))
    if not path.endswith(_TEXT_FILES + _DATA_FILES) or not os.path.isfile(path):
        raise Uncarried(f"{value} is not a file of text, JSON or YAML that is here")
    return read_text(path).replace("\r\n", "\n").strip() if path.endswith(_TEXT_FILES) else parse_file(path)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _mapping(document: Document, value: Any, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise GateError(f"{what} is {show(value)}, not a mapping", "correct the configuration", document.path)
    return value
