"""The trend charts, laid out in percentages so that they need no script and fit any width."""

import math
from collections.abc import Sequence

from msgspec import Struct

from aiqg_plus.base.findings import percent
from aiqg_plus.checks._shared.rules import traits_of
from aiqg_plus.results.format import Totals
from aiqg_plus.results.history import PastRun
from aiqg_plus.results.verdict import RunVerdict

_CHARTS = 8


class Point(Struct, frozen=True):
    x: float
    y: float
    text: str
    run: PastRun


class Chart(Struct, frozen=True):
    title: str
    unit: str
    low: float
    high: float
    points: list[Point]
    target: float | None

    @property
    def target_y(self) -> float:
        return 0 if self.target is None else _y(self.target, self.low, self.high)


def score_title(kind: str) -> str:
    return traits_of(kind).share_title or f"Mean {kind} score"


def score_text(kind: str, score: float) -> str:
    return percent(score) if traits_of(kind).share_title else f"{score:.2f}"


def pass_share(totals: Totals) -> float | None:
    judged = totals.passed + totals.failed
    return totals.passed / judged if judged else None


def charts(run: RunVerdict, runs: Sequence[PastRun]) -> list[Chart]:
    """`runs` ends with the current one. The target is the lowest rate that a blocking check asks for."""
    rules = [rule for case in run.cases for rule in case.info.rules if rule.severity == "error"]
    target = min((rule.min_pass_rate for rule in rules if rule.min_pass_rate), default=1.0)
    shares = [pass_share(past.totals) for past in runs]
    found = [_chart("Pass rate", "%", runs, [None if s is None else (s, percent(s)) for s in shares], target)]
    for kind in list(runs[-1].totals.scores)[: _CHARTS - 1]:
        scores = [past.totals.scores.get(kind) for past in runs]
        values = [None if score is None else (score, score_text(kind, score)) for score in scores]
        found.append(_chart(score_title(kind), "%" if traits_of(kind).share_title else "", runs, values, None))
    return [chart for chart in found if chart.points]


def _chart(
    title: str, unit: str, runs: Sequence[PastRun], values: Sequence[tuple[float, str] | None], target: float | None
) -> Chart:
    known = [(index, *value) for index, value in enumerate(values) if value and math.isfinite(value[0])]
    levels = [level for _, level, _ in known] + [1.0 if target is None else target]
    # The axis starts on a twentieth, a little under the lowest value.
    low = min(min(levels), max(0.0, math.floor(min(levels) * 20 - 0.25) / 20))
    high = max(1.0, *levels)
    points = [
        Point(round(100 * index / (len(runs) - 1), 2) if len(runs) > 1 else 50, _y(level, low, high), text, runs[index])
        for index, level, text in known
    ]
    scale = 100 if unit else 1
    return Chart(title, unit, round(low * scale, 4), high * scale, points, target and round(target * scale, 4))


def _y(level: float, low: float, high: float) -> float:
    return round(100 * (high - level) / (high - low), 2)
