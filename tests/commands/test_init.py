"""`gate init` without outputs: the templates."""

import json

import pytest
import yaml
from jsonschema import validate

from aiqg_plus.commands.init.from_template import template_names


def test_the_templates_on_offer():
    assert {"extraction", "rag", "classification", "summary", "agent"} <= set(template_names())


@pytest.mark.parametrize("template", template_names())
def test_a_template_passes_and_is_valid_for_editors(project, template):
    assert project.gate("init", "new/case", "--template", template).code == 0
    assert project.run("new/case").code == 0
    text = (project.path / "new/case/case.yml").read_text(encoding="utf-8")
    assert text.startswith("# yaml-language-server: $schema=.case.schema.json\n")
    case = json.loads(json.dumps(yaml.safe_load(text), default=str))
    validate(case, json.loads((project.path / "new/case/.case.schema.json").read_bytes()))


@pytest.mark.parametrize("folder", ["2025", "no", "[b] #c", "."])
def test_any_folder_name_gives_a_case_that_passes(project, folder):
    assert project.gate("init", folder).code == 0
    assert project.run(folder).code == 0


def test_the_first_case_fails_on_a_wrong_total(project):
    project.gate("init", "k")
    output = project.path / "k/outputs/good.json"
    output.write_text(output.read_text().replace("1250.5", "1180"))
    assert project.run("k").failing == {"grounding"}


@pytest.mark.parametrize("name", ["source.txt", "outputs/good.json", "case.yml", "case.yaml"])
def test_an_existing_file_stops_everything(project, name):
    project.write({f"k/{name}": "my notes"})
    run = project.gate("init", "k")
    assert run.code == 2
    assert name.rpartition("/")[2] in run.err
    assert [path.read_text() for path in (project.path / "k").rglob("*") if path.is_file()] == ["my notes"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["file"], "needs a folder"),
        (["a", "b"], "name one folder"),
        (["a", "--template", "poem"], "extraction"),
        (["a", "--template", "rag", "--from", "file"], "choose one"),
        (["a", "--source", "file"], "needs --from"),
    ],
)
def test_misuse_is_named(project, arguments, said):
    project.write({"file": "text"})
    run = project.gate("init", *arguments)
    assert (run.code, said in run.err) == (2, True), run.said
    assert not (project.path / "a").exists()
