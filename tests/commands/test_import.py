"""`gate import`. Each import is tested by running the case that it writes."""

import json

import pytest

from tests.support.standins import KEY, completion

SCENARIO = {
    "name": "Mooring fee",
    "semantic_reference": "The mooring costs $1,200 from 3 April 2026.",
    "facts": {
        "fee": {"extractor": "money", "expected": "1,200"},
        "start": {"extractor": "date", "expected": "03/04/2026"},
        "mood": {"extractor": "sentiment", "expected": "calm"},
    },
    "semantic_mappings": {"costs": ["is priced at"]},
}


def imported(project, files, *names):
    project.write(files)
    return project.gate("import", *(names or files), "--out", "cases")


def statuses(run):
    found = {}
    for line in run.outputs:
        found.setdefault(line["case"], []).append(line["status"])
    return found


def test_true_lies_scenarios_keep_their_own_candidates_and_their_verdicts(project):
    files = {
        "fee_scenario.json": SCENARIO,
        "tide_scenario.json": {"facts": {}, "semantic_reference": "High tide is at noon."},
        "tide_candidates.json": ["High tide is at noon.", "High tide is not at noon."],
        "fee_candidates.json": [
            "The mooring is priced at $1200 from April 3, 2026.",
            "The mooring costs $1,200 from 03/04/2026.",
            "The mooring costs $1,200 from 4 March 2026.",
            "",
        ],
    }
    done = imported(project, files)
    assert done.code == 0
    assert 'the fact "mood"' in done.out
    assert 'Not carried over: the fact "mood"' in (project.path / "cases/mooring_fee/case.yml").read_text()
    expected = {"mooring_fee": ["pass", "pass", "fail", "fail"], "tide_scenario": ["pass", "fail"]}
    assert statuses(project.run("cases")) == expected


def test_llmtests_suites_honour_each_tests_options(recorder):
    def test(question, expected, **options):
        return {"messages": [{"role": "user", "content": question}], "expected_response": expected, **options}

    tests = [
        test("bergen.", "Bergen"),
        test("<think>hm</think>\r\n4", 4),
        test("nacl", "NaCl", case_sensitive=True),
        test("<think>hm</think>\n\nBergen", "Bergen", ignoring_thinking=False, weight=2),
    ]
    done = imported(recorder.project, {"towns.json": {"setups": [{"prior_conversations": []}], "tests": tests}})
    assert 'the key "weight"' in done.out
    recorder.service.answer = lambda request: completion(request.prompt)
    assert recorder.record("cases", "--model", "tiny").code == 0
    expected = {"towns": ["pass", "pass"], "towns_case_sensitive": ["fail"], "towns_with_thinking": ["fail"]}
    assert statuses(recorder.run("cases")) == expected


def test_rubrics_wait_for_verdicts_and_then_score_as_before(recorder):
    guideline = {"id": "date", "description": "Gives the date", "correct_score": 2, "incorrect_score": -1}
    rubrics = [
        {"name": "refund", "min_score_to_pass": 2, "guidelines": [guideline]},
        {"name": "impossible", "min_score_to_pass": 3, "guidelines": [guideline]},
    ]
    done = imported(recorder.project, {"rubrics.json": rubrics, "answers.json": ["By 4 May.", "Soon."]})
    assert "cannot be passed" in done.out
    assert recorder.run("cases").code == 2
    recorder.service.answer = lambda request: completion("Yes." if "4 May" in request.prompt else "No.")
    assert recorder.record("cases", "--judge-model", "judge-1").code == 0
    assert statuses(recorder.run("cases")) == {"refund": ["pass", "fail"]}


