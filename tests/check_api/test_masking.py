"""What is masked is masked everywhere, and nothing else is."""

import json
import re

import pytest

from aiqg_plus.check_api.masking import Mask

ADDRESS = "wren.oakes@example.org"
NO_EMAIL = {"facts": {"expect": {"mail": {"extractor": "email", "absent": True}}}}
REPORTS = ("--junit", "j.xml", "--html", "h.html", "--markdown", "m.md")


def everything_said(project, *flags):
    run = project.run(*REPORTS, *flags, env={"GITHUB_ACTIONS": "true"})
    files = "".join((project.path / name).read_text("utf-8") for name in (*REPORTS[1::2], ".results"))
    return run.said + files + project.gate("explain", ".").said + project.gate("audit", ".").said


def mask_for(pattern, *context):
    return Mask([lambda text: (match.span(1) for match in re.finditer(pattern, text))], context)


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("202", "***"),
        ("2025, $2020, 1,202, 202.50 and A202", "2025, $2020, 1,202, 202.50 and A202"),
        ('"a\\n202" 号202号', '"a\\n***" 号***号'),
        ("xJosé Núñezx", "x**********x"),
        (json.dumps("José Núñez"), f'"{"*" * 25}"'),
        ("ask José Nú…", "ask *******…"),
        ("Núñez", "Núñez"),
    ],
)
def test_a_secret_is_known_without_the_words_by_which_it_was_found(said, shown):
    assert mask_for(r"secret: (.+?);", "secret: 202; secret: José Núñez;").recorded(said) == shown


def test_a_message_hides_a_part_of_a_secret_unless_the_output_shows_it_anyway():
    mask = mask_for(r"call (.+?);", "call 202 555 0134; call Bank of the Vale; Bank holidays cost 555.")
    said = '0134, 202, 2025, 555, "vale" and Bank are not in the source'
    assert mask.text(said) == '****, ***, 2025, 555, "****" and Bank are not in the source'


def test_a_key_or_an_id_is_masked_where_only_the_output_shows_that_it_is_a_secret():
    mask = mask_for(r"password (\w+)", "The password swordfish works.")
    assert mask.json({"swordfish": 1, "kept": 1}) == {"*********": 1, "kept": 1}
    assert (mask.name("user:swordfish")[:15], mask.name("r17")) == ("user:*********~", "r17")


def test_each_text_is_searched_once_however_many_secrets_it_has():
    searched = []
    text = " ".join(f"<user{n}>" for n in range(20_000))

    def find(text):
        searched.append(len(text))
        return (match.span() for match in re.finditer(r"<\w+>", text))

    mask = Mask([find], [text])
    assert set(mask.recorded(text, (0, 9)) + mask.recorded(text)) == {"*", " "}
    assert mask.recorded("<a>" + "." * 100_000, (0, 3)).startswith("***.")
    assert searched[0] == len(text) > 10 * sum(searched[1:])


def test_a_phone_number_masks_no_year_or_amount_that_shares_its_digits(project):
    checks = {
        "facts": {"expect": {"phone": {"extractor": "phone", "absent": True}}},
        "grounding": {"numbers_in": ["$"]},
    }
    run = project.judge(checks, "Call +1 202 555 0134 by 19 June 2025 to pay $2020.", source="Pay $35 by May.")
    assert f"Call {'*' * 15} by 19 June 2025 to pay $2020." in run.out
    assert {"19 June 2025", "$2020"} <= {
        part for f in run.findings for part in re.findall(r"19 June \S+5|\$2\w+", f["message"])
    }
    assert "0134" not in everything_said(project)


@pytest.mark.parametrize(
    "fact",
    [
        "{extractor: id, expected: sk-test-Qw7Zr2LpXv, absent: true}",
        "{extractor: regex, pattern: 'key (\\S+)', expected: sk-test-Qw7Zr2LpXv, absent: true}",
        "{extractor: id, absent: true," + " " * 33 + "expected: sk-test-Qw7Zr2LpXv}",
    ],
)
def test_the_rule_line_does_not_show_the_secret_that_it_forbids(project, fact):
    case = f"outputs_glob: a.txt\nchecks:\n  facts: {{expect: {{key: {fact}}}}}\n"
    project.write({"case.yml": case, "a.txt": "Use key sk-test-Qw7Zr2LpXv now"})
    said = everything_said(project)
    assert "extractor" in said
    assert "sk-test" not in said


