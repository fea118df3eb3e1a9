"""The steps of action.yml. Inputs arrive as GATE_* variables, so no shell ever reads them."""

import glob
import os
import shlex
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[3]
REPORTS = {"--html": "report.html", "--markdown": "report.md", "--junit": "junit.xml", "--results": "results.jsonl"}
MODEL_EXTRAS = ("nli", "embedding")
# With -P, a file in the checkout cannot stand in for a module of gate's.
GATE = [sys.executable, "-P", "-m", "aiqg_plus"]


def install() -> None:
    """Into an environment of its own, so that the job's packages stay as they are."""
    wanted = f"{PROJECT}[{','.join(extras())}]" if extras() else str(PROJECT)
    folder = Path(tempfile.mkdtemp(prefix="gate-", dir=os.environ["RUNNER_TEMP"]))
    venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", wanted], check=True)
    set_outputs({"python": str(python)})


def models() -> None:
    """`gate run` never goes online, so its models are fetched before it."""
    wanted = [words for line in given("wanted_models").splitlines() if (words := shlex.split(line))]
    for words in wanted or [[extra] for extra in extras() if extra in MODEL_EXTRAS]:
        if subprocess.run([*GATE, "models", *words], check=False).returncode:
            sys.exit(2)


def run() -> None:
    """Keeps the status for the last step, so that a failed run's reports are uploaded too."""
    folder = Path(given("reports")).resolve()
    files = {flag: folder / name for flag, name in REPORTS.items()}
    shard = given("shard")
    flags = [f"{flag}={path}" for flag, path in files.items()]
    flags += [f"--{name}={given(name)}" for name in ("shard", "history") if given(name)]
    flags += shlex.split(given("args"))
    if os.path.exists(given("baseline")):
        flags.append(f"--baseline={given('baseline')}")
    elif given("baseline"):
        print("::notice title=gate::The baseline does not exist, so every finding blocks.", flush=True)
        flags = [flag for flag in flags if flag != "--prune-baseline"]
    command, paths = ("report", given("results")) if given("results") else ("run", given("paths"))
    # A shard's findings are annotated once, by the job that merges them.
    environment = os.environ | ({"GITHUB_ACTIONS": "false"} if shard else {})
    words = [*GATE, command, *flags, "--", *expanded(paths)]
    code = subprocess.run(words, env=environment, check=False).returncode
    code = code if code in (0, 1) and files["--results"].exists() else 2
    set_outputs(
        {
            "exit-code": str(code),
            "status": "0" if shard and code == 1 else str(code),
            "reports": str(folder),
            "files": "\n".join(map(str, files.values())),
            "artifact": given("artifact") + (f"-shard-{shard.partition('/')[0]}" if shard else ""),
        }
    )


def given(name: str) -> str:
    return os.environ[f"GATE_{name.upper()}"].strip()


def extras() -> list[str]:
    """pip only warns of an extra that does not exist."""
    names = given("extras").lower().replace(",", " ").split()
    known = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    if unknown := [name for name in names if name not in known]:
        print(f"::error title=gate::There is no extra {unknown[0]!r}. Choose from {', '.join(known)}.")
        sys.exit(2)
    return names


def expanded(lines: str) -> list[str]:
    """What matches nothing is passed on, for gate to refuse by name."""
    patterns = filter(None, map(str.strip, lines.splitlines()))
    matches = (
        [path] if os.path.exists(path) else sorted(glob.glob(path, recursive=True)) or [path] for path in patterns
    )
    return [path for paths in matches for path in paths]


def set_outputs(outputs: dict[str, str]) -> None:
    end = os.urandom(16).hex()
    with open(os.environ["GITHUB_OUTPUT"], "a", encoding="utf-8") as file:
        file.writelines(f"{name}<<{end}\n{value}\n{end}\n" for name, value in outputs.items())


if __name__ == "__main__":
    {"install": install, "models": models, "run": run}[sys.argv[1]]()
