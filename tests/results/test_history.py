import shutil
from concurrent.futures import ThreadPoolExecutor

from aiqg_plus.results.file import read_summary
from aiqg_plus.results.history import TREND_RUNS, new_run_file, read_history

CASE = {"outputs_glob": "*.txt", "checks": {"forbidden_phrases": {"phrases": ["sorry"]}}}


def write_cases(project, *names):
    project.write({f"{name}/{file}": text for name in names for file, text in (("case.yml", CASE), ("a.txt", "Done."))})


def run_files(project):
    return sorted((project.path / "history").iterdir())


def test_names_are_unique_and_in_order():
    names = [new_run_file("history") for _ in range(2000)]
    assert len(set(names)) == 2000
    times = [name.rpartition("-")[0] for name in names]
    assert times == sorted(times)


def test_concurrent_runs_each_keep_their_file(project):
    write_cases(project, "one")
    with ThreadPoolExecutor(4) as pool:
        runs = pool.map(lambda n: project.gate("run", "--history", "history", "--html", f"{n}.html"), range(4))
        assert [run.code for run in runs] == [0] * 4
    assert [read_summary(str(file))[1].totals.passed for file in run_files(project)] == [1] * 4


def test_only_comparable_runs_are_drawn(project):
    write_cases(project, "one", "two", "other")
    for flags in (["one"], ["other"], ["one", "two", "--case", "one"], ["one", "two", "--shard", "1/2"]):
        project.gate("run", *flags, "--history", "history")
    project.write({"two/b.txt": "So sorry."})
    project.gate("run", "one", "two", "--history", "history", "--html", "report.html")
    page = " ".join((project.path / "report.html").read_text(encoding="utf-8").split())
    assert "Pass rate, from 100% to 66.6%" in page
    assert "3 runs of another selection, shard or suite" in page


def test_a_damaged_file_is_named_and_changes_no_verdict(project):
    write_cases(project, "one")
    project.gate("run", "--history", "history")
    (good,) = run_files(project)
    project.write(
        {
            "history/20200101T000000.000000Z-aa.jsonl": good.read_bytes()[:-20],
            "history/20200102T000000.000000Z-bb.jsonl": '{"format": 99}\n',
            "history/20209999T000000.000000Z-cc.jsonl": "no such day",
            "history/notes.txt": "not a run",
        }
    )
    assert project.gate("run", "--history", "history", "--html", "report.html").code == 0
    page = (project.path / "report.html").read_text(encoding="utf-8")
    assert "aa.jsonl: the results file is cut off" in page
    assert "bb.jsonl: the results file has format 99" in page
    assert "2 runs" in page


def test_a_trend_holds_the_latest_runs(project):
    write_cases(project, "one")
    project.gate("run", "--history", "history")
    (latest,) = run_files(project)
    for year in range(1901, 2001):
        shutil.copy(latest, latest.with_name(f"{year}0101T000000.000000Z-aa.jsonl"))
    history = read_history(str(latest.parent), read_summary(str(latest))[1])
    assert (len(history.runs), history.older) == (TREND_RUNS - 1, 42)
    assert [run.time.year for run in history.runs[:-1]] == list(range(1943, 2001))
