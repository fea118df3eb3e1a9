"""`gate import`. Each import is tested by running the case that it writes."""

import json

import pytest
import yaml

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
        test("**Bergen**", "Bergen"),
        test("Bergen!", "Bergen"),
        test("Hei!", "Hei!"),
        test("*Hei!*", "Hei!"),
    ]
    done = imported(recorder.project, {"towns.json": {"setups": [{"prior_conversations": []}], "tests": tests}})
    assert 'the key "weight"' in done.out
    assert "ignoring_thinking" in done.out
    recorder.service.answer = lambda request: completion(request.prompt)
    assert recorder.record("cases", "--model", "tiny").code == 0
    expected = {"towns": ["pass", "pass", "pass", "fail", "fail", "pass", "fail"], "towns_case_sensitive": ["fail"]}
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
    ({"type": "contains-json", "value": {"required": ["a"]}}, ['{"a": 1} {"b": 2}', '[{"a": 1}]'], ['{"b": {"a": 1}}']),
    ({"type": "contains-json"}, ["so {'k': 1} it is", '<think>{"k": 1}</think>', '{"k": 1'], ["Note [2].", "} {[", ""]),
    (
        {"type": "contains-json", "value": {"properties": {"k": {"const": "no"}, "n": {"type": "integer"}}}},
        ["{k: no, n: 4}", '{"k": "no" // why\n}'],
        ["{k: no, n: '4'}"],
    ),
    ({"type": "is-json", "value": {"description": "anything"}}, ["null"], ["nothing"]),
    ({"type": "is-json", "value": {"format": "uuid"}}, ['"0f8fad5b-d9cb-469f-a165-70867728950e"', "4"], ['"0f8f"']),
    (
        {"type": "is-json", "value": {"format": "url"}},
        ['"HTTPS://example.org:8080/a?b"', '"ftp://198.51.100.4"'],
        ['"example.org"', '"http://shop"', '"http://10.1.2.3"', '"mailto:a@example.org"'],
    ),
    ({"type": "is-json", "value": {"format": "email"}}, ['"a@example.org"'], ['"a@shop"']),
    ({"type": "is-json", "value": {"type": "string", "nullable": True}}, ["null", '"a"'], ["1"]),
    ({"type": "is-json", "value": {"properties": {"nullable": {"type": "string"}}}}, ["{}"], ['{"nullable": 1}']),
    (
        {"type": "is-json", "value": {"$ref": "#/$defs/n", "maximum": 9, "$defs": {"n": {"type": "integer"}}}},
        ["9"],
        ["10", "1.5"],
    ),
    ({"type": "equals", "value": {"a": {"$regex": "b"}}}, ['{"a": {"$regex": "b"}}'], ['{"a": "b"}']),
    ({"type": "regex", "value": r"\d\s€"}, ["4\u202f€", "4 €"], ["4€", "٤ €"]),
    ({"type": "regex", "value": r"^[\w-.]+[^\W\d]\b"}, ["a-.bé"], ["éa", "a1"]),
    ({"type": "regex", "value": r"^a.$|\Ab{,2}|[[]\p{L}"}, ["ab", "Ab{,2}", "[p{L}"], ["a\r", "bb", "[x"]),
    ({"type": "regex", "value": "[1]"}, ["1"], ["2"]),
    ({"type": "contains", "value": " "}, ["a b"], ["ab"]),
    ({"type": "contains", "value": "{{sizes}} {{label}}"}, ["1,2.5 size 3"], ["[1,2.5] size 3", "1,2.5 size {{n}}"]),
]


def test_promptfoo_assertions_and_their_negations_give_promptfoos_verdicts(project):
    tests, expected = [], {}
    for number, (assertion, good, bad) in enumerate(ASSERTIONS):
        for prefix, verdicts in (("", ("pass", "fail")), ("not-", ("fail", "pass"))):
            for output in (*good, *bad):
                name = f"{prefix}{number} {output[:20]!r} {len(output)}"
                own = assertion | {"type": prefix + assertion["type"]}
                tests.append({"description": name, "vars": {"reply": {"text": output}}, "assert": [own]})
                expected[name] = verdicts[output in bad]
    default = {"vars": {"sizes": [1, 2.5], "label": "size {{n}}", "n": 3.0}}
    config = {"providers": ["echo"], "prompts": ["{{reply.text}}"], "defaultTest": default, "tests": tests}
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
    assert statuses(recorder.run("cases")) == {"negated": ["fail"], "towns": ["pass", "pass"]}


