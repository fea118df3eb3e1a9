"""`gate run` opens no connection, whatever the case holds."""

import sys

from tests.support.standins import wiki

# Python's audit hook sees its own sockets and child processes. The listener sees those of compiled libraries too.
WATCHER = """
import os, sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto", "subprocess.Popen", "urllib.Request"):
        with open(os.environ["WATCHED"], "a") as file:
            file.write(event + "\\n")

sys.addaudithook(watch)
"""


def test_run_opens_no_connection_and_starts_no_producer(recorder):
    url = recorder.service.url
    guideline = {"id": "kind", "description": f"See {url}", "correct_score": 1, "incorrect_score": 0}
    judged = {"rubric": {"guidelines": [guideline], "min_score_to_pass": 1}}
    plain = {"forbidden_phrases": None}
    record = {"inputs": ["a"], "judge": {"model": "judge-1"}, "evidence": {"wikipedia": "en"}}
    cases = [
        {"record": record | {"model": "tiny"}, "checks": judged},
        {"record": record | {"model": "tiny"}, "checks": plain, "outputs_glob": "unrecorded.jsonl"},
        {"record": record | {"command": [sys.executable, "app.py"]}, "checks": plain},
        {"record": record | {"function": "app.py:chat", "reset": "app.py:chat"}, "checks": plain},
        {"record": record, "checks": {"claims": {"verifier": "judge"}}},
        {"record": record, "checks": {"claims": {"corpus": "corpus.jsonl"}}},
        {"checks": {"claims": {"corpus": url}}},
        {"checks": {"claims": {"verifier": "nli"}}},
        {"checks": {"similarity": {"reference": "a", "method": "embedding", "model": "someone/absent"}}},
        {"checks": {"json_schema": {"schema": {"$ref": f"{url}/a.json"}}}},
        {"checks": {"json_schema": {"schema": {"$schema": f"{url}/meta.json", "type": "object"}}}},
        {"checks": {"json_schema": {"schema": {"$id": f"{url}/a.json", "$ref": "b.json"}}}},
        {"checks": {"json_schema": {"schema_file": f"{url}/a.json"}}},
        {"checks": {"tool_calls": {"schemas": "tools.json"}}},
        {"checks": {"rubric": {"file": f"{url}/rubrics.json"}}},
        {"checks": {"snapshot": {"file": f"{url}/gold.json"}}},
        {"checks": {"grounding": {"fields": ["link"]}}, "source_file": f"{url}/source.txt"},
        {"checks": plain, "outputs_glob": f"{url}/*.json"},
    ]
    for number, case in enumerate(cases):
        files = {
            "case.yml": {"outputs_glob": "output.json", "source_file": "source.txt", **case},
            "output.json": {"link": f"The fares are listed at {url}.", "$schema": url},
            "source.txt": "The fares are listed at the pier.",
            "tools.json": [{"name": "look_up", "input_schema": {"$ref": f"{url}/tool.json"}}],
            "app.py": "open('produced', 'w')",
        }
        recorder.write({f"cases/{number}/{name}": content for name, content in files.items()})
    recorder.write({"hook/sitecustomize.py": WATCHER})
    watched = recorder.path / "watched"
    extra = {"PYTHONPATH": str(recorder.path / "hook"), "WATCHED": str(watched), "HF_ENDPOINT": url}
    env = recorder.service.environment(**extra, GATE_MODELS=str(recorder.path / "no_models"))

    run = recorder.run("cases", "--jobs", "1", "--html", "r.html", "--junit", "r.xml", "--markdown", "r.md", env=env)
    assert len({line["case"] for line in run.lines if "case" in line}) == len(cases)
    assert not watched.exists(), watched.read_text()
    assert recorder.service.connections == 0
    assert "produced" not in recorder.files()

    # Both watchers do see a connection when there is one.
    recorder.service.answer = wiki({})
    recorder.project.gate("record", "cases/5", "--only", "evidence", "--retries", "0", env=env)
    assert "socket.connect" in watched.read_text()
    assert recorder.service.connections
