"""End to end: record from a real OpenAI-compatible server on loopback, stop it, and replay."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from importlib.util import find_spec

from tests.support.project import need, until
from tests.support.recording import COLUMNS

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PACKAGES = ("torch", "transformers", "accelerate", "fastapi", "uvicorn", "openai")


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def real_server(log):
    need(all(map(find_spec, PACKAGES)), f"needs {', '.join(PACKAGES)}")
    from huggingface_hub import try_to_load_from_cache

    need(isinstance(try_to_load_from_cache(MODEL, "model.safetensors"), str), f"needs: hf download {MODEL}")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", MODEL, *options]
    env = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1", "OMP_NUM_THREADS": "1"}
    with log.open("wb") as output:
        server = subprocess.Popen(command, env=env, stdout=output, stderr=output)
    try:
        until(lambda: listens(port) or server.poll() is not None)
        assert server.poll() is None, log.read_text()
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()
    assert not listens(port)


def test_outputs_and_verdicts_from_a_real_server_replay_once_it_has_stopped(recorder):
    inputs = [
        {"id": "france", "input": "What is the capital of France?", "city": "Paris"},
        {"id": "essay", "input": "Write a long essay on the history of Rome.", "city": "Rome"},
    ]
    record = {"model": MODEL, "inputs": inputs, "parameters": {"temperature": 0, "max_tokens": 24}}
    record["judge"] = {"model": MODEL, "parameters": {"temperature": 0, "max_tokens": 16}}
    guideline = {"id": "city", "description": "Names a city", "correct_score": 1, "incorrect_score": 0}
    checks = {
        "facts": {"expect": {"city": {"extractor": "location", "expected_from": "city"}}},
        "limits": {"max": {"usage.output_tokens": 24, "latency_ms": 300_000}},
        "rubric": {"guidelines": [guideline], "min_score_to_pass": 1},
    }
    recorder.case(record, checks, columns=COLUMNS)
    with real_server(recorder.path / "server.log") as url:
        done = recorder.record("--base-url", url, "--concurrency", "1")
    assert done.code == 0, done.said

    france, essay = recorder.run().outputs
    _, verdict = recorder.lines("judge.verdicts")
    judged = {"yes": "pass", "no": "fail"}[verdict["answer"]]
    assert {c["check"]: c["status"] for c in france["checks"]} == {"facts": "pass", "limits": "pass", "rubric": judged}
    assert essay["checks"][0]["findings"][0]["code"] == "truncated"
    assert recorder.record("--base-url", url).code == 0
    assert recorder.service.connections == 0
