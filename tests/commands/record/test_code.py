"""Recording outputs from the user's own functions and commands, and reading inputs."""

import json
import sys

import pytest

from tests.support.recording import COLUMNS
from tests.support.standins import KEY, completion

ECHO = "def chat(messages):\n    return messages[-1]['content']\n"
PROGRAM = """
import os, sys, time
asked = sys.stdin.read()
if asked == "hang": time.sleep(600)
if asked == "crash": sys.exit("no database at " + os.environ["OPENAI_API_KEY"])
if asked == "bytes": sys.stdout.buffer.write(b"caf\\xe9!")
elif asked != "silent": print(asked.upper())
"""
MEMORY = """
import sqlite3
db = sqlite3.connect(":memory:")
db.execute("CREATE TABLE said (text)")

def chat(messages):
    text = messages[-1]["content"]
    messages.append({"role": "assistant", "content": "noted"})
    if text.endswith("?"):
        return {"content": " ".join(row[0].split()[-1] for row in db.execute("SELECT text FROM said")) or "nothing"}
    db.execute("INSERT INTO said VALUES (?)", (text,))

def reset(context_reset=False, memory_reset=True):
    if memory_reset:
        db.execute("DELETE FROM said")
"""


def said(text):
    return [{"role": "user", "content": text}]


def test_a_command_that_fails_hangs_or_says_nothing_is_reported_for_that_input(recorder):
    inputs = [{"id": text, "input": text} for text in ("año; $(x)", "hang", "crash", "silent", "bytes")]
    inputs.append({"id": "turns", "messages": [*said("a"), {"role": "assistant", "content": "b"}, *said("c")]})
    recorder.write({"app.py": PROGRAM})
    recorder.case({"command": [sys.executable, "app.py"], "inputs": inputs})
    done = recorder.record("--allow-code", "--timeout", "3", "--concurrency", "6")
    assert done.code == 2
    for message in ("did not finish within 3 s", 'exited with 1: "no database at [redacted]"', "not UTF-8"):
        assert message in done.err
    assert "silent: the producer returned nothing" in done.err
    rows = recorder.lines()
    assert [row["output"] for row in rows[:5]] == ["AÑO; $(X)", None, None, None, None]
    assert [turn["CONTENT"] for turn in json.loads(rows[5]["output"])] == ["A", "B", "C"]
    assert KEY not in done.said + json.dumps(rows)


def test_a_function_may_be_async_return_json_raise_or_hang(recorder):
    code = """
import asyncio, sys
async def chat(messages):
    asked = messages[-1]["content"]
    if asked == "hang": await asyncio.sleep(600)
    if asked == "exit": sys.exit(3)
    return {"json": {"total": 4}, "zero": 0, "set": {1}, "message": {"role": "assistant", "content": "hi"}}[asked]
"""
    recorder.write({"app.py": code})
    recorder.case({"function": "app.py:chat", "inputs": ["json", "hang", "zero", "exit", "set", "other", "message"]})
    done = recorder.record("--allow-code", "--timeout", "2")
    for message in ("did not return within 2 s", "raised SystemExit", "not JSON", "raised KeyError", "line 7"):
        assert message in done.err
    assert [row["output"] for row in recorder.lines()] == [{"total": 4}, None, 0, None, None, None, "hi"]


def test_earlier_recordings_stay_whole_when_recording_anew_fails(recorder):
    recorder.write({"app.py": ECHO})
    recorder.case({"function": "app.py:chat", "inputs": ["a", "b"]})
    recorder.record("--allow-code")
    first = recorder.files()["outputs.jsonl"]
    recorder.write({"app.py": "def chat(messages):\n    return None\n"})
    assert "--again" in recorder.record("--allow-code").out
    assert recorder.record("--allow-code", "--again").code == 2
    assert recorder.files()["outputs.jsonl"] == first
    recorder.write({"app.py": "def chat(messages):\n    return {'a': 'new a'}.get(messages[-1]['content'])\n"})
    assert recorder.record("--allow-code", "--again").code == 2
    assert [row["output"] for row in recorder.lines()] == ["new a", "b"]
    recorder.write({"app.py": "def chat(messages):\n    return 'newer'\n"})
    assert recorder.record("--allow-code").code == 0
    assert [row["output"] for row in recorder.lines()] == ["new a", "newer"]


