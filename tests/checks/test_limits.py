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
