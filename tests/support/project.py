"""`Project`: a temporary folder in which tests write cases and run the real `gate`."""

import gzip
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
AMBIENT = (
    "CI",
    "GITHUB_ACTIONS",
    "GITHUB_STEP_SUMMARY",
    "GITHUB_WORKSPACE",
    "NO_COLOR",
    "FORCE_COLOR",
    "PYTEST_ADDOPTS",
)
UNMEASURED = {"COVERAGE_PROCESS_CONFIG": ""}
"""The environment of a command whose imports or limits are under test, which coverage would disturb."""
_EMBEDDING = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers")
_EXTRAS = {"embedding": _EMBEDDING, "nli": (*_EMBEDDING, "onnx", "torch", "transformers")}


def need(available, reason):
    """Skip for want of a real part, unless GATE_TEST_ALL says that every part is installed."""
    if not available:
        (pytest.fail if os.environ.get("GATE_TEST_ALL") else pytest.skip)(reason)


def need_extra(name):
    need(all(map(find_spec, _EXTRAS[name])), f"needs the extra {name}")


def user_environment(**extra):
    return {**{k: v for k, v in os.environ.items() if k not in AMBIENT}, "PYTHONUTF8": "1", **extra}


@dataclass
class Run:
    code: int
    out: str
    err: str
    lines: list

    @property
    def said(self):
        return self.out + self.err

    @property
    def outputs(self):
        return [line for line in self.lines if line.get("id") is not None]

    @property
    def statuses(self):
        return [line["status"] for line in self.outputs]

    @property
    def checks(self):
        return [check for line in self.lines for check in line.get("checks", [])]

    @property
    def failing(self):
        return {check["check"] for check in self.checks if check["status"] == "fail"}

    @property
    def faults(self):
        """`check/code` of each finding that the baseline does not excuse, as the terminal heads them."""
        return {
            f"{c['check']}/{found['code']}" for c in self.checks for found in c["findings"] if not found.get("known")
        }

    @property
    def findings(self):
        return [finding for check in self.checks for finding in check["findings"]]


class Project:
    def __init__(self, path):
        self.path = path

    def write(self, files):
        """Text and bytes are written as they are, a list in a .jsonl as rows, and anything else as JSON."""
        for name, content in files.items():
            if isinstance(content, list) and ".jsonl" in name:
                content = "".join(json.dumps(row) + "\n" for row in content)
            elif not isinstance(content, str | bytes):
                content = json.dumps(content, indent=1, ensure_ascii=False)
            data = content.encode() if isinstance(content, str) else content
            target = self.path / name
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)

    def gate(self, *args, env=None, stdin=None, **options):
        done = subprocess.run(
            [sys.executable, "-m", "aiqg_plus", *map(str, args)],
            cwd=self.path,
            env=user_environment(**(env or {})),
            input=stdin or b"",
            capture_output=True,
            timeout=600,
            **options,
        )
        run = Run(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"), [])
        assert "gate itself failed" not in run.said, run.said
        assert "Traceback (most recent call last)" not in run.err, run.err
        return run

    def run(self, *args, **options):
        """`gate run`, with its results file read into `lines`."""
        results = self.path / ".results"
        results.unlink(missing_ok=True)
        run = self.gate("run", *args, "--results", results, **options)
        run.lines = [json.loads(line) for line in results.read_bytes().splitlines()] if results.exists() else []
        return run

    def judge(self, checks, *outputs, source=None, files=None, **settings):
        """Run a case with these checks over these outputs: a string is a text, anything else is JSON."""
        case = {"outputs_glob": "outputs/*", "checks": checks, **settings}
        if source is not None:
            case["source_file"] = "source.txt"
            self.write({"source.txt": source})
        for old in self.path.glob("outputs/*"):
            old.unlink()
        self.write({f"outputs/{n:04}.{'txt' if isinstance(o, str) else 'json'}": o for n, o in enumerate(outputs)})
        self.write({"case.yml": case, **(files or {})})
        return self.run()

    def judge_rows(self, checks, rows, **settings):
        """Run a case over a log. Keys of the first row that are named like a column become `columns`."""
        columns = {key: key for key in ("id", "output", "source", "input", "expected", "group") if key in rows[0]}
        files = {"log.jsonl": rows, **settings.pop("files", {})}
        return self.judge(checks, files=files, **{"outputs_glob": "log.jsonl", "columns": columns, **settings})


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def verdicts(project, checks, table, **settings):
    """Assert the status of each output in a table of (output, status)."""
    run = project.judge_rows(checks, [{"output": output} for output, _ in table], **settings)
    assert list(zip([output for output, _ in table], run.statuses, strict=True)) == table
    return run
