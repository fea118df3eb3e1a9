"""`gate compare` in the terminal and in Markdown."""

from collections.abc import Iterator

from aiqg_plus.base.findings import plural
from aiqg_plus.report import compare_words as words
from aiqg_plus.report.concerns import clip
from aiqg_plus.report.escape import printable
from aiqg_plus.report.figures import aligned
from aiqg_plus.report.markdown import ICONS, MARKER, code, code_block, fitting, folded, table_row
from aiqg_plus.report.render import Line, evidence_lines, headed, labelled, text_lines
from aiqg_plus.report.terminal import error_lines
from aiqg_plus.results.comparison import KINDS, CaseComparison, Compared, ComparedOutput, Movement

NAMED = 10
"""How many outputs of a kind get one line in the terminal, after those that are shown in full."""
_DETAILS_A_CHECK = 12
_FINDINGS_A_SIDE = 2
_LINES_A_TEXT = 8
_LONGEST_TEXT = 500
# In bytes. Together they stay under the 65,536 characters that GitHub allows a comment.
_ROOM_FOR_ERRORS = 6_000
_ROOM_FOR_TABLES = 16_000
_ROOM_FOR_OUTPUTS = 40_000


def comparison_lines(compared: Compared, shown: int) -> list[Line]:
    """The outputs first, so that the rates and the verdict are what stays on the screen."""
    lines: list[Line] = []
    for case in compared.notable:
        for index, contrast in enumerate(case.contrasts, 1):
            for kind in KINDS:
                for before, after in contrast.examples[kind][:shown]:
                    lines += [*_pair_lines(kind, before, after, words.letter(index)), []]
                named = contrast.examples[kind][shown : shown + NAMED]
                lines += [headed(kind.upper(), f"{words.pair_name(*sides)}  {words.gist(*sides)}") for sides in named]
                if (more := contrast.counts[kind] - shown) > 0:
                    unnamed = f"and {more - len(named):,} more; " * (more > len(named))
                    lines += [[(f"  {unnamed}--show N or --html shows these in full", "dim")], []]
        lines += [*_summary_lines(case), []]
    for error in compared.errors:
        lines += [*error_lines(error), []]
    return [*lines, headed(words.VERDICTS[compared.exit_code], f" {words.verdict_line(compared)}")]


def _summary_lines(case: CaseComparison) -> Iterator[Line]:
    yield [(printable(case.verdicts[0].name), "bold")]
    for index, (label, verdict) in enumerate(zip(case.labels, case.verdicts, strict=True)):
        yield [
            (f"  {words.letter(index)}  ", "cyan"),
            (printable(f"{label}  {plural(verdict.totals.outputs, 'output')}"), ""),
        ]
    if case.contrasts:
        head, rows = words.rate_table(case, _DETAILS_A_CHECK)
        table = [["", *head], *(["  " * row.is_detail + printable(clip(row.label, 60)), *row.cells] for row in rows)]
        yield from ([], *([(f"  {line}", "")] for line in aligned(table)), [])
    contrasts = (words.contrast_line(contrast, index) for index, contrast in enumerate(case.contrasts, 1))
    yield from ([(printable(f"  {line}"), "")] for line in (*words.case_findings(case), *contrasts))


def _pair_lines(kind: Movement, before: ComparedOutput, after: ComparedOutput, later: str) -> list[Line]:
    lines = [headed(kind.upper(), words.pair_name(before, after))]
    lines += _text("input", "", after.preview.input)
    values = words.changed_values(before, after)
    lines += _text("wanted", "", "" if values else after.preview.expected)
    lines += [labelled("value", f"{path}: {old} → {new}") for path, old, new in values]
    for name, side in (("A", before), (later, after)):
        # Where the values tell what changed, the rest of a record would only bury them.
        lines += [labelled(name, side.status)] if values else _text(name, side.status, side.preview.output or "(empty)")
        for check, finding in side.findings[:_FINDINGS_A_SIDE]:
            lines.append([("    - ", "red"), (printable(f"{check}/{finding.code}: {finding.message}"), "bold")])
            if not values or finding.source:
                lines += ([("    ", ""), *line] for line in evidence_lines(finding))
        if more := len(side.findings[_FINDINGS_A_SIDE:]):
            lines.append([(f"    - {plural(more, 'more finding')}", "dim")])
    return lines


def _text(name: str, note: str, text: str) -> Iterator[Line]:
    filled = "\n".join(line for line in clip(text, _LONGEST_TEXT).splitlines() if line.strip())
    return text_lines(name, note, filled, _LINES_A_TEXT)


def comparison_markdown(compared: Compared, shown: int) -> str:
    icon = ICONS[("pass", "fail", "error")[compared.exit_code]]
    errors = (code_block(error_lines(error)) for error in compared.errors)
    outputs = [block for kind in KINDS for case in compared.notable for block in _output_blocks(case, kind, shown)]
    parts = [
        f"{MARKER}\n## {icon} gate compare: {words.VERDICTS[compared.exit_code]}",
        code(words.verdict_line(compared)),
        *fitting(errors, len(compared.errors), _ROOM_FOR_ERRORS, "more error"),
        *fitting(map(_summary_block, compared.notable), len(compared.notable), _ROOM_FOR_TABLES, "more case"),
        *fitting(outputs, len(outputs), _ROOM_FOR_OUTPUTS, "more output"),
    ]
    return "\n\n".join(parts) + "\n"


def _summary_block(case: CaseComparison) -> str:
    sizes = (plural(verdict.totals.outputs, "output") for verdict in case.verdicts)
    names = [f"- **{words.letter(n)}** {code(label)}, {next(sizes)}" for n, label in enumerate(case.labels)]
    parts = [f"### {code(case.verdicts[0].name)}", "\n".join(names)]
    if case.contrasts:
        head, rows = words.rate_table(case, _DETAILS_A_CHECK)
        labels = ("&emsp;" * row.is_detail + code(row.label).replace("|", "\\|") for row in rows)
        table = [["", *head], ["---", *["--:"] * len(head)], *([next(labels), *row.cells] for row in rows)]
        parts.append("\n".join(map(table_row, table)))
    parts += map(code, words.case_findings(case))
    parts += (words.contrast_line(contrast, index) for index, contrast in enumerate(case.contrasts, 1))
    return "\n\n".join(parts)


def _output_blocks(case: CaseComparison, kind: Movement, shown: int) -> Iterator[str]:
    for index, contrast in enumerate(case.contrasts, 1):
        later = words.letter(index)
        for number, (before, after) in enumerate(contrast.examples[kind][:shown], 1):
            title = f"{words.TITLES[kind]} in {later}: {number} of {contrast.counts[kind]:,}"
            yield folded(title, code_block(_pair_lines(kind, before, after, later)), kind == "broke" and number == 1)
