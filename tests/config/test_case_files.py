"""Finding and loading cases."""

import os
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aiqg_plus.base.errors import GateError
from aiqg_plus.config.read_yaml import YamlFile
from tests.support.project import need

GOOD = "outputs_glob: outputs/*.json\nchecks:\n  required_fields: {fields: [title]}\n"
OUTPUT = {"outputs/a.json": {"title": "Kettle"}}


def case(folder, text=GOOD, output=None):
    return {f"{folder}/case.yml": text, f"{folder}/outputs/a.json": output or {"title": "Kettle"}}


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        (GOOD + "tgas: [x]\n", "case.yml:4:1", ['"tgas"', 'did you mean "tags"']),
        (GOOD + "  regx: {}\n", "case.yml:4:3", ['"regx"', 'did you mean "regex"']),
        (GOOD + "  snapshot:\n    expected: 1\n    tolerence: 2\n", "case.yml:6:5", ['did you mean "tolerance"']),
        (GOOD + "  regex:\n    fields: {a: b}\n    severty: warn\n", "case.yml:6:5", ['did you mean "severity"']),
        (GOOD + "  regex:\n    fields: {a: b}\n    severity: warning\n", "case.yml:6:5", ['did you mean "warn"']),
        (GOOD + "  regex:\n    fields: {a: b}\n    min_pass_rate: 95\n", "case.yml:6:5", ["a number <= 1"]),
        (GOOD + "  regex:\n    fields:\n      a: ok\n      b: '(x'\n", "case.yml:7:7", ["does not compile"]),
        (GOOD + "  regex:\n    - fields: {a: b}\n    - fields: {}\n", "case.yml:6:7", ["nothing would be checked"]),
        (GOOD + "  regex: {}\n", "case.yml:4:3", ['"fields" is missing']),
        (GOOD + "  regex: []\n", "case.yml:4:3", ["must be a mapping"]),
        (GOOD + "  stability:\n    fields:\n      - a\n      - 'b..c'\n", "case.yml:7:9", ["not a path"]),
        (GOOD + "  stability: {fields: ['$[?']}\n", "case.yml:4", ["not valid JSONPath"]),
        (GOOD + "  required_fields: {fields: [x]}\n", "case.yml:4:3", ["repeated", "list"]),
        (GOOD + "columns: {ouptut: x}\n", "case.yml:4:11", ['did you mean "output"']),
        (GOOD + "abstain: {phrases: [sorry]}\n", "case.yml:4:1", ['"max_rate" is missing']),
        (GOOD + "locale: xx_QQ\n", "case.yml:4:1", ["locale"]),
        (GOOD + "encoding: hex\n", "case.yml:4:1", ["unknown encoding"]),
        (GOOD + "envelope: sealed\n", "case.yml:4:1", ["envelope: auto"]),
        (GOOD + "tags: [a\n", "case.yml:5", ["not valid YAML"]),
        (GOOD + "\ttags: [a]\n", "case.yml:4", ["indented with a tab"]),
        (GOOD + "tags: *all\n", "case.yml:4", ["anchor"]),
        (GOOD + "name: !!python/object x\n---\nname: y\n", "case.yml:5", ["more than one"]),
        (GOOD + "name: a\x00b\n", "case.yml:4", ["control character"]),
        (GOOD + "source_file: gone.txt\n", "case.yml:4:1", ["gone.txt does not exist"]),
        (GOOD + "  regex: {name: reply, fields: {a: b}}\n", "case.yml:4", ['"reply" is taken']),
        ("tags: [a]\n" + GOOD + "tags: [b]\n", "case.yml:5:1", ["repeated"]),
        ("- a\n", "case.yml:1", ["mapping"]),
        ("", "case.yml:1", ['"outputs_glob" is missing']),
        ("outputs_glob: outputs/*.json\n", "case.yml:1", ["no checks"]),
        (GOOD.replace("outputs/", "runs/"), "case.yml:1:1", ["no outputs match runs/*.json"]),
    ],
)
def test_a_malformed_case_names_its_line_and_the_remedy(project, text, place, words):
    project.write({"case.yml": text, **OUTPUT})
    run = project.run()
    assert run.code == 2
    assert all(word in run.out for word in [f"ERROR {place}", *words, "  help  "]), run.out


def test_a_broken_case_hides_no_other(project):
    project.write({**case("a", "checks: ["), **case("b", output={"name": "x"}), **case("c")})
    run = project.run()
    assert run.code == 2
    assert [(line["case"], line["status"]) for line in run.lines[1:-1]] == [
        ("a", "error"),
        ("b", "fail"),
        ("c", "pass"),
    ]


