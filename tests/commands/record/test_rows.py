"""What a recording keeps: columns added by hand, and with a dataset only the replies."""

from tests.support.standins import completion

COLUMNS = {"id": "id", "input": "country", "output": "output", "expected": "capital"}
GOLD = "Code,COUNTRY,Capital\nno,Norway,Oslo\npe,Peru,Lima\nke,Kenya,Nairobi\n"
CAPITALS = {"Norway": "Oslo", "Peru": "Lima", "Kenya": "Nairobi"}


def answering(recorder, **wrong):
    recorder.service.answer = lambda request: completion((CAPITALS | wrong)[request.prompt.split()[-1]])


def dataset_case(recorder, checks=None, columns=COLUMNS, **record):
    dataset = {"file": "gold.csv", "key": "code"}
    recorder.case({"model": "tiny", **record}, checks or {"expected_response": None}, columns=columns, dataset=dataset)


def changed(recorder, *args):
    before = recorder.lines()
    assert recorder.record(*args).code == 0
    return [row["id"] for row in recorder.lines() if row not in before]


def test_with_a_dataset_only_the_rows_with_a_new_answer_change(recorder):
    recorder.write({"gold.csv": GOLD})
    dataset_case(recorder)
    answering(recorder)
    assert recorder.record().code == 0
    assert list(recorder.lines()[0]) == ["id", "output", "recorded", "recorded_with"]
    assert recorder.run().code == 0
    assert changed(recorder, "--again") == []

    dataset_case(recorder, prompt="The capital of {country}")
    assert recorder.run().code == 2
    answering(recorder, Peru="Cusco")
    assert changed(recorder) == ["pe"]
    assert recorder.run().statuses == ["pass", "fail", "pass"]
    dataset_case(recorder)
    assert recorder.run().code == 2
    assert changed(recorder) == ["no"]

    recorder.write({"gold.csv": GOLD.replace("Lima", "Cusco")})
    assert recorder.run().code == 0
    recorder.write({"gold.csv": GOLD.replace("Kenya", "Modern Kenya")})
    assert recorder.run().code == 2
    assert "1 recorded, 2 kept" in recorder.record().out


def test_several_runs_share_a_row_of_the_dataset_and_a_checked_latency_is_stored(recorder):
    recorder.write({"gold.csv": GOLD})
    checks = {"expected_response": None, "limits": {"max": {"latency_ms": 60_000, "usage.total_tokens": 15}}}
    dataset_case(recorder, checks, runs=2)
    assert "add group: group" in recorder.record().err
    dataset_case(recorder, checks, COLUMNS | {"group": "group"}, runs=2)
    answering(recorder)
    assert recorder.record().code == 0
    assert recorder.run().statuses == ["pass"] * 6


def test_moving_the_inputs_into_a_dataset_costs_no_call_and_leaves_no_copy_of_the_gold(recorder):
    recorder.write({"gold.csv": GOLD.replace("Code", "ID").replace("COUNTRY", "INPUT")})
    columns = COLUMNS | {"input": "input"}
    checks = {"expected_response": {"when": {"capital": ["Oslo", "Lima"]}}}
    recorder.case({"model": "tiny", "inputs": "gold.csv", "prompt": "Not {CAPITAL}: {input}"}, checks, columns=columns)
    answering(recorder)
    assert (recorder.record().code, recorder.run().code) == (0, 0)
    dataset = {"file": "gold.csv", "key": "id"}
    recorder.case({"model": "tiny", "prompt": "Not {CAPITAL}: {input}"}, checks, columns=columns, dataset=dataset)
    assert "0 recorded, 3 kept" in recorder.record().out
    assert "Capital" not in recorder.lines()[0]
    assert recorder.run().code == 0


def test_columns_added_by_hand_outlive_every_new_recording(recorder):
    inputs = [{"id": name, "input": name} for name in CAPITALS]
    recorder.case({"model": "tiny", "inputs": inputs})
    answering(recorder)
    recorder.record()
    recorder.write({"outputs.jsonl": [row | {"label": row["id"]} for row in recorder.lines()]})
    assert changed(recorder) == []
    answering(recorder, Peru="Cusco")
    assert "review the columns added by hand in 1 row" in recorder.record("--again").out
    recorder.case({"model": "tiny", "inputs": [inputs[0] | {"id": "renamed"}, inputs[1]]})
    assert 'the row "Kenya", whose "label" would be lost' in recorder.record().err
    assert recorder.record("--prune").code == 0
    assert [row["label"] for row in recorder.lines()] == ["Norway", "Peru"]
