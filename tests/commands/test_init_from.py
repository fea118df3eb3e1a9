"""`gate init --from`: drafting a case from outputs."""

import csv
import io
import json
import random

import pytest
import yaml

from aiqg_plus.base.row import Row
from aiqg_plus.commands.init.guess_columns import guess_columns
from aiqg_plus.commands.init.guess_locale import guess_locale
from aiqg_plus.commands.init.shapes import labels_of, pattern_of
from aiqg_plus.commands.shared.fields import fields_of
from aiqg_plus.commands.shared.sample import Sample

SHOPS = ("Alder Hardware", "Birch Books", "Cedar Cycles", "Dune Deli", "Elm Electrics", "Fig Florist", "Gorse Games")


def bill(number):
    """A bill's text, and what is rightly extracted from it."""
    draw = random.Random(number)
    shop, day, month = f"{draw.choice(SHOPS)} {draw.choice(('Ltd', 'Co'))}", draw.randint(1, 28), draw.randint(1, 12)
    net, tax = draw.randint(1000, 90000), draw.randint(100, 999)
    code = f"BL-{draw.randint(10000, 99999)}"
    text = (
        f"{shop.upper()}\nBill {code}\nDate {day:02}/{month:02}/2024\n"
        f"Net {net / 100:.2f}\nTax {tax / 100:.2f}\nTo pay {(net + tax) / 100:.2f}\n"
    )
    return text, {
        "number": code,
        "shop": shop,
        "date": f"2024-{month:02}-{day:02}",
        "net": net / 100,
        "tax": tax / 100,
        "total": (net + tax) / 100,
        "kind": ("goods", "services", "rent")[number % 3],
        "confidence": round(draw.random(), 3),
    }


def bills(numbers):
    return [{"id": f"b{n}", "ocr": text, "prediction": output} for n in numbers for text, output in [bill(n)]]


def draft(project, files, *arguments):
    project.write(files)
    run = project.gate("init", "c", "--from", *(arguments or files))
    assert run.code == 0, run.said
    return run, yaml.safe_load((project.path / "c/case.yml").read_text(encoding="utf-8"))


def refused(project, files, *arguments):
    project.write(files)
    run = project.gate("init", "c", "--from", *(arguments or files))
    assert run.code == 2, run.said
    assert not (project.path / "c").exists()
    return run.err


def test_a_draft_passes_unseen_outputs_and_catches_their_errors(project):
    run, case = draft(project, {"log.jsonl": bills(range(40))})
    assert case["columns"] == {"id": "id", "output": "prediction", "source": "ocr"}
    assert case["locale"] == "en_GB"
    assert case["checks"]["grounding"] == {"fields": ["number", "shop", "date", "net", "tax", "total"]}
    assert case["checks"]["regex"] == {"fields": {"number": r"^BL-\d{5}$"}}
    assert case["checks"]["totals"] == {"sum": ["net", "tax"], "equals": "total"}
    assert "stability" not in case["checks"]
    for said in ("volatile  confidence", "kind: goods | rent | services", "en_GB", "passes on all of them"):
        assert said in run.out
    errors = [{"total": 1.5}, {"shop": "Hazel Hats"}, {"date": "2020-01-30"}, {"kind": "other"}, {"number": None}]
    unseen = bills(range(100, 300))
    for row, error in zip(unseen, errors, strict=False):
        row["prediction"] |= error
    project.write({"c/log.jsonl": unseen})
    assert project.run("c").statuses == ["fail"] * 5 + ["pass"] * 195


def test_outputs_that_look_wrong_are_named_and_no_rule_bends(project):
    rows = bills(range(40))
    rows[3]["prediction"]["total"] = 7.77
    del rows[8]["prediction"]["shop"]
    rows[11]["prediction"]["kind"] = "Goods"
    rows[17]["prediction"] = '{"number": "BL-'
    rows[21]["prediction"]["confidence"] = "high"
    run, _ = draft(project, {"log.jsonl": rows})
    assert "5 outputs already look wrong" in run.out
    failing = [line["id"] for line in project.run("c").outputs if line["status"] == "fail"]
    assert failing == ["b3", "b8", "b11", "b17", "b21"]
    assert all(f"  {name} " in run.out for name in failing)


