"""Recording outputs from a stand-in for an OpenAI-compatible endpoint."""

import os
import signal
import threading
import time
from collections import Counter
from email.utils import formatdate

import pytest

from aiqg_plus.base.errors import GateError
from aiqg_plus.commands.record.credentials import Access, find_access, find_judge_access
from aiqg_plus.commands.record.pacing import Pacer, asked_wait
from tests.support.project import until
from tests.support.standins import KEY, Response, Service, api_error, completion, in_turn


def plain(request):
    return completion(f"About {request.prompt}")


def test_what_is_recorded_runs_as_an_ordinary_case_and_is_not_paid_for_again(recorder):
    record = {"model": "tiny", "inputs": ["tides", "moons"], "runs": 2, "system": "Be brief."}
    record["parameters"] = {"temperature": 0, "top_k": 5}
    checks = {"stability": {"fields": ["$"]}, "limits": {"max": {"latency_ms": 60_000, "usage.total_tokens": 15}}}
    recorder.case(record, checks)
    dry = recorder.record("--dry-run")
    assert "4 calls would be made" in dry.out
    assert list(recorder.files()) == ["case.yml"]
    assert not recorder.service.requests

    assert recorder.record().code == 0
    request = recorder.service.requests[0]
    assert (request.path, request.headers["authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": request.prompt}]
    assert request.body == {"model": "tiny", "messages": messages, "temperature": 0, "top_k": 5}
    run = recorder.run()
    assert (run.code, run.statuses) == (0, ["pass"] * 4)
    before = {row["id"]: row for row in recorder.lines()}

    recorder.case(record | {"inputs": ["comets", "moons", "tides"], "runs": 3}, checks)
    assert "5 recorded, 4 kept" in recorder.record().out
    assert Counter(recorder.service.prompts) == {"tides": 3, "moons": 3, "comets": 3}
    assert before.items() <= {row["id"]: row for row in recorder.lines()}.items()
    assert set(recorder.files()) == {"case.yml", "outputs.jsonl", ".results"}


def test_another_model_goes_into_another_recording(recorder):
    recorder.case({"model": "tiny", "inputs": ["tides"]})
    assert recorder.record("--model", "huge", "--outputs", "huge.jsonl").code == 0
    assert recorder.service.requests[0].body["model"] == "huge"
    assert recorder.run("--outputs", "huge.jsonl").code == 0


def test_passing_faults_are_retried_and_each_reply_is_stored_once(recorder):
    scripts = {
        "limited": [api_error(429, "slow down", "rate_limit_exceeded", retry_after="1")],
        "broken": [api_error(500, "oops"), Response(b"<html>Bad gateway</html>", 502)],
        "slow": [Response(delay=600)],
        "trickling": [Response(completion("late").body, trickle=4000)],
        "hollow": [Response(b"")],
        "severed": [Response(completion("half").body, cut=True)],
    }
    recorder.service.answer = in_turn(scripts, plain)
    recorder.case({"model": "tiny", "inputs": list(scripts)})
    done = recorder.record("--timeout", "2", "--concurrency", "6")
    assert done.code == 0, done.said
    assert Counter(recorder.service.prompts) == dict.fromkeys(scripts, 2) | {"broken": 3}
    texts = [row["output"]["choices"][0]["message"]["content"] for row in recorder.lines()]
    assert texts == [f"About {name}" for name in scripts]
    first, second = (request.at for request in recorder.service.requests if request.prompt == "limited")
    assert second - first >= 1


def test_a_rate_limit_is_waited_out_while_other_calls_get_through(recorder):
    def one_at_a_time(request):
        if recorder.service.at_once > 1:
            return api_error(429, "one at a time", retry_after_ms="60")
        return Response(plain(request).body, delay=0.02)

    recorder.service.answer = one_at_a_time
    recorder.case({"model": "tiny", "inputs": [f"q{n}" for n in range(20)]})
    assert "20 recorded" in recorder.record("--retries", "8").out