def test_yaml_scalars_arrive_as_they_were_meant(project):
    text = """
name: 2027
outputs_glob: outputs/*.json
unwrap: no
checks:
  snapshot:
    expected: {country: NO, lap: 2:05, room: 012, day: 2027-01-05, sure: true, none: null, size: 1.50, 7: on}
  required_fields: {fields: country}
  forbidden_phrases: {phrases: [1.50, 404], field: lap}
  json_schema: {schema: {properties: {day: {type: string, format: email}}}, formats: off}
"""
    output = {"country": "NO", "lap": "2:05", "room": "012", "day": "2027-01-05", "sure": True, "none": None}
    project.write({"case.yml": text, "outputs/a.json": {**output, "size": 1.5, "7": "on"}})
    run = project.run()
    assert (run.code, run.outputs[0]["case"]) == (0, "2027")


def test_a_number_that_stands_for_a_text_keeps_its_spelling(project):
    project.write({"case.yml": "outputs_glob: '*.txt'\nchecks:\n  forbidden_phrases: {phrases: [3.10]}\n"})
    project.write({"a.txt": "Python 3.12", "b.txt": "Python 3.10"})
    assert project.run().statuses == ["pass", "fail"]


def test_anchors_and_merge_keys_work(project):
    text = GOOD + "  regex:\n    - &base {fields: {title: ^K}}\n    - {<<: *base, name: again, severity: warn}\n"
    project.write({"case.yml": text, **OUTPUT})
    assert [check["check"] for check in project.run().checks] == ["required_fields", "regex", "again"]


def test_a_case_written_as_json_may_hold_escaped_emoji(project):
    text = '{"outputs_glob": "*.txt", "checks": {"forbidden_phrases": {"phrases": ["\\ud83d\\udca9"]}}}'
    project.write({"case.yml": text, "a.txt": "oh \U0001f4a9"})
    run = project.run()
    assert (run.code, run.faults) == (1, {"forbidden_phrases/phrase"})


def test_discovery_skips_hidden_folders_and_environments(project):
    files = {**case("real"), **case(".cache/x", "["), **case("env/lib/x", "["), **case("node_modules/x", "[")}
    project.write({**files, "env/pyvenv.cfg": ""})
    run = project.run()
    assert (run.code, len(run.outputs)) == (0, 1)


def test_a_case_named_twice_runs_once_and_a_file_of_any_name_runs(project):
    project.write({**case("a"), "b/strict.yml": GOOD, "b/outputs/a.json": {"title": "Pan"}})
    assert [line["case"] for line in project.run(".", "a", "a/case.yml", "b/strict.yml").outputs] == ["a", "b"]


@pytest.mark.parametrize("path", ["empty", "nowhere"])
def test_a_path_without_cases_is_an_error(project, path):
    project.write({**case("a"), "empty/notes.txt": ""})
    run = project.run("a", path)
    assert run.code == 2
    assert path in run.err


def test_names_that_collide_get_their_folders_path(project):
    project.write({**case("eu/tax"), **case("us/tax"), **case("other")})
    assert [line["case"] for line in project.run().outputs] == ["eu/tax", "other", "us/tax"]


@pytest.mark.parametrize("key", ["source_file: ../secret.txt", "source_file: ../*.txt", "source_file: /etc/hostname"])
def test_files_stay_inside_the_case_folder(project, key):
    project.write({**case("a", f"{GOOD}{key}\n"), "secret.txt": "Kettle"})
    run = project.run()
    assert run.code == 2
    assert "outside the case's folder" in run.out


@pytest.mark.parametrize(("link", "target"), [("a/outputs/b.json", "x/b.json"), ("a/more", "x")])
def test_a_link_may_not_lead_out(project, link, target):
    need(os.name != "nt", "making links needs a privilege on Windows")
    project.write(
        {**case("a", GOOD.replace("outputs/", "'*/").replace(".json", ".json'")), "x/b.json": {"title": "Pan"}}
    )
    (project.path / link).symlink_to(project.path / target)
    run = project.run("a")
    assert run.code == 2
    assert "outside the case's folder" in run.out


def test_gate_yml_holds_defaults_and_widens_the_folder(project):
    defaults = (
        "outputs_glob: outputs/*.json\ntags: [all]\nchecks:\n  forbidden_phrases:\n  regex: {fields: {title: ^Z}}\n"
    )
    own = "source_file: ../kb.txt\nchecks:\n  grounding: {fields: [title]}\n  regex: false\n"
    project.write({"suite/gate.yml": defaults, "suite/kb.txt": "One kettle.", **case("suite/a", own)})
    run = project.run("suite/a", "--tag", "all")
    assert (run.code, [check["check"] for check in run.checks]) == (0, ["forbidden_phrases", "grounding"])


