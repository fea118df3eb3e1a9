"""How near `gate record` comes to the ideal rate, against a stand-in that takes 100 ms a reply.

python tests/tools/bench/record_rate.py [INPUTS]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[3]))

from tests.support.project import Project, user_environment
from tests.support.recording import Recorder
from tests.support.standins import Response, Service, completion

REPLY_SECONDS = 0.1
AT_A_TIME = 8


def main(inputs):
    with tempfile.TemporaryDirectory() as folder, Service() as service:
        service.answer = lambda request: Response(completion("word " * 100).body, delay=REPLY_SECONDS)
        recorder = Recorder(Project(Path(folder)), service)
        recorder.write({"inputs.jsonl": [{"input": f"Question {number}?"} for number in range(inputs)]})
        recorder.case({"model": "stand-in", "inputs": "inputs.jsonl"})
        command = [sys.executable, "-m", "aiqg_plus", "record", "--concurrency", str(AT_A_TIME)]
        started = time.monotonic()
        subprocess.run(command, cwd=folder, env=user_environment(**service.environment()), check=True)
        ended = time.monotonic()
        assert len(recorder.lines()) == len(service.requests) == inputs
        assert service.most_at_once == AT_A_TIME
    ideal = inputs * REPLY_SECONDS / AT_A_TIME
    first = service.requests[0].at
    print(f"ideal {ideal:.1f} s, start-up {first - started:.1f} s")
    print(f"whole command: {ideal / (ended - started):.1%}; from the first request: {ideal / (ended - first):.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1600)