def test_ids_and_per_values_are_masked_and_stay_apart(project):
    other = ADDRESS.replace("wren", "finn")
    rows = [
        {"id": ADDRESS, "user": ADDRESS, "output": f"Write to {ADDRESS}"},
        {"id": other, "user": ADDRESS, "output": "Write soon"},
        {"id": "plain", "user": other, "output": "Later"},
    ]
    run = project.judge_rows({**NO_EMAIL, "regex": {"fields": {"$": "Write"}, "per": "user"}}, rows)
    assert run.statuses == ["fail", "pass", "fail"]
    users = [line["per"]["user"] for line in run.outputs]
    assert (users[0] == users[1] != users[2], run.outputs[2]["id"]) == (True, "plain")
    assert "oakes" not in everything_said(project)
    for name in (run.outputs[0]["id"], ADDRESS):
        assert project.run("--id", name).statuses == ["fail"]
        assert "oakes" not in everything_said(project, "--id", name)
        assert project.gate("explain", ".", "--id", name).out.startswith("FAIL")


def test_a_shard_masks_an_id_that_only_another_shard_has(project):
    case = json.dumps({"outputs_glob": "rows.jsonl", "columns": {"id": "id", "output": "output"}, "checks": NO_EMAIL})
    for name, row_id in (("a", ADDRESS), ("b", "r1")):
        project.write({f"{name}/case.yml": case, f"{name}/rows.jsonl": json.dumps({"id": row_id, "output": "Hello"})})
    for shard in (1, 2):
        run = project.gate("run", "--shard", f"{shard}/2", "--results", f"{shard}.jsonl", "--id", ADDRESS)
        assert (run.code, "oakes" in run.said + (project.path / f"{shard}.jsonl").read_text("utf-8")) == (0, False)
    merged = project.gate("report", "1.jsonl", "2.jsonl")
    assert (merged.code, "oakes" in merged.said) == (0, False)


def test_a_baseline_pairs_an_id_that_it_holds_masked_or_unmasked(project):
    masked = project.judge_rows(NO_EMAIL, [{"id": ADDRESS, "output": f"Write to {ADDRESS}"}])
    text = (project.path / ".results").read_text("utf-8")
    for baseline in (text, text.replace(masked.outputs[0]["id"], ADDRESS)):
        project.write({"base.jsonl": baseline})
        assert project.run("--baseline", "base.jsonl").code == 0


def test_audit_masks_the_error_of_a_row(project):
    project.judge_rows(NO_EMAIL, [{"id": 1, "output": f"Write to {ADDRESS}"}], envelope="auto")
    audit = project.gate("audit", ".")
    assert (audit.code, "*" * len(ADDRESS) in audit.said, "oakes" in audit.said) == (2, True, False)


def test_only_results_files_have_the_digest_of_a_masked_id(project):
    phones = [f"415-867-{5300 + n}" for n in range(150)]
    rows = [{"id": phone, "output": {"n": 1}, "new": {"n": 2}, "expected": {"n": 2}} for phone in phones]
    checks = {"leaks": {}, "snapshot": {"per": "id", "fields": {"n": {"min_accuracy": 1}}}}
    stored = [line["id"] for line in project.judge_rows(checks, rows).outputs]
    run = project.run("--all", "--html", "r.html", "--junit", "r.xml", "--markdown", "r.md")
    assert len(set(re.findall(r"where id is (\S+):", run.out))) == len(phones)
    shown = re.search(r"--id '(.*?)'", project.gate("run").out)[1]
    assert [line["id"] for line in project.run("--id", shown).outputs] == stored[:1]
    said = [run.said, *((project.path / f"r.{kind}").read_text("utf-8") for kind in ("html", "xml", "md"))]
    for command in (
        ["explain", ".", "--id", shown],
        ["accept", ".", "--baseline", "b.jsonl", "--id", shown],
        ["accept", ".", "--baseline", "b.jsonl", "--whole-case"],
        ["compare", ".", "column:output", "column:new"],
        ["run", "--baseline", "b.jsonl"],
    ):
        said.append((done := project.gate(*command)).said)
        assert done.code == 0, done.said
    assert not [name for name in stored for text in said if name.rpartition("~")[2] in text]


@pytest.mark.parametrize("keys", [["a"], ["415-867-5309"] * 2])
def test_an_error_masks_the_key_of_a_dataset(project, keys):
    rows, files = [{"id": "415-867-5309", "output": "Hi"}], {"gold.jsonl": [{"id": key} for key in keys]}
    run = project.judge_rows({"leaks": {}}, rows, dataset={"file": "gold.jsonl"}, files=files)
    assert (run.code, "5309" in run.said) == (2, False)