def test_requests_are_spaced_to_the_rate():
    pacer, started = Pacer(0, 1200, threading.Event()), time.monotonic()
    *_, last = (pacer.call(time.monotonic) for _ in range(5))
    assert last - started >= 0.18


def test_a_failed_input_is_named_fails_the_gate_and_is_the_only_one_asked_again(recorder):
    scripts = {"empty": [completion("")], "long": [api_error(400, "too many tokens")], "down": [api_error(500, "no")]}
    recorder.service.answer = in_turn(scripts, plain)
    recorder.case({"model": "tiny", "inputs": [{"id": name, "input": name} for name in ("fine", *scripts)]})
    done = recorder.record("--retries", "0")
    assert done.code == 2
    for said in ("empty: the producer returned nothing", "long: the endpoint answered 400", "down: the endpoint"):
        assert said in done.err
    assert recorder.run().statuses == ["pass", "fail", "fail", "fail"]
    assert "3 recorded, 1 kept" in recorder.record().out
    assert recorder.service.prompts.count("fine") == 1


def test_cut_off_refused_and_tool_replies_are_kept_as_they_came(recorder):
    call = {"id": "c1", "type": "function", "function": {"name": "look_up", "arguments": "{}"}}
    scripts = {
        "cut": [completion("The tide is", "length")],
        "refused": [completion(None, refusal="No.")],
        "tool": [completion(None, "tool_calls", tool_calls=[call])],
    }
    recorder.service.answer = in_turn(scripts, plain)
    recorder.case({"model": "tiny", "inputs": list(scripts)}, {"tool_calls": {"expect": [{"name": "look_up"}]}})
    assert recorder.record().code == 0
    run = recorder.run()
    assert run.statuses == ["fail", "fail", "pass"]
    assert [finding["code"] for finding in run.findings] == ["truncated", "refusal"]


@pytest.mark.parametrize("stop", ["kill", "interrupt"])
def test_a_recording_stopped_half_way_resumes_with_nothing_lost_or_repeated(recorder, stop):
    if stop == "interrupt" and os.name == "nt":
        pytest.skip("Windows has no SIGINT to send")
    service, inputs = recorder.service, [f"q{n}" for n in range(30)]
    service.answer = lambda request: Response(plain(request).body, delay=600 if len(service.requests) > 14 else 0)
    recorder.case({"model": "tiny", "inputs": inputs})
    process = recorder.start("--concurrency", "4")
    try:
        until(lambda: len(service.requests) == 18)
        if stop == "kill":
            assert "another `gate record` is at work" in recorder.record().err
            process.kill()
        else:
            process.send_signal(signal.SIGINT)
            time.sleep(0.5)
            service.released.set()
        process.communicate(timeout=60)
    finally:
        process.kill()
    assert service.most_at_once == 4
    answered = service.prompts[:14] if stop == "kill" else service.prompts
    assert not (recorder.path / "outputs.jsonl").exists()
    service.requests.clear()
    service.answer = plain
    assert recorder.record().code == 0
    assert sorted(answered + service.prompts) == sorted(inputs)
    assert [row["input"] for row in recorder.lines()] == inputs
    assert set(recorder.files()) == {"case.yml", "outputs.jsonl"}


@pytest.mark.parametrize(
    ("response", "said"),
    [
        (api_error(401, f"Incorrect API key provided: {KEY[:9]}***{KEY[-4:]}", "invalid_api_key"), "refused the key"),
        (api_error(429, "You exceeded your quota", "insufficient_quota"), "add credit"),
        (api_error(429, "Daily limit", retry_after="7200"), "7,200 s"),
        (api_error(404, "No such model", "model_not_found"), "check the model's name"),
    ],
)
def test_a_fault_that_every_call_would_meet_stops_the_recording(recorder, response, said):
    recorder.service.answer = lambda request: response
    recorder.case({"model": "tiny", "inputs": [f"q{n}" for n in range(30)]})
    done = recorder.record("--concurrency", "1")
    assert (done.code, len(recorder.service.requests)) == (2, 1)
    assert said in done.err
    assert KEY[-4:] not in done.said
    assert list(recorder.files()) == ["case.yml"]


