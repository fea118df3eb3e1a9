"""The rates of each class, where rows carry their expected answer. The classes are the expected answers."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from msgspec import Struct

from aiqg_plus.base.findings import Count, CountKey, Figure, Finding, Outcome, plural, show
from aiqg_plus.checks._shared.scores import Hits, shortfall

NO_ANSWER = "(no answer)"

_MOST_CLASSES = 200
_MATRIX = 30
"""The most rows of the confusion matrix, and the most answers in a row."""
_MOST_FINDINGS = 1000
_LABEL_WIDTH = 60
_OTHER_ANSWERS = "(other)"
_TABLE = "per class"


def class_counts(expected: str, given: str | None) -> list[CountKey]:
    """What one answer counts; `given` is None for a right one. Sorted, the keys of a class then come together."""
    label = _shortened(expected)
    if given is None:
        return [(label, label)]
    answer = _shortened(given)
    # Long answers that differ only past the cut must not count as right.
    return [(label, _OTHER_ANSWERS)] if answer == label else [(label, answer), (answer,)]


def _shortened(label: str) -> str:
    return (label or NO_ANSWER) if len(label) <= _LABEL_WIDTH else label[: _LABEL_WIDTH - 1] + "…"


class _Class(Struct):
    label: str
    hits: Hits
    answers: dict[str, int]
    """The commonest answers of its rows."""


def _class(label: str, counts: Iterable[Count]) -> _Class:
    hits = Hits()
    commonest: list[tuple[int, str]] = []
    for count in counts:
        if len(count.key) == 1:
            hits.add(0, count.times, 0)
        elif count.key[1] == label:
            hits.add(count.times, count.times, count.times)
        else:
            hits.add(0, 0, count.times)
            (heapq.heappush if len(commonest) < _MATRIX else heapq.heappushpop)(commonest, (count.times, count.key[1]))
    answers = {label: hits.right} if hits.right else {}
    answers.update((answer, times) for times, answer in sorted(commonest, key=lambda item: (-item[0], item[1])))
    if others := hits.expected - sum(answers.values()):
        answers[_OTHER_ANSWERS] = answers.get(_OTHER_ANSWERS, 0) + others
    return _Class(label, hits, answers)


def conclude(counts: Iterable[Count], options: Any) -> Outcome | None:
    """Every class must reach the minimums. Reports show the commonest."""
    findings: list[Finding] = []
    unlisted = 0

    def judged() -> Iterator[_Class]:
        nonlocal unlisted
        for label, group in groupby(counts, lambda count: count.key[0]):
            if (each := _class(label, group)).hits.expected:
                short = list(_short(each, options))
                unlisted += len(short) * (len(findings) >= _MOST_FINDINGS)
                findings.extend(short * (len(findings) < _MOST_FINDINGS))
                yield each

    largest = heapq.nlargest(_MOST_CLASSES, judged(), key=lambda each: each.hits.expected)
    if not largest:
        return None
    if unlisted:
        findings.append(Finding("classes", f"{plural(unlisted, 'more rate')} fall short", measure=unlisted))
    details: dict[str, Any] = {"confusion": dict(sorted((each.label, each.answers) for each in largest[:_MATRIX]))}
    details |= Hits.details(dict(sorted((each.label, each.hits) for each in largest)))
    if len(largest) > _MATRIX:
        details["truncated"] = True
    return Outcome(findings, details=details, figures=list(_figures(largest)))


def _short(each: _Class, options: Any) -> Iterator[Finding]:
    hits, name = each.hits, show(each.label)
    right = f"{hits.right:,} right, {hits.given - hits.right:,} given wrongly"
    if options.min_precision is not None and hits.precision < options.min_precision:
        yield shortfall("precision", name, hits.precision, options.min_precision, right, each.label, "min_precision")
    if options.min_f1 is not None and hits.f1 < options.min_f1:
        counted = f"{right}, {hits.expected - hits.right:,} missed"
        yield shortfall("F1", name, hits.f1, options.min_f1, counted, each.label, "min_f1")


def _figures(classes: list[_Class]) -> Iterator[Figure]:
    """The worst class first."""
    for each in sorted(classes, key=lambda each: (each.hits.f1, each.label)):
        yield from each.hits.figures(_TABLE, each.label)
        yield Figure("rows", each.hits.expected, None, _TABLE, each.label)
