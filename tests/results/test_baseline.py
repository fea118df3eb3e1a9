import json
import random
import sys
from collections import Counter
from xml.etree import ElementTree

import pytest

from aiqg_plus.results.stats import fisher, mcnemar, pairs_needed, wilson


class Suite:
    def __init__(self, project, **policy):
        self.project = project
        self.checks = {"required_fields": {"fields": ["a", "b"], **policy}}

    def record(self, outputs):
        """Each output is the keys that it has, or `!` for one that is not JSON."""
        rows = [
            {"id": name, "output": "!" if keys == "!" else dict.fromkeys(keys, 1)} for name, keys in outputs.items()
        ]
        case = {"name": "c", "outputs_glob": "log.jsonl", "columns": {"id": "id", "output": "output"}}
        self.project.write({"log.jsonl": rows, "case.yml": {**case, "checks": self.checks}})

    def baseline(self, outputs):
        self.record(outputs)
        self.project.gate("run", "--results", "base.out")

    def compare(self, outputs, *flags):
        self.record(outputs)
        return self.project.run("--baseline", "base.out", *flags)


@pytest.fixture
def suite(project):
    suite = Suite(project)
    suite.baseline({"x": "ab", "y": "a", "z": "!"})
    return suite


def test_known_findings_do_not_block(suite):
    run = suite.compare({"z": "!", "y": "a", "x": "ab"}, "--junit", "j.xml")
    assert (run.code, run.statuses) == (0, ["fail", "fail", "pass"])
    assert "2 known findings" in run.out
    assert "is missing" not in run.out
    root = ElementTree.parse(suite.project.path / "j.xml").getroot()
    assert (root.get("failures"), root.get("skipped")) == ("0", "2")


@pytest.mark.parametrize("change", [{"x": "a"}, {"y": "b"}, {"y": ""}, {"y": "!"}, {"z": "a"}, {"new": "a"}])
def test_a_new_finding_blocks(suite, change):
    run = suite.compare({"x": "ab", "y": "a", "z": "!", **change})
    assert (run.code, run.faults) == (
        1,
        {"json_parse/no_json" if "!" in change.values() else "required_fields/missing"},
    )


def test_the_summary_says_what_changed(suite):
    run = suite.compare({"x": "a", "y": "ab", "z": "ab"})
    assert "1 output got worse and 2 better (could be chance, p = 0.5)" in run.out
    assert "pass rate 66.6% (95% interval 20.8-93.9%), was 33.3%" in run.out
    assert "1 new, 2 fixed, 0 known" in run.out


def test_every_report_lists_what_was_fixed(suite):
    flags = ("--junit", "j.xml", "--markdown", "r.md", "--html", "r.html")
    run = suite.compare({"x": "ab", "y": "ab", "z": "!"}, *flags)
    assert "FIXED y  required_fields/missing: b is missing" in run.out
    assert suite.project.gate("report", ".results").out == run.out
    assert all("b is missing" in (suite.project.path / name).read_text("utf-8") for name in flags[1::2])


@pytest.mark.parametrize("line", [1, 2, 3, 4, 5], ids=["pass", "failure", "unreadable", "whole case", "summary"])
def test_a_baseline_with_a_line_missing_is_refused(project, line):
    suite = Suite(project)
    suite.checks["stability"] = {"fields": ["a"]}
    suite.baseline({"x": "ab", "y": "a", "z": "!"})
    lines = (project.path / "base.out").read_text().splitlines(keepends=True)
    project.write({"base.out": "".join(lines[:line] + lines[line + 1 :])})
    run = suite.compare({"x": "ab", "y": "a", "z": "!"})
    assert run.code == 2
    assert "ERROR base.out: the results file" in run.said


def test_a_baseline_from_a_run_that_broke_off_is_refused(suite):
    check = "import os\ndef die(record):\n    os._exit(1)"
    dying = {"outputs_glob": "*.txt", "checks": {"python": {"function": "own.py:die"}}}
    suite.project.write({"d/case.yml": dying, "d/own.py": check, **{f"d/{n}.txt": "x" for n in range(600)}})
    assert suite.project.gate("run", ".", "--jobs", "2", "--results", "broken.out").code == 2
    run = suite.project.run("case.yml", "--baseline", "broken.out")
    assert run.code == 2
    assert "from a run that broke off" in run.said


