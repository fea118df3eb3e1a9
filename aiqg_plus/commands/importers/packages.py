"""The files of true-lies-validator, llmtests, llm-regression-tester and truthscore-llm."""

import html
import json
import re
from collections import Counter
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import plural, show, spell
from aiqg_plus.commands.importers.imported import Document, NewCase, fault_in
from aiqg_plus.commands.record.logs import json_lines
from aiqg_plus.commands.record.suites import named_entries, suite_rows

_SCENARIO_KEYS = ("name", "facts", "semantic_reference", "semantic_mappings", "threshold", "candidates")
_SCENARIO_THRESHOLD = 0.65
_TEST_KEYS = ("summary", "messages", "expected_response", "case_sensitive", "ignoring_thinking")
_MARKS = "*_`!\"'“”‘’«»()[]"
_GUIDELINE_KEYS = ("id", "description", "correct_score", "incorrect_score", "checks")
_SHORTEST_PASSAGE = 8
_SECOND_PART_OF_DATE = re.compile(r"\d{1,2}[/-](\d{1,2})(?:[/-]\d{2,4})?")


def from_scenarios(document: Document) -> list[NewCase]:
    """true-lies: every fact holds, and the text is like the reference."""
    scenarios = document.value if isinstance(document.value, list) else [document.value]
    cases = [_scenario_case(document, scenario) for scenario in scenarios]
    return [case for case in cases if case.checks]


def _scenario_case(document: Document, scenario: dict[str, Any]) -> NewCase:
    case = NewCase(spell(scenario.get("name") or document.name), {}, {})
    where = f"the scenario {show(case.name)}"
    document.leave_other_keys(scenario, _SCENARIO_KEYS, where)
    facts = scenario.get("facts") or {}
    if not isinstance(facts, dict) or not all(isinstance(fact, dict) for fact in facts.values()):
        raise GateError(f"the facts of {where} are not a mapping", "write {name: {extractor, expected}}", document.path)
    if dates := [spell(fact.get("expected")) for fact in facts.values() if fact.get("extractor") == "date"]:
        # true-lies writes a date day first, unless it stood otherwise in the text.
        seconds = [int(match[1]) for date in dates if (match := _SECOND_PART_OF_DATE.fullmatch(date))]
        case.settings["locale"] = "en_US" if max(seconds, default=0) > 12 else "en_GB"
    expect = {}
    for name, fact in facts.items():
        extra = {"id": "pattern", "regex": "pattern", "categorical": "patterns"}.get(spell(fact.get("extractor")), "")
        ours = {key: fact[key] for key in ("extractor", "expected", extra) if key in fact}
        document.leave_other_keys(fact, ours, f"the fact {show(name)}")
        if fault := fault_in({"facts": {"expect": {name: ours}}}, **case.settings):
            document.leave(f"the fact {show(name)} of {where}: {fault}")
        else:
            expect[name] = ours
    if expect:
        case.checks["facts"] = {"expect": expect}
    similarity = {
        "reference": scenario.get("semantic_reference") or "",
        "threshold": scenario.get("threshold", _SCENARIO_THRESHOLD),
        **({"synonyms": scenario["semantic_mappings"]} if scenario.get("semantic_mappings") else {}),
    }
    if fault := fault_in({"similarity": similarity}, **case.settings):
        document.leave(f"the reference of {where}: {fault}")
    else:
        case.checks["similarity"] = similarity
    own = scenario.get("candidates")
    rows = [{"id": str(n), "output": text} for n, text in enumerate(own, 1)] if isinstance(own, list) else None
    case.add_outputs(rows or document.outputs)
    return case


