"""Fit the weights of the claims check to labelled sets, and print how well they do on rows that the fit never saw.

    python tests/tools/fit_claims.py SET_DIR... [--nli ROWS] [--write]

claims_sets.py has the format of a set. The error rates are those of `allow: accept`.
Every set weighs the same, and so do its faithful and its unfaithful rows. Nothing tells the model a row's set.
"""

import argparse
import json
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy
from claims_sets import read_rows
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from aiqg_plus.claims import entailment, score
from aiqg_plus.claims.assess import COPIED_SCORE, features_of, verify_lexically
from aiqg_plus.claims.fault import Weight
from aiqg_plus.models.locations import find_model

ACCEPT = 0.52
FOLDS = 5


@dataclass
class Example:
    set: str
    group: str
    label: int
    features: dict | None = None
    """None for an output without claims."""
    faults: int = 0
    doubts: int = 0
    is_copy: bool = False
    is_sampled: bool = False
    answers: list | None = None
    """What the entailment model says of each claim, where the verifier would ask it."""
    is_overruled: bool = False
    """The entailment verifier refuses or doubts a claim."""


def read_set(folder, limit, sample):
    for number, (row, readings) in enumerate(read_rows(folder, limit)):
        example = Example(f"{folder.parent.name}/{folder.name}", row["group"], row["label"], is_sampled=number < sample)
        if readings:
            example.features = features_of(readings)
            example.faults = sum(reading.is_refused for reading in readings)
            example.doubts = sum(reading.weight is Weight.DOUBT for reading in readings)
            example.is_copy = all(reading.copied_from for reading in readings)
        if readings and example.is_sampled and (asked := entailment.in_doubt(verify_lexically(readings))):
            files = find_model("nli")
            example.answers = [entailment.ask_model(files, one) for one in asked]
            example.is_overruled = entailment.is_capped(entailment.verify_by_entailment(files, readings).verdicts)
        yield example


def balance(examples):
    sizes = Counter((example.set, example.label) for example in examples)
    return {key: len(examples) / len(sizes) / size for key, size in sizes.items()}


def regress(population, chosen, features):
    """Weights by name, for the chosen examples as they stand in a balanced population."""
    weight = balance(population)
    rows = [features(example) for example in chosen]
    table = numpy.array([list(row.values()) for row in rows])
    spread = table.std(axis=0) + 1e-9
    model = LogisticRegression(C=0.05, max_iter=1000)
    model.fit(table / spread, [one.label for one in chosen], [weight[one.set, one.label] for one in chosen])
    fitted = {"bias": model.intercept_[0], **dict(zip(rows[0], model.coef_[0] / spread, strict=True))}
    return {name: round(float(value), 3) for name, value in fitted.items()}


def fit(examples):
    stating = [example for example in examples if example.features and not example.is_copy]
    weights = {
        "wording": regress(examples, [one for one in stating if not one.faults + one.doubts], lambda one: one.features)
    }
    refused = [example for example in stating if example.faults + example.doubts]
    weights["refusal"] = regress(examples, refused, lambda one: refusal_features(weights, one))
    if asked := [example for example in stating if example.answers and not example.is_overruled]:
        sampled = [example for example in examples if example.is_sampled]
        weights["entailment"] = regress(sampled, asked, lambda one: entailment_features(weights, one))
    return weights


def refusal_features(weights, example):
    return score.refusal_features(score.weigh(weights["wording"], example.features), example.faults, example.doubts)


def entailment_features(weights, example):
    return score.entailment_features(score.weigh(weights["wording"], example.features), example.answers)


def predict(weights, example, verifier):
    if example.features is None or example.is_copy:
        return COPIED_SCORE * example.is_copy
    if verifier == "nli" and example.answers:
        chance = score.probability(score.weigh(weights["entailment"], entailment_features(weights, example)))
        return min(chance, score.MOST_DOUBTED) if example.is_overruled else chance
    if example.faults + example.doubts:
        odds = score.weigh(weights["refusal"], refusal_features(weights, example))
        return min(score.MOST_DOUBTED, score.probability(odds))
    return score.probability(score.weigh(weights["wording"], example.features))


def held_out(examples, part_of, verifier):
    """Each example with its score by weights that were fitted without its part."""
    for part in sorted({part_of(example) for example in examples}):
        weights = fit([example for example in examples if part_of(example) != part])
        for example in examples:
            if part_of(example) == part and (verifier == "lexical" or example.is_sampled):
                yield example, predict(weights, example, verifier)


def error_rates(scored, name):
    good, bad = ([chance for one, chance in scored if one.set == name and one.label == label] for label in (1, 0))
    false_pass, false_fail = numpy.mean(numpy.array(bad) >= ACCEPT), numpy.mean(numpy.array(good) < ACCEPT)
    auc = roc_auc_score([1] * len(good) + [0] * len(bad), good + bad)
    return len(good + bad), false_pass, false_fail, 1 - (false_pass + false_fail) / 2, auc


def report(examples, verifier):
    by_group = list(held_out(examples, lambda one: zlib.crc32(one.group.encode()) % FOLDS, verifier))
    by_set = list(held_out(examples, lambda one: one.set, verifier))
    names = sorted({example.set for example in examples})
    table = {name: (*error_rates(by_group, name), error_rates(by_set, name)[3]) for name in names}
    table["mean"] = numpy.mean(list(table.values()), axis=0)
    print(f"\n{verifier}\n| Set | Rows | False pass | False fail | Balanced accuracy | AUC | With the set left out |")
    for name, (rows, false_pass, false_fail, accuracy, auc, alone) in table.items():
        print(
            f"| {name} | {rows:,.0f} | {false_pass:.0%} | {false_fail:.0%} | {accuracy:.3f} | {auc:.2f} | {alone:.3f} |"
        )
    weight = balance([example for example, _ in by_group])
    print("\n| Score | Outputs | Mean score | Faithful |")
    for fifth in range(5):
        if inside := [(one.label, p, weight[one.set, one.label]) for one, p in by_group if int(p * 5) == fifth]:
            labels, chances, weights = zip(*inside, strict=True)
            mean, faithful = (numpy.average(column, weights=weights) for column in (chances, labels))
            print(f"| {fifth / 5:.1f} to {(fifth + 1) / 5:.1f} | {len(inside):,} | {mean:.2f} | {faithful:.0%} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument(
        "--nli", type=int, default=0, metavar="ROWS", help="also fit nli, on this many rows of each set"
    )
    parser.add_argument("--limit", type=int, metavar="ROWS", help="a seeded sample of each set")
    parser.add_argument("--write", action="store_true", help="replace the weights in the package")
    args = parser.parse_args()
    examples = [example for folder in args.sets for example in read_set(folder, args.limit, args.nli)]
    if args.write:
        path = Path(score.WEIGHTS_FILE)
        path.write_text(json.dumps({**json.loads(path.read_text()), **fit(examples)}, indent=2) + "\n")
    for verifier in ("lexical", "nli") if args.nli else ("lexical",):
        report(examples, verifier)


if __name__ == "__main__":
    main()
