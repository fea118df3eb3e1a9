"""The logs of Inspect, DeepEval and lm-evaluation-harness, cut down from those of real runs with a mock model."""

import io
import json
import sys

import pytest

from tests.support.reading import rows_of, verdict

if sys.version_info >= (3, 14):
    import zipfile
else:
    from backports.zstd import zipfile

ANSWERS = ["It costs $6.", "It costs $8."]
SOURCE = "A bicycle costs $6."


def inspect_sample(number, answer, **rest):
    said = {"role": "assistant", "content": "attachment://a1", "source": "generate"}
    example = {"role": "assistant", "content": "It is free.", "source": "input"}
    return {
        "id": number,
        "epoch": 1,
        "input": "How much?",
        "target": ANSWERS[0],
        "messages": [example, {"role": "user", "content": "How much?", "source": "input"}, said],
        "output": {"choices": [{"message": said, "stop_reason": "stop"}], "completion": answer},
        "metadata": {"context": SOURCE},
        "scores": {"match": {"value": float("nan")}},
        "events": [{"event": "model"}],
        "attachments": {"a1": answer},
        **rest,
    }


SAMPLES = [inspect_sample(number, answer) for number, answer in enumerate(ANSWERS)]
HEADER = {"version": 2, "status": "success", "eval": {"task": "fares"}, "plan": {}, "results": {"stderr": float("nan")}}


def archive(header=HEADER, method=zipfile.ZIP_ZSTANDARD):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as zipped:
        for sample in SAMPLES:
            zipped.writestr(f"samples/{sample['id']}_epoch_1.json", json.dumps(sample))
        zipped.writestr("header.json" if header else "_journal/start.json", json.dumps(header))
    return file.getvalue()


def deepeval(**rest):
    shared = {"input": "How much?", "expectedOutput": ANSWERS[0], "retrievalContext": [SOURCE], "success": True, **rest}
    cases = [{"name": str(number), "actualOutput": answer, **shared} for number, answer in enumerate(ANSWERS)]
    return {"testCases": cases, "conversationalTestCases": []}


def harness(number, requests, resps, target=ANSWERS[0]):
    arguments = {f"gen_args_{n}": {"arg_0": "How much?", "arg_1": second} for n, second in enumerate(requests)}
    rest = {"resps": resps, "filtered_resps": [each[0] for each in resps], "filter": "none"}
    return {"doc_id": number, "doc": {"context": SOURCE}, "target": target, "arguments": arguments, **rest}


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


OPTIONS = [" It costs $8.", " It costs $6."]
LOGS = [
    ("log.json", json.dumps({**HEADER, "samples": SAMPLES}, indent=2)),
    ("log.json", json.dumps({**HEADER, "samples": SAMPLES}, sort_keys=True)),
    ("log.eval", archive()),
    ("log.eval", archive(method=zipfile.ZIP_DEFLATED)),
    ("run.json", json.dumps(deepeval())),
    ("run.json", json.dumps({"testRunData": deepeval()})),
    ("samples.jsonl", lines(harness(n, [{"until": []}], [[f" {answer}"]]) for n, answer in enumerate(ANSWERS))),
    (
        "samples.jsonl",
        lines(harness(n, OPTIONS, [[[f"-{3 - 2 * n}", "False"]], [["-2", "False"]]], "1") for n in (0, 1)),
    ),
]
CHECKS = {"grounding": {"numbers_in": ["$"]}, "expected_response": {}, "forbidden_phrases": {"phrases": ["free"]}}


@pytest.mark.parametrize(("name", "content"), LOGS, ids=range(len(LOGS)))
def test_each_sample_is_an_output_with_its_columns_and_the_log_never_is_one(project, name, content):
    named = {"id": "id", "input": "input", "source": "source", "expected": "target"}
    cases = {
        "implied": {"envelope": "auto", "checks": CHECKS},
        "named": {"envelope": "auto", "columns": named, "checks": CHECKS},
        "whole": {"checks": {"forbidden_phrases": {"phrases": ["guaranteed"]}}},
    }
    for folder, case in cases.items():
        project.write({f"{folder}/{name}": content, f"{folder}/case.yml": {"outputs_glob": name, **case}})
    run = project.run()
    for case in ("implied", "named"):
        results = [result for result in run.outputs if result["case"] == case]
        assert [(result["id"], result["status"]) for result in results] == [("0", "pass"), ("1", "fail")]
        assert [check["status"] for check in results[1]["checks"]] == ["fail", "fail", "pass"]
    assert {result["status"] for result in run.outputs if result["case"] == "whole"} <= {"error", "fail"}


@pytest.mark.parametrize("log", [{**HEADER, "results": None}, deepeval(), [harness(0, [{}], [["Six"]])]])
def test_without_envelope_the_error_says_what_to_set(tmp_path, log):
    (row,) = rows_of(tmp_path, "log.json", log)
    assert "set envelope: auto" in str(row.problem)


def test_inspects_failed_and_repeated_samples(tmp_path):
    samples = [
        inspect_sample("a", "Six", error={"message": "Lost."}),
        inspect_sample("b", "Six", limit={"type": "message", "limit": 3}),
        inspect_sample("b", "Six", epoch=2, target=["6", "six"]),
        inspect_sample("c", "I will submit it.", output={"completion": "Six"}),
    ]
    rows = rows_of(tmp_path, "log.json", {**HEADER, "samples": samples}, envelope="auto")
    assert {row.id: verdict(row) for row in rows} == {"a": "error", "b": "truncated", "b#2": "Six", "c": "Six"}
    assert rows[2].expected == {"$one_of": ["6", "six"]}


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("log.json", {**HEADER, "status": "cancelled", "samples": SAMPLES}, "did not finish"),
        ("log.json", HEADER, "no rows"),
        ("log.eval", archive({**HEADER, "status": "error"}), "did not finish"),
        ("log.eval", archive(None), "did not finish"),
        ("log.eval", archive()[:-30], "not a whole Inspect archive"),
        ("samples.jsonl", [harness(0, [" six"], [[["-2", "False"]]])], "scores likelihoods"),
    ],
    ids=range(6),
)
def test_a_log_that_cannot_be_judged_is_an_error(tmp_path, name, content, says):
    (row,) = rows_of(tmp_path, name, content, envelope="auto")
    assert says in str(row.problem)


def test_deepevals_expected_tools_are_the_gold_calls(project):
    def tools(seats):
        return [{"name": "book", "type": "FUNCTION", "output": {"ok": 1}, "inputParameters": {"seats": seats}}]

    logs = [
        deepeval(toolsCalled=tools(seats), expectedTools=tools(2), name=f"{seats}", expectedOutput=None)
        for seats in (2, 3)
    ]
    log = {**logs[0], "testCases": [each["testCases"][0] for each in logs]}
    assert project.judge({"tool_calls": {}}, log, envelope="auto").statuses == ["pass", "fail"]
