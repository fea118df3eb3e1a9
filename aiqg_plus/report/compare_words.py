"""What every report of `gate compare` says. It holds recorded text as it is: each report escapes it in its own way."""

from collections.abc import Iterator

from msgspec import Struct

from aiqg_plus.base.findings import percent, plural
from aiqg_plus.report.figures import figure_text
from aiqg_plus.report.rates import field_rates, has_rate
from aiqg_plus.report.summary_lines import how_sure
from aiqg_plus.results.comparison import CaseComparison, Compared, ComparedOutput, Contrast, Movement
from aiqg_plus.results.verdict import CaseVerdict, Change, RunVerdict

VERDICTS = ("NOT WORSE", "WORSE", "ERROR")
"""By exit code."""
TITLES: dict[Movement, str] = {"broke": "Broke", "fixed": "Fixed", "changed": "Same verdict, other findings"}
_ALL = "all checks"
_NOTHING = "–"

_Key = tuple[str, str]
"""A check, and which of its figures; "" is its pass rate."""


class RateRow(Struct):
    label: str
    is_detail: bool
    """A score, figure or field of the check above it."""
    cells: list[str]


def letter(index: int) -> str:
    """What a recording is called where its name is too long."""
    return chr(ord("A") + index) if index < 26 else f"#{index + 1}"


def rate_table(comparison: CaseComparison, most_details: int) -> tuple[list[str], list[RateRow]]:
    """The headings and the rows. Of each check's details, those that differ come first."""
    columns = [dict(_cells(verdict)) for verdict in comparison.verdicts]
    head = [letter(index) for index in range(len(columns))]
    for index in range(1, len(comparison.contrasts) + 1):
        whose = f" in {letter(index)}" if len(columns) > 2 else ""
        head += [f"broke{whose}", f"fixed{whose}"]
    details: dict[str, dict[str, list[str]]] = {}
    for check, detail in dict.fromkeys(key for column in columns for key in column):
        # A recording lists only the fields that it has findings in.
        default = "100%" if detail.startswith("field ") else _NOTHING
        details.setdefault(check, {})[detail] = [column.get((check, detail), default) for column in columns]
    rows = []
    for check, of_check in details.items():
        moves = [cell for contrast in comparison.contrasts for cell in _moves(contrast, check)]
        rows.append(RateRow(check, False, [*of_check.pop(""), *moves]))
        first = sorted(of_check.items(), key=lambda item: len(set(item[1])) == 1)
        rows += [RateRow(detail, True, cells + [""] * len(moves)) for detail, cells in first[:most_details]]
        if first[most_details:]:
            rows.append(RateRow(f"and {len(first) - most_details:,} more", True, [""] * len(head)))
    return head, rows


def _cells(verdict: CaseVerdict) -> Iterator[tuple[_Key, str]]:
    judged = verdict.totals.passed + verdict.totals.failed
    yield (_ALL, ""), percent(verdict.totals.passed / judged) if judged else _NOTHING
    for check in verdict.checks:
        name = check.rule.name
        yield (name, ""), percent(check.rate.share) if has_rate(check, verdict.info.rules) else check.status
        if check.score is not None:
            yield (name, "mean score"), f"{check.score:.2f}"
        yield from (((name, label), figure_text(figure)) for label, figure in check.figures.items())
        yield from (((name, f"{check.rule.per} {value}"), percent(rate.share)) for value, rate in check.per.items())
    yield from (
        ((rate.check, f"field {rate.field}"), percent(rate.share)) for rate in field_rates(RunVerdict([verdict]))
    )
    for check in verdict.checks:
        # The rate of a field is above, and a matrix has too many cells to set side by side.
        for table in (table for table in check.tables if not table.is_matrix):
            cells = (cell for cell in table.cells() if cell.of and cell.name != "accuracy")
            yield from (((check.rule.name, f"{cell.name} of {cell.row}"), figure_text(cell)) for cell in cells)


def _moves(contrast: Contrast, check: str) -> list[str]:
    whole = Change(worse=contrast.counts["broke"], better=contrast.counts["fixed"])
    change = whole if check == _ALL else contrast.by_check.get(check)
    return [f"{change.worse:,}", f"{change.better:,}"] if change else ["", ""]


def contrast_line(contrast: Contrast, index: int) -> str:
    """`index` is the later recording's, among all."""
    broke, fixed = contrast.counts["broke"], contrast.counts["fixed"]
    line = f"{letter(index)} against A: {broke:,} broke and {fixed:,} fixed ({how_sure(broke, fixed)})"
    line += f" of {plural(contrast.pairs, 'output')} paired by {contrast.paired_by}"
    alone = (("A", contrast.only_first), (letter(index), contrast.only_later))
    return line + "".join(f"; {count:,} only in {name}, not compared" for name, count in alone if count)


def case_findings(comparison: CaseComparison) -> Iterator[str]:
    """What was found across the outputs of a recording, such as a p95."""
    for index, verdict in enumerate(comparison.verdicts):
        for group in verdict.groups:
            if group.status != "error" and group.examples[0].id is None:
                more = f" (and {group.count - 1:,} more)" if group.count > 1 else ""
                yield f"{letter(index)}: {group.check}/{group.code}: {group.examples[0].finding.message}{more}"


def verdict_line(compared: Compared) -> str:
    if compared.errors:
        return "the recordings could not be compared"
    worse = [
        label + (f" in {case.verdicts[0].name}" if len(compared.cases) > 1 else "")
        for case in compared.cases
        for label, contrast in zip(case.labels[1:], case.contrasts, strict=True)
        if contrast.is_worse
    ]
    first, *later = compared.cases[0].labels
    named, how = (worse, "significantly worse") if worse else (later, "not shown to be worse")
    line = f"{', '.join(named)} {'is' if len(named) == 1 else 'are'} {how} than {first}"
    if lost := sum(contrast.only_first for case in compared.cases for contrast in case.contrasts):
        line += f"; {plural(lost, 'output')} of {first} not compared"
    unchanged = len(compared.cases) - len(compared.notable)
    return line + (f"; {plural(unchanged, 'case')} unchanged" if unchanged else "")


def changed_values(before: ComparedOutput, after: ComparedOutput) -> list[tuple[str, str, str]]:
    """Each path with a finding whose value differs, with the old and the new one."""
    paths = dict.fromkeys([*after.values, *before.values])
    values = ((path, before.values.get(path, "nothing"), after.values.get(path, "nothing")) for path in paths)
    return [(path, old, new) for path, old, new in values if old != new]


def gist(before: ComparedOutput, after: ComparedOutput) -> str:
    """The first finding of the later output, or of the earlier where that has none."""
    check, finding = (after.findings or before.findings)[0]
    return f"{check}/{finding.code}: {finding.message}"


def pair_name(before: ComparedOutput, after: ComparedOutput) -> str:
    return after.id if before.id == after.id else f"{before.id} → {after.id}"
