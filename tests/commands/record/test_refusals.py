"""Addresses and errors, in the forms that the services use."""

import pytest

from aiqg_plus.commands.record.pacing import Stopped, Transient
from aiqg_plus.commands.record.redaction import Redactor
from aiqg_plus.commands.record.refusals import Refusals
from tests.support.standins import KEY, Response, api_error, completion, in_turn

DEPLOYMENT = "/openai/deployments/d/chat/completions?api-version=2024-10-21"


@pytest.mark.parametrize(
    ("address", "path", "header"),
    [
        ("/openai/deployments/d?api-version=2024-10-21", DEPLOYMENT, "api-key"),
        (DEPLOYMENT, DEPLOYMENT, "api-key"),
        ("/?api-version=2024-10-21", DEPLOYMENT, "api-key"),
        ("/openai/v1/?api-version=preview", "/openai/v1/chat/completions?api-version=preview", "authorization"),
    ],
)
def test_azure_is_asked_as_its_sdk_asks(recorder, address, path, header):
    recorder.case({"model": "d", "inputs": ["a"]})
    assert recorder.record("--base-url", recorder.service.url + address, AZURE_OPENAI_AD_TOKEN="other").code == 0
    (request,) = recorder.service.requests
    assert (request.path, request.headers[header].removeprefix("Bearer ")) == (path, KEY)
    assert "Bearer other" not in request.headers.values()


def test_a_status_of_200_without_a_reply_is_asked_again(recorder):
    scripts = {
        "null": [Response({"object": "chat.completion", "choices": None})],
        "none": [Response({"choices": []})],
        "limited": [Response({"error": {"code": 429, "message": "Please try again in 1.2s."}})],
        "upstream": [Response({"choices": [{"error": {"code": 502, "message": "Provider down"}}]})],
    }
    recorder.service.answer = in_turn(scripts, lambda request: completion("Hello."))
    recorder.case({"model": "tiny", "inputs": list(scripts)})
    assert recorder.record().code == 0
    assert sorted(recorder.service.prompts) == sorted([*scripts] * 2)
    first, second = (request.at for request in recorder.service.requests if request.prompt == "limited")
    assert second - first >= 1.2


def test_an_error_that_every_input_meets_stops_the_stage(recorder):
    recorder.service.answer = lambda request: api_error(403, "Not available in your region")
    recorder.case({"model": "tiny", "inputs": [f"q{n}" for n in range(60)]})
    assert "5 inputs in a row were refused" in recorder.record("--concurrency", "1").err
    assert len(recorder.service.requests) == 5


def outcome(status, body, refusals=None, request=""):
    return (refusals or Refusals(Redactor())).to_raise(status, body, {}, "tiny", request)


def test_a_wrong_key_or_parameter_stops_at_once_and_a_fault_of_one_input_never_does():
    assert type(outcome(400, {"code": "unsupported_parameter", "param": "max_tokens", "message": "No"})) is Stopped
    assert "refused the key" in outcome(400, [{"error": {"code": 400, "message": "API key not valid."}}]).problem
    refusals = Refusals(Redactor())
    long = {"code": "context_length_exceeded", "message": "Shorten it"}
    flagged = {"code": 403, "message": "Your input was flagged"}
    errors = [outcome(400, body, refusals, str(n)) for n, body in enumerate([long, flagged] * 6)]
    errors += [outcome(400, {"message": "Odd"}, refusals, "one input") for _ in range(6)]
    assert not any(isinstance(error, Stopped) for error in errors)


@pytest.mark.parametrize(
    ("body", "wait"),
    [
        ([{"error": {"code": 429, "details": [{"retryDelay": "41s"}]}}], 41),
        ({"message": "Please try again in 1m2.5s."}, 62.5),
        ({"message": "Please try again in 250ms."}, 0.25),
        ({"message": "Please retry after 6 seconds."}, 6),
        ({"message": "Please try again in a moment."}, None),
    ],
)
def test_a_delay_in_the_body_is_kept_to(body, wait):
    retry = outcome(429, body)
    assert (type(retry), retry.wait) == (Transient, wait)
