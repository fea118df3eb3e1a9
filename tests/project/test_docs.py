"""The docs are current, their links lead somewhere, and their examples run."""

import re
import shlex

import pytest

from aiqg_plus.checks.index import BUILT_IN
from tests.support.project import ROOT
from tests.tools.make_docs import PAGES, refreshed

FENCE = re.compile(r"^(`{3,})\w+ (file|exit)=(\S+)\n(.*?)^\1$", re.DOTALL | re.MULTILINE)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


@each_page
def test_generated_parts_are_current(page):
    assert refreshed(page) == page.read_text("utf-8"), "run: python tests/tools/make_docs.py"


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_check_has_a_page(name):
    text = (ROOT / "docs/checks" / f"{name}.md").read_text("utf-8")
    assert all(part in text for part in (f"generated: options {name} ", "cannot catch", "exit=0", "exit=1"))


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if FENCE.search(page.read_text("utf-8"))], ids=lambda page: page.name
)
def test_examples_run_as_shown(project, page, monkeypatch):
    """A fence with `file=` writes that file. In one with `exit=`, each `$ gate` line must print what follows."""
    monkeypatch.chdir(project.path)
    for _, kind, argument, body in FENCE.findall(page.read_text("utf-8")):
        if kind == "file":
            project.write({argument: body})
            if re.fullmatch(r"test_\w+\.py", argument):
                namespace = {}
                exec(body, namespace)
                for test in [value for name, value in namespace.items() if name.startswith("test_")]:
                    test()
            continue
        for step in re.split(r"(?m)^\$ gate\b", body)[1:]:
            command, *shown = step.splitlines()
            run = project.gate(*shlex.split(command))
            assert run.code == int(argument), run.said
            said = run.said.replace("\\", "/")
            for line in shown:
                assert line.strip() == "..." or line.strip().replace("\\", "/") in said, run.said