def test_a_server_that_is_gone_is_one_error_without_its_address(recorder):
    with Service() as gone:
        pass
    recorder.case({"model": "tiny", "inputs": ["a", "b", "c"]})
    done = recorder.record("--retries", "0", "--base-url", gone.url)
    assert (done.code, done.err.count("cannot be reached")) == (2, 1)
    assert "127.0.0.1" not in done.said


def test_the_key_and_the_endpoint_reach_no_file_and_no_message(recorder):
    leak = f"key {KEY} at {recorder.service.url}/v1"
    recorder.service.answer = in_turn({"a": [completion(leak)], "b": [api_error(400, leak)]}, plain)
    recorder.write({".env": f"\ufeffOPENAI_BASE_URL={recorder.service.url}/v1\r\nexport OPENAI_API_KEY='{KEY}'\r\n"})
    recorder.case({"model": "tiny", "inputs": ["a", "b"]})
    done = recorder.record(OPENAI_BASE_URL="", OPENAI_API_KEY="", OPENAI_LOG="debug")
    assert recorder.service.requests[0].headers["authorization"] == f"Bearer {KEY}"
    written = done.said + (recorder.path / "outputs.jsonl").read_text()
    assert written.count("key [redacted] at [redacted]") == 3
    assert KEY not in written
    assert "127.0.0.1" not in written


def test_a_model_without_a_memory_gets_the_set_up_as_history(recorder):
    told = [[{"role": "user", "content": "My boat is Tern."}]]
    recorder.case({"model": "tiny", "inputs": [{"input": "My boat?", "prior_conversations": told}]})
    assert recorder.record().code == 0
    assert recorder.service.prompts == ["My boat is Tern.\n\nMy boat?"]


@pytest.mark.parametrize(
    ("environment", "dotenv", "access"),
    [
        ({"OPENAI_BASE_URL": "http://a.test"}, "OPENAI_API_KEY=f", Access("http://a.test", "f")),
        ({"OPENAI_BASE_URL": "http://a.test"}, "", Access("http://a.test", None)),
        ({"OPENAI_API_KEY": " e\n"}, "OPENAI_API_KEY=f", Access(None, "e")),
        ({"OPENAI_API_KEY": "e"}, "OPENAI_BASE_URL=http://b.test", Access("http://b.test", None, True)),
        (
            {"OPENAI_API_KEY": "e"},
            "OPENAI_BASE_URL=http://b.test\nOPENAI_API_KEY=f",
            Access("http://b.test", "f", True),
        ),
        ({"X": "e"}, "OPENAI_BASE_URL=http://b.test\nOPENAI_API_KEY=${X}", Access("http://b.test", "${X}", True)),
        ({}, "", "no endpoint"),
        ({"OPENAI_BASE_URL": "localhost:8000"}, "", "not an http"),
        ({"OPENAI_API_KEY": "“key”"}, "", "a character that no key has"),
    ],
)
def test_where_the_endpoint_and_the_key_come_from(tmp_path, monkeypatch, environment, dotenv, access):
    monkeypatch.setattr(os, "environ", environment)
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text(dotenv)
    if isinstance(access, str):
        with pytest.raises(GateError, match=access):
            find_access(None, None)
    else:
        assert find_access(None, None) == access
        assert find_judge_access("http://judge.test", None) == Access("http://judge.test", None, True)


def test_a_wait_may_be_given_in_seconds_milliseconds_or_as_a_date():
    assert asked_wait({"retry-after": "3", "retry-after-ms": "2500"}) == 2.5
    assert asked_wait({"retry-after": formatdate(time.time() + 1000, usegmt=True)}) == pytest.approx(1000, abs=60)
    assert asked_wait({"retry-after": "soon"}) is None
