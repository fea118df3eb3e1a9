import re
import tomllib

from aiqg_plus.base.extras import EXTRAS
from tests.support.project import ROOT


def test_the_advice_installs_exactly_what_each_extra_does():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    assert {name: list(packages) for name, packages in EXTRAS.items()} == {
        name: packages for name, packages in declared.items() if name not in ("test", "dev")
    }


def test_nothing_asks_a_registry_for_gate_itself():
    paths = [ROOT / "README.md", ROOT / "pyproject.toml", *ROOT.glob("docs/**/*.md"), *ROOT.glob("aiqg_plus/**/*.py")]
    by_name = re.compile(r"aiqg[-_]plus\[[^\]]*\](?! *@)|install ['\"]?aiqg[-_]plus(?![\w\[-])(?! *@)")
    assert [path.name for path in paths if by_name.search(path.read_text("utf-8"))] == []


def test_a_missing_extra_is_an_error_that_says_how_to_install_it(project):
    project.write({f"without/{module}.py": "raise ImportError" for module in ("pyarrow", "pypdfium2", "distributed")})
    checks = "checks: {grounding: {fields: [a]}}\nsource_file: s.%s\noutputs_glob: o.%s\n"
    project.write({"a/case.yml": checks % ("pdf", "json"), "a/s.pdf": "%PDF-", "a/o.json": {}})
    project.write({"b/case.yml": checks % ("txt", "parquet"), "b/s.txt": "a", "b/o.parquet": "PAR1"})
    env = {"PYTHONPATH": str(project.path / "without")}
    runs = [project.gate("run", *flags, env=env) for flags in ([], ["--scheduler", "tcp://127.0.0.1:0"])]
    assert [run.code for run in runs] == [2, 2]
    for extra in ("pdf", "parquet", "dask"):
        assert f'pip install "{EXTRAS[extra][0]}"' in runs[extra == "dask"].said
