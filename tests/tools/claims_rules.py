"""Print how often each rule of the claims check refuses a faithful output, and how often an unfaithful one.

    python tests/tools/claims_rules.py SET_DIR... [--limit ROWS]

It exits 1 if a rule refuses unfaithful outputs less than three times as often as faithful ones. Such a rule must become
a doubt. One that refuses fewer than five faithful outputs is not judged. claims_sets.py has the format of a set.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from claims_sets import read_rows

from aiqg_plus.claims.fault import KINDS

LEAST_RATIO = 3
LEAST_HITS = 5


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--limit", type=int, metavar="ROWS", help="a seeded sample of each set")
    args = parser.parse_args()
    outputs, hits = Counter(), Counter()
    for folder in args.sets:
        for row, readings in read_rows(folder, args.limit):
            outputs[row["label"]] += 1
            rules = {fault.rule for reading in readings for fault in reading.faults if fault.refuses}
            hits.update((rule, row["label"]) for rule in rules)
    print(f"| Rule | Kind | Of {outputs[1]:,} faithful | Of {outputs[0]:,} unfaithful | Ratio |")
    print("| --- | --- | --: | --: | --: |")
    weak = []
    for rule in sorted(KINDS, key=lambda rule: -hits[rule, 0]):
        right, wrong = (hits[rule, label] / outputs[label] for label in (1, 0))
        ratio = f"{wrong / right:.1f}" if right else ""
        print(f"| {rule} | {KINDS[rule]} | {right:.2%} ({hits[rule, 1]}) | {wrong:.2%} ({hits[rule, 0]}) | {ratio} |")
        if hits[rule, 1] >= LEAST_HITS and wrong < LEAST_RATIO * right:
            weak.append(rule)
    return f"too weak to refuse: {', '.join(weak)}" if weak else 0


if __name__ == "__main__":
    sys.exit(main())
