"""`gate init --from` on evaluation results, datasets, agents' runs and prose."""

import csv
import io
import json

import pytest

from aiqg_plus.base.errors import GateError
from aiqg_plus.commands.init.guess_columns import guess_columns
from tests.commands.test_init_from import bill, draft, refused
from tests.readers.test_sample_logs import HEADER, LOGS, deepeval, inspect_sample

ASKED = "When does the pool open?"
SAID = "The pool opens at seven on weekdays."
CONTEXT = "Opening hours. The pool opens at seven on weekdays. It is closed on Sundays, and towels are provided."
GOLD = "At seven in the morning on each weekday."
JUDGED = "The answer says that the pool opens at seven on weekdays, which the opening hours confirm in full."
CARD = "4111 1111 1111 1111"


def case_text(project):
    return (project.path / "c/case.yml").read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "content"), LOGS, ids=range(len(LOGS)))
def test_an_evaluation_log_gives_a_case_that_fails_its_wrong_sample(project, name, content):
    draft(project, {name: content})
    assert project.run("c").statuses == ["pass", "fail"]


def test_an_inspect_target_is_an_answer_even_where_samples_call_tools(project):
    def sample(number, answer):
        call = {"role": "assistant", "content": "", "tool_calls": [{"id": "1", "function": "fare", "arguments": {}}]}
        turns = [call, {"role": "tool", "content": "6", "tool_call_id": "1"}, {"role": "assistant", "content": answer}]
        return inspect_sample(number, answer, messages=turns, target="6", metadata={})

    _, case = draft(project, {"log.json": {**HEADER, "samples": [sample(0, "6"), sample(1, "6"), sample(2, "8")]}})
    assert {"tool_calls", "expected_response"} <= case["checks"].keys()
    assert project.run("c").statuses == ["pass", "pass", "fail"]


def test_deepevals_expected_tools_are_the_gold(project):
    def tools(seats):
        return [{"name": "book", "inputParameters": {"seats": seats}}]

    runs = [deepeval(toolsCalled=tools(n), expectedTools=tools(2), name=str(n), expectedOutput=None) for n in (2, 3)]
    draft(project, {"run.json": runs[0] | {"testCases": [run["testCases"][0] for run in runs]}})
    assert project.run("c").statuses == ["pass", "fail"]


def ragas_csv():
    text = io.StringIO()
    rows = [[n, ASKED, repr([CONTEXT, "It's heated."]), SAID, GOLD, 0.9] for n in range(4)]
    csv.writer(text).writerows(
        [["", "user_input", "retrieved_contexts", "response", "reference", "faithfulness"], *rows]
    )
    return text.getvalue()


ROW = {"user_input": ASKED, "retrieved_contexts": [CONTEXT], "response": SAID, "reference": GOLD, "faithfulness": 0.9}


@pytest.mark.parametrize("name", ["ragas.csv", "lines.json", "ragas.parquet"])
def test_tables_of_results(project, name):
    content = ragas_csv() if name.endswith("csv") else (json.dumps(ROW) + "\n") * 4
    if name.endswith("parquet"):
        parquet, file = pytest.importorskip("pyarrow.parquet"), io.BytesIO()
        parquet.write_table(pytest.importorskip("pyarrow").Table.from_pylist([ROW] * 4), file)
        content = file.getvalue()
    _, case = draft(project, {name: content})
    parts = {"output": "response", "source": "retrieved_contexts", "input": "user_input", "expected": "reference"}
    assert case["columns"] == parts
    assert case["checks"]["claims"] == {}
    assert project.run("c").code == 0