def test_an_id_pairs_with_its_masked_form(project):
    suite = Suite(project)
    suite.baseline({"ann@example.org": "a", "bob@example.org": "ab"})
    suite.checks["facts"] = {"expect": {"mail": {"extractor": "email", "absent": True}}}
    assert suite.compare({"ann@example.org": "a", "bob@example.org": "ab"}).code == 0
    assert suite.compare({"ann@example.org": "a"}).code == 2


def test_repeats_are_counted(project):
    checks = {"grounding": {"numbers_in": ["$"]}}
    project.judge(checks, "It is 71 km.", source="It is far.")
    project.gate("run", "--results", "base.out")
    for text, code in (("So it is 71 km.", 0), ("It is 72 km.", 1), ("It is 71 km or 72 km.", 1)):
        project.write({"outputs/0000.txt": text})
        run = project.run("--baseline", "base.out")
        assert (run.code, run.faults) == (code, {"grounding/number"} if code else set())


def test_an_error_is_never_known(project):
    project.judge_rows({"grounding": {"fields": ["a"]}}, [{"id": "x", "output": {"a": 1}, "source": " "}])
    project.gate("run", "--results", "base.out")
    run = project.run("--baseline", "base.out")
    assert run.code == 2
    assert "the source is blank" in run.said


def test_a_log_needs_ids(project):
    project.judge_rows({"required_fields": {"fields": ["a"]}}, [{"output": {"a": 1}}])
    project.gate("run", "--results", "base.out")
    run = project.run("--baseline", "base.out")
    assert run.code == 2
    assert "columns.id" in run.out


def test_a_vanished_output_is_an_error_unless_others_were_selected(suite):
    run = suite.compare({"x": "ab", "z": "!"})
    assert run.code == 2
    assert "no longer has: y" in run.out
    assert suite.compare({"x": "ab", "y": "a", "z": "!"}, "--id", "y").code == 0


def test_pruning_removes_the_fixed_and_the_vanished_and_adds_nothing(suite):
    run = suite.compare({"x": "a", "y": "ab", "new": "a"}, "--prune-baseline")
    assert run.code == 1
    assert "Pruned 1 fixed finding and 1 vanished output" in run.out
    lines = [json.loads(line) for line in (suite.project.path / "base.out").read_text().splitlines()]
    assert [(line["id"], line["status"]) for line in lines[1:-1]] == [("x", "pass"), ("y", "pass")]
    assert suite.project.gate("report", "base.out").code == 0
    assert suite.compare({"x": "ab", "y": "a"}).code == 1


def test_pruning_keeps_what_did_not_run(project):
    suite = Suite(project)
    suite.checks["regex"] = {"fields": {"a": "1"}}
    suite.baseline({"x": "a", "y": "a"})
    before = (project.path / "base.out").read_bytes()
    suite.compare({"x": "a", "y": "a"}, "--prune-baseline", "--check", "regex")
    suite.compare({"x": "a", "y": "!"}, "--prune-baseline")
    suite.compare({"x": "a", "y": "ab"}, "--prune-baseline", "--id", "x")
    assert (project.path / "base.out").read_bytes() == before


def test_another_recording_prunes_no_output_of_the_cases_own(suite):
    before = (suite.project.path / "base.out").read_bytes()
    suite.project.write({"trial.jsonl": [{"id": "x", "output": {"a": 1, "b": 1}}]})
    assert suite.project.run("--outputs", "trial.jsonl", "--baseline", "base.out", "--prune-baseline").code == 2
    assert (suite.project.path / "base.out").read_bytes() == before


def test_a_known_finding_over_a_whole_case(project):
    project.judge({"stability": {"fields": ["a", "b"]}}, {"a": 1, "b": 1}, {"a": 2, "b": 1})
    project.gate("run", "--results", "base.out")
    assert project.run("--baseline", "base.out").code == 0
    project.write({"outputs/0001.json": {"a": 1, "b": 2}})
    run = project.run("--baseline", "base.out")
    assert run.code == 1
    assert "1 new, 1 fixed" in run.out


