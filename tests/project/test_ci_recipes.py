"""The composite action, the pre-commit hook, and the recipes in the CI guide."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
import yaml

from tests.support.project import ROOT, need, user_environment

ACTION_FOLDER = ROOT / ".github/actions/gate"
ACTION = yaml.safe_load((ACTION_FOLDER / "action.yml").read_text(encoding="utf-8"))
GUIDE = (ROOT / "docs/guides/ci.md").read_text(encoding="utf-8")
RECIPES = re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)
CASE = {"outputs_glob": "*.txt", "checks": {"forbidden_phrases": {"phrases": ["sorry"]}}}
SUITE = {"cases/a/case.yml": CASE, "cases/a/1.txt": "Done.", "cases/b/case.yml": CASE, "cases/b/1.txt": "So sorry."}

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the recipes are run by a POSIX shell")


def shell(script, folder, **environment):
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    words = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
    return subprocess.run(
        words, cwd=folder, env=user_environment(PATH=path, **environment), capture_output=True, text=True
    )


def commit(folder):
    """Commits everything, and gives the commit's id."""
    script = "git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm test"
    done = shell(f"{script} && git rev-parse HEAD", folder, GIT_CONFIG_GLOBAL=os.devnull)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def run_action(folder, installing=False, **inputs):
    """Runs the action's own steps as a runner would. Gives its exit code, its log, and the outputs of its steps."""
    values = {f"inputs.{name}": spec["default"] for name, spec in ACTION["inputs"].items()}
    values |= {f"inputs.{name.replace('_', '-')}": value for name, value in inputs.items()}
    values |= {"steps.python.outputs.python-path": sys.executable, "steps.install.outputs.python": sys.executable}
    (temporary := folder / ".runner").mkdir(exist_ok=True)
    runner = {"GITHUB_ACTIONS": "true", "GITHUB_ACTION_PATH": str(ACTION_FOLDER), "RUNNER_TEMP": str(temporary)}
    runner |= {"GITHUB_OUTPUT": str(temporary / "output"), "GITHUB_WORKSPACE": str(folder)}
    runner |= {"GATE_MODELS": str(temporary / "models"), "HF_HUB_OFFLINE": "1"}

    def filled(text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: values[match[1]], text)

    log = ""
    for step in ACTION["runs"]["steps"]:
        if "run" not in step or (step.get("id") == "install" and not installing):
            continue
        assert "${{" not in step["run"]
        (temporary / "output").write_text("")
        environment = {name: filled(value) for name, value in step["env"].items()}
        done = shell(step["run"], folder / filled(step.get("working-directory", ".")), **runner, **environment)
        log += done.stdout + done.stderr
        if done.returncode and step.get("id") in ("install", "models"):
            break
        assert done.returncode == 0 or step is ACTION["runs"]["steps"][-1], log
        for name, _, value in re.findall(r"(\S+)<<(\w+)\n(.*?)\n\2\n", (temporary / "output").read_text(), re.DOTALL):
            values[f"steps.{step['id']}.outputs.{name}"] = value
    return done.returncode, log, {name.rpartition(".")[2]: value for name, value in values.items()}


def test_the_action_installs_gate_and_writes_every_report_before_it_fails(project):
    need(os.environ.get("GATE_TEST_ALL"), "installs packages; set GATE_TEST_ALL")
    project.write({f"my app/{name}": content for name, content in SUITE.items()})
    code, log, outputs = run_action(project.path, installing=True, paths="cases", working_directory="my app")
    assert (code, outputs["exit-code"], outputs["python"] != sys.executable) == (1, "1", True), log
    assert "::error file=my app/cases/b/1.txt" in log
    assert [os.path.getsize(file) > 0 for file in outputs["files"].splitlines()] == [True] * 4


def test_the_action_reads_no_input_as_shell(project):
    project.write({**SUITE, "click.py": "raise SystemExit(0)"})
    assert run_action(project.path, paths="cases/*\n", args="--case 'a'")[0] == 0
    code, log, _ = run_action(project.path, paths="$(touch ran)", args="--tag `touch` --tag ';touch ran'")
    assert (code, "$(touch ran)" in log, (project.path / "ran").exists()) == (2, True, False)


def test_the_action_prepares_the_model_of_an_extra_and_stops_if_it_cannot(project):
    project.write(SUITE)
    assert run_action(project.path, paths="cases/a", extras="parquet, pdf")[0] == 0
    for inputs in ({"extras": "pdf,embedding"}, {"models": "nli --model './my model'"}):
        code, log, outputs = run_action(project.path, paths="cases/a", **inputs)
        assert (code, "ERROR" in log, "exit-code" in outputs) == (2, True, False), log
    code, log, _ = run_action(project.path, installing=True, extras="parket")
    assert (code, "no extra 'parket'" in log) == (2, True)


def test_each_step_lets_the_actions_python_find_its_library(project):
    python = project.path / "tool/bin/python"
    project.write({"tool/bin/python": '#!/bin/sh\necho "$2 $LD_LIBRARY_PATH"\n'})
    python.chmod(0o755)
    log = ""
    for step in ACTION["runs"]["steps"]:
        if "steps.py" in step.get("run", ""):
            given = {name: str(python) for name in step["env"] if name.endswith("PYTHON")}
            log += shell(step["run"], project.path, LD_LIBRARY_PATH="/own", **given).stdout
    assert log.splitlines() == [f"{step} {project.path}/tool/lib:/own" for step in ("install", "models", "run")]