@pytest.mark.parametrize(
    ("row", "columns"),
    [
        (
            {"outputs.answer": SAID, "outputs.context": CONTEXT, "inputs.chat_input": ASKED, "inputs.truth": GOLD}
            | {"outputs.relevance.gpt_relevance": 4.0, "line_number": 0},
            "outputs.answer outputs.context inputs.chat_input inputs.truth",
        ),
        (
            {"inputs": {"question": ASKED}, "outputs": {"answer": SAID, "context": CONTEXT, "groundedness": 5}}
            | {"reference": {"answer": GOLD}},
            "outputs.answer outputs.context inputs.question reference.answer",
        ),
        (
            {
                "inputs.query": ASKED,
                "inputs.response": SAID,
                "outputs.fluency.result": "pass",
                "outputs.f.reason": JUDGED,
            },
            "inputs.response - inputs.query -",
        ),
        ({"question": ASKED, "answer": GOLD, "generated_answer": SAID}, "generated_answer - question answer"),
        ({"q": ASKED, "bot": SAID, "correctness": 1, "judge_comment": JUDGED}, "bot - q -"),
        (
            {"question": ASKED, "output": SAID, "raw": f"Let me see. {SAID} Anything else that you need?"},
            "output - question -",
        ),
        ({"question": ASKED, "output": SAID, "explanation": JUDGED}, "output - question -"),
        ({"question": ASKED, "output": {"answer": SAID, "citations": ["a"]}}, "output - question -"),
    ],
)
def test_the_output_is_found_and_neither_it_nor_a_judges_words_are_the_source(row, columns):
    found = guess_columns([row, row], has_source=False)
    assert " ".join(found.get(part, "-") for part in ("output", "source", "input", "expected")) == columns


@pytest.mark.parametrize(
    ("row", "candidates"),
    [
        ({"prompt": ASKED, "response_a": SAID, "response_b": GOLD}, "response_a, response_b"),
        ({"context": CONTEXT, "gpt-4o": SAID, "claude": GOLD}, "gpt-4o, claude"),
        ({"question": ASKED, "outputs": {"llama3": SAID, "qwen": GOLD}}, "outputs.llama3, outputs.qwen"),
        ({"question": ASKED, "response": SAID, "answer": GOLD}, "response, answer"),
        ({"question": ASKED, "before": SAID, "after": GOLD}, "before, after"),
    ],
)
def test_where_the_output_cannot_be_told_the_candidates_are_listed(row, candidates):
    with pytest.raises(GateError) as raised:
        guess_columns([row, row], has_source=False)
    assert raised.value.problem.endswith(candidates)
    assert "--column output=" in raised.value.remedy


def test_of_two_models_the_other_is_not_the_source(project):
    rows = [{"prompt": ASKED, "response_a": SAID, "response_b": CONTEXT}] * 3
    assert "--column output=response_a" in refused(project, {"log.jsonl": rows})
    _, case = draft(project, {}, "log.jsonl", "--column", "output=response_a")
    assert case["columns"] == {"output": "response_a", "input": "prompt"}


def test_a_report_with_its_rows_inside_is_not_one_output(project):
    assert 'rows under "rows"' in refused(project, {"report.json": {"rows": [ROW, ROW], "took": 3}})


def test_scores_alone_are_no_outputs(project):
    assert "scores, without the outputs" in refused(project, {"log.jsonl": [{"run": "a", "faithfulness": 93.3}] * 2})


def test_short_answers_are_looked_up_in_their_source(project):
    rows = [{"context": f"The lockers are on floor {n} of Hall {n}7.", "answer": f"Hall {n}7"} for n in range(1, 7)]
    rows[5]["answer"] = "Hall 99"
    draft(project, {"log.jsonl": rows})
    assert project.run("c").statuses == ["pass"] * 5 + ["fail"]


def test_a_source_that_many_samples_lack_does_not_stop_the_case(project):
    samples = [inspect_sample(0, "It costs $6."), inspect_sample(1, "It costs $6.", metadata={})]
    run, _ = draft(project, {"log.json": {**HEADER, "samples": samples}})
    assert "many rows have none" in run.out
    assert project.run("c").code == 0


