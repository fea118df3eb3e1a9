"""`gate snapshot --update` and `gate run --update-snapshots`."""

import gzip
import json

import pytest

CHECKS = {"snapshot": {"file": "gold.json", "ignore": ["at"]}, "required_fields": {"fields": ["sum"]}}


def gold(project, name="gold.json"):
    return json.loads((project.path / name).read_text("utf-8"))


def test_a_snapshot_is_created_and_then_holds(project):
    assert project.judge(CHECKS, {"sum": 1, "at": 1}, {"sum": 1, "at": 2}).code == 2
    assert "Created gold.json" in project.gate("snapshot", "--update", ".").out
    assert (gold(project), project.run().code) == ({"sum": 1, "at": 1}, 0)
    assert "Unchanged gold.json" in project.gate("snapshot", "--update", ".").out


def test_an_update_shows_what_changed_and_the_run_follows(project):
    project.judge(CHECKS, {"sum": 2}, files={"gold.json": {"sum": 1}})
    run = project.run("--update-snapshots")
    assert (run.code, run.statuses) == (0, ["pass"])
    assert "sum is 2; it was 1" in run.out


@pytest.mark.parametrize("other", [{"sum": 3}, {"total": 2}, "not json"])
def test_outputs_that_disagree_or_fail_need_an_id(project, other):
    project.judge(CHECKS, {"sum": 2}, other, files={"gold.json": {"sum": 1}})
    run = project.gate("snapshot", "--update", ".")
    assert (run.code, gold(project)) == (2, {"sum": 1})
    assert "--id" in run.said
    assert project.run("--update-snapshots").code == 2
    assert project.gate("snapshot", "--update", ".", "--id", "outputs/0000.json").code == 0
    assert gold(project) == {"sum": 2}


def test_each_output_gets_its_own_file_by_stem(project):
    project.judge({"snapshot": {"file": "gold/{stem}.json"}}, {"sum": 1}, {"sum": 2})
    assert project.run("--update-snapshots").code == 0
    assert gold(project, "gold/0001.json") == {"sum": 2}


@pytest.mark.parametrize("env", [{"CI": "True"}, {"CI": "1"}, {"GITHUB_ACTIONS": "true"}, {"CI": "woodpecker"}])
def test_approval_is_refused_in_ci(project, env):
    project.judge(CHECKS, {"sum": 2}, files={"gold.json": {"sum": 1}})
    assert project.gate("snapshot", "--update", ".", env=env).code == 2
    assert project.run("--update-snapshots", env=env).code == 2
    assert gold(project) == {"sum": 1}


def test_with_nothing_to_update_the_checks_still_run(project):
    project.judge({"required_fields": {"fields": ["sum"]}}, {})
    run = project.run("--update-snapshots")
    assert run.code == 1
    assert "FAIL required_fields/missing" in run.said
    run = project.gate("snapshot", "--update", ".")
    assert run.code == 2
    assert "no selected case has a snapshot file" in run.said


@pytest.mark.parametrize("file", ["outputs/0000.json", "source.txt", "case.yml"])
def test_a_snapshot_may_not_replace_an_input(project, file):
    project.judge({"snapshot": {"file": file}}, {"sum": 1}, source="Sum 1")
    before = (project.path / file).read_bytes()
    assert project.gate("snapshot", "--update", ".").code == 2
    assert (project.path / file).read_bytes() == before


def test_outputs_that_fail_a_check_across_them_are_not_approved(project):
    checks = {"snapshot": {"file": "gold.json", "ignore": ["b"]}, "stability": {"fields": ["b"]}}
    project.judge(checks, {"a": 1, "b": 1}, {"a": 1, "b": 2})
    assert project.gate("snapshot", "--update", ".").code == 2
    assert not (project.path / "gold.json").exists()
    assert project.gate("snapshot", "--update", ".", "--id", "outputs/0000.json").code == 0


@pytest.mark.parametrize("file", ["schema.json", "mine.py", "notes.md", "outputs/0001.json"])
def test_a_snapshot_may_not_replace_another_file(project, file):
    checks = {"snapshot": {"file": file}, "json_schema": {"schema_file": "schema.json"}}
    files = {"schema.json": {"type": "object"}, "mine.py": "x = 1\n", "notes.md": "# Notes\n"}
    project.judge(checks, {"sum": 1}, {"sum": 2}, files=files)
    before = (project.path / file).read_bytes()
    assert project.gate("snapshot", "--update", ".", "--id", "outputs/0000.json").code == 2
    assert (project.path / file).read_bytes() == before


def test_an_update_keeps_the_matchers_that_still_fit_and_escapes_data_that_looks_like_one(project):
    kept = {"ref": {"$regex": "^R"}, "note": {"$any": True, "$optional": True}}
    old = {**kept, "tags": [{"$one_of": ["a", "A"]}, "b"], "size": {"$one_of": [1, 2]}, "gone": 1}
    output = {"ref": "R1", "tags": ["c", "a"], "size": 3, "query": {"$regex": "^x"}}
    project.judge({"snapshot": {"file": "gold.json", "unordered": ["tags"]}}, output, files={"gold.json": old})
    assert project.run("--update-snapshots").code == 0
    changed = {"tags": ["c", {"$one_of": ["a", "A"]}], "size": 3, "query": {"$literal": {"$regex": "^x"}}}
    assert gold(project) == kept | changed