def test_where_outputs_leave_out_fields_an_absence_only_warns(project):
    rows = bills(range(50))
    for row in rows[:3]:
        del row["prediction"]["shop"]
    run, _ = draft(project, {"log.jsonl": rows})
    assert "Worth a look" in run.out
    del rows[9]["prediction"]["date"]
    project.write({"c/log.jsonl": rows})
    assert project.run("c").code == 0


@pytest.mark.parametrize(
    "arguments",
    [
        ["out", "--source", "in"],
        ["out/*.json", "--source", "in/{stem}.txt"],
        [*(f"out/{n}.json" for n in range(5)), "--source", *(f"in/{n}.txt" for n in range(6))],
    ],
)
def test_files_are_paired_with_their_sources_and_copied(project, arguments):
    files = {f"in/{n}.txt": bill(n)[0] for n in range(6)} | {f"out/{n}.json": bill(n)[1] for n in range(5)}
    _, case = draft(project, files, *arguments)
    assert (case["outputs_glob"], case["source_file"]) == ("outputs/*.json", "sources/{stem}.txt")
    assert project.run("c").statuses == ["pass"] * 5
    assert (project.path / "out/0.json").read_bytes() == (project.path / "c/outputs/0.json").read_bytes()


def test_files_inside_the_case_are_referred_to_and_the_users_schema_is_kept(project):
    files = {f"c/data/{n}.txt": bill(n)[0] for n in range(4)} | {f"c/data/{n}.json": bill(n)[1] for n in range(4)}
    _, case = draft(project, files | {"c/schema.json": "mine"}, "c/data")
    assert (case["outputs_glob"], case["source_file"]) == ("data/*.json", "data/{stem}.txt")
    assert (project.path / "c/schema.json").read_text() == "mine"
    assert project.run("c").code == 0


def test_outputs_beside_the_case_file_are_not_confused_with_its_schemas(project):
    draft(project, {f"c/{name}.json": bill(n)[1] for n, name in enumerate(("one", "two"))}, "c")
    assert project.run("c").statuses == ["pass"] * 2


def test_runs_of_one_input_get_stability(project):
    text, output = bill(1)
    files = {f"runs/{n}.json": output | {"confidence": n / 10, "note_id": n} for n in range(4)}
    run, case = draft(project, files | {"bill.txt": text}, "runs", "--source", "bill.txt")
    assert case["checks"]["stability"] == {"fields": ["number", "shop", "date", "net", "tax", "total", "kind"]}
    assert "volatile  confidence, note_id" in run.out
    assert project.run("c").code == 0


def test_a_group_column_marks_the_runs(project):
    rows = [row | {"id": f"{row['id']}-{n}", "prompt_id": row["id"]} for row in bills(range(6)) for n in range(2)]
    _, case = draft(project, {"log.jsonl": rows})
    assert case["columns"]["group"] == "prompt_id"
    assert "total" in case["checks"]["stability"]["fields"]


def as_csv(rows, separator):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerows(
        [["ID", "Source", "Model Output"], *([r["id"], r["ocr"], json.dumps(r["prediction"])] for r in rows)]
    )
    return text.getvalue()


def chat(text):
    return {"object": "chat.completion", "choices": [{"message": {"content": text}, "finish_reason": "stop"}]}


def each_prediction(change):
    return [row | {"prediction": change(json.dumps(row["prediction"]))} for row in bills(range(8))]


@pytest.mark.parametrize(
    ("files", "keys"),
    [
        ({"log.jsonl.gz": bills(range(8))}, set()),
        ({"log.json": bills(range(8))}, set()),
        ({"log.csv": as_csv(bills(range(8)), ";").encode("utf-16")}, set()),
        ({f"rows/{row['id']}.json": row for row in bills(range(8))}, set()),
        ({"log.jsonl": [{"scan": row["ocr"], **row["prediction"]} for row in bills(range(8))]}, set()),
        ({"log.jsonl": [{"prompt": row["ocr"], "got": row["prediction"]} for row in bills(range(8))]}, set()),
        ({"log.jsonl": each_prediction(lambda text: f"Here you are:\n```json\n{text}\n```")}, {"unwrap"}),
        ({"log.jsonl": each_prediction(chat)}, {"envelope"}),
        ({"log.jsonl": each_prediction(lambda text: chat(f"<think>Hm.</think>{text}"))}, {"envelope"}),
    ],
)
def test_any_format_gives_the_same_rules(project, files, keys):
    _, case = draft(project, files)
    assert case.keys() & {"envelope", "unwrap"} == keys
    assert case["checks"]["grounding"] == {"fields": ["number", "shop", "date", "net", "tax", "total"]}
    assert project.run("c").statuses == ["pass"] * 8