def test_answers_may_end_in_a_list_or_a_table(project):
    _, case = draft(project, {"log.jsonl": [{"output": SAID}] * 5})
    assert case["checks"]["regex"]["name"] == "whole_sentence"
    endings = [
        "- towels\n- lockers",
        "1. Swim\n2. Dry off\n",
        "| Day | Opens |\n|---|---|\n| Monday | 7 |",
        "It is shut on",
    ]
    project.write({"c/log.jsonl": [{"output": f"{SAID}\n\n{ending}"} for ending in endings]})
    assert project.run("c").statuses == ["pass", "pass", "pass", "fail"]


def test_claims_is_drafted_as_a_warning_where_several_outputs_fail_it(project):
    answers = [SAID] * 3 + ["The pool opens at 11 on weekdays."] * 3
    run, case = draft(project, {"log.jsonl": [{"context": CONTEXT, "answer": answer} for answer in answers]})
    assert case["checks"]["claims"] == {"severity": "warn"}
    assert "fails in 3 of 6" in run.out
    assert "no check blocks on what an output says" in run.out


def test_leaks_allows_the_shared_address_and_never_stores_a_card(project):
    replies = [f"Please write to help@pool.example about the card {CARD} today."] * 5
    run, case = draft(project, {"log.jsonl": [{"output": reply} for reply in replies]})
    assert case["checks"]["leaks"] == {"allow": ["help@pool.example"]}
    assert CARD not in case_text(project) + run.out
    unseen = ["Please write to help@pool.example today.", "Please write to ada@home.example today.", replies[0]]
    project.write({"c/log.jsonl": [{"output": reply} for reply in unseen]})
    assert project.run("c").statuses == ["pass", "fail", "fail"]


CONTRACTS = [{"fee": 100 + n, "parties": [f"Arden {n}", "Bexley"], "steps": ["sign", "pay"]} for n in range(6)]
EXTRACTED = [gold | {"parties": gold["parties"][::-1]} for gold in CONTRACTS[:5]] + [CONTRACTS[5] | {"fee": 1}]


@pytest.mark.parametrize(
    ("outputs", "gold"),
    [
        (
            {"out/run.jsonl": [{"doc_id": n, "reply": output} for n, output in enumerate(EXTRACTED)]},
            [{"id": n, "gold": gold} for n, gold in enumerate(CONTRACTS)],
        ),
        (
            {"out/run.jsonl": [{"id": f"c{n}", **output} for n, output in enumerate(EXTRACTED)]},
            [{"id": f"c{n}", **gold} for n, gold in enumerate(CONTRACTS)],
        ),
        (
            {f"out/c{n}.json": output for n, output in enumerate(EXTRACTED)},
            [{"id": f"c{n}", "fields": gold} for n, gold in enumerate(CONTRACTS)],
        ),
    ],
)
def test_a_dataset_is_joined_and_unordered_lists_are_sets(project, outputs, gold):
    _, case = draft(project, outputs | {"gold.jsonl": gold[::-1]}, "out", "--dataset", "gold.jsonl")
    assert case["dataset"] == {"file": "gold.jsonl", "key": "id"}
    assert case["checks"]["snapshot"]["fields"] == {"parties": {"match": "set"}}
    assert project.run("c").statuses == ["pass"] * 5 + ["fail"]


def test_worked_answers_are_compared_by_their_last_line_in_repeated_runs(project):
    gold = "qid,question,answer\n" + "".join(f"q{n},What is twice {n}?,{2 * n}\n" for n in range(3))
    runs = [
        {"qid": f"q{n}", "completion": f"We double it, and so get {2 * n}.\nAnswer: {2 * n}"} for n in (0, 1, 2) * 2
    ]
    runs[5]["completion"] = "We double it to get 4, and add one.\nAnswer: 5"
    _, case = draft(project, {"run.jsonl": runs, "gold.csv": gold}, "run.jsonl", "--dataset", "gold.csv")
    assert case["columns"] == {"output": "completion", "input": "question", "expected": "answer", "group": "qid"}
    assert case["checks"]["expected_response"] == {"extract": "final", "compare": "values"}
    assert project.run("c").statuses == ["pass"] * 5 + ["fail"]