def test_the_action_keeps_a_baseline_as_the_guide_does(project):
    project.write(SUITE)
    inputs = {"baseline": ".gate-main/baseline.jsonl", "history": ".gate-main/history", "args": "--prune-baseline"}
    code, log, _ = run_action(project.path, paths="cases", **inputs)
    assert (code, "The baseline does not exist" in log) == (1, True)
    steps = yaml.safe_load(next(recipe for recipe in RECIPES if "id: keep" in recipe))["jobs"]["gate"]["steps"]
    assert shell(next(step["run"] for step in steps if step.get("id") == "keep"), project.path).returncode == 0
    assert run_action(project.path, paths="cases", **inputs)[0] == 0
    assert len(os.listdir(project.path / ".gate-main/history")) == 2


def test_the_action_leaves_the_verdict_on_shards_to_the_merge(project):
    project.write(SUITE)
    for index, verdict in ((1, 2), (2, 1)):
        code, log, outputs = run_action(project.path, paths="cases", shard=f"{index}/2", reports=f"shards/{index}")
        assert (code, "::error" in log, outputs["artifact"]) == (0, False, f"gate-report-shard-{index}")
        assert run_action(project.path, results="shards/**/results.jsonl")[0] == verdict


def test_the_guide_lists_the_actions_inputs():
    assert re.findall(r"^\| `([\w-]+)` \|", GUIDE, re.MULTILINE) == list(ACTION["inputs"])


def test_the_workflows_and_the_action_pass_actionlint(project):
    need(shutil.which("actionlint"), "needs actionlint on PATH")
    shutil.copytree(ROOT / ".github", project.path / ".github")
    workflows = [re.sub(r"OWNER/gate/(\S+)@\S+", r"./\1", recipe) for recipe in RECIPES if "runs-on" in recipe]
    assert len(workflows) == 4
    # actionlint reads an action's metadata but not its steps, so those are linted as a reusable workflow.
    inputs = {name: {"type": "string", "default": spec["default"]} for name, spec in ACTION["inputs"].items()}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    job["outputs"] = {name: spec["value"] for name, spec in ACTION["outputs"].items()}
    workflows.append(yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}))
    project.write({f".github/workflows/recipe{n}.yml": text for n, text in enumerate(workflows)})
    done = shell("git init -q && actionlint", project.path)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_gitlab_job_blocks_only_what_its_base_lacks(project):
    job = yaml.safe_load(next(recipe for recipe in RECIPES if "DIFF_BASE_SHA" in recipe))["gate"]
    project.write({f"origin/{name}": content for name, content in SUITE.items()})
    base = commit(project.path / "origin")
    changes = [
        ({"cases/a/1.txt": "Still done."}, 0),
        ({"cases/a/1.txt": "Now sorry."}, 1),
        ({"gate.yml": {"checks": {"regex": {"fields": {"$": "sorry"}}}}}, 1),
    ]
    for number, (files, verdict) in enumerate(changes):
        assert shell(f"git clone -q origin clone{number}", project.path).returncode == 0
        project.write({f"clone{number}/{name}": content for name, content in files.items()})
        variables = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": base, "TMPDIR": str(project.path)}
        done = shell("\n".join(job["script"]), project.path / f"clone{number}", **variables)
        assert (done.returncode, "1 known" in done.stdout) == (verdict, True), done.stdout + done.stderr


def test_a_hidden_copy_of_the_repository_keeps_to_its_own_defaults(project):
    stricter = {"checks": {"regex": {"fields": {"$": "never"}}}}
    copies = {f"{top}/{name}": content for name, content in SUITE.items() for top in (".old", ".older")}
    own = {".evals/mine/case.yml": CASE, ".evals/mine/1.txt": "Done."}
    project.write({**SUITE, **copies, **own, "gate.yml": stricter, ".older/gate.yml": stricter})
    verdicts = [project.gate("run", path).code for path in ("cases/a", ".old/cases/a", ".older/cases/a", ".evals")]
    assert verdicts == [1, 0, 1, 1]


def test_the_gitlab_shards_merge(project):
    jobs = yaml.safe_load(next(recipe for recipe in RECIPES if "CI_NODE_INDEX" in recipe))
    project.write(SUITE)
    for index in "123":
        assert shell(*jobs["shard"]["script"], project.path, CI_NODE_INDEX=index, CI_NODE_TOTAL="3").returncode == 0
    assert shell(*jobs["verdict"]["script"], project.path).returncode == 1


def test_the_hook_passes_try_repo(project):
    need(find_spec("pre_commit") and os.environ.get("GATE_TEST_ALL"), "needs pre-commit, and GATE_TEST_ALL to install")
    hook = project.path / "hook"
    shutil.copytree(ROOT / "aiqg_plus", hook / "aiqg_plus", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, hook)
    commit(hook)
    project.write({f"app/{name}": content for name, content in SUITE.items() if "/a/" in name})
    commit(project.path / "app")
    done = shell(
        "pre-commit try-repo ../hook gate --verbose", project.path / "app", PRE_COMMIT_HOME=str(hook / ".home")
    )
    assert (done.returncode, "1 case, 1 output: 1 passed" in done.stdout) == (0, True), done.stdout + done.stderr