def test_a_response_that_was_cut_off_fails_with_or_without_an_envelope(recorder):
    response = {"type": "message", "content": [{"type": "text", "text": "The ti"}], "stop_reason": "max_tokens"}
    recorder.write({"app.py": f"def chat(messages):\n    return {response}\n"})
    recorder.case({"function": "app.py:chat", "inputs": ["a"]})
    assert recorder.record("--allow-code").code == 0
    assert recorder.run().code == 1
    recorder.case({"function": "app.py:chat", "inputs": ["a"]}, envelope="auto")
    assert "0 recorded, 1 kept" in recorder.record("--allow-code").out
    assert recorder.run().failing == {"reply"}


def test_an_sdks_response_gives_its_text_and_usage_in_any_encoding(recorder):
    code = "import openai\ndef chat(m):\n    return openai.OpenAI().chat.completions.create(model='a', messages=m)\n"
    recorder.write({"app.py": code})
    recorder.service.answer = lambda request: completion("Málaga \ud83d")
    checks = {"expected_response": {"equals": "Málaga ?"}, "limits": {"max": {"usage.output_tokens": 4}}}
    recorder.case({"function": "app.py:chat", "inputs": ["a"]}, checks, encoding="cp1252")
    done = recorder.record("--allow-code")
    assert done.code == 0, done.said
    assert recorder.run().code == 0


def test_every_test_of_a_suite_meets_its_own_set_up_and_no_other(recorder):
    suite = {
        "setups": [{"summary": name, "prior_conversations": [said(f"The {name} is Tern")]} for name in ("boat", "cat")],
        "tests": [{"messages": said(question), "expected_response": "Tern"} for question in ("Name?", "Again?")],
    }
    recorder.write({"bot.py": MEMORY, "suites/names.json": suite})
    record = {"function": "bot.py:chat", "reset": "bot.py:reset", "inputs": "suites/*.json"}
    recorder.case(record, {"expected_response": None}, columns=COLUMNS | {"expected": "expected"})
    assert "4 to record in 8 calls" in recorder.record("--dry-run").out
    done = recorder.record("--allow-code", "--concurrency", "8")
    assert done.code == 0, done.said
    run = recorder.run()
    assert (run.code, run.outputs[1]["id"], len(run.outputs)) == (0, "names/boat/2", 4)


@pytest.mark.parametrize(
    ("record", "checks"),
    [
        ({"command": [sys.executable, "app.py"], "inputs": ["a"]}, None),
        ({"function": "app.py:chat", "inputs": ["a"]}, None),
        ({"model": "tiny", "reset": "app.py:chat", "inputs": ["a"]}, None),
        ({"model": "tiny", "inputs": ["a"]}, {"python": {"function": "app.py:chat"}}),
        ({"evidence": {"function": "app.py:chat", "queries": ["a"]}}, None),
    ],
)
def test_code_that_a_case_names_runs_only_when_allowed(recorder, record, checks):
    recorder.write({"app.py": "open('ran', 'w')\n" + ECHO})
    recorder.case(record, checks)
    done = recorder.record()
    assert (done.code, recorder.service.requests) == (2, [])
    assert "--allow-code" in done.err
    assert "ran" not in recorder.files()


def test_inputs_come_from_spreadsheets_logs_and_text_files(recorder):
    recorder.write(
        {
            "app.py": ECHO,
            "in/a.csv": "\ufeffID;Input;city\r\nq1;Tides?;Brest\r\n;Moons?;Oslo\r\n".encode(),
            "in/b.jsonl": [{"id": 7, "input": "Comets?", "city": "Lima"}],
            "notes/long.txt": "Line one\r\nLine two\r\n",
        }
    )
    recorder.case({"function": "app.py:chat", "inputs": "in/*", "prompt": '{input} in {{city}} as {"a": 1}'})
    assert recorder.record("--allow-code").code == 0
    rows = recorder.lines()
    assert [rows[0]["id"], rows[1]["id"][:6], rows[2]["id"]] == ["q1", "moons-", "7"]
    assert (rows[0]["output"], rows[0]["city"]) == ('Tides? in Brest as {"a": 1}', "Brest")
    recorder.case({"function": "app.py:chat", "inputs": "notes/*.txt"})
    assert "removed 3 rows" in recorder.record("--allow-code").out
    assert [(row["id"], row["output"]) for row in recorder.lines()] == [("long", "Line one\nLine two")]


