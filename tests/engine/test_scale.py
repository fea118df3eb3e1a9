"""The same results from one process, a pool and a cluster."""

import importlib.util
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

import aiqg_plus as gate
from aiqg_plus.engine import spill
from tests.support.project import need, until, user_environment

CHECKS = {
    "grounding": {"fields": ["sum"], "min_pass_rate": 0.5, "per": "shop"},
    "stability": {"fields": ["unit"]},
    "limits": {"p95": {"ms": 90}},
}


def write_suite(project, rows=3000, checks=CHECKS):
    """A log of several pieces, a case of many files, and many small cases."""
    log = [
        {
            "id": f"r{n}",
            "group": n // 3,
            "shop": "ab"[n % 2],
            "ms": n % 100,
            "source": f"Sum {n}. " + "Thank you. " * 100,
            "output": "oops" if n % 701 == 0 else {"sum": n + (n % 97 == 0), "unit": "kg" if n % 500 else "g"},
        }
        for n in range(rows)
    ]
    columns = {name: name for name in ("id", "group", "source", "output")}
    project.write(
        {"log/case.yml": {"outputs_glob": "*.jsonl", "columns": columns, "checks": checks}, "log/a.jsonl": log}
    )
    simple = {"outputs_glob": "*.json", "checks": {"required_fields": {"fields": ["a"]}}}
    project.write({"many/case.yml": simple, **{f"many/{n}.json": {"a": n % 50 or None} for n in range(600)}})
    for n in range(50):
        project.write({f"small{n}/case.yml": simple if n != 7 else "[", f"small{n}/a.json": {"a": n % 9 or None}})


def results_of(project, *flags, **options):
    run = project.gate("run", "--results", "r.out", *flags, **options)
    return run.code, run.out, (project.path / "r.out").read_bytes()


def test_any_number_of_jobs_gives_the_same_results(project):
    write_suite(project)
    alone = results_of(project, "--jobs", "1")
    assert alone[2].count(b'"id":"r') == 3000
    assert results_of(project, "--jobs", "3") == alone
    assert results_of(project) == alone


def test_spawned_workers_give_the_same_results(project):
    write_suite(project)
    alone = results_of(project, "--jobs", "1")
    # With a second thread forking is unsafe, so workers start as they do on macOS and Windows.
    thread = "import threading\nthreading.Thread(target=threading.Event().wait, daemon=True).start()\n"
    project.write({".site/sitecustomize.py": thread})
    assert results_of(project, "--jobs", "2", env={"PYTHONPATH": str(project.path / ".site")}) == alone


def test_what_is_moved_to_disk_gives_the_same_results(project, monkeypatch):
    write_suite(project)
    with (project.path / "log/a.jsonl").open("a") as log:
        log.write('{"id": "r5", "output": {}, "source": "x"}\n')
    gate.run(project.path / "log", results=project.path / "memory.out", jobs=1)
    monkeypatch.setattr(spill, "IDS_IN_MEMORY", 10)
    monkeypatch.setattr(spill, "COUNTS_IN_MEMORY", 10)
    verdict = gate.run(project.path / "log", results=project.path / "disk.out", jobs=1)
    assert verdict.cases[0].groups[0].code == "repeated_id"
    assert (project.path / "disk.out").read_bytes() == (project.path / "memory.out").read_bytes()