def test_a_new_finding_within_the_stated_rate_does_not_block(project):
    suite = Suite(project, min_pass_rate=0.5)
    suite.baseline(dict.fromkeys("wxyz", "ab"))
    assert suite.compare({"w": "a", "x": "ab", "y": "ab", "z": "ab"}).code == 0
    run = suite.compare({"w": "a", "x": "a", "y": "a", "z": "ab"})
    assert run.code == 1
    assert "pass rate 25%, required 50%" in run.said


def test_the_baseline_may_not_be_overwritten_by_the_run(suite):
    before = (suite.project.path / "base.out").read_bytes()
    assert suite.project.gate("run", "--baseline", "base.out", "--results", "./base.out").code == 2
    assert (suite.project.path / "base.out").read_bytes() == before


class TestSignificance:
    def outputs(self, failing):
        return {str(n): "a" if n in failing else "ab" for n in range(30)}

    @pytest.mark.parametrize(
        ("policy", "failing", "reason"),
        [
            ({}, {3, 4, 5}, None),
            ({}, range(7), None),
            ({}, range(8), "worse than the baseline (p = 0.031"),
            ({"min_pass_rate": 0.95}, range(3), "pass rate 90%, required 95%"),
            ({"min_pass_rate": 0.5}, range(8), "worse than the baseline (p = 0.031"),
        ],
    )
    def test_only_a_significant_drop_or_a_stated_floor_blocks(self, project, policy, failing, reason):
        suite = Suite(project, significance=0.05, **policy)
        suite.baseline(self.outputs(range(3)))
        run, code = suite.compare(self.outputs(failing)), 1 if reason else 0
        assert run.code == code
        assert (reason or "not shown to be worse") in run.out
        assert project.gate("report", ".results").code == code

    @pytest.mark.parametrize(
        ("added", "failing", "reason"),
        [(990, 990, "990 of 990 outputs that the baseline lacks"), (40, 20, "worse than its 90%"), (40, 12, None)],
    )
    def test_added_rows_are_compared_with_the_baselines_rate(self, project, added, failing, reason):
        suite = Suite(project, significance=0.05)
        suite.baseline(self.outputs(range(3)))
        run = suite.compare(self.outputs(range(3)) | {f"new{n}": "a" if n < failing else "ab" for n in range(added)})
        assert run.code == project.gate("report", ".results").code == (1 if reason else 0)
        assert (reason or "not shown to be worse") in run.out

    def test_outputs_that_were_unreadable_excuse_nothing(self, project):
        suite = Suite(project, significance=0.05)
        suite.baseline(self.outputs(()) | dict.fromkeys("0123456789", "!"))
        run = suite.compare(self.outputs(range(10)))
        assert run.code == 1
        assert "10 of 10 outputs that the baseline could not read" in run.out

    def test_too_few_pairs_is_an_error(self, project):
        suite = Suite(project, significance=0.05)
        suite.baseline(dict.fromkeys("wxyz", "ab"))
        run = suite.compare(dict.fromkeys("vwxyz", "ab"))
        assert run.code == 2
        assert "needs at least 5 outputs" in run.out

    def test_without_a_baseline_every_failure_blocks(self, project):
        Suite(project, significance=0.05).record(self.outputs({1}))
        run = project.run()
        assert run.code == 1
        assert "FAIL required_fields/missing" in run.said


