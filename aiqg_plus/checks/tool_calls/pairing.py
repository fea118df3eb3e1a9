"""Pairing the calls made with those expected."""

from collections import defaultdict
from collections.abc import Iterator

from aiqg_plus.base.findings import MISSING, Finding, show, spell
from aiqg_plus.base.paths import label
from aiqg_plus.base.row import ToolCall
from aiqg_plus.checks._shared.jsondiff import Comparison, canonical
from aiqg_plus.checks.tool_calls.options import Expected
from aiqg_plus.checks.tool_calls.quotes import quote, written

_NAMES_SHOWN = 12
# Quoting an argument writes out the whole call, and nobody reads the thousandth.
_WITH_EVIDENCE = 50


class Pairing:
    """Without a comparison, arguments do not count."""

    def __init__(self, expected: list[Expected], made: list[ToolCall], comparison: Comparison | None) -> None:
        self.expected = expected
        self.made = made
        self._comparison = comparison
        self.matched: dict[int, int] = {}
        """By index, each expected call's partner among those made."""
        self.differing: dict[int, int] = {}
        """For an expected call without one, the spare call of the same tool that is most like it."""
        by_tool: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for index, gold in enumerate(expected):
            by_tool[gold.name][0].append(index)
        for index, call in enumerate(made):
            by_tool[call.name][1].append(index)
        for wanted, found in by_tool.values():
            if wanted and found:
                self._pair(wanted, found)

    def findings(self, in_order: bool, allow_extra: bool) -> Iterator[Finding]:
        for index, wanted in enumerate(self.expected):
            if index in self.differing:
                yield from self._wrong_arguments(wanted, self.made[self.differing[index]])
            elif index not in self.matched:
                message = f"{written(wanted)} was not called; the calls were {_names(self.made) or 'none'}"
                subject = canonical(wanted.arguments)
                yield Finding("missing", message, wanted.name, "expect", expected=quote(wanted), subject=subject)
        taken = {*self.matched.values(), *self.differing.values()}
        for index, call in enumerate(() if allow_extra else self.made):
            if index not in taken:
                message, subject = f"{written(call)} was not expected", canonical(call.arguments)
                yield Finding("unexpected", message, call.name, "expect", quote(call), subject=subject)
        if in_order and len(self.matched) == len(self.expected):
            remaining = iter(self.made)
            if not all(any(self._fits(wanted, call) for call in remaining) for wanted in self.expected):
                message = f"the calls came as {_names(self.made)}; expected {_names(self.expected)}"
                yield Finding("order", message, option="order", subject=" ".join(call.name for call in self.made))

    def _pair(self, wanted: list[int], found: list[int]) -> None:
        """Pair the calls of one tool."""
        in_order = list(zip(wanted, found, strict=False))
        # Most runs make the right calls in the order of the gold.
        if all(self._fits(self.expected[i], self.made[j]) for i, j in in_order):
            self.matched.update(in_order)
            return
        if len(wanted) == len(found) == 1:
            self.differing.update(in_order)
            return
        assert self._comparison
        gold = {index: self.expected[index].arguments for index in wanted}
        given = {index: self.made[index].arguments for index in found}
        for i, j in self._comparison.pair(list(gold.values()), list(given.values())).items():
            self.matched[wanted[i]] = found[j]
            del gold[wanted[i]], given[found[j]]
        if gold and given:
            self.differing |= self._comparison.pair_nearest(gold, given)

    def _fits(self, wanted: Expected, call: ToolCall) -> bool:
        comparison = self._comparison
        return wanted.name == call.name and (comparison is None or comparison.fits(wanted.arguments, call.arguments))

    def _wrong_arguments(self, wanted: Expected, call: ToolCall) -> Iterator[Finding]:
        assert self._comparison
        for number, (keys, right, given) in enumerate(self._comparison.differences(wanted.arguments, call.arguments)):
            stated = "missing" if given is MISSING else show(given)
            message = f"{call.name}: {label(keys)} is {stated}; expected {'none' if right is MISSING else show(right)}"
            finding = Finding("argument", message, label((call.name, *keys)), "expect")
            finding.subject = "" if given is MISSING else spell(given)
            if number < _WITH_EVIDENCE:
                finding.output, finding.expected = quote(call, keys), quote(wanted, keys)
            yield finding


def _names(calls: list[Expected] | list[ToolCall]) -> str:
    return ", ".join(call.name for call in calls[:_NAMES_SHOWN]) + (", …" if len(calls) > _NAMES_SHOWN else "")