REPLIES = [{"id": "a", "reply": {"n": 1}}, {"id": "b", "reply": {"n": 2, "to": "Åse"}}]
NEW = '{"n": 2, "to": "Åse"}'
QUOTED = '"' + NEW.replace('"', '""') + '"'
# A dataset with ¤ in the place of row b's gold, what stands there before and after, and its encoding.
DATASETS = [
    ("g.jsonl", '\ufeff{"id":"a","gold":{"n":1.0}}\r\n\r\n{"x":1.10, "gold" : ¤ ,"id":"b"}', '{"n":9}', NEW, "utf-8"),
    ("g.jsonl", '{"id":"b"¤}\n{"id":"a","gold":{"n":1}}\n', "", f', "gold": {NEW}', "utf-8"),
    (
        "g.jsonl",
        '{"id":"b","gold":¤}\n{"id":"a","gold":{"n":1}}\n',
        r'"{\"n\":9}"',
        json.dumps(NEW, ensure_ascii=False),
        "utf-8",
    ),
    ("g.json", '[{"id":"a","gold":{"n":1}},{"id":"b","gold":¤}]', '{"n":9}', NEW, "utf-8"),
    (
        "g.json",
        '[\n {\n  "id": "a", "gold": {"n": 1}\n },\n {\n  "id": "b",\n  "gold": ¤\n }\n]\n',
        "null",
        NEW,
        "utf-8",
    ),
    ("g.csv", 'Title\r\n\r\nID;Note;Gold\r\na;"x\ny";{"n":1}\r\nb;"p;\nq, r, s";¤\r\n', '{"n":9}', QUOTED, "utf-8-sig"),
    ("g.tsv", 'id\tnote\tgold\nb\té¤\na\t\t{"n":1}\n', "", "\t" + QUOTED, "utf-16"),
    ("g.csv.gz", 'id,gold,note\nb,¤,hi\na,{"n":1},ho\n', "{'n': 9}", QUOTED, "utf-8"),
]


def with_dataset(project, name, content, checks, rows=REPLIES):
    columns = {"id": "id", "output": "reply", "expected": "gold"}
    case = {"outputs_glob": "run.jsonl", "dataset": {"file": name}, "columns": columns, "checks": checks}
    project.write({"case.yml": case, "run.jsonl": rows, name: content})


@pytest.mark.parametrize(("name", "text", "old", "new", "encoding"), DATASETS)
def test_a_rows_gold_is_approved_and_every_other_byte_stays(project, name, text, old, new, encoding):
    with_dataset(project, name, text.replace("¤", old).encode(encoding), {"snapshot": {}})
    run = project.gate("snapshot", "--update", ".", "--id", "b")
    assert run.code == 0, run.said
    data = (project.path / name).read_bytes()
    assert (gzip.decompress(data) if name.endswith(".gz") else data) == text.replace("¤", new).encode(encoding)
    assert project.run().code == 0


def test_a_dataset_is_never_approved_as_a_whole(project):
    with_dataset(project, "g.jsonl", [{"id": "a", "gold": {}}, {"id": "b", "gold": {}}], {"snapshot": {}})
    assert project.gate("snapshot", "--update", ".").code == 2
    assert project.run("--update-snapshots").statuses == ["fail", "fail"]
    assert "--id c matches no output" in project.gate("snapshot", "--update", ".", "--id", "a", "--id", "c").said


def test_an_answer_is_approved_as_a_rows_label(project):
    rows = [{"id": name, "reply": "idea\n"} for name in "abc"]
    text = 'id,gold\na,bug\nb,"[""bug""]"\nc,bug\n'
    with_dataset(project, "g.csv", text, {"expected_response": {}}, rows)
    assert project.run("--update-snapshots", "--id", "a", "--id", "b").code == 0
    assert (project.path / "g.csv").read_text() == 'id,gold\na,idea\nb,"[""bug"", ""idea""]"\nc,bug\n'


def test_a_rows_gold_is_approved_with_that_rows_options(project):
    gold = [{"id": "a", "gold": {"kg": 10, "lot": "x"}, "margin": 1}]
    rows = [{"id": "a", "reply": {"kg": 10.5, "lot": "y"}}]
    with_dataset(project, "g.jsonl", gold, {"snapshot": {"tolerance": {"$from": "margin"}}}, rows)
    assert project.gate("snapshot", "--update", ".", "--id", "a").code == 0
    assert json.loads((project.path / "g.jsonl").read_text())["gold"] == {"kg": 10, "lot": "y"}


@pytest.mark.parametrize("name", ["g.csv", "g.jsonl"])
def test_an_approved_answer_allows_only_itself(project, name):
    replies = {"a": '["p", "q"]', "b": '{"$any": true}', "c": {"$regex": "p"}}
    gold = "id,gold\na,x\nb,x\nc,x\n" if name == "g.csv" else [{"id": key, "gold": "x"} for key in replies]
    with_dataset(project, name, gold, {"expected_response": {}}, [{"id": k, "reply": v} for k, v in replies.items()])
    assert project.run("--update-snapshots", "--id=a", "--id=b", "--id=c").code == 0
    project.write({"run.jsonl": [{"id": key, "reply": "p"} for key in replies]})
    assert project.run().statuses == ["fail"] * 3


def test_a_formula_is_not_written_into_a_table(project):
    rows = [{"id": "a", "reply": "=SUM(A1:A9)"}, {"id": "b", "reply": "-5"}]
    with_dataset(project, "g.csv", "id,gold\na,x\nb,x\n", {"expected_response": {}}, rows)
    assert [project.gate("snapshot", "--update", ".", "--id", name).code for name in "ab"] == [2, 0]
    assert (project.path / "g.csv").read_text() == "id,gold\na,x\nb,-5\n"
