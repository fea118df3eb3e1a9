"""Installed outside the checkout, from a wheel and from a git URL, the gate works."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.project import ROOT, need, user_environment


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_a_fresh_install_runs_every_template(tmp_path, origin):
    need(os.environ.get("GATE_TEST_ALL") and shutil.which("git"), "downloads packages; set GATE_TEST_ALL=1 to run it")

    def run(*command):
        done = subprocess.run(
            command, cwd=tmp_path, env=user_environment(PYTHONPATH=""), capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr

    run(sys.executable, "-m", "venv", "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    if origin == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
    run(scripts / "pip", "install", *(tmp_path.glob("*.whl") if origin == "wheel" else [f"git+{ROOT.as_uri()}"]))
    run(scripts / "gate", "init", "cases/first")
    for template in ("extraction", "rag", "classification", "summary", "agent", "memory"):
        run(scripts / "gate", "init", f"cases/{template}", "--template", template)
    run(scripts / "gate", "run", "cases", "--html", "report.html", "--junit", "junit.xml")
    assert "PASSED" in (tmp_path / "report.html").read_text("utf-8").upper()
