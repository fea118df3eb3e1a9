"""Where reports show only examples: which outputs may give one, and what is kept of the others."""

from collections import defaultdict
from collections.abc import Sequence

from aiqg_plus.base.paths import generalise
from aiqg_plus.check_api.masking import Mask
from aiqg_plus.results.format import CheckResult, Status
from aiqg_plus.results.tally import EXAMPLES, Counted
from aiqg_plus.text.lazy import Memo

_Fault = tuple[int, str, str, str, bool]
"""All that is counted of a finding: its check's position, its code, field and option, and whether it is rated."""
_Standing = tuple[tuple[tuple[str, Status], ...], tuple[_Fault, ...]]

_MOST_KINDS = 20_000
_MOST_SHARED = 50


class ExamplePicker:
    """Is shown a case's outputs in order. It may miss some, and then picks more examples than a tally keeps."""

    def __init__(self) -> None:
        self._messages: dict[tuple[object, ...], set[str]] = defaultdict(set)
        self._shared = Memo(_counted, size=1000)

    def counted(
        self, checks: list[CheckResult], per: dict[str, str] | None, mask: Mask | None
    ) -> Sequence[CheckResult] | None:
        """An output's checks with only what a tally counts, or None if one of its findings may become an example.

        Outputs that fail alike share one tuple, which a worker sends back once and a tally reads once.
        """
        if len(self._messages) > _MOST_KINDS:
            self._messages.clear()
        parts = tuple(per.values()) if per else ()
        faults: list[_Fault] = []
        is_example = has_numbers = False
        for at, check in enumerate(checks):
            has_numbers = has_numbers or check.score is not None or bool(check.figures)
            for finding in check.findings:
                field = generalise(mask.recorded(finding.path) if mask else finding.path)
                faults.append((at, finding.code, field, finding.option, finding.rated))
                messages = self._messages[check.check, check.status, finding.code, field, parts]
                if len(messages) < EXAMPLES:
                    message = mask.text(finding.message) if mask else finding.message
                    is_example = is_example or message not in messages
                    messages.add(message)
        if is_example:
            return None
        standing = tuple([(check.check, check.status) for check in checks]), tuple(faults)
        counted = _counted(standing) if len(faults) > _MOST_SHARED else self._shared[standing]
        if not has_numbers:
            return counted
        return [
            CheckResult(check.check, check.status, bare.findings, check.score, None, check.figures)
            for check, bare in zip(checks, counted, strict=True)
        ]


def _counted(standing: _Standing) -> tuple[CheckResult, ...]:
    statuses, faults = standing
    findings: list[list[Counted]] = [[] for _ in statuses]
    for at, code, field, option, rated in faults:
        findings[at].append(Counted(code, "", field, option, rated=rated))
    return tuple(CheckResult(*status, own) for status, own in zip(statuses, findings, strict=True))
