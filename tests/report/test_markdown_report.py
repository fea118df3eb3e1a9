import pytest
from markdown_it import MarkdownIt

PHRASES = {"forbidden_phrases": {"phrases": ["sorry"]}}
LOG = {"outputs_glob": "log.jsonl", "columns": {"id": "id", "output": "output"}, "checks": PHRASES}


def markdown_of(project, *flags):
    run = project.gate("run", "--markdown", "report.md", *flags)
    return run.code, (project.path / "report.md").read_text(encoding="utf-8")


def test_a_passing_run_is_short(project):
    project.write({"bot/case.yml": LOG, "bot/log.jsonl": [{"id": "a", "output": "Done."}]})
    assert markdown_of(project) == (
        0,
        "<!-- gate report -->\n## ✅ gate: PASSED\n\n1 case, 1 output: 1 passed\n\n"
        "| Case | Verdict | Outputs | Failed | Pass rate |\n| --- | --- | --: | --: | --: |\n"
        "| `bot` | ✅ pass | 1 | 0 | 100% |\n",
    )


def test_only_new_findings_are_spelled_out(project):
    rows = [{"id": "a", "output": "Old, sorry."}, {"id": "b", "output": "Done."}]
    project.write({"bot/case.yml": LOG, "bot/log.jsonl": rows})
    project.gate("run", "--results", "base.jsonl")
    project.write({"bot/log.jsonl": [rows[0], {"id": "b", "output": "New, sorry."}]})
    code, text = markdown_of(project, "--baseline", "base.jsonl")
    assert (code, "New, sorry." in text, "Old, sorry." in text) == (1, True, False)
    assert "**Against the baseline:** 1 output got worse" in text
    assert "| `bot` | ❌ fail | 2 | 2 | 0% | 1 | 0 | 1 |" in text


def test_an_unreadable_output_is_said_once(project):
    project.judge({"required_fields": {"fields": ["a"]}, "regex": {"fields": {"a": "x"}}}, "{oops")
    _, text = markdown_of(project)
    assert ("`json_parse`" in text, "`regex`" in text) == (True, False)


@pytest.mark.parametrize(
    "hostile",
    [
        "@zed #12 zed.example **zed** </details><img src=zed>",
        "`zed ``` @zed |zed\\|zed`",
        "zed\n```\n/merge\r@zed \x1b[2J",
    ],
)
def test_recorded_text_is_only_ever_code(project, hostile):
    checks = {"forbidden_phrases": {"phrases": ["zed"], "name": hostile, "per": "output"}}
    project.write(
        {"case.yml": {**LOG, "name": hostile, "checks": checks}, "log.jsonl": [{"id": hostile, "output": hostile}]}
    )
    code, text = markdown_of(project, "--check", hostile)
    blocks = MarkdownIt().enable("table").parse(text)
    tokens = [token for block in blocks for token in block.children or [block]]
    assert (code, {token.type for token in tokens if "zed" in token.content}) == (1, {"code_inline", "fence"})
    assert sum(token.type == "td_open" for token in tokens) == 5
    assert "\x1b" not in text
    assert not any(line.startswith("/") for line in text.splitlines())


def test_a_large_run_fits_a_comment_and_says_what_it_leaves_out(project):
    rows = [{"id": "a", "output": "語" * 200 + " sorry " + "語" * 200}]
    project.write(
        {f"case{n}/{file}": part for n in range(400) for file, part in (("case.yml", LOG), ("log.jsonl", rows))}
    )
    _, text = markdown_of(project)
    assert len(text.encode()) < 65_536
    assert f"Left out for length: {400 - text.count('```text')} more checks" in text
    assert f"Left out for length: {400 - text.count('| ❌ fail |')} more cases" in text
