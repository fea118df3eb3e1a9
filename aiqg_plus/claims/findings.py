"""A claim's verdict as a finding or a note: its kind, the claim underlined, and its evidence quoted."""

from aiqg_plus.base.findings import Finding, Quote, show
from aiqg_plus.check_api.output import Record
from aiqg_plus.claims.assess import ClaimVerdict
from aiqg_plus.claims.evidence import language_of_text
from aiqg_plus.claims.fault import KINDS, Fault
from aiqg_plus.claims.sentence import LONGEST_QUOTED
from aiqg_plus.claims.statements import Statement
from aiqg_plus.text.languages import LANGUAGES
from aiqg_plus.text.normalize import Span

_WORDS_SHOWN = 8


def describe(verdict: ClaimVerdict, text: str, record: Record) -> Finding:
    """`text` is the output's, at the claim's path. The code is the claim's label."""
    reading, fault = verdict.reading, verdict.fault
    claim = reading.claim
    said = show(claim.in_place, LONGEST_QUOTED)
    if claim.references.links:
        # The claim is judged without its addresses.
        said = show(" ".join(text[claim.excerpt.start : claim.excerpt.end].split()), LONGEST_QUOTED)
    if fault:
        others = [other for other in reading.faults[1:4] if other.refuses and fault is reading.faults[0]]
        message = f"{_kind(fault)}{'; '.join(dict.fromkeys(one.message for one in (fault, *others)))}"
        message += "" if said in message else f", in {said}"
        note = "says otherwise" if fault.label == "contradicted" else "nearest evidence"
        source = _quote(fault.statement, fault.against, note, record)
    else:
        message = _support(verdict, said)
        note = "evidence" if verdict.label == "supported" else "nearest evidence"
        source = _quote(reading.copied_from or reading.best, None, note, record)
    code = "wrong_citation" if fault and fault.rule == "citation" else verdict.label
    output = Quote(text, claim.excerpt.start, claim.excerpt.end)
    return Finding(code, message, claim.path, output=output, source=source, subject=claim.in_place)


def describe_weak(verdict: ClaimVerdict, text: str, record: Record) -> Finding:
    """For a claim that no rule refuses, in an output that scores too low."""
    finding = describe(verdict, text, record)
    if verdict.label == "supported":
        said = show(verdict.reading.claim.in_place, LONGEST_QUOTED)
        finding.message = f"wording: {said} is the weakest claim (support {verdict.support:.2f}){_lacking(verdict)}"
    finding.code = "weak_support" if verdict.label == "supported" else "unsupported"
    return finding


def remedy(verdict: ClaimVerdict, text: str, compares_words: bool) -> str:
    """What to do about a claim at fault, in the output's `text`."""
    language = verdict.reading.wording.language
    is_about_words = compares_words and (verdict.fault is None or verdict.fault.rule in ("unrelated", "name"))
    if is_about_words and language_of_text(text) != language:
        from aiqg_plus.text.identify import identify, language_name

        code = LANGUAGES[language].code
        if (own := identify(text, code)) not in ("", code):
            mismatch = f"the output is in {language_name(own)}, and its evidence was read as {language_name(code)}"
            return f"{mismatch}; to check a translation, use verifier: judge"
    return "correct the output, or record the evidence that it rests on"


def _kind(fault: Fault) -> str:
    """A verifier gives its own reason."""
    return f"{KINDS[fault.rule]}: " if fault.rule in KINDS else ""


def _support(verdict: ClaimVerdict, said: str) -> str:
    reading = verdict.reading
    if reading.copied_from and verdict.label == "supported":
        return f"{said} is copied from the evidence"
    if verdict.label == "supported":
        return f"{said} is supported (support {verdict.support:.2f}){_lacking(verdict)}"
    doubt = f"{said} is in doubt (support {verdict.support:.2f})"
    if reading.faults:
        return f"{_kind(reading.faults[0])}{doubt}; {reading.faults[0].message}"
    return f"wording: {doubt}{_lacking(verdict)}"


def _lacking(verdict: ClaimVerdict) -> str:
    wording, lacking = verdict.reading.wording, verdict.reading.lacking
    words = list(dict.fromkeys(wording.spelling(at) for at, term in enumerate(wording.terms) if term in lacking))
    more = ", …" if len(words) > _WORDS_SHOWN else ""
    return f"; no evidence for {', '.join(words[:_WORDS_SHOWN])}{more}" if words else ""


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