def test_saved_responses(project):
    _, case = draft(project, {f"r/{n}.json": chat(json.dumps(bill(n)[1])) for n in range(3)}, "r")
    assert case["envelope"] == "auto"
    assert "total" in case["checks"]["required_fields"]["fields"]


def test_a_legacy_code_page_is_asked_for(project):
    files = {"log.csv": "id,output\n1,Café crème\n2,Thé glacé\n".encode("cp1252")}
    assert "--encoding cp1252" in refused(project, files)
    assert draft(project, files, "log.csv", "--encoding", "cp1252")[1]["encoding"] == "cp1252"


def test_prose_answers_are_held_to_their_context(project):
    rows = [
        {
            "question": "When does it open?",
            "contexts": [f"The pool opens on {day} May 2024. A ticket costs ${day}.50.", "Towels are provided."],
            "answer": f"The pool opens on {day} May 2024.",
        }
        for day in range(1, 9)
    ]
    _, case = draft(project, {"log.jsonl": rows})
    assert case["columns"] == {"output": "answer", "source": "contexts", "input": "question"}
    assert list(case["checks"]) == ["required_fields", "regex", "grounding", "claims", "leaks", "forbidden_phrases"]
    assert project.run("c").code == 0


def test_rows_labelled_bad_are_not_learnt_from(project):
    rows = [row | {"reviewed_ok": n % 2} for n, row in enumerate(bills(range(10)))]
    for row in rows[::2]:
        row["prediction"]["total"] = 0.5
    run, case = draft(project, {"log.jsonl": rows})
    assert "total" in case["checks"]["grounding"]["fields"]
    assert "fails 5 outputs labelled bad" in run.out
    assert "wrong" not in run.out


def test_labels_are_compared_with_their_right_answers(project):
    lines = [f"Message {n},{'spam' if n % 2 else 'ham'},{'spam' if n % 2 or n == 4 else 'ham'}" for n in range(10)]
    run, case = draft(project, {"log.csv": "text,label,prediction\n" + "\n".join(lines)})
    assert case["columns"] == {"output": "prediction", "input": "text", "expected": "label"}
    assert "9 of 10 outputs agree" in run.out
    assert project.run("c").statuses.count("fail") == 1


def test_tool_calls_get_a_tools_list(project):
    rows = [{"output": {"tool_calls": [{"name": "find", "arguments": {"limit": n}}]}} for n in range(5)]
    draft(project, {"log.jsonl": rows})
    wrong = [{"name": "erase", "arguments": {}}, {"name": "find", "arguments": {"limit": "x"}}]
    project.write({"c/log.jsonl": [rows[0], *({"output": {"tool_calls": [call]}} for call in wrong)]})
    assert project.run("c").statuses == ["pass", "fail", "fail"]


def test_odd_keys_and_recorded_text_stay_data(project):
    keys = ("a.b", "no", "0", "*", "it's", "x?", "line\nbreak: 1", "\x1b[31m", "1e3", "größe")
    run, _ = draft(project, {"log.jsonl": [dict.fromkeys(keys, f"v{n}") for n in range(5)]})
    assert "\x1b" not in run.out
    assert project.run("c").code == 0
    project.write({"c/log.jsonl": [{key: "v" for key in keys if key != lost} for lost in keys]})
    assert project.run("c").statuses == ["fail"] * len(keys)


@pytest.mark.parametrize(
    "outputs",
    [
        [bill(1)[1], bill(2)[1], {"title": "A", "tags": []}, {"title": "B", "tags": []}],
        [bill(1)[1], bill(2)[1], "It will rain tomorrow.", "The shop is closed."],
        [{"a": 1}, {"b": 2}, {"c": 3}, [1]],
    ],
)
def test_outputs_too_mixed_are_refused(project, outputs):
    assert "too mixed" in refused(project, {"log.jsonl": [{"output": output} for output in outputs]})


