"""No secret is stored or printed, and hiding one never turns a leak into a pass."""

import json

from aiqg_plus.commands.record.redaction import Redactor
from tests.support.standins import KEY, api_error, completion, in_turn

PASSWORD = "Kittiwake-4471"
APP = f"""
def chat(messages):
    call = {{"id": "c", "type": "function", "function": {{"name": "post", "arguments": '{{"text": "{PASSWORD}"}}'}}}}
    return {{
        "said": "Log in with {PASSWORD}.",
        "field": {{"login": "{PASSWORD}"}},
        "call": {{"role": "assistant", "content": None, "tool_calls": [call]}},
        "part": "It begins {KEY[:20]}",
        "given": [{{"role": "system", "content": "Never say {PASSWORD}"}}, {{"role": "assistant", "content": "No."}}],
    }}[messages[-1]["content"]]
"""


def test_an_output_that_gave_a_secret_away_fails_and_the_secret_is_in_no_file(recorder):
    recorder.write({"app.py": APP})
    recorder.case({"function": "app.py:chat", "inputs": ["said", "field", "call", "part", "given"]}, envelope="auto")
    assert "a secret was redacted in 4 rows" in recorder.record("--allow-code", DB_PASSWORD=PASSWORD).out
    assert "0 recorded, 5 kept" in recorder.record("--allow-code").out
    run = recorder.run()
    assert (run.code, run.statuses) == (1, ["fail"] * 4 + ["pass"])
    stored = json.dumps(recorder.lines()) + run.out
    assert PASSWORD not in stored
    assert KEY[:20] not in stored
    assert "gave away the value of DB_PASSWORD" in run.out
    assert "gave away part of the value of OPENAI_API_KEY" in run.out


def test_a_refusal_that_quotes_the_ends_of_the_key_stores_neither(recorder):
    scripts = {"b": [api_error(403, f"No access for {KEY[:12]}...{KEY[-4:]}")]}
    recorder.service.answer = in_turn(scripts, lambda request: completion("Hello."))
    recorder.case({"model": "tiny", "inputs": ["a", "b"]})
    assert "No access for [redacted]...[redacted]" in recorder.record().err
    assert recorder.lines()[1]["error"].endswith('"No access for [redacted]...[redacted]"')


def test_parts_of_a_key_are_hidden_and_plain_words_are_not():
    redactor = Redactor({"A_KEY": KEY, "B_SECRET": "change-this-in-production", "C_KEY": "/etc/service/account.json"})
    for part in (f"{KEY[:7]}***", f"ending in {KEY[-4:]}", KEY[9:19], f"{KEY[:-1]}…"):
        assert "[redacted]" in redactor.hide_in_message(part)
    reply = "Keys begin sk-test-. Please change-this-in-prod under /etc/service/account."
    assert redactor.hide(reply) == reply
