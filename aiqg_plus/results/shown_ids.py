"""Results as reports show them: without the digests of masked ids and `per` values."""

import re
from collections import defaultdict

from msgspec.structs import replace

from aiqg_plus.base.findings import Finding
from aiqg_plus.base.ids import DIGEST, hint, is_masked, shown_id
from aiqg_plus.results.format import Batch, Result


class ShownIds:
    """For one case. A digest becomes its hint, with a number where an earlier one has the same."""

    def __init__(self) -> None:
        self._labels: dict[str, str] = {}
        self._taken: dict[str, int] = defaultdict(int)

    def batch(self, batch: Batch) -> Batch:
        for result in batch.results:
            if result.per or ("~" in result.id if result.id is not None else result.status != "pass" or result.fixed):
                return replace(batch, results=list(map(self._result, batch.results)))
        return batch

    def _result(self, result: Result) -> Result:
        if result.per and any(map(is_masked, result.per.values())):
            result = replace(result, per={column: self._text(value) for column, value in result.per.items()})
        # Only errors and conclusions speak of ids and `per` values.
        if result.id is None or result.status == "error":
            checks = [replace(check, findings=list(map(self.finding, check.findings))) for check in result.checks]
            fixed = [replace(f, message=self._text(f.message), path=self._text(f.path)) for f in result.fixed]
            result = replace(result, checks=checks, fixed=fixed)
        return replace(result, id=shown_id(result.id, result.line)) if result.id and is_masked(result.id) else result

    def finding(self, finding: Finding) -> Finding:
        finding = replace(finding, message=self._text(finding.message), path=self._text(finding.path))
        return replace(finding, outputs=list(map(self._text, finding.outputs))) if finding.outputs else finding

    def _text(self, text: str) -> str:
        return DIGEST.sub(self._label, text) if "*" in text else text

    def _label(self, match: re.Match[str]) -> str:
        if (digest := match[1]) not in self._labels:
            self._taken[short := hint(digest)] += 1
            self._labels[digest] = short if self._taken[short] == 1 else f"{short}.{self._taken[short]}"
        return self._labels[digest]