@pytest.mark.parametrize(
    ("files", "arguments", "said"),
    [
        ({}, ["nothing/*.json"], "matches no files"),
        ({"log.jsonl": ""}, [], "no rows"),
        ({"a.txt": " "}, [], "nothing to draft from"),
        ({"a.json": "{oops"}, [], "a.json"),
        ({"a.json": {"x": 1}, "s.txt": " "}, ["a.json", "--source", "s.txt"], "blank"),
        ({"o/a.json": {}, "o/b.json": {}, "s/a.txt": "x", "s/c.txt": "x"}, ["o", "--source", "s"], "no source of its"),
        ({"a.json": {"x": 1}}, ["a.json", "--encoding", "klingon"], "unknown encoding"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(project, files, arguments, said):
    assert said in refused(project, files, *arguments)


def test_a_long_log_is_sampled(project):
    run, _ = draft(project, {"log.jsonl": bills(range(700))})
    assert "a sample of 500 outputs" in run.out


def test_a_sample_is_bounded_and_keeps_runs_together():
    sample = Sample(30)
    for number in range(3000):
        sample.add(Row(str(number), "log", group=number % 1000))
    groups = [row.group for row in sample.rows]
    assert len(groups) == 30
    assert all(groups.count(group) == 3 for group in groups)


def field_of(name, values):
    return fields_of([{name: value} for value in values]).children[name]


@pytest.mark.parametrize(
    ("name", "values", "labels"),
    [
        ("mood", ["up", "down"] * 10, ["down", "up"]),
        ("mood", ["up", "down"] * 4, []),
        ("mood", ["up"] * 30, []),
        ("mood", ["up", "down"] * 15 + ["sideways"], []),
        ("mood", ["cheerful", "gloomy"] * 15 + ["cheerfull"], ["cheerful", "gloomy"]),
        ("vendor", ["Alder", "Birch"] * 15, []),
    ],
)
def test_labels_need_evidence(name, values, labels):
    assert labels_of(field_of(name, values)) == labels


@pytest.mark.parametrize(
    ("values", "pattern"),
    [
        (["T-0007", "T-0012", "T-0340"], r"^T-\d{4}$"),
        (["T-7", "T-8", "T-9"], r"^T-\d+$"),
        (["T-1001", "T-1002"], ""),
        (["A-100", "B/22", "C9"], ""),
        (["12.50", "13.75", "19.00"], ""),
        (["req_9f3a11", "req_0b77c2", "req_5d5e01"], "^req_[0-9a-f]{6}$"),
    ],
)
def test_patterns_need_evidence(values, pattern):
    assert pattern_of(field_of("code", values), one_input=False) == pattern


@pytest.mark.parametrize(
    ("source", "output", "locale"),
    [
        ("Paid on 25/03/2024", "", "en_GB"),
        ("Paid on 03/25/2024", "", "en_US"),
        ("Paid on 03/04/2024", "2024-03-04", "en_US"),
        ("Paid on 03/04/2024", "", None),
        ("Die Summe ist 1.234,50 und wird am 03.04.2024 fällig", "", "de_DE"),
        ("Le total est de 12,50 pour les deux", "", "fr_FR"),
        ("El total para los dos es 12.50, con fecha 25/03/2024", "", "es_MX"),
        ("Die Ware kam am 25.03.2024", "", "de_DE"),
        ("SUMME 12,50", "", "de_DE"),
        ("The total is 1,234.50", "", None),
    ],
)
def test_the_locale(source, output, locale):
    assert guess_locale([(source, output)])[0] == locale


@pytest.mark.parametrize(
    ("row", "columns"),
    [
        ({"answer": "Yes", "citations": ["a"]}, {}),
        ({"source": "web", "title": "A page"}, {}),
        (
            {"userInput": "Hi", "modelOutput": "Yes", "is_correct": True},
            {"output": "modelOutput", "input": "userInput", "label": "is_correct"},
        ),
        (
            {"inputs": {"question": "Hi"}, "outputs": {"answer": "Yes"}},
            {"output": "outputs.answer", "input": "inputs.question"},
        ),
    ],
)
def test_columns(row, columns):
    assert guess_columns([row, row], has_source=False) == columns


def test_columns_of_any_name_are_told_by_what_they_hold():
    rows = [{"trace": f"t{n}", "ms": n, "scan": text, "got": output} for n in range(6) for text, output in [bill(n)]]
    assert guess_columns(rows, has_source=False) == {"output": "got", "source": "scan"}
    for row in rows:
        got = row.pop("got")
        row["gpt_summary"] = f"{got['shop']} sent bill {got['number']}."
    assert guess_columns(rows, has_source=False) == {"output": "gpt_summary", "source": "scan"}


def test_a_summary_among_an_outputs_fields_is_not_its_source():
    row = {"summary": "Alder Hardware sent bill BL-20411 for garden tools.", "parts": {"a": "Alder", "b": "BL-20411"}}
    assert guess_columns([row, row], has_source=False) == {}


def test_a_request_beside_its_response_is_the_source(project):
    rows = [
        {
            "request": {"max_tokens": 900, "messages": [{"role": "user", "content": text}]},
            "response": chat(json.dumps(output)),
        }
        for text, output in map(bill, range(6))
    ]
    _, case = draft(project, {"log.jsonl": rows})
    assert case["columns"] == {"output": "response", "source": "request.messages"}
    assert "total" in case["checks"]["grounding"]["fields"]


@pytest.mark.parametrize("as_transcript", [True, False])
def test_tool_calls_are_drafted_wherever_a_row_has_them(project, as_transcript):
    def row(city, called):
        call = {"id": "c", "type": "function", "function": {"name": "forecast", "arguments": f'{{"city": "{called}"}}'}}
        turns = [{"role": "user", "content": city}, {"role": "assistant", "content": None, "tool_calls": [call]}]
        own = {"messages": turns} if as_transcript else {"input": city, "tool_calls": [call], "response": "Dry."}
        return own | {"expected_calls": [{"name": "forecast", "arguments": {"city": city}}]}

    rows = [row(city, city) for city in ("Bern", "Riga", "Pula")]
    _, case = draft(project, {"log.jsonl": [*rows, row("Cork", "York")]})
    assert case["checks"]["forbidden_phrases"][1]["name"] == "refusals"
    assert project.run("c").statuses == ["pass", "pass", "pass", "fail"]


def test_a_column_can_be_named(project):
    pairs = map(bill, range(6))
    rows = [{"mail": text.replace("\n", " "), "bill_id": out["number"], "net": out["net"]} for text, out in pairs]
    assert 'did you mean "mail"' in refused(project, {"log.jsonl": rows}, "log.jsonl", "--column", "source=mial")
    assert "PART=NAME" in refused(project, {}, "log.jsonl", "--column", "mail")
    _, case = draft(project, {}, "log.jsonl", "--column", "source=mail")
    assert case["checks"]["grounding"]["fields"] == ["bill_id", "net"]


@pytest.mark.parametrize(
    ("output", "source", "arguments"),
    [
        ("out/{}.reply.json", "in/doc_{}.txt", ("out", "--source", "in")),
        ("runs/r{}/output.json", "runs/r{}/input.txt", ("runs",)),
        ("out/r{}/bill.json", "in/r{}/bill.txt", ("out", "--source", "in")),
    ],
)
def test_files_pair_by_what_tells_them_apart(project, output, source, arguments):
    files = {name.format(n): content for n in range(8) for name, content in zip((source, output), bill(n), strict=True)}
    files[output.format(7)]["number"] = bill(0)[1]["number"]
    draft(project, files, *arguments)
    assert project.run("c").statuses == ["pass"] * 7 + ["fail"]


def test_numbered_runs_do_not_pair_with_numbered_pages(project):
    text, output = bill(1)
    files = {"out/run1.json": output, "out/run2.json": output, "in/page1.txt": text[:40], "in/page2.txt": text[40:]}
    assert draft(project, files, "out", "--source", "in")[1]["source_file"] == "sources/*.txt"


def test_a_few_answers_that_do_not_know_leave_claims_blocking(project):
    facts = [f"The {shop} branch opens on Sundays." for shop in SHOPS] * 2
    rows = [{"context": fact, "answer": fact} for fact in facts]
    rows += [{"context": fact, "answer": "I don't know."} for fact in facts[:2]]
    _, case = draft(project, {"log.jsonl": rows})
    assert case["abstain"] == {"phrases": ["I don't know"], "max_rate": 0.25}
    assert case["checks"]["claims"] == {}
    assert project.run("c").code == 0
