"""Making findings fit to report: placed at a file and line, masked, and cut down to excerpts."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from aiqg_plus.checks.rules import Rule
from aiqg_plus.document import Record, leaves
from aiqg_plus.errors import GateError
from aiqg_plus.model import MISSING, Finding, Place, Quote, spell
from aiqg_plus.results.format import Preview

_CONTEXT = 100
_LONGEST_SPAN = 400
_QUOTED_FINDINGS = 50
_PREVIEW = 4000
_JSON_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[{}\[\],\n]|[^\s"{}\[\],:]+')


class Evidence:
    """Prepares what is said about one output. With `masking` rules, what they match is hidden in all of it."""

    def __init__(self, record: Record, masking: Sequence[Rule] = ()) -> None:
        self.record = record
        self.row = record.row
        self.masking = masking

    def finish(self, findings: Sequence[Finding], quoted: int = _QUOTED_FINDINGS) -> list[Finding]:
        """Past the first `quoted`, findings keep their message and place but no excerpts."""
        return [self._finish(finding, index < quoted) for index, finding in enumerate(findings)]

    def preview(self) -> Preview:
        row = self.row
        try:
            source = self.record.source.text
        except GateError:
            source = ""
        parts = (row.raw if row.output is MISSING else row.output, source, row.input, row.expected)
        return Preview(*(_start(self.mask(_pretty(part)[: 2 * _PREVIEW])) for part in parts))

    def mask(self, text: str) -> str:
        """The text at its own length, so that spans still fit, with each secret as asterisks."""
        return self.secrets.sub(lambda match: "*" * len(match[0]), text) if self.secrets else text

    def mask_json(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.mask(value)
        if isinstance(value, dict):
            return {self.mask_json(key): self.mask_json(item) for key, item in value.items()}
        return type(value)(map(self.mask_json, value)) if isinstance(value, list | tuple) else value

    @cached_property
    def secrets(self) -> re.Pattern[str] | None:
        if not self.masking:
            return None
        row = self.row
        output = row.raw if row.output is MISSING else row.output
        texts = [_pretty(leaf) for _, leaf in leaves(output)]
        if row.is_text and "\\" in output:
            texts += [spell(leaf) for _, leaf in leaves(self.record.whole)]
        if isinstance(output, dict | list):
            texts += _keys(output)
        if row.reply:
            texts += [spell(leaf) for call in row.reply.tool_calls for _, leaf in leaves(call.arguments)]
        found: set[str] = set()
        for rule in self.masking:
            assert rule.declaration.secrets
            found.update(
                secret for text in texts for secret in rule.declaration.secrets(text, self.record, rule.options)
            )
        return _pattern(found - {""})

    def _finish(self, finding: Finding, quoted: bool) -> Finding:
        return replace(
            finding,
            message=self.mask(finding.message),
            path=self.mask(finding.path),
            help=self.mask(finding.help),
            trace=self.mask(finding.trace),
            at=finding.at or Place(self.row.file, self.row.line or self._line(finding, quoted)),
            output=self._excerpt(finding.output) if quoted else None,
            source=self._excerpt(finding.source) if quoted else None,
            expected=self._excerpt(finding.expected) if quoted else None,
        )

    def _excerpt(self, quote: Quote | None) -> Quote | None:
        return excerpt(replace(quote, text=self.mask(quote.text), note=self.mask(quote.note))) if quote else None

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

    @cached_property
    def _file_text(self) -> str:
        row = self.row
        return _pretty(row.raw or (row.output if row.is_text and row.reply is None else ""))

    @cached_property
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
    return Quote(shown.encode(errors="replace").decode(), start + shift, end + shift, quote.note, quote.file, line)


def field_lines(text: str) -> dict[str, int]:
    """The line on which each field of a JSON text begins, by its dotted path."""
    lines: dict[str, int] = {}
    keys: list[Any] = []
    line, at_item = 1, False
    for token in _JSON_TOKEN.findall(text):
        if token == "\n":
            line += 1
            continue
        if token in "}]":
            keys[-1:], at_item = [], False
            continue
        if at_item and keys:
            keys[-1] = keys[-1] + 1 if isinstance(keys[-1], int) else token[1:-1]
            lines[".".join(map(str, keys))] = line
        at_item = token in "{[,"
        if token in "{[":
            keys.append("" if token == "{" else -1)
    return lines


def _keys(value: Any) -> list[str]:
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [*(value if isinstance(value, dict) else ()), *(key for child in children for key in _keys(child))]


def _pattern(secrets: Iterable[str]) -> re.Pattern[str] | None:
    spellings = {form for secret in secrets for form in (secret, json.dumps(secret)[1:-1])}
    # A message may have cut a secret short.
    spellings |= {secret[:length] + "…" for secret in spellings for length in range(3, min(len(secret), 120))}
    longest_first = sorted(spellings, key=lambda text: (-len(text), text))
    return re.compile("|".join(map(re.escape, longest_first)), re.IGNORECASE) if spellings else None


def _pretty(value: Any) -> str:
    if value is MISSING:
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return value if isinstance(value, str) else json.dumps(value, indent=2, ensure_ascii=False)


def _start(text: str) -> str:
    return text if len(text) <= _PREVIEW else text[:_PREVIEW] + "…"
