"""Kills, full disks, closed pipes and limits end in exit 2 or a right result: never a false pass or a damaged file."""

import contextlib
import gzip
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.project import UNMEASURED, need, until, user_environment

REQUIRED = {"required_fields": {"fields": ["a"]}}
REPORTS = ["--results", "--junit", "--html", "--markdown"]
EARLIER_RESULTS = '{"format": 1, "version": "0.1.0"}\n'


@pytest.fixture(autouse=True)
def posix_only():
    if sys.platform != "linux":
        pytest.skip("needs Linux signals, resource limits and /proc")


def start(project, *arguments, **options):
    command = [sys.executable, "-m", "aiqg_plus", *arguments]
    return subprocess.Popen(command, cwd=project.path, env=user_environment(), **options)


def limited(resource_name, most):
    import resource

    return lambda: resource.setrlimit(getattr(resource, resource_name), (most, most))


def is_running(pid):
    with contextlib.suppress(FileNotFoundError, ProcessLookupError), open(f"/proc/{pid}/stat") as stat:
        return stat.read().rpartition(")")[2].split()[0] != "Z"
    return False


STALLS = """
import os, time

def stall(record):
    if int(record.row.id) > 500:
        open(f"{os.getpid()}.pid", "w").close()
        time.sleep(300)
"""


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_stopped_run_leaves_no_half_written_file_and_no_worker(project, stop):
    case = {"outputs_glob": "log.jsonl", "columns": {"id": "id"}, "checks": {"python": {"function": "own.py:stall"}}}
    rows = [{"id": n, "pad": "x" * 4000} for n in range(1500)]
    project.write({"case.yml": case, "log.jsonl": rows, "own.py": STALLS, "out/r": EARLIER_RESULTS})
    process = start(project, "run", "-j2", "--results", "out/r", stderr=subprocess.PIPE, start_new_session=True)
    until(lambda: len(list(project.path.glob("*.pid"))) == 2)
    # Ctrl-C reaches the whole process group; the others only the parent.
    (os.killpg if stop == "SIGINT" else os.kill)(process.pid, getattr(signal, stop))
    said = process.communicate(timeout=60)[1]
    until(lambda: not any(is_running(path.stem) for path in project.path.glob("*.pid")))
    assert (project.path / "out/r").read_text() == EARLIER_RESULTS
    assert b"Traceback" not in said
    if stop != "SIGKILL":
        assert (process.returncode, os.listdir(project.path / "out")) == (130, ["r"])


WRITES = {
    **{flag: (["run", flag, "kept"], "kept") for flag in REPORTS},
    "baseline": (["run", "--baseline", "base", "--prune-baseline"], "base"),
    "snapshot": (["snapshot", "--update", "."], "gold.json"),
    "history": (["run", "--history", "runs"], None),
    "ingest": (["ingest", "log.jsonl", "--out", "runs"], None),
    "init": (["init", "runs"], None),
}


@pytest.fixture(params=WRITES)
def write(request, project):
    """A command that writes, and a test that what was there before is whole and nothing partial has appeared."""
    arguments, name = WRITES[request.param]
    checks = {**REQUIRED, "snapshot": {"file": "gold.json", "severity": "warn"}}
    project.judge(checks, {}, files={"gold.json": {}, "log.jsonl": [{"a": "x" * 99}]})
    project.gate("run", "--results", "base")
    if name == "kept":
        project.gate(*arguments)
    project.write({"outputs/0000.json": {"a": "x" * 99}})
    before = (project.path / name).read_bytes() if name else None

    def unharmed():
        if name:
            return (project.path / name).read_bytes() == before
        return not [path for path in project.path.glob("runs/**/*") if path.is_file() and path.name[0] != "."]

    return arguments, unharmed


def test_a_kill_during_a_write_damages_nothing(project, write):
    arguments, unharmed = write
    dies = "import os\nos.fsync = os.replace = os.rename = lambda *_: os.kill(os.getpid(), 9)\n"
    project.write({".site/sitecustomize.py": dies})
    run = project.gate(*arguments, env={"PYTHONPATH": str(project.path / ".site"), "PYTHONDONTWRITEBYTECODE": "1"})
    assert run.code == -9
    assert unharmed()