def test_an_error_in_gate_yml_is_placed_there(project):
    project.write({"gate.yml": "tags: [a]\nchecks:\n  regex: {fields: {a: '('}}\n", **case("a")})
    assert "ERROR gate.yml:3" in project.run().out


def test_a_gate_yml_above_the_repository_is_not_ours(project):
    project.write({"gate.yml": "[", "repo/.git/HEAD": "", **case("repo/a")})
    assert project.run("repo").code == 0


def test_globs_reach_any_depth_and_skip_litter(project):
    project.write({"case.yml": GOOD.replace("outputs/*.json", "outputs/**"), **OUTPUT})
    project.write({"outputs/deep/er/b.json": {"title": "Pan"}, "outputs/.DS_Store": b"\0", "outputs/._a.json": b"\0"})
    assert [line["id"] for line in project.run().outputs] == ["outputs/a.json", "outputs/deep/er/b.json"]


class TestPairingByStem:
    CHECKS = {"grounding": {"fields": ["sum"]}, "snapshot": {"file": "gold/{stem}.json"}}
    FILES = {"slips/0000.txt": "Sum 12", "slips/0001.txt": "Sum 34", "gold/0000.json": {"sum": 12}}

    def run(self, project, *outputs, **more):
        files = {**self.FILES, "gold/0001.json": {"sum": 34}, **more}
        return project.judge(self.CHECKS, *outputs, source_file="slips/{stem}.txt", files=files)

    def test_each_output_meets_its_own_partners(self, project):
        run = self.run(project, {"sum": 12}, {"sum": 12})
        assert (run.statuses, run.failing) == (["pass", "fail"], {"grounding", "snapshot"})

    def test_an_output_without_a_partner_is_an_error(self, project):
        run = self.run(project, {"sum": 12}, {"sum": 34}, {"sum": 5})
        assert run.code == 2
        assert "outputs/0002.json has no partner slips/0002.txt" in run.out

    def test_a_partner_without_an_output_is_an_error(self, project):
        run = self.run(project, {"sum": 12}, {"sum": 34}, **{"gold/extra.json": {}})
        assert run.code == 2
        assert "gold/extra.json has no output" in run.out


def test_an_output_may_not_be_its_own_source(project):
    run = project.judge({"grounding": {"numbers_in": ["$"]}}, "It is 5 km.", source_file="outputs/0000.txt")
    assert run.code == 2
    assert "also a source" in run.out


@pytest.mark.parametrize("pattern", ["texts/{stem}.*", "./texts//{stem}.txt"])
def test_a_stem_pairs_only_with_its_own_files(project, pattern):
    files = {"outputs/a.json": {"v": 7}, "outputs/a.b.json": {"v": 7}, "texts/a.txt": "1", "texts/a.b.txt": "7"}
    run = project.judge(
        {"grounding": {"fields": ["v"]}}, files={**files, "outputs/.gitignore": "*"}, source_file=pattern
    )
    assert {line["id"]: line["status"] for line in run.outputs} == {
        "outputs/a.json": "fail",
        "outputs/a.b.json": "pass",
    }


@pytest.mark.parametrize("fault", ["", "  regx: {}\n", "tgas: [x]\n"])
def test_a_report_never_replaces_a_file_of_a_case_that_does_not_run(project, fault):
    project.write({"a/case.yml": "source_file: '*.txt'\n" + GOOD + fault, "a/notes.txt": "mine", "b/case.yml": GOOD})
    project.write({f"{case}/{name}": content for case in "ab" for name, content in OUTPUT.items()})
    assert project.gate("run", "--case", "b", "--junit", "a/notes.txt").code == 2
    assert (project.path / "a/notes.txt").read_text() == "mine"


PIECES = [
    "a: 1.50",
    "b:",
    "  - x",
    "- y",
    "c: |+",
    "  text",
    "",
    "# note",
    "d: [1,",
    "e: 2]",
    "f: 'one",
    "g: two'",
    "---",
]
PIECES += ["...", "a: 2", "h: &x {k: v}", "i: *x", "  j: 3", "{l: 4}", "m: plain", "n:o", "? p", ": q", "!!map"]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map(lambda lines: "\n".join(lines) + "\n"))
def test_reading_a_file_key_by_key_gives_what_reading_it_whole_does(text):
    def read():
        try:
            file = YamlFile("case.yml", text)
        except GateError as error:
            return str(error)
        return file.value, file.spellings, [file.place(keys) for keys in ((), ("a",), ("d", 0), ("m",), ("h", "k"))]

    by_key = read()
    with mock.patch("aiqg_plus.config.read_yaml._blocks", return_value=[]):
        assert read() == by_key
