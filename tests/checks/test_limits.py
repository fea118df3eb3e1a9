import pytest

from tests.support.project import verdicts


def test_a_header_need_not_be_a_path(project):
    files = {"log.csv": "reply,Cost [EUR]\nhi,0.5\nho,2\n"}
    checks = {"limits": {"max": {"Cost [EUR]": 1}}}
    run = project.judge(checks, files=files, outputs_glob="log.csv", columns={"output": "reply"})
    assert run.statuses == ["pass", "fail"]


def test_max_reads_the_row(project):
    rows = [{"output": "ok", "t": {"ms": ms}} for ms in (500, 501, "480", None, "slow", True)]
    run = project.judge_rows({"limits": {"max": {"t.ms": 500}}}, rows)
    assert run.statuses == ["pass", "fail", "pass", "fail", "fail", "fail"]


@pytest.mark.parametrize(("slow", "code"), [(2, 0), (3, 1)])
def test_p95(project, slow, code):
    rows = [{"output": "ok", "ms": 900 if n < slow else 100} for n in range(40)]
    run = project.judge_rows({"limits": {"p95": {"ms": 500}}}, rows)
    assert (run.code, run.faults) == (code, {"limits/p95"} if code else set())


def test_p95_holds_for_each_value_of_per(project):
    rows = [{"output": "ok", "ms": 100 + 800 * (n == 0), "model": "small" if n < 5 else "big"} for n in range(40)]
    run = project.judge_rows({"limits": {"p95": {"ms": 500}, "per": "model"}}, rows)
    assert run.code == 1
    assert "where model is small" in run.out


def test_words_are_counted_in_any_script(project):
    table = [("It's a well-known fact - truly", "pass"), ("a b c d e f", "fail"), ("今日は晴れです", "fail")]
    verdicts(project, {"limits": {"max_words": 5}}, table)


@pytest.mark.parametrize(
    ("column", "bound", "cells"),
    [
        ("latency_ms", 800, {"310 ms": "pass", "0.8s": "pass", "12 s": "fail", "3 min": "fail", "12 kg": "error"}),
        ("Time (s)", "800 ms", {"0.8": "pass", "2": "fail", "900ms": "fail", ">0.1": "fail", "1 min 30 s": "fail"}),
        ("min_latency", 800, {"310": "pass", "12 s": "error"}),
        ("latency", "2 s", {"1": "pass", "1999 ms": "pass", "1 min": "fail"}),
        ("cost", 1, {"$0.50": "pass", "$2": "fail"}),
        ("cost_usd", 1, {"$0.50": "pass", "50 cents": "pass", "€0.50": "error"}),
    ],
)
def test_a_cell_is_converted_to_the_unit_of_its_limit(project, column, bound, cells):
    run = project.judge_rows({"limits": {"max": {column: bound}}}, [{"output": "ok", column: cell} for cell in cells])
    assert dict(zip(cells, run.statuses, strict=True)) == cells


def test_a_known_measure_may_not_get_worse(project):
    def log(ms, slow):
        return [{"id": n, "output": "ok", "ms": ms if n < slow else 1} for n in range(10)]

    for limits, worse in (({"max": {"ms": 500}}, log(901, 2)), ({"p95": {"ms": 500}}, log(900, 3))):
        project.judge_rows({"limits": limits}, log(900, 2))
        (project.path / ".results").replace(project.path / "known.jsonl")
        for rows, code in ((log(800, 1), 0), (worse, 1)):
            project.write({"log.jsonl": rows})
            assert project.run("--baseline", "known.jsonl").code == code
