"""Imports run one way: down the table in docs/concepts/architecture.md."""

import ast
import re

from tests.support.project import ROOT

PACKAGE = ROOT / "aiqg_plus"
TABLE = (ROOT / "docs/concepts/architecture.md").read_text("utf-8").partition("## A run")[0]
ROWS = [re.findall(r"`(\w+)`", cell) for cell in re.findall(r"(?m)^\| (`.*?) \|", TABLE)]
DEPTH = {name: depth for depth, row in enumerate(ROWS) for name in row}


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom | ast.Import):
            assert not getattr(node, "level", 0), f"{path}: use absolute imports"
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                if match := re.match(r"aiqg_plus\.([a-z]\w*)", prefix + alias.name):
                    yield match[1]


def test_the_table_lists_every_package():
    assert {path.stem for path in PACKAGE.iterdir() if path.name[0] != "_" and path.name != "py.typed"} == set(DEPTH)


def test_each_package_imports_only_from_below():
    upward = [
        f"{path.relative_to(PACKAGE)} imports {other}"
        for name, depth in DEPTH.items()
        for path in [*PACKAGE.glob(f"{name}/**/*.py"), *PACKAGE.glob(f"{name}.py")]
        for other in imported_packages(path)
        if other != name and DEPTH[other] <= depth
    ]
    assert upward == []
