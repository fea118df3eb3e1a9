"""Time every check, reader, report and interface, small and large, with all outputs passing and with all failing.

    python tests/tools/bench/benchmark.py [checks] [readers] [reports] [interfaces] [scale] [aiqg --aiqg COMMAND]

Prints Markdown tables. A large figure is a multiple of the time that a bare `json.loads` of the same rows takes,
measured in the same run. Every run's exit code is checked. Needs Linux or macOS.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import workloads

SMALL = 10
GATE = [sys.executable, "-m", "aiqg_plus"]
# A child's peak memory counts its parent's, so a small process starts each command.
TIMER = """import os, subprocess, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - started, os.waitstatus_to_exitcode(status), usage.ru_maxrss)"""
BARE = "import json, sys\nfor line in open(sys.argv[1], 'rb'): json.loads(line)"
API = "import aiqg_plus, sys\nsys.exit(aiqg_plus.run('case').exit_code)"
MEMORY = """import aiqg_plus, json, sys
checker = aiqg_plus.Checker.from_case('case')
rows = map(json.loads, open('case/saved.jsonl'))
sys.exit(sum(not checker.check(row['output'], source=row['source']) for row in rows) > 0)"""
INTERFACES = {
    "gate run": [*GATE, "run", "case"],
    "gate run --jobs 1": [*GATE, "run", "case", "--jobs", "1"],
    "aiqg_plus.run()": [sys.executable, "-c", API],
    "Checker.check(), one process": [sys.executable, "-c", MEMORY],
    "pytest --gate": [sys.executable, "-m", "pytest", "--gate", "-p", "no:cacheprovider", "case"],
}
REPORTS = {flag: [flag, "report" + flag] for flag in ("--results", "--junit", "--html", "--markdown", "--history")}
REPORTS["--baseline"] = ["--baseline", "base"]
REPORTS["all of those"] = [word for flags in REPORTS.values() for word in flags]


class Bench:
    def __init__(self, folder, options):
        self.folder = folder
        self.options = options
        self.logs = {}

    def timed(self, command, code=None, runs=None):
        """The median seconds, and the peak MB of the largest process."""
        seconds, peak = [], 0
        for _ in range(runs or self.options.runs):
            said = subprocess.check_output([sys.executable, "-S", "-c", TIMER, *command], cwd=self.folder)
            elapsed, status, memory = map(float, said.split())
            assert code in (None, status), f"{command} gave exit {status}, not {code}"
            seconds.append(elapsed)
            peak = max(peak, memory / (2**20 if sys.platform == "darwin" else 2**10))
        return median(seconds), peak

    def prepare(self, count, failing, checks=workloads.AIQG_CHECKS, reader="jsonl"):
        """Write the case, and give the seconds of a bare parse of its rows."""
        log = self.folder / f"{count}-{failing}.jsonl"
        if log not in self.logs:
            workloads.write_log(log, workloads.rows(count, failing, self.options.seed))
            self.logs[log] = self.timed([sys.executable, "-c", BARE, log], runs=3)[0]
        shutil.rmtree(self.folder / "case", ignore_errors=True)
        workloads.write_case(self.folder / "case", checks, log, reader)
        return self.logs[log]

    def grid(self, title, commands):
        """`commands` has, by name, the command and how to prepare its case."""
        large = self.options.rows
        table(title, *(f"{count:,} {state}" for count in (SMALL, large) for state in ("passing", "failing")), "Peak MB")
        for name, (command, case) in commands.items():
            cells, peak = [], 0
            for count, failing in ((SMALL, 0), (SMALL, 1), (large, 0), (large, 1)):
                bare = self.prepare(count, failing, **case)
                if "--baseline" in command:
                    self.timed([*GATE, "run", "case", "--results", "base"], runs=1)
                seconds, memory = self.timed(command, 0 if "--baseline" in command else failing)
                cells.append(f"{seconds * 1000:.0f} ms" if count == SMALL else f"{seconds / bare:.1f}×")
                peak = max(peak, memory)
            row(f"`{name}`", *cells, f"{peak:.0f}")

    def checks(self):
        run = INTERFACES["gate run"]
        self.grid("Check", {name: (run, {"checks": {name: body}}) for name, body in workloads.CHECKS.items()})

    def readers(self):
        self.grid("Reader", {name: (INTERFACES["gate run"], {"reader": name}) for name in workloads.READERS})

    def reports(self):
        flags = {"terminal": [], **REPORTS}
        self.grid("Report", {name: ([*GATE, "run", "case", *words], {}) for name, words in flags.items()})

    def interfaces(self):
        self.grid("Interface", {name: (command, {}) for name, command in INTERFACES.items()})

    def scale(self):
        table("Rows, 3% failing", "Bare parse", "`gate run`", "With all reports and a baseline", "Peak MB")
        for count in (100_000, 1_000_000):
            bare = self.prepare(count, 0.03)
            plain, _ = self.timed([*GATE, "run", "case"], 1)
            self.timed([*GATE, "run", "case", "--results", "base"], 1, runs=1)
            full, memory = self.timed([*GATE, "run", "case", *REPORTS["all of those"]], 0)
            row(f"{count:,}", f"{bare:.1f} s", f"{plain:.1f} s", f"{full:.1f} s", f"{memory:.0f}")

    def aiqg(self):
        table("Cases × outputs", "gate", "aiqg", "Ratio", "Peak MB")
        for cases, outputs, terms, runs in ((4, 2, 6, 21), (1000, 5, 20, 3), (10, 2000, 300, 1)):
            root = self.folder / f"{cases}x{outputs}"
            bad = workloads.write_aiqg_cases(root, cases, outputs, terms, self.options.seed)
            said = subprocess.run([*GATE, "run", root], capture_output=True, text=True).stdout
            assert re.search(rf": {cases * outputs - bad:,} passed\b", said.splitlines()[-1]), said[-300:]
            ours, memory = self.timed([*GATE, "run", root], runs=max(runs, 5))
            theirs, _ = self.timed([self.options.aiqg, "run", root], runs=runs)
            row(f"{cases:,} × {outputs:,}", f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.1f}", f"{memory:.0f}")


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def table(*heads):
    print()
    row(*heads)
    row("---", *["---:"] * (len(heads) - 1))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["checks", "readers", "reports", "interfaces"])
    parser.add_argument("--rows", type=int, default=20_000, help="the large size")
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--aiqg", default="aiqg", help="aiqg 0.3.1, installed in an environment of its own")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options)
        for part in options.parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
