"""Markdown for a pull request comment or a job summary.

Recorded text appears only as code, where no forge reads markup, links, @mentions or slash commands.
"""

import re
from collections.abc import Iterable, Iterator

from aiqg_plus.base.atomic import write_file
from aiqg_plus.base.findings import percent, plural
from aiqg_plus.report.base import Report
from aiqg_plus.report.concerns import Concern, clip, concerns, gravest_cases
from aiqg_plus.report.escape import printable
from aiqg_plus.report.figures import figure_lines
from aiqg_plus.report.render import Line, group_lines, headed, plain
from aiqg_plus.report.summary_lines import VERDICTS, baseline_line, mention_lines, totals_line
from aiqg_plus.report.terminal import error_lines
from aiqg_plus.results.verdict import CaseVerdict, CheckVerdict, RunVerdict

MARKER = "<!-- gate report -->"
"""The first line, by which a workflow finds its earlier comment."""

# In bytes. Together they stay under the 65,536 characters that GitHub allows a comment.
_ROOM_FOR_ERRORS = 6_000
_ROOM_FOR_CONCERNS = 28_000
_ROOM_FOR_MENTIONS = 6_000
_ROOM_FOR_FIGURES = 8_000
_ROOM_FOR_CASES = 12_000
_ROOM_A_BLOCK = 5_000
_GROUPS_A_CHECK = 4
_MENTIONS_A_CASE = 10
_OPEN_CONCERNS = 3
_OPEN_CASES = 10
ICONS = {"pass": "✅", "warn": "⚠️", "fail": "❌", "error": "🛑"}


class MarkdownReport(Report):
    def __init__(self, path: str) -> None:
        self.path = path

    def finish(self, run: RunVerdict) -> None:
        write_file(self.path, markdown(run))


def markdown(run: RunVerdict) -> str:
    found = concerns(run)
    errors = (code_block(error_lines(error)) for error in run.errors)
    sections = (_concern(concern, run, index < _OPEN_CONCERNS) for index, concern in enumerate(found))
    figures = [part for case in gravest_cases(run) for check in case.checks if (part := _figures(case, check))]
    mentions = [_mentions(case) for case in run.cases if case.fixed or case.accepted]
    parts = [
        headline(run),
        *fitting(errors, len(run.errors), _ROOM_FOR_ERRORS, "more error"),
        *fitting(sections, len(found), _ROOM_FOR_CONCERNS, "more check"),
        *fitting(mentions, len(mentions), _ROOM_FOR_MENTIONS, "more case"),
        *fitting(figures, len(figures), _ROOM_FOR_FIGURES, "more table"),
        _cases(run) if run.cases else "",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def headline(run: RunVerdict) -> str:
    icon = ICONS[("pass", "fail", "error")[run.exit_code]]
    parts = [f"{MARKER}\n## {icon} gate: {VERDICTS[run.exit_code]}", totals_line(run)]
    if run.baseline:
        parts.append(f"**Against the baseline:** {baseline_line(run)}")
    if run.selection:
        parts.append(f"Only what {code(' '.join(run.selection))} selects was run.")
    return "\n\n".join(parts)


def fitting(pieces: Iterable[str], count: int, room: int, noun: str) -> Iterator[str]:
    for index, piece in enumerate(pieces):
        room -= len(piece.encode()) + 2
        if room < 0:
            yield f"\n_Left out for length: {plural(count - index, noun)}. `--html` and `--results` hold more._"
            return
        yield piece


def _concern(concern: Concern, run: RunVerdict, is_open: bool) -> str:
    case, check, groups = concern.case, concern.check, concern.groups
    title = f"{ICONS[check.status]} {code(case.name)} · {code(check.rule.name)}"
    title += f": {code(check.reason)}" if check.reason else ""
    if not groups:
        return title
    lines = [line for group in groups[:_GROUPS_A_CHECK] for line in group_lines(group, case.info, run.selection)]
    if others := sum(group.count for group in groups[_GROUPS_A_CHECK:]):
        lines.append([(f"{plural(others, 'more finding')} of other kinds", "")])
    summary = plural(sum(group.count for group in groups), "new finding" if run.baseline else "finding")
    return f"{title}\n\n{folded(summary, code_block(lines), is_open)}"


def _mentions(case: CaseVerdict) -> str:
    counts = {"fixed": case.change.fixed, "accepted": case.change.accepted}
    title = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count)
    return (
        f"{code(case.name)}: {title}\n\n{code_block([headed(*line) for line in mention_lines(case, _MENTIONS_A_CASE)])}"
    )


def _figures(case: CaseVerdict, check: CheckVerdict) -> str:
    lines: list[Line] = [[(printable(line), "")] for line in figure_lines(check)]
    return f"{code(case.name)} · {code(check.rule.name)}\n\n{code_block(lines)}" if lines else ""


def _cases(run: RunVerdict) -> str:
    columns = ["Outputs", "Failed", "Pass rate", *(["New", "Fixed", "Known"] if run.baseline else [])]
    head = [table_row(["Case", "Verdict", *columns]), table_row(["---", "---", *["--:"] * len(columns)])]
    rows = (_case_row(case, run.baseline) for case in gravest_cases(run))
    table = "\n".join([*head, *fitting(rows, len(run.cases), _ROOM_FOR_CASES, "more case")])
    return table if len(run.cases) <= _OPEN_CASES else folded(plural(len(run.cases), "case"), table, False)


def _case_row(case: CaseVerdict, baseline: bool) -> str:
    totals, change = case.totals, case.change
    judged = totals.passed + totals.failed
    cells = [code(case.name).replace("|", "\\|"), f"{ICONS[case.status]} {case.status}"]
    cells += [f"{totals.outputs:,}", f"{totals.failed:,}", percent(totals.passed / judged) if judged else "–"]
    return table_row(cells + [f"{count:,}" for count in (change.new, change.fixed, change.known) if baseline])


def table_row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def folded(summary: str, body: str, is_open: bool) -> str:
    return f"<details{' open' if is_open else ''}><summary>{summary}</summary>\n\n{body}\n\n</details>"


def code(text: str) -> str:
    text = printable(clip(text, 200))
    ticks = _ticks(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text or not text else f"{ticks}{text}{ticks}"


def code_block(lines: list[Line]) -> str:
    text = "\n".join(clip(line, 800) for line in plain(lines).rstrip().split("\n"))
    if len(encoded := text.encode()) > _ROOM_A_BLOCK:
        text = encoded[:_ROOM_A_BLOCK].rpartition(b"\n")[0].decode() + "\n… (cut for length)"
    ticks = _ticks(text, 3)
    return f"{ticks}text\n{text}\n{ticks}"


def _ticks(text: str, fewest: int) -> str:
    """More backticks than the text has in a row."""
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])