@pytest.mark.parametrize(
    "corpus",
    [
        {"faq.jsonl": [{"body": "Bed & breakfast costs $80.", "source": "rates"}, "Dogs are welcome.", {"text": "Hi"}]},
        {"faq.txt": b"Bed &amp; breakfast costs $80.\r\nDogs are welcome.\r\nHi\r\n"},
    ],
)
def test_truthscore_corpora(project, corpus):
    answers = [{"question": "Price?", "answer": f"Bed & breakfast costs ${price}."} for price in (80, 95)]
    assert "1 passage" in imported(project, corpus | {"answers.jsonl": answers}).out
    assert statuses(project.run("cases")) == {"faq": ["pass", "fail"]}


# An assertion, outputs that promptfoo passes, and outputs that it fails.
ASSERTIONS = [
    ({"type": "contains", "value": "1.5 (EUR)"}, ["x21.5 (EUR)s"], ["105 EUR", "1.5 (eur)", ""]),
    ({"type": "contains", "value": 40}, ["1400"], ["forty"]),
    ({"type": "icontains", "value": "ÉCLAIR $"}, ["an éclair $3"], ["eclair $3"]),
    ({"type": "contains-any", "value": 'red, "a, b" , 007'}, ["bored", "a, b", "007"], ["a", "7"]),
    ({"type": "icontains-all", "value": ["tide", "moon"]}, ["MOON\nTide"], ["moon"]),
    ({"type": "starts-with", "value": "Dear"}, ["Dearest"], [" Dear", "x\nDear"]),
    ({"type": "equals", "value": "Oslo"}, ["Oslo"], ["Oslo.", "oslo", "Oslo\n"]),
    ({"type": "equals", "value": {"a": [1]}}, ['{ "a": [1] }'], ['{"a": [2]}', "a"]),
    ({"type": "regex", "value": r"^(?<d>\d)\k<d>$|^z[^]z"}, ["77", "z\nz"], ["78", "٧٧", "77\n"]),
    ({"type": "word-count", "value": {"min": 2, "max": 3}}, [" a - b\n", "ab c"], ["ab", "a b c d"]),
    ({"type": "word-count", "value": {"max": 2000}}, ["word " * 2000], ["word " * 2001]),
    ({"type": "word-count", "value": 1}, ["one"], ["one two", ""]),
    ({"type": "levenshtein", "value": "harbour", "threshold": 2}, ["harbor", "a harbour"], ["arbo", "the harbour"]),
    ({"type": "levenshtein", "value": "pier", "threshold": 0}, ["pier"], ["piers"]),
    ({"type": "is-json"}, ["[1]", "4"], ["```json\n[1]\n```", "four"]),
    ({"type": "is-json", "value": "file://schema.json"}, ['{"a": 1}'], ["{}"]),
    ({"type": "contains-json", "value": {"required": ["a"]}}, ['Here: {"a": 1}'], ['Here: {"b": 1}', "None."]),
]


def test_promptfoo_assertions_and_their_negations_give_promptfoos_verdicts(project):
    tests, expected = [], {}
    for number, (assertion, good, bad) in enumerate(ASSERTIONS):
        for prefix, verdicts in (("", ("pass", "fail")), ("not-", ("fail", "pass"))):
            for output in (*good, *bad):
                name = f"{prefix}{number} {output[:20]!r} {len(output)}"
                own = assertion | {"type": prefix + assertion["type"]}
                tests.append({"description": name, "vars": {"text": output}, "assert": [own]})
                expected[name] = verdicts[output in bad]
    config = {"providers": ["echo"], "prompts": ["{{text}}"], "tests": tests}
    done = imported(project, {"config.json": config, "schema.json": {"required": ["a"]}}, "config.json")
    assert "everything carried over" in done.out, done.said
    assert {line["id"]: line["status"] for line in project.run("cases").outputs} == expected


