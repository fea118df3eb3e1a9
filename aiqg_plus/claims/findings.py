"""A claim's verdict as a finding or a note: the claim underlined, and its evidence quoted."""

from aiqg_plus.base.findings import Finding, Quote
from aiqg_plus.check_api.output import Record
from aiqg_plus.claims.assess import ClaimVerdict
from aiqg_plus.claims.evidence import Statement
from aiqg_plus.text.normalize import Span

_WORDS_SHOWN = 8


def describe(verdict: ClaimVerdict, text: str, record: Record, code: str = "") -> Finding:
    """`text` is the output's, at the claim's path."""
    reading, fault = verdict.reading, verdict.fault
    claim = reading.claim
    output = Quote(text, claim.start, claim.end)
    if fault:
        others = [other.message for other in reading.faults[1:4] if other.weight and fault is reading.faults[0]]
        message = "; ".join(dict.fromkeys([fault.message, *others]))
        note = "says otherwise" if fault.label == "contradicted" else "nearest evidence"
        source = _quote(fault.statement, fault.against, note, record)
    else:
        message = _support(verdict)
        note = "evidence" if verdict.label == "supported" else "nearest evidence"
        source = _quote(reading.copied_from or reading.aligned.best, None, note, record)
    return Finding(code or verdict.label, message, claim.path, output=output, source=source)


def _support(verdict: ClaimVerdict) -> str:
    reading = verdict.reading
    aligned = reading.aligned
    claim = aligned.claim
    said = claim.says((0, len(claim.text)))
    if reading.copied_from:
        return f"{said} is copied from the evidence"
    if reading.claim.is_label:
        return f"{said} is a heading or a lead-in, and has no invented name or value"
    lacking = dict.fromkeys(claim.spelling(at) for at, term in enumerate(claim.terms) if term in aligned.lacking)
    parts = [f"{said} is {verdict.label} (support {verdict.support:.2f})"]
    if lacking:
        more = ", …" if len(lacking) > _WORDS_SHOWN else ""
        parts.append(f"no evidence for {', '.join(list(lacking)[:_WORDS_SHOWN])}{more}")
    return "; ".join([*parts, *[f"possibly {doubt.message}" for doubt in reading.faults[:1]]])


def _quote(statement: Statement | None, span: Span | None, note: str, record: Record) -> Quote | None:
    if statement is None:
        return None
    part = statement.part
    start, end = statement.locate(span)
    if not part.file:
        return record.source.quote(part.start + start, part.start + end, note)
    return Quote(
        part.text, start, end, f"{note}, from {part.origin}" if part.origin else note, part.file, part.line, part.in_row
    )