def test_a_set_without_weight_still_fails(project):
    assertions = [{"type": "assert-set", "weight": 0, "assert": [{"type": "contains", "value": "oars"}]}]
    imported(project, {"asserts.json": assertions, "outputs.json": ["oars", "sails"]})
    assert statuses(project.run("cases")) == {"asserts": ["pass", "fail"]}


def test_contains_json_leaves_the_other_assertions_their_whole_text(project):
    either = [{"type": "contains-json"}, {"type": "is-json"}]
    assertions = [{"type": "not-contains", "value": "pin"}, {"type": "assert-set", "threshold": 0.5, "assert": either}]
    imported(
        project, {"asserts.json": assertions, "outputs.json": ["So: {}", "[1]", "So: [1]", "<think>pin</think>{}"]}
    )
    assert statuses(project.run("cases")) == {"asserts": ["pass", "pass", "fail", "fail"]}


def test_prompts_are_recorded_as_promptfoo_renders_them_or_are_named_as_left(recorder):
    left = ["ask.py:polite", "ask.mjs", "langfuse://hello", "exec:./ask", "file://ask.csv", "gone.txt"]
    files = {
        "p/whole.md": "Above\n---\n{{ask}}\n",
        "p/two.txt": b"One {{sizes}}\r\n --- \r\nTwo {{notes}}\r\n---\r\n",
        "p/chat.yaml": [{"role": "system", "content": "file://rules.txt"}, {"role": "user", "content": "{{ask}}"}],
        "rules.txt": "Be brief.",
        "ask.csv": "prompt\nHello\n",
        "notes.json": '{"a":  1}\n',
    }
    variables = {"ask": 'Is "{{town}}" far?', "town": "Lima\n", "sizes": [1, 2], "notes": "file://notes.json"}
    files["config.json"] = {
        "prompts": [*left, "file://p/*", "- role: user\n  content: To {{town}}", "What is Node.js"],
        "providers": ["openai:tiny"],
        "tests": [{"vars": variables, "assert": [{"type": "contains", "value": "a"}]}],
    }
    done = imported(recorder.project, files, "config.json")
    assert [name for name in left if f'the prompt "{name}"' not in done.out] == []
    recorder.service.answer = lambda request: completion("a")
    assert recorder.record("cases").code == 0
    assert sorted([m["content"] for m in request.body["messages"]] for request in recorder.service.requests) == [
        ['Above\n---\nIs "Lima" far?\n'],
        ["Be brief.", 'Is "Lima" far?'],
        ["One 1,2"],
        ["To Lima"],
        ['Two {"a":  1}'],
        ["What is Node.js"],
    ]


def test_requests_have_the_parameters_that_promptfoo_sends(project):
    config = {"temperature": 0.5, "max_tokens": 9, "max_completion_tokens": 99, "reasoning_effort": "low"}
    providers = {
        "plain": ("openai:gpt-4.1", {"temperature": 0, "max_tokens": 1024}),
        "set": ({"openai:chat:gpt-4.1": {"config": config}}, {"temperature": 0.5, "max_tokens": 9}),
        "reasons": ({"id": "openai:o3", "config": config}, {"max_completion_tokens": 99, "reasoning_effort": "low"}),
        "bare": ({"id": "openai:gpt-4.1", "config": {"omitDefaults": True, "stop": "{{end}}"}}, None),
        "responses": ("openai:responses:gpt-4.1", None),
        "pro": ("openai:gpt-5-pro", None),
    }
    tests = [{"assert": [{"type": "is-json"}]}]
    files = {f"{name}.json": {"prompts": "Hi", "providers": [p], "tests": tests} for name, (p, _) in providers.items()}
    done = imported(project, files)
    for name, (_, parameters) in providers.items():
        record = yaml.safe_load((project.path / "cases" / name / "case.yml").read_text())["record"]
        assert (record.get("parameters"), "model" in record) == (parameters, name not in ("responses", "pro"))
        assert (f"Not carried over from {name}.json" in done.out) == (parameters is None)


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