@pytest.fixture
def cluster(tmp_path_factory, project):
    """A real scheduler and two workers on loopback. The project's `scheduler.pid` names the scheduler's process."""
    need(importlib.util.find_spec("distributed"), "needs the dask extra")

    folder = tmp_path_factory.mktemp("cluster")
    address_file = folder / "scheduler.json"
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
            command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", address_file]
            process = subprocess.Popen(command, cwd=folder, env=user_environment(), stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process.pid

        project.write({"scheduler.pid": str(start("scheduler", "--port", "0"))})
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", folder)
        until(lambda: address_file.exists() and address_file.read_text().rstrip().endswith("}"))
        address = json.loads(address_file.read_text())["address"]
        from distributed import Client

        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address


KILLER = """
import os, signal

def kill(record):
    if record.row.id == "r1500" and os.path.exists("armed"):
        os.remove("armed")
        os.kill(os.getpid(), signal.SIGKILL)
"""


def test_a_scheduler_that_dies_is_an_error_without_a_traceback(project, cluster):
    need(hasattr(signal, "SIGKILL"), "needs POSIX signals")
    kill = "import os, time\ndef kill(record):\n    os.kill(int(open('scheduler.pid').read()), 9)\n    time.sleep(9)\n"
    case = "outputs_glob: a.json\nchecks: {python: {function: 'own.py:kill'}}"
    project.write({"case.yml": case, "own.py": kill, "a.json": {}})
    run = project.run("--scheduler", cluster)
    assert (run.code, run.err, "did not finish the work" in run.out) == (2, "", True)


def test_a_cluster_gives_the_same_results_even_when_a_worker_is_killed(project, cluster):
    need(hasattr(signal, "SIGKILL"), "needs POSIX signals")
    write_suite(project, checks={**CHECKS, "python": {"function": "own.py:kill"}})
    project.write({"log/own.py": KILLER})
    alone = results_of(project, "--jobs", "1")
    assert results_of(project, "--scheduler", cluster) == alone
    project.write({"armed": ""})
    assert results_of(project, "--scheduler", cluster) == alone
    assert not os.path.exists(project.path / "armed")

    project.write({"armed": ""})
    code, said, _ = results_of(project, "log", "--scheduler", cluster, env={"GATE_CLUSTER_WAIT": "2"})
    assert code == 2
    assert "has no workers" in said


def test_a_killed_local_worker_is_exit_2(project):
    need(hasattr(signal, "SIGKILL"), "needs POSIX signals")
    write_suite(project, checks={"python": {"function": "own.py:kill"}})
    project.write({"log/own.py": KILLER, "armed": ""})
    run = project.run("log", "--jobs", "2")
    assert (run.code, run.lines[-1]["summary"]["exit_code"]) == (2, 2)
    assert "worker process died" in run.out
    assert project.gate("report", ".results").code == 2


def test_examples_have_their_evidence_whether_or_not_every_finding_is_stored(project):
    """Without a report that lists them all, only the findings that become examples are given evidence."""
    log = [
        {"shop": "abc"[n // 900], "source": f"Sum {n}.50. " + "Thanks. " * 90, "output": {"sum": n // 1000 * 7 + 9000}}
        for n in range(2700)
    ]
    case = {"outputs_glob": "a.jsonl", "columns": {"source": "source", "output": "output"}}
    project.write({"case.yml": case | {"checks": {"grounding": {"fields": ["sum"], "per": "shop"}}}, "a.jsonl": log})

    def shown(*flags):
        said = project.gate("run", "--junit", "j.xml", "--markdown", "m.md", *flags).out
        return said, (project.path / "j.xml").read_text(), (project.path / "m.md").read_text()

    complete = shown("--results", "r.out")
    assert complete[0].count("nearest") == 3
    assert shown("--jobs", "1") == shown("--jobs", "2") == complete
    assert (project.path / "r.out").read_text().count('"nearest ') == len(log)


def write_varied_suite(project, rows=600):
    """Two logs of several pieces, with every option that keeps something from one output for the next."""
    padding = "Thank you for the order. " * 160
    gold = [
        {
            "id": f"r{n}",
            "kind": "ab"[n % 2],
            "banned": ["cheap"],
            "cited": [f"p{n % 7}"],
            "right": {"label": "xy"[n % 2], "total": n + 0.5, "tags": ["u", {"$one_of": ["v", "w"]}]},
        }
        for n in range(rows)
    ]
    answers = [
        {
            "id": f"r{n}",
            "locale": ("en_US", "de_DE")[n % 5 == 0],
            "source": [{"id": f"p{n % 6}", "text": f"The fee is {n} dollars."}, {"id": "rest", "text": padding}],
            "output": {"label": "xy"[n % 2 and n % 9 > 0], "total": n + (n % 11 > 0) / 2, "tags": ["v", "u"]},
            "reply": f"The fee is {n + (n % 13 == 0)} dollars." + " It is cheap, says kim@example.org." * (n % 17 == 0),
        }
        for n in range(rows)
    ]
    joined = {"outputs_glob": "../answers.jsonl", "dataset": {"file": "../gold.jsonl", "key": "id"}}
    fields = {"total": {"tolerance": "1%", "min_accuracy": 0.9}, "tags": {"min_f1": 0.9}}
    extraction = {
        "snapshot": {"fields": fields},
        "expected_response": {"field": "label", "equals": {"$from": "right.label"}, "per": "kind"},
    }
    assistant = {
        "grounding": {"numbers_in": ["$"], "derived": "simple"},
        "claims": {"when": {"kind": "a"}},
        "forbidden_phrases": {"phrases": {"$from": "banned"}},
        "retrieval": {"k": 1},
        "leaks": {},
        "language": {"expect": "en"},
    }

    def run_of(n):
        call = {"id": "c", "type": "function", "function": {"name": "pay", "arguments": json.dumps({"order": n % 300})}}
        return [
            {"role": "user", "content": f"Pay order {n}. {padding}"},
            {"role": "assistant", "content": "As an AI language model." * (n % 19 == 0), "tool_calls": [call]},
            {"role": "tool", "tool_call_id": "c", "content": f"Paid {n} dollars."},
            {"role": "assistant", "content": f"I paid {n + (n % 23 == 0)} dollars."},
        ]

    agent = {
        "tool_calls": {"grounded": ["pay.order"], "max_repeats": 1},
        "grounding": {"numbers_in": ["$"]},
        "forbidden_phrases": {"turns": "all"},
    }
    columns = {"id": "id", "output": "reply", "source": "source", "expected": "cited", "locale": "locale"}
    project.write(
        {
            "gate.yml": {},
            "gold.jsonl": gold,
            "answers.jsonl": answers,
            "extraction/case.yml": joined
            | {"columns": {"id": "id", "output": "output", "expected": "right"}, "checks": extraction},
            "assistant/case.yml": joined | {"columns": columns, "checks": assistant},
            "agent/runs.jsonl": [{"messages": run_of(n)} for n in range(rows)],
            "agent/case.yml": {
                "outputs_glob": "runs.jsonl",
                "envelope": "auto",
                "source_from": "tool_results",
                "checks": agent,
            },
        }
    )


def test_datasets_agents_and_assistants_give_the_same_results_and_page_everywhere(project, cluster):
    write_varied_suite(project)

    def everything(*flags):
        results = results_of(project, "--html", "page.html", *flags)
        return *results, re.sub(rb"<time>.*?</time>", b"", (project.path / "page.html").read_bytes())

    alone = everything("--jobs", "1")
    assert alone[0] == 1, alone[1]
    lines = map(json.loads, alone[2].splitlines())
    failing = {check["check"] for line in lines for check in line.get("checks", ()) if check["findings"]}
    assert failing >= {"snapshot", "expected_response", "grounding", "claims", "retrieval", "leaks", "tool_calls"}
    assert everything("--jobs", "2") == alone
    assert everything("--scheduler", cluster) == alone
