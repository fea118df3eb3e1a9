"""Joining a dataset to the outputs."""

import random

import pytest

from aiqg_plus.config.case import Case
from aiqg_plus.config.spec import read_spec
from tests.engine.test_scale import cluster as cluster

COLUMNS = {"id": "id", "output": "reply", "expected": "answer"}
OUTPUTS = [{"id": 1, "reply": "Oslo"}, {"id": "2", "reply": "Bern"}, {"id": 3, "reply": "Rome"}]
GOLD = [{"n": 3, "answer": "Riga"}, {"n": "1", "answer": "Oslo"}, {"n": 2, "answer": "Bern", "reply": "unused"}]


def write(project, outputs=OUTPUTS, gold=GOLD, log="run.jsonl", file="gold.jsonl", **settings):
    case = {"outputs_glob": log, "dataset": {"file": file, "key": "n"}, "columns": COLUMNS}
    project.write({"case.yml": case | {"checks": {"expected_response": {}}} | settings, log: outputs, file: gold})


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"file": "gold.json"},
        {"file": "gold.jsonl.gz"},
        {"file": "gold.csv", "gold": "Capitals\n\nN;Answer\n3;Riga\n\n 1 ;Oslo\n2;Bern\n"},
        {"gold": [row | {"n": float(row["n"])} for row in GOLD]},
        {"log": "run.csv", "outputs": "id,reply\n1,Oslo\n2,Bern\n3,Rome\n"},
    ],
)
def test_outputs_meet_their_rows_in_any_order_and_format(project, files):
    write(project, **files)
    assert project.run().statuses == ["pass", "pass", "fail"]


@pytest.mark.parametrize(
    ("gold", "place", "said"),
    [
        ([*GOLD, {"n": 1, "answer": "Oslo"}], "gold.jsonl:4", 'n "1" is repeated; it is first on line 2'),
        ([*GOLD, {"answer": "Oslo"}], "gold.jsonl:4", 'has no key in "n"'),
        ([*GOLD, {"n": 4, "answer": "Kyiv"}], "gold.jsonl:4", 'row "4" has no output'),
        (GOLD[1:], "run.jsonl:3", 'no row whose n is "3"'),
        ([*GOLD[1:], {"n": 3}], "gold.jsonl:3", "no expected answer"),
        ('{"n": 1}\n{"n": 2\n', "gold.jsonl:2", "cut off"),
        ('{"n": 2}\n{"n": 3}\n{"n": 1, "answer": 1, "answer": 2}\n', "gold.jsonl:3", "answer"),
        ("", "gold.jsonl", "no rows"),
    ],
)
def test_a_key_that_repeats_or_is_missing_is_an_error_with_its_line(project, gold, place, said):
    write(project, gold=gold)
    run = project.run()
    assert run.code == 2
    assert place in run.said
    assert said in run.said


def test_an_output_that_repeats_is_an_error(project):
    write(project, outputs=[*OUTPUTS, OUTPUTS[0]])
    assert project.run().statuses == ["pass", "pass", "fail", "error"]


def test_one_output_can_be_run_and_explained_alone(project):
    write(project, outputs=[*OUTPUTS, {"id": 9, "reply": "Lima"}], gold=[*GOLD, {"n": 4, "answer": "Kyiv"}])
    assert [project.run("--id", name).code for name in "139"] == [0, 1, 2]
    assert "Riga" in project.gate("explain", ".", "--id", "3").out


def test_any_column_of_the_dataset_serves_checks_and_repeated_runs_join_by_group(project):
    gold = [{"n": "a", "text": "It weighs 4 kg.", "banned": ["heavy"], "set": "hard"}, {"n": "b", "text": "Blue."}]
    outputs = [{"id": 1, "task": "a", "reply": "4 kg"}, {"id": 2, "task": "a", "reply": "A heavy 5 kg"}]
    checks = {
        "grounding": {"numbers_in": ["$"], "per": "set"},
        "forbidden_phrases": {"phrases": {"$from": "banned"}, "when": {"set": "hard"}},
    }
    columns = {"id": "id", "output": "reply", "group": "task", "source": "text"}
    write(project, [*outputs, {"id": 3, "task": "b", "reply": "Blue."}], gold, checks=checks, columns=columns)
    run = project.run()
    assert (run.statuses, run.failing) == (["pass", "fail", "pass"], set(checks))
    assert run.findings[0]["source"]["file"] == "gold.jsonl"
    assert project.gate("audit", ".").code == 0


def test_a_file_joins_by_its_name_and_cannot_bring_its_own_gold(project):
    run = project.judge(
        {"expected_response": {"field": "label"}},
        {"label": "spam"},
        {"label": "spam"},
        files={"gold.csv": "id,label\n0001,ham\noutputs/0000.json,spam\n"},
        dataset={"file": "gold.csv"},
        columns={"expected": "label"},
    )
    assert run.statuses == ["pass", "fail"]


def test_every_way_of_running_gives_the_same_results_and_leaves_no_index(project, cluster, tmp_path_factory):
    gold = [{"n": n, "answer": f"v{n % 7}"} for n in range(4001)]
    random.Random(1).shuffle(gold)
    write(project, [{"id": n, "reply": f"v{n % 7}" if n else "-", "pad": "x" * 600} for n in range(4000)], gold)
    env = {"TMPDIR": str(scratch := tmp_path_factory.mktemp("scratch"))}
    alone = project.run("--jobs", 1, env=env)
    assert alone.faults == {"expected_response/mismatch", "setup/no_output"}
    assert alone.statuses.count("pass") == 3999
    for flags in (("--jobs", 2), ("--scheduler", cluster), ("--shard", "1/2")):
        assert project.run(*flags, env=env).lines[1:] == alone.lines[1:]
    assert not list(scratch.iterdir())


def test_a_worker_that_cannot_see_the_index_makes_its_own(project):
    write(project)
    case = Case(read_spec(str(project.path / "case.yml")))
    case.dataset.index_file = str(project.path / "elsewhere")
    assert [row.expected for row in case.rows()] == ["Oslo", "Bern", "Riga"]
    assert not (project.path / "elsewhere").exists()


@pytest.mark.parametrize(
    "columns",
    [
        {"output": "turn.reply", "expected": "turn.reply"},
        {"output": "turn.reply", "source": "turn"},
        {"output": "turn.reply", "source": "$"},
        {"output": "all[1]", "source": "all.*"},
        {"output": "turn.reply", "source": "turn.text", "input": "turn"},
    ],
)
def test_an_output_is_never_its_own_evidence(project, columns):
    checks = {"expected_response": {}} if "expected" in columns else {"grounding": {"numbers_in": ["$"]}}
    row = {"turn": {"text": "4 left", "reply": "5 left"}, "all": ["4 left", "5 left"]}
    run = project.judge_rows(checks, [row], columns=columns)
    assert run.code == 2
    assert "holds the output itself" in run.said
