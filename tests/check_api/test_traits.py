"""A check from another package gets from `audit`, `record`, `snapshot` and the reports what a built-in one does."""

import pytest

PLUGIN = """
from aiqg_plus import Approval, Finding, Outcome, PassMark, check
from aiqg_plus.models.judge_verdicts import judge_guideline

@check(pass_mark=PassMark("at_least"), share_title="Calm words")
def calm(record, *, at_least: float = 0.95):
    words = record.text.split()
    share = sum(not word.isupper() for word in words) / len(words)
    return Outcome([Finding("loud", "it shouts")] * (share < at_least), share)

def changes(approved, record):
    return [Finding("size", f"it had {len(approved)} items")] * (len(approved) != len(record.data))

@check(approval=lambda options: Approval(lambda record: options.file, changes))
def same_size(record, *, file: str):
    return Outcome(changes(record.setup.read_json(file), record))

@check(asks_judge=lambda written: "question" in written)
def asked(record, *, question: str = ""):
    return not question or judge_guideline(record.setup, record.row, "q", question, record.text).answer == "yes"
"""


@pytest.fixture
def installed(project):
    entries = "".join(f"{name} = manners:{name}\n" for name in ("calm", "same_size", "asked"))
    project.write(
        {
            "site/manners.py": PLUGIN,
            "site/manners-1.dist-info/METADATA": "Name: manners\nVersion: 1\n",
            "site/manners-1.dist-info/entry_points.txt": f"[aiqg_plus.checks]\n{entries}",
        }
    )
    return {"PYTHONPATH": str(project.path / "site")}


def write_case(project, checks, outputs, **settings):
    project.write({"case.yml": {"outputs_glob": "log.jsonl", "checks": checks, **settings}, "log.jsonl": outputs})


def test_audit_finds_the_best_pass_mark(project, installed):
    texts = {"the tide is low": 1, "ask the NOAA office": 1, "GO AWAY right NOW": 0}
    rows = [{"output": text, "label": label} for text, label in texts.items()]
    write_case(project, {"calm": {}}, rows, columns={"output": "output", "label": "label"})
    assert "best threshold is at_least: 0.5 " in project.gate("audit", ".", env=installed).out


def test_a_report_has_the_title_and_opens_without_the_package(project, installed):
    write_case(project, {"calm": {}}, [{"output": "so VERY quiet here"}], columns={"output": "output"})
    assert project.run("--html", "with.html", env=installed).code == 1
    assert "Calm words" in (project.path / "with.html").read_text("utf-8")
    assert project.gate("report", ".results", "--html", "without.html").code == 1
    assert "Mean calm score" in (project.path / "without.html").read_text("utf-8")


def test_snapshot_writes_the_file_and_tells_what_changed(project, installed):
    write_case(project, {"same_size": {"file": "gold.json"}}, [{"output": [1, 2, 3]}], columns={"output": "output"})
    project.write({"gold.json": [1]})
    assert project.run(env=installed).code == 1
    assert "it had 1 items" in project.gate("snapshot", ".", "--update", env=installed).out
    assert project.run(env=installed).code == 0


def test_record_collects_the_questions(project, installed):
    project.write({"judge.py": "def judge(messages):\n    return 'Yes. It is.'\n"})
    record = {"judge": {"function": "judge.py:judge"}}
    checks = {"asked": [{}, {"question": "Is kind"}]}
    write_case(project, checks, [{"output": "Thank you."}], columns={"output": "output"}, record=record)
    assert project.run(env=installed).code == 2
    assert "1 recorded" in project.gate("record", "--allow-code", env=installed).out
    assert project.run(env=installed).code == 0