@pytest.mark.parametrize(
    ("gold", "said"),
    [
        ([{"id": "x", "gold": "a"}, {"id": "y", "gold": "b"}], "matches a key of the dataset"),
        ([{"id": 1, "answer": "a"}, {"id": 2, "answer": "b"}], "compared with itself"),
    ],
)
def test_a_dataset_that_does_not_fit_is_refused(project, gold, said):
    files = {"run.jsonl": [{"id": 1, "answer": "a"}, {"id": 2, "answer": "b"}], "gold.jsonl": gold}
    assert said in refused(project, files, "run.jsonl", "--dataset", "gold.jsonl")


def test_rows_of_the_dataset_without_an_output_are_counted(project):
    files = {"run.jsonl": [{"id": 1, "reply": "a"}], "gold.jsonl": [{"id": n, "gold": "a"} for n in (1, 2, 3)]}
    run, _ = draft(project, files, "run.jsonl", "--dataset", "gold.jsonl")
    assert "2 rows without an output" in run.out
    assert "passes" not in run.out


def test_a_judges_score_is_no_field_of_a_row_that_is_the_output(project):
    rows = [{"scan": text, **output, "judge_score": 4} for text, output in map(bill, range(5))]
    _, case = draft(project, {"log.jsonl": rows}, "log.jsonl", "--column", "output=$")
    assert "total" in case["checks"]["grounding"]["fields"]
    assert "judge_score" not in case_text(project)


def agent_run(number, *tools):
    turns = [{"role": "user", "content": f"Refund order {number}."}]
    for tool in tools:
        turns.append({"role": "assistant", "tool_calls": [{"name": tool, "arguments": {"order": number}}]})
        turns.append({"role": "tool", "content": "The order was refunded."})
    actions = [{"name": "refund", "kwargs": {"order": number}}]
    turns.append({"role": "assistant", "content": "The order was refunded."})
    return {"task_id": number, "info": {"task": {"actions": actions}}, "traj": turns}


def test_an_agents_gold_actions_are_found_and_its_look_ups_ignored(project):
    runs = [agent_run(n, "get_order", "refund") for n in range(5)] + [agent_run(5, "refund", "close_account")]
    run, case = draft(project, {"runs.json": runs})
    assert case["columns"]["expected"] == "info.task.actions"
    assert case["checks"]["tool_calls"] == {"ignore": ["get_*"]}
    assert "good runs call these freely" in run.out
    assert project.run("c").statuses == ["pass"] * 5 + ["fail"]
    project.write({"c/outputs/runs.json": [agent_run(1, "get_user", "refund"), agent_run(2, "refund", "refund")]})
    assert project.run("c").statuses == ["pass", "fail"]


@pytest.mark.parametrize("as_transcript", [True, False])
def test_a_forced_call_is_the_output_and_is_grounded(project, as_transcript):
    def row(text, output):
        call = {"id": "c", "type": "function", "function": {"name": "save_bill", "arguments": json.dumps(output)}}
        reply = {"role": "assistant", "content": None, "tool_calls": [call]}
        turns = [{"role": "system", "content": "Read the bill."}, {"role": "user", "content": text}, reply]
        return {"messages": turns} if as_transcript else {"scan": text, "response": {"choices": [{"message": reply}]}}

    rows = [row(*bill(n)) for n in range(7)] + [row(bill(7)[0], bill(7)[1] | {"shop": "Hazel Hats"})]
    _, case = draft(project, {"log.jsonl": rows})
    assert case["output_from"] == {"tool": "save_bill"}
    assert project.run("c").statuses == ["pass"] * 7 + ["fail"]
