"""A finding as a compiler would print it: the wrong value, both sides, the rule, and what to do."""

from collections.abc import Iterator, Sequence

from aiqg_plus.base.findings import Finding, Place, Quote
from aiqg_plus.report.concerns import clip
from aiqg_plus.report.escape import printable
from aiqg_plus.report.summary_lines import EFFECT_LABELS, rerun_command, rule_place
from aiqg_plus.results.format import CaseInfo
from aiqg_plus.results.verdict import Example, Group

Line = list[tuple[str, str]]
"""Pieces of safe text, each with its rich style."""

_LONGEST_RULE = 100

STYLES = {
    "PASS": "bold green",
    "PASSED": "bold green",
    "FAIL": "bold red",
    "FAILED": "bold red",
    "ERROR": "bold magenta",
    "WARN": "bold yellow",
    "ALLOWED": "yellow",
    "NOT WORSE": "bold green",
    "WORSE": "bold red",
    "BROKE": "bold red",
    "FIXED": "green",
    "ACCEPTED": "dim",
}


def plain(lines: Sequence[Line]) -> str:
    return "".join("".join(text for text, _ in line) + "\n" for line in lines)


def labelled(label: str, text: str) -> Line:
    return [(f"  {label:<7} " if text else f"  {label}", "cyan"), (printable(text), "")]


def headed(label: str, text: str) -> Line:
    return [(label, STYLES.get(label, "bold")), (" " + printable(text), "")]


def text_lines(name: str, where: str, text: str, most: int) -> Iterator[Line]:
    if text:
        yield labelled(name, where)
        lines = text.splitlines()
        for line in lines if len(lines) <= most else [*lines[:most], "…"]:
            yield [("    | ", "blue"), (printable(line), "")]


def group_lines(group: Group, case: CaseInfo, selection: list[str]) -> list[Line]:
    lines: list[Line] = []
    for example in group.examples:
        lines += [*finding_lines(EFFECT_LABELS[group.effect], group.check, example, case, selection), []]
    if more := group.count - len(group.examples):
        lines.insert(-1, [(f"  {more:,} more like this; --all lists them", "dim")])
    return lines


def finding_lines(
    label: str, check: str, example: Example, case: CaseInfo | None = None, selection: Sequence[str] = ()
) -> list[Line]:
    finding = example.finding
    at = finding.at
    head: Line = [(label, STYLES.get(label, "bold")), (" ", "")]
    if label == "ERROR":
        lines = [[*head, (printable(f"{at}: {finding.message}" if at else finding.message), "bold")]]
    else:
        lines = [[*head, (printable(f"{check}/{finding.code}: {finding.message}"), "bold")]]
        if at:
            lines.append(labelled("output" if example.id else "case", _whereabouts(at, example.id, finding.path)))
    lines += evidence_lines(finding)
    lines += [[("    | ", "blue"), (printable(line), "")] for line in finding.trace.splitlines()]
    rule = rule_place(case, check, finding) if case else None
    if rule and not (at and (at.file, at.line) == (rule.file, rule.line)):
        lines.append(labelled("rule", f"{rule.file}:{rule.line}  {clip(rule.text, _LONGEST_RULE)}"))
    if finding.help:
        lines.append(labelled("help", finding.help))
    if finding.reason:
        lines.append(labelled("reason", finding.reason))
    if case and case.file and (example.id or rule):
        lines.append(labelled("rerun", rerun_command(case, example.id, check, list(selection))))
    return lines


def evidence_lines(finding: Finding) -> list[Line]:
    lines = list(_quote_lines(finding.output, "^", "red")) if finding.output else []
    for name, quote in (("source", finding.source), ("wanted", finding.expected)):
        if quote:
            lines.append(labelled(name, str(Place(quote.file, quote.line))))
            lines += _quote_lines(quote, "-", "green")
    return lines


def _whereabouts(at: Place, output_id: str | None, path: str) -> str:
    is_file_name = output_id is None or str(at).replace("\\", "/").endswith((output_id, f"{output_id}:{at.line}"))
    return "  ".join(filter(None, (str(at), "" if is_file_name else f"id {output_id}", _dollar(path))))


def _dollar(path: str) -> str:
    return "" if path in ("", "$") else path if path.startswith("$") else f"$.{path}"


def _quote_lines(quote: Quote, mark: str, style: str) -> Iterator[Line]:
    text = quote.text
    before, span, after = map(printable, (text[: quote.start], text[quote.start : quote.end], text[quote.end :]))
    # A CI command could be spelled across the joints.
    if (whole := printable(text)) != before + span + after:
        before, span, after = whole[: len(before)], whole[len(before) : len(before + span)], whole[len(before + span) :]
    yield [("    | ", "blue"), (before, ""), (span, f"bold {style}"), (after, "")]
    if span or quote.note:
        underline = " " * _width(before) + mark * _width(span) + " " * bool(span)
        yield [("    | ", "blue"), ((underline + printable(quote.note)).rstrip(), style)]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