def test_a_list_of_assertions_with_weights_sets_and_some_that_cannot_come(project):
    assertions = """
- {type: contains, value: wished, weight: 0}
- type: assert-set
  threshold: 0.7
  assert:
    - {type: contains, value: oars, weight: 2}
    - {type: contains, value: sails}
    - {type: not-is-json}
- type: assert-set
  threshold: 0.5
  assert: [{type: contains, value: never}, {type: javascript, value: 'true'}]
- {type: similar, value: boats}
- {type: latency, threshold: 100}
- {type: contains, value: x, transform: output.trim()}
- {type: regex, value: '('}
"""
    outputs = ["oars wished", {"output": "sails wished", "tags": ["a"]}, "oars"]
    done = imported(project, {"asserts.yaml": assertions, "outputs.json": outputs})
    for name in ("threshold 0.5", "similar", "latency", "transform", "does not compile"):
        assert name in done.out
    assert statuses(project.run("cases")) == {"asserts": ["pass", "fail", "warn"]}


def test_a_configuration_becomes_cases_to_record_without_its_address_or_key(recorder):
    config = f"""
prompts: [file://prompt.txt]
providers:
  - id: openai:chat:tiny
    config: {{temperature: 0, apiKey: {KEY}, apiBaseUrl: '{recorder.service.url}'}}
  - anthropic:messages:other
defaultTest:
  assert: [{{type: latency, threshold: 60000}}, {{type: icontains, value: '{{{{town}}}}'}}]
tests:
  - {{description: towns, vars: {{town: [Brest, Lima]}}, assert: [{{type: llm-rubric, value: Is kind}}]}}
  - file://more.csv
  - {{description: templated, vars: {{town: a}}, options: {{transform: 'output.x'}}}}
"""
    files = {"config.yaml": config, "prompt.txt": "Describe {{ town }}.\n"}
    files["more.csv"] = "town,__expected,__description\nOslo,not-contains: Oslo,negated\n"
    done = imported(recorder.project, files, "config.yaml")
    for name in ("anthropic:messages:other", '"apiKey"', "templated"):
        assert name in done.out
    written = done.said + "".join(path.read_text() for path in recorder.path.glob("cases/*/*"))
    assert KEY not in written
    assert recorder.service.url not in written
    recorder.service.answer = lambda request: completion("Yes." if "Is kind" in request.prompt else request.prompt)
    assert recorder.record("cases", "--judge-model", "judge-1").code == 0
    assert recorder.service.requests[0].body["temperature"] == 0
    assert statuses(recorder.run("cases")) == {"negated": ["fail"], "towns": ["pass"], "towns_2": ["pass"]}


def test_promptfoos_tests_in_csv_are_not_taken_for_a_corpus(project):
    imported(project, {"tests.csv": "__providerOutput,__expected\nnote: 4,note: 4\nnote: 5,note: 4\n"})
    assert statuses(project.run("cases")) == {"tests": ["pass", "fail"]}


def test_nothing_is_overwritten_and_nothing_is_half_written(project):
    files = {"a.json": SCENARIO | {"name": "first"}, "b.json": SCENARIO | {"name": "../second"}}
    project.write({"cases/second/case.yml": "mine"})
    done = imported(project, files)
    assert done.code == 2
    assert [path.read_text() for path in project.path.glob("cases/**/*.*")] == ["mine"]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.json", '[\n{"type": "contains",}]', "a.json:2"),
        ("a.json", {"title": "other"}, "none that can be imported"),
        ("a.json", ["only answers"], "nothing could be imported"),
        ("a.json", json.dumps([{"name": "r", "guidelines": []}] * 2), "two rubrics are named"),
        ("a.json", {"setups": [], "tests": [{"messages": []}]}, "has no messages"),
        ("a.yaml", "- {type: javascript, value: 'true'}", "nothing could be imported"),
        ("a.txt", "", "no passages"),
        ("case.yml", "outputs_glob: a", "a case already"),
    ],
)
def test_a_file_that_cannot_be_imported(project, name, content, said):
    done = imported(project, {name: content})
    assert done.code == 2
    assert said in done.err
    assert not (project.path / "cases").exists()
