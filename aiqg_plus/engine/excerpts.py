"""Making findings fit to report: placed at a file and line, masked, and cut down to excerpts."""

import os
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import Finding, LazyQuote, Place, Quote, spell
from aiqg_plus.check_api.masking import Mask
from aiqg_plus.check_api.output import Record
from aiqg_plus.engine.previews import pretty, preview_of
from aiqg_plus.readers.json.positions import field_lines
from aiqg_plus.results.format import Preview
from aiqg_plus.results.identity import identity
from aiqg_plus.text.lazy import lazy

_CONTEXT = 100
_LONGEST_SPAN = 400
_QUOTED_FINDINGS = 50


class Excerpts:
    """Prepares what is said about one output."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.row = record.row

    @lazy
    def mask(self) -> Mask:
        return self.record.mask()

    @property
    def id(self) -> str:
        """The output's id as reports show it. One made of its file's name is shown with the file anyway."""
        row = self.row
        if not self.record.setup.secret_finders or (row.file and os.path.basename(row.file) in row.id):
            return row.id
        return self.mask.name(row.id)

    def finish(self, findings: Sequence[Finding], quoted: int = _QUOTED_FINDINGS) -> list[Finding]:
        """Past the first `quoted`, findings have no excerpts."""
        return [self._finish(finding, index < quoted) for index, finding in enumerate(findings)]

    def preview(self) -> Preview:
        return preview_of(self.record, self.mask)

    def _finish(self, finding: Finding, quoted: bool) -> Finding:
        shown = _from_first_difference(finding)
        return replace(
            finding,
            subject=None,
            identity=identity(finding, self.mask.text, lambda: spell(self.row.output)),
            message=self.mask.text(finding.message),
            path=self.mask.recorded(finding.path),
            help=self.mask.text(finding.help),
            trace=self.mask.text(finding.trace),
            at=finding.at or Place(self.row.file, self.row.line or self._line(finding, quoted)),
            output=self._excerpt(shown.output) if quoted else None,
            source=self._excerpt(_found(finding.source)) if quoted else None,
            expected=self._excerpt(shown.expected) if quoted else None,
        )

    def _excerpt(self, quote: Quote | None) -> Quote | None:
        if quote is None:
            return None
        text = self.mask.recorded(quote.text, around=(quote.start, quote.start + _LONGEST_SPAN))
        return excerpt(replace(quote, text=text, note=self.mask.text(quote.note)))

    def _line(self, finding: Finding, quoted: bool) -> int:
        """The line of a finding in a file that is one output."""
        quote = finding.output
        if finding.path in ("", "$") and self.row.reply is None:
            offset = self._file_text.find(quote.text) if quote and quoted else -1
            return self._file_text.count("\n", 0, offset + quote.start) + 1 if quote and offset >= 0 else 1
        where = finding.path
        while where and where not in self._field_lines:
            where = where.rpartition(".")[0]
        return self._field_lines.get(where, 1)

    @lazy
    def _file_text(self) -> str:
        row = self.row
        return pretty(row.raw or (row.output if row.is_text and row.reply is None else ""))

    @lazy
    def _field_lines(self) -> dict[str, int]:
        return field_lines(self._file_text) if self._file_text.lstrip()[:1] in ("{", "[") else {}


def excerpt(quote: Quote) -> Quote:
    """The span with a little of its line on either side."""
    text = quote.text
    start = min(quote.start, len(text))
    end = max(start, min(quote.end, start + _LONGEST_SPAN, len(text)))
    left = max(text.rfind("\n", max(0, start - _CONTEXT), start) + 1, start - _CONTEXT, 0)
    right = text.find("\n", end, end + _CONTEXT)
    right = min(len(text), end + _CONTEXT) if right < 0 else right
    before = "…" if left and text[left - 1] != "\n" else ""
    after = "…" if right < len(text) and text[right] != "\n" else ""
    line = quote.line + text.count("\n", 0, start) if quote.line and not quote.in_row else quote.line
    shown = before + text[left:end] + text[end:right].rstrip("\r") + after
    shift = len(before) - left
    shown = shown.encode(errors="replace").decode()
    return Quote(shown, start + shift, end + shift, quote.note, quote.file, line, offset=quote.offset - shift)


def _found(quote: Quote | None) -> Quote | None:
    if not isinstance(quote, LazyQuote):
        return quote
    # The finding stands without it.
    with suppress(GateError):
        return quote.find(quote.wanted)
    return None


def _from_first_difference(finding: Finding) -> Finding:
    """An excerpt has room for only the start of a long span, which must not be the part that both sides share."""
    output, expected = finding.output, finding.expected
    if not output or not expected or max(quote.end - quote.start for quote in (output, expected)) <= _LONGEST_SPAN:
        return finding
    shared = os.path.commonprefix([finding.marked, expected.text[expected.start : expected.end]])  # noqa: RUF071
    if len(shared) < _CONTEXT:
        return finding
    skip = shared.rfind(" ", -_CONTEXT) + 1 or len(shared) - 1
    output, expected = (replace(quote, start=quote.start + skip) for quote in (output, expected))
    return replace(finding, output=output, expected=expected)