def from_suite(document: Document) -> list[NewCase]:
    """llmtests: a case for each way of comparing that its tests ask for."""
    suite = document.value
    suite_rows(suite, document.name, document.path)
    document.leave_other_keys(suite, ("summary", "setups", "tests"), "the suite")
    for setup in suite["setups"] or ():
        document.leave_other_keys(setup, ("summary", "prior_conversations"), "a set-up")
    groups: dict[bool, list[dict[str, Any]]] = {}
    for name, test in named_entries(suite["tests"], "tests", document.path).items():
        document.leave_other_keys(test, _TEST_KEYS, "a test")
        if test.get("ignoring_thinking") is False:
            document.leave('"ignoring_thinking": false: the thinking is always set aside, as in llmtests')
        kept = {"summary": name, "messages": test["messages"], "expected_response": test["expected_response"]}
        groups.setdefault(test.get("case_sensitive") is True, []).append(kept)
    cases = []
    for case_sensitive, tests in groups.items():
        name = document.name + ("_case_sensitive" if case_sensitive and len(groups) > 1 else "")
        checks = {"expected_response": {"case_sensitive": case_sensitive}, "regex": _without_added_marks(tests)}
        case = NewCase(name, {"unwrap": True}, checks)
        case.add_recording({"inputs": "suite.json"}, "expected")
        case.files["suite.json"] = json.dumps(suite | {"tests": tests}, indent=2, ensure_ascii=False) + "\n"
        case.next_steps.append(
            "name your chat_fn and reset_fn under record (function: FILE.py:chat, reset: FILE.py:reset), "
            "or a model, and run `gate record`"
        )
        cases.append(case)
    return cases


def _without_added_marks(tests: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """`expected_response` allows emphasis, quotes, brackets and a closing `!` around an answer. llmtests does not."""
    answers: dict[str, list[str]] = {}
    for answer in dict.fromkeys(spell(test["expected_response"]) for test in tests):
        answers.setdefault("".join(mark for mark in _MARKS if mark not in answer), []).append(answer)
    return [
        {"name": f"none of {marks}", "fields": {"$": rf"\A[^{re.escape(marks)}]*\Z"}}
        | ({"when": {"expected": expected}} if len(answers) > 1 else {})
        for marks, expected in answers.items()
        if marks
    ]


def from_rubrics(document: Document) -> list[NewCase]:
    """llm-regression-tester: a case for each rubric."""
    names = Counter(spell(rubric.get("name", document.name)) for rubric in document.value)
    if repeated := [name for name in names if names[name] > 1]:
        raise GateError(f"two rubrics are named {show(repeated[0])}", "rename one of them", document.path)
    cases = []
    for name, rubric in zip(names, document.value, strict=True):
        where = f"the rubric {show(name)}"
        document.leave_other_keys(rubric, ("name", "min_score_to_pass", "guidelines"), where)
        options = {key: rubric[key] for key in ("min_score_to_pass", "guidelines") if key in rubric}
        guidelines = options["guidelines"]
        if isinstance(guidelines, list) and all(isinstance(guideline, dict) for guideline in guidelines):
            for guideline in guidelines:
                document.leave_other_keys(guideline, _GUIDELINE_KEYS, f"a guideline of {where}")
            options["guidelines"] = [{key: g[key] for key in _GUIDELINE_KEYS if key in g} for g in guidelines]
        if fault := fault_in({"rubric": options}):
            document.leave(f"{where}: {fault}")
            continue
        case = NewCase(name, {}, {"rubric": options})
        case.add_outputs(document.outputs)
        if not all(guideline.get("checks") for guideline in guidelines):
            case.next_steps.append("give each guideline checks, or run `gate record --judge-model NAME`")
        cases.append(case)
    return cases


def from_corpus(document: Document) -> list[NewCase]:
    """truthscore: its passages, cut as it cuts them, and with their origins kept."""
    if isinstance(document.value, str):
        text = document.value.replace("\r\n", "\n").strip()
        pieces = re.split(r"\n\s*\n", text) if "\n\n" in text else text.split("\n")
        entries: list[Any] = [html.unescape(piece) for piece in pieces if piece.strip()]
    else:
        entries = document.value
    passages, skipped = [], []
    for entry in entries:
        fields = entry if isinstance(entry, dict) else {"text": entry}
        text = fields.get("text") or fields.get("content") or fields.get("body") or ""
        if isinstance(text, str) and len(text.strip()) >= _SHORTEST_PASSAGE:
            passages.append(
                {"text": text.strip()} | {k: fields[k] for k in fields if k not in ("text", "content", "body")}
            )
        else:
            skipped.append(entry)
    if not passages:
        raise GateError("the corpus has no passages", "give each line a text of 8 characters or more", document.path)
    if skipped:
        reason = "truthscore skips those without a text of 8 characters too"
        document.leave(f"{plural(len(skipped), 'passage')}, such as {show(skipped[0])}: {reason}")
    case = NewCase(document.name, {}, {"claims": {"corpus": "corpus.jsonl"}}, {"corpus.jsonl": json_lines(passages)})
    case.add_outputs(document.outputs)
    return [case]