def test_inputs_in_the_case_file_are_sent_as_they_were_typed(recorder):
    record = "{function: 'app.py:chat', inputs: [1.10, no, 007, {input: 1e3}]}"
    case = f"outputs_glob: outputs.jsonl\ncolumns: {COLUMNS}\nrecord: {record}\nchecks: {{forbidden_phrases: }}"
    recorder.write({"app.py": ECHO, "case.yml": case})
    assert recorder.record("--allow-code").code == 0
    assert [row["output"] for row in recorder.lines()] == ["1.10", "no", "007", "1e3"]


def test_mistakes_are_named_before_any_call_and_one_case_never_hides_the_rest(recorder):
    base = {"outputs_glob": "o.jsonl", "envelope": "auto", "columns": COLUMNS, "checks": {"forbidden_phrases": None}}
    model = {"model": "tiny", "inputs": ["a"]}
    mistakes = {
        "names no producer": {"record": {"inputs": ["a"]}},
        "several producers": {"record": model | {"command": "x"}},
        "there are no inputs": {"record": {"model": "tiny"}},
        "is repeated": {"record": model | {"inputs": ["a", "a"]}},
        "an input has no text": {"record": model | {"inputs": [{"question": "a"}]}},
        "which recording writes": {"record": model | {"inputs": [{"input": "a", "output": "b"}]}},
        "no such column": {"record": model | {"prompt": "{inptu}"}},
        "not a list of messages": {"record": model | {"inputs": [{"messages": ["a"]}]}},
        "no file matches": {"record": model | {"inputs": "missing.csv"}},
        "stream cannot be set": {"record": model | {"parameters": {"stream": True}}},
        'unknown key "base_url"': {"record": model | {"base_url": recorder.service.url}},
        "not run by a shell": {"record": {"command": "cat | sort", "inputs": ["a"]}},
        "one JSON Lines file": {"record": model, "outputs_glob": "outputs/*.json"},
        "leads outside": {"record": model, "outputs_glob": "../o.jsonl"},
        "write envelope: auto": {"record": model, "envelope": None},
        "would not find the recorded columns": {"record": model, "columns": {"output": "reply"}},
        'no input has the column "gold"': {"record": model, "columns": COLUMNS | {"expected": "gold"}},
        'unknown check "similarty"': {"record": model, "checks": {"similarty": None}},
        "will not write over": {"record": model, "outputs_glob": "mine.jsonl"},
        "it is an input": {"record": model | {"inputs": "mine.jsonl"}, "outputs_glob": "mine.jsonl"},
    }
    for number, case in enumerate(mistakes.values()):
        recorder.write({f"{number}/case.yml": base | case, f"{number}/mine.jsonl": [{"input": "a"}]})
    recorder.write({"sound/case.yml": base | {"record": model | {"inputs": ["sound"]}}})
    done = recorder.record()
    assert [message for message in mistakes if message not in done.err] == []
    assert (done.code, recorder.service.prompts) == (2, ["sound"])


def test_a_case_with_nothing_to_record_is_an_error(recorder):
    recorder.write({"case.yml": {"outputs_glob": "*.txt", "checks": {"forbidden_phrases": None}}})
    assert "no case has anything to record" in recorder.record().err


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"inputs": [{"id": "a", "input": "one", "gold": 1}, "two"]}, 'lacks 1 of 2 outputs, first "two-'),
        ({"runs": 2}, 'lacks 1 of 2 outputs, first "a#2"'),
        ({"system": "Be brief."}, "has an earlier input, prompt or producer for 1 of 1 output"),
        ({"inputs": [{"id": "a", "input": "one", "gold": 2}]}, "has an earlier input"),
    ],
)
def test_run_refuses_a_recording_that_is_behind_its_case(recorder, change, message):
    record = {"function": "app.py:chat", "inputs": [{"id": "a", "input": "one", "gold": 1}]}
    recorder.write({"app.py": ECHO})
    recorder.case(record)
    assert recorder.record("--allow-code").code == recorder.run().code == 0
    recorder.case(record | change)
    run = recorder.run()
    assert run.code == 2
    assert message in run.said
    assert recorder.run("--outputs", "outputs.jsonl").code == 0
    assert recorder.record("--allow-code").code == recorder.run().code == 0
