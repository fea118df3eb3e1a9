import json

import pytest


def written(project, folder="outputs"):
    return {path.name: json.loads(path.read_bytes()) for path in (project.path / folder).iterdir()}


def test_standard_input_with_a_bom_and_a_line_separator(project):
    run = project.gate("ingest", stdin='\ufeff{"a": "x\u2028y"}\r\n\r\n[2]'.encode())
    assert (run.code, run.out.strip()) == (0, "Wrote 2 outputs to outputs")
    assert written(project) == {"0000.json": {"a": "x\u2028y"}, "0001.json": [2]}


def test_a_field_may_be_a_path_and_a_string_that_spells_json_is_written_as_that_json(project):
    project.write({"log.txt": "".join(json.dumps({"said": [v]}) + "\n" for v in ("Ahoy", '{"pier": 4}', 0, None))})
    assert project.gate("ingest", "log.txt", "--field", "said.0", "--out", "a/b").code == 0
    assert written(project, "a/b") == {"0000.json": "Ahoy", "0001.json": {"pier": 4}, "0002.json": 0, "0003.json": None}


def test_a_compressed_spreadsheet_in_a_code_page(project):
    project.write({"log.csv.gz": "Export\nN;Reply\n1;Café\n".encode("cp1252")})
    assert project.gate("ingest", "log.csv.gz", "--field", "reply", "--encoding", "cp1252").code == 0
    assert written(project) == {"0000.json": "Café"}


@pytest.mark.parametrize(
    ("log", "options", "said"),
    [
        ('{"a": 1}\n\n\n{oops\n', [], "<stdin>:4"),
        ('{"a": 1}\n{"b": 2}\n', ["--field", "a"], "<stdin>:2"),
        ('{"a": 1}\n{"a": NaN}\n', [], "NaN"),
        ("\n", [], "no rows"),
        ("1\n", ["--encoding", "morse"], "unknown encoding"),
        ("", ["absent.jsonl"], "absent.jsonl"),
    ],
)
def test_a_bad_log_writes_nothing(project, log, options, said):
    run = project.gate("ingest", *options, stdin=log.encode())
    assert run.code == 2
    assert said in run.said
    assert list(project.path.iterdir()) == []


def test_two_recordings_mix_only_when_asked(project):
    project.write({"outputs/0001.json": [1], "outputs/gold.json": [0]})
    run = project.gate("ingest", stdin=b"[2]\n")
    assert run.code == 2
    assert "--append" in run.said
    assert project.gate("ingest", "--append", stdin=b"[2]\n").code == 0
    assert written(project) == {"0001.json": [1], "0002.json": [2], "gold.json": [0]}


def test_the_target_must_be_a_folder(project):
    project.write({"log.jsonl": [[1]]})
    for out in ("log.jsonl", "log.jsonl/inside"):
        assert project.gate("ingest", "log.jsonl", "--out", out).code == 2
    assert [path.read_text() for path in project.path.iterdir()] == ["[1]\n"]