def test_a_full_disk_is_exit_2_and_damages_nothing(project, write):
    arguments, unharmed = write
    run = project.gate(
        *arguments, preexec_fn=limited("RLIMIT_FSIZE", 40), env={"PYTHONDONTWRITEBYTECODE": "1", **UNMEASURED}
    )
    assert run.code == 2
    assert "cannot be written" in run.said
    assert unharmed()
    assert not list(project.path.rglob("*.gate-tmp"))


@pytest.mark.parametrize("flags", [[], ["--color"]])
@pytest.mark.parametrize(("output", "code"), [({"a": 1}, 0), ({}, 1)])
def test_a_closed_pipe_changes_neither_the_verdict_nor_the_reports(project, output, code, flags):
    project.judge_rows(REQUIRED, [{"output": output}] * 2000)
    reader, writer = os.pipe()
    os.close(reader)
    process = start(project, "run", "--all", "--results", "r", *flags, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == (b"", code)
    assert project.gate("report", "r").code == code


def test_a_full_standard_output_is_exit_2(project):
    need(os.path.exists("/dev/full"), "needs /dev/full")
    project.judge(REQUIRED, {"a": 1})
    with open("/dev/full", "w") as full:
        process = start(project, "run", stdout=full, stderr=subprocess.PIPE)
    said = process.communicate()[1]
    assert process.returncode == 2
    assert b"No space left" in said
    assert b"Exception" not in said


def test_runs_at_once_on_one_history_each_leave_a_whole_file(project):
    project.judge(REQUIRED, {"a": 1})
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda n: project.gate("run", "--history", "h", "--html", f"{n}.html"), range(4)))
    assert [run.code for run in runs] == [0] * 4
    assert [project.gate("report", path).code for path in (project.path / "h").iterdir()] == [0] * 4


def run_capped(project):
    return project.run(preexec_fn=limited("RLIMIT_AS", 700 * 2**20), env=UNMEASURED)


@pytest.mark.parametrize("name", ["outputs/a.json.gz", "outputs/a.txt.gz", "outputs/a.jsonl.gz", "source.txt.gz"])
def test_a_compressed_file_that_expands_past_64_mib_is_refused(project, name):
    case = {"outputs_glob": "outputs/*", "source_file": "source*", "checks": {"grounding": {"fields": ["a"]}}}
    project.write({"case.yml": case, "outputs/ok.json": {"a": 1}, "source.txt": "1"})
    (project.path / name).write_bytes(gzip.compress(b"7" * 2**24) * 64)
    run = run_capped(project)
    assert run.code == 2
    assert "64 MiB" in run.out


@pytest.mark.parametrize(("depth", "code"), [(199, 0), (201, 2), (100_000, 2)])
def test_nesting_in_an_output_is_limited(project, depth, code):
    nested = "[" * depth + '"x"' + "]" * depth
    checks = {"snapshot": {"expected": 1, "min_pass_rate": 0}, "forbidden_phrases": {}, "regex": {"fields": {"$": "x"}}}
    checks |= {"stability": {"fields": ["$"]}, "tool_calls": {"expect": []}}
    project.write({"case.yml": {"outputs_glob": "*.json", "checks": checks}, "a.json": nested, "b.json": nested})
    run = run_capped(project)
    assert (run.code, "200 levels" in run.out) == (code, code == 2)


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("text", "limit"),
    [(ALIASES, "1 MiB"), ("#" * 2**20 + "\n", "1 MiB"), ("a: " + "[" * 100_000, "200 levels")],
    ids=["aliases", "size", "depth"],
)
def test_a_case_file_is_limited(project, text, limit):
    project.write({"case.yml": text})
    run = run_capped(project)
    assert run.code == 2
    assert limit in run.out


def test_a_runaway_regex_is_an_error_without_a_wait_for_every_output(project):
    run = project.judge_rows({"regex": {"fields": {"$": r"^(a|a?)+\1$"}}}, [{"output": "a" * 60 + "!"}] * 1000)
    assert run.code == 2
    assert "limit of 1 second" in run.out


def test_a_runaway_regex_in_a_schema_is_an_error(project):
    run = project.judge({"json_schema": {"schema": {"items": {"pattern": r"^(a|a?)+\1$"}}}}, ["a" * 60 + "!"])
    assert run.code == 2
    assert "limit" in run.out