def test_the_statistics_match_known_values():
    assert mcnemar(5, 0) == 1 / 32
    assert mcnemar(8, 2) == 56 / 1024
    assert mcnemar(0, 0) == 1
    assert mcnemar(530, 471) == pytest.approx(0.0334, abs=2e-4)
    assert mcnemar(471, 530) == pytest.approx(0.9711, abs=2e-4)
    assert fisher(4, 4, 0, 4) == pytest.approx(1 / 70)
    assert fisher(3, 4, 1, 4) == pytest.approx(17 / 70)
    assert wilson(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert [pairs_needed(level) for level in (0.05, 0.01, 0.125)] == [5, 7, 3]


def share_blocked(outputs, before, after, runs=10_000):
    """Both runs are drawn anew, each output passing by chance."""
    draw = random.Random(f"{outputs} {before} {after}")
    worse, better = before * (1 - after), (1 - before) * after
    moves = (draw.choices("wb=", (worse, better, 1 - worse - better), k=outputs) for _ in range(runs))
    counts = Counter((move.count("w"), move.count("b")) for move in moves)
    return sum(times for pair, times in counts.items() if mcnemar(*pair) <= 0.05) / runs


@pytest.mark.parametrize("outputs", [50, 200, 1000])
@pytest.mark.parametrize("rate", [0.7, 0.9])
def test_an_unchanged_system_is_blocked_in_at_most_five_percent_of_runs(outputs, rate):
    assert share_blocked(outputs, rate, rate) <= 0.05


@pytest.mark.parametrize(("outputs", "after"), [(50, 0.67), (200, 0.80), (1000, 0.86)])
def test_the_drops_that_the_docs_name_are_caught_four_times_in_five(outputs, after):
    assert share_blocked(outputs, 0.9, after) >= 0.8


def test_an_output_is_not_fixed_by_leaving_out_the_check_that_cannot_read_it(project):
    suite = Suite(project)
    suite.checks["forbidden_phrases"] = {}
    suite.baseline({"x": "!"})
    run = suite.compare({"x": "!"}, "--prune-baseline", "--check", "forbidden_phrases")
    assert "no output pairs with the baseline" in run.out
    assert suite.compare({"x": "!"}).code == 0


def test_pruning_does_not_lock_in_lucky_passes(project):
    suite = Suite(project, significance=0.05)
    first, second = ({str(n): "a" if n % 2 == odd else "ab" for n in range(20)} for odd in (0, 1))
    suite.baseline(first)
    assert suite.compare(second, "--prune-baseline").code == 0
    assert suite.compare(first).code == 0


@pytest.mark.parametrize("broken", ['{"id": "x", "output": {}}', '{"id": "y", "outp'])
def test_mending_a_broken_row_makes_no_output_vanish(project, broken):
    suite = Suite(project)
    suite.record({"x": "ab"})
    project.write({"log.jsonl": (project.path / "log.jsonl").read_text() + broken + "\n"})
    run = project.gate("run", "--results", "base.out")
    assert run.code == 2
    assert "ERROR log.jsonl:2:" in run.out
    assert suite.compare({"x": "ab", "y": "ab"}).code == 0


def test_one_values_finding_does_not_excuse_anothers(project):
    def record(slow):
        rows = [{"id": team, "output": "ok", "team": team, "ms": 9 if team == slow else 1} for team in "xy"]
        project.judge_rows({"limits": {"p95": {"ms": 5}, "per": "team"}}, rows)

    record("x")
    project.gate("run", "--results", "base.out")
    assert project.run("--baseline", "base.out").code == 0
    record("y")
    run = project.run("--baseline", "base.out")
    assert run.code == 1
    assert "FAIL limits/p95: where team is y" in run.said


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has file names that are not Unicode")
def test_a_file_name_that_is_not_unicode_pairs(project):
    project.judge({"required_fields": {"fields": ["a"]}}, files={"outputs/caf\udce9.json": {}})
    project.gate("run", "--results", "base.out")
    assert project.run("--baseline", "base.out").code == 0


def test_a_case_pairs_whether_or_not_its_name_collides(project):
    case = {"outputs_glob": "*.json", "checks": {"required_fields": {"fields": ["a"]}}}
    project.write({"en/faq/case.yml": case, "en/faq/o.json": {}, "de/faq/case.yml": case, "de/faq/o.json": {"a": 1}})
    for before, now in ((".", "en"), ("en", ".")):
        project.gate("run", before, "--results", "base.out")
        assert project.run(now, "--baseline", "base.out").code == 0
        assert project.gate("report", ".results", "--baseline", "base.out").code == 0
