"""How sure a rate, or a change in it, is."""

import math

_Z_95 = 1.959963984540054


def wilson(passed: int, total: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a rate."""
    if not total:
        return 0.0, 1.0
    spread = _Z_95 * math.sqrt(passed * (total - passed) / total + _Z_95**2 / 4)
    centre, scale = passed + _Z_95**2 / 2, total + _Z_95**2
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def mcnemar(worse: int, better: int) -> float:
    """The one-sided exact McNemar p-value: the chance that so many of the changed pairs got worse by luck."""
    changed = worse + better
    if changed <= 1000:
        return float(sum(math.comb(changed, k) for k in range(worse, changed + 1)) / 2**changed)
    if worse <= better:
        return 1 - mcnemar(better + 1, worse - 1) if worse else 1.0
    # The same tail in floats, since whole numbers of this size would take quadratic time.
    term = math.exp(_log_ways(changed, worse) - changed * math.log(2))
    total = 0.0
    for k in range(worse, changed + 1):
        total += term
        term *= (changed - k) / (k + 1)
    return total


def fisher(missed: int, total: int, missed_before: int, total_before: int) -> float:
    """The one-sided exact Fisher p-value: the chance that so many of all the misses fell in this group by luck."""
    misses = missed + missed_before
    ways = _log_ways(total + total_before, misses)
    tail = range(missed, min(total, misses) + 1)
    return min(1.0, sum(math.exp(_log_ways(total, k) + _log_ways(total_before, misses - k) - ways) for k in tail))


def _log_ways(items: int, chosen: int) -> float:
    return math.lgamma(items + 1) - math.lgamma(chosen + 1) - math.lgamma(items - chosen + 1)


def pairs_needed(level: float) -> int:
    """The fewest pairs with which the test can reach `level`: all of them getting worse."""
    return math.ceil(-math.log2(level))
