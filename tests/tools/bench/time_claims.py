"""Time the claims check beside what it is compared with. Each figure is CPU time in one process.

    python tests/tools/bench/time_claims.py rows SET_DIR... --truthscore PYTHON   # a Python that has truthscore-llm
    python tests/tools/bench/time_claims.py nli SET_DIR... [--limit ROWS]
    python tests/tools/bench/time_claims.py corpus SET_DIR...

The sets are those of fit_claims.py. Needs a POSIX system.
"""

import argparse
import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from aiqg_plus.claims.entailment import premise_for
from aiqg_plus.claims.evidence_finder import grounds_of
from aiqg_plus.claims.reading import ClaimReader
from aiqg_plus.models.locations import DEFAULT_MODELS, HOME_VARIABLE, find_model
from aiqg_plus.source import Source
from aiqg_plus.values.locale import get_locale

TRUTHSCORE = """
import json, sys, truthscore
scorer = truthscore.TruthScorer()
for row in map(json.loads, open(sys.argv[1])):
    scorer.score(row["input"], row["output"], evidence=[{"text": row["source"]}])
"""
TRANSFORMERS = """
import json, sys, torch, transformers
torch.set_num_threads(1)
tokenizer = transformers.AutoTokenizer.from_pretrained(sys.argv[2])
model = transformers.AutoModelForSequenceClassification.from_pretrained(sys.argv[2]).float().eval()
with torch.inference_mode():
    for premise, claim in map(json.loads, open(sys.argv[1])):
        model(**tokenizer(premise, claim, truncation=True, max_length=512, return_tensors="pt"))
"""


def measure(name, *command, **environment):
    """The command's CPU seconds, start-up included."""
    child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, env={**os.environ, **environment})
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{name} failed")
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{name:14} {seconds:7.2f} s  {usage.ru_maxrss / (2**20 if sys.platform == 'darwin' else 2**10):6.0f} MB")
    return seconds


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def measure_gate(folder, rows, options, **environment):
    columns = {name: name for name in ("output", "source", "input") if name in rows[0]}
    case = {"outputs_glob": "rows.jsonl", "columns": columns, "locale": "en_US", "checks": {"claims": options}}
    (folder / "case.yml").write_text(json.dumps(case))
    write_lines(folder / "rows.jsonl", rows)
    return measure("gate", sys.executable, "-m", "aiqg_plus", "run", folder, "--jobs", 1, **environment)


def time_rows(folder, rows, args):
    own = measure_gate(folder, rows, {})
    other = measure("truthscore", args.truthscore, "-c", TRUTHSCORE, folder / "rows.jsonl")
    print(f"{len(rows) / own:.0f} rows a second against {len(rows) / other:.0f}: {other / own:.2f} times")


def time_nli(folder, rows, args):
    rows, locale = rows[: args.limit], get_locale("en_US")
    pairs = []
    for row in rows:
        grounds = grounds_of(Source.from_value(row["source"], locale, "", 0))
        readings = ClaimReader([grounds], locale, row["input"]).read_output([("$", row["output"])])
        pairs += [(premise_for(reading), reading.claim.text) for reading in readings]
    options = {"verifier": "nli", "model": find_model("nli").folder}
    own = measure_gate(folder, rows, options, **{HOME_VARIABLE: str(folder / "empty")})
    listed = write_lines(folder / "pairs", pairs)
    other = measure("transformers", sys.executable, "-c", TRANSFORMERS, listed, DEFAULT_MODELS["nli"])
    print(f"{len(rows)} rows, {len(pairs)} claims, an empty cache: {other / own:.2f} times")


def time_corpus(folder, rows, args):
    words = " ".join(sorted({row["source"] for row in rows})).split()
    chance = random.Random(0)
    starts = (chance.randrange(len(words) - 60) for _ in range(100_000))
    corpus = write_lines(folder / "kb.jsonl", ({"text": " ".join(words[start : start + 60])} for start in starts))
    with corpus.open() as lines:
        began = time.process_time()
        for line in lines:
            json.loads(line)
        bare = time.process_time() - began
    own = measure_gate(folder, [{"output": rows[0]["output"]}], {"corpus": "kb.jsonl"})
    print(f"100,000 passages of 60 words: {own / bare:.0f} times the {bare:.2f} s of json.loads")


def main():
    timers = {"rows": time_rows, "nli": time_nli, "corpus": time_corpus}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=timers)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--truthscore", default=sys.executable)
    parser.add_argument("--limit", type=int, default=100)
    args = parser.parse_args()
    files = [gzip.decompress((folder / "rows.jsonl.gz").read_bytes()) for folder in args.sets]
    rows = [json.loads(line) for file in files for line in file.splitlines()]
    random.Random(0).shuffle(rows)
    with tempfile.TemporaryDirectory() as folder:
        timers[args.what](Path(folder), rows, args)


if __name__ == "__main__":
    main()
