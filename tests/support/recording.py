"""What the tests of `gate record` share."""

import json
import subprocess
import sys

from tests.support.project import user_environment

COLUMNS = {"id": "id", "group": "group", "input": "input", "output": "output"}


class Recorder:
    """A project whose every way out leads to one stand-in."""

    def __init__(self, project, service):
        self.project = project
        self.service = service
        self.path = project.path
        self.write = project.write
        self.run = project.run

    def case(self, record, checks=None, **settings):
        envelope = {"envelope": "auto"} if "model" in record else {}
        case = {"outputs_glob": "outputs.jsonl", "columns": COLUMNS, **envelope, "record": record}
        self.write({"case.yml": {**case, "checks": checks or {"forbidden_phrases": None}, **settings}})

    def record(self, *args, **env):
        return self.project.gate("record", *args, env=self.service.environment(**env))

    def start(self, *args):
        command = [sys.executable, "-m", "aiqg_plus", "record", *args]
        env = user_environment(**self.service.environment())
        return subprocess.Popen(command, cwd=self.path, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def lines(self, name="outputs.jsonl"):
        return [json.loads(line) for line in (self.path / name).read_bytes().splitlines()]

    def files(self):
        return {path.name: path.read_bytes() for path in self.path.rglob("*") if path.is_file()}
