"""Where reports show only examples: which outputs may give one, and what is kept of the others."""

from collections import defaultdict
from collections.abc import Sequence

from aiqg_plus.base.paths import generalise
from aiqg_plus.check_api.masking import Mask
from aiqg_plus.results.format import CheckResult, Status
from aiqg_plus.results.tally import EXAMPLES, Counted

_Fault = tuple[str, str, str, str, bool]
"""All that is counted of a finding: its check, code, path and option, and whether it is rated."""
_Standing = tuple[tuple[tuple[str, Status], ...], tuple[_Fault, ...], tuple[str, ...]]
"""An output's checks with their statuses, its faults, and its `per` values."""

_MOST_GROUPS = 20_000
_MOST_SHARED = 50


class ExamplePicker:
    """Is shown a case's outputs in order. It may miss some, and then picks more examples than a tally keeps."""

    def __init__(self) -> None:
        self._messages: dict[tuple[object, ...], set[str]] = defaultdict(set)
        """Those that were picked for each group of findings."""
        self._known: dict[_Standing, tuple[tuple[CheckResult, ...], list[set[str]]]] = {}

    def counted(
        self, checks: list[CheckResult], per: dict[str, str] | None, mask: Mask | None
    ) -> Sequence[CheckResult] | None:
        """An output's checks with only what a tally counts, or None if one of its findings may become an example.

        Outputs that fail alike share one tuple, which a worker sends back once and a tally reads once.
        """
        statuses, faults, messages = [], [], []
        has_numbers = False
        for check in checks:
            statuses.append((check.check, check.status))
            if check.score is not None or check.figures:
                has_numbers = True
            for found in check.findings:
                path = mask.recorded(found.path) if mask else found.path
                faults.append((check.check, found.code, path, found.option, found.rated))
                messages.append(found.message)
        standing = tuple(statuses), tuple(faults), tuple(per.values()) if per else ()
        counted, picked = self._known.get(standing) or self._learn(standing)
        is_example = False
        for message, earlier in zip(messages, picked):  # noqa: B905 (the keyword is slow)
            if len(earlier) < EXAMPLES and (shown := mask.text(message) if mask else message) not in earlier:
                earlier.add(shown)
                is_example = True
        if is_example:
            return None
        if not has_numbers:
            return counted
        return [
            CheckResult(check.check, check.status, bare.findings, check.score, None, check.figures)
            for check, bare in zip(checks, counted, strict=True)
        ]

    def _learn(self, standing: _Standing) -> tuple[tuple[CheckResult, ...], list[set[str]]]:
        """The checks as they are counted, and for each fault the messages that were picked for its group."""
        if len(self._known) > _MOST_GROUPS // _MOST_SHARED:
            self._known.clear()
        if len(self._messages) > _MOST_GROUPS:
            self._messages.clear()
        statuses, faults, parts = standing
        status_of, picked = dict(statuses), []
        findings: dict[str, list[Counted]] = defaultdict(list)
        for check, code, path, option, rated in faults:
            findings[check].append(Counted(code, "", path, option, rated=rated))
            picked.append(self._messages[check, status_of[check], code, generalise(path), parts])
        learnt = tuple(CheckResult(check, status, findings[check]) for check, status in statuses), picked
        if len(faults) <= _MOST_SHARED:
            self._known[standing] = learnt
        return learnt
