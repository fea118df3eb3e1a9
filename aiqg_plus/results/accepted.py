"""Findings that were accepted into a baseline one by one. Each is a line of its own, before the summary."""

import os
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from aiqg_plus import __version__
from aiqg_plus.base.atomic import replacing_packed
from aiqg_plus.base.files import open_bytes
from aiqg_plus.base.findings import Finding
from aiqg_plus.base.ids import id_digest
from aiqg_plus.results.file import ACCEPTED_LINE, AcceptedLine, SummaryLine, read_accepted, read_summary
from aiqg_plus.results.format import FORMAT, UNREADABLE, Accepted, CaseInfo, Header, Result, Summary, encode
from aiqg_plus.results.identity import CheckFinding, fault_of, findings_of, pair

ByOutput = dict[tuple[str, str | None], list[Accepted]]


def acceptance(case: CaseInfo, output_id: str | None, check: str, found: Finding, reason: str) -> Accepted:
    finding = Finding(found.code, found.message, found.path, measure=found.measure, identity=found.identity)
    return Accepted(case.name, output_id, check, replace(finding, reason=reason), case.file.replace("\\", "/"))


def has_content(path: str) -> bool:
    return os.path.exists(path) and os.path.getsize(path) > 0


def by_output(accepted: Iterable[Accepted], new_names: dict[str, str]) -> ByOutput:
    """By case and id. `new_names` has what a case is called now, where that has changed."""
    grouped: ByOutput = {}
    for each in accepted:
        grouped.setdefault(output_key(new_names.get(each.case, each.case), each.id), []).append(each)
    return grouped


def output_key(case: str, output_id: str | None) -> tuple[str, str | None]:
    return case, output_id and id_digest(output_id)


def findings_in(accepted: Iterable[Accepted]) -> list[CheckFinding]:
    return [(each.check, each.finding) for each in accepted]


def not_fixed(accepted: Sequence[Accepted], result: Result) -> list[Accepted]:
    """Those that the result still has, or whose check did not judge it."""
    paired = set(pair(findings_in(accepted), findings_of(result)).values())
    judged = {check.check for check in result.checks if check.status != "error"}
    judged.update(UNREADABLE if result.status != "error" else ())
    return [each for index, each in enumerate(accepted) if index in paired or each.check not in judged]


def accepted_lines(accepted: Iterable[Accepted]) -> list[AcceptedLine]:
    """Sorted, so that the order of accepting leaves no trace in a diff."""
    return [AcceptedLine(each) for each in sorted(accepted, key=_order)]


def add_accepted(path: str, added: Sequence[Accepted]) -> None:
    """Add to the baseline, or create it. An earlier acceptance of the same fault gives way; other lines stay as is."""
    if not has_content(path):
        lines = [Header(FORMAT, __version__), *accepted_lines(added), SummaryLine(Summary(0, results=0))]
        with replacing_packed(path) as file:
            file.writelines(encode(line) + b"\n" for line in lines)
        return
    faults = set(map(_order, added))
    accepted = accepted_lines([*(each for each in read_accepted(path) if _order(each) not in faults), *added])
    header, _ = read_summary(path)
    with replacing_packed(path) as file, open_bytes(path) as old:
        first = old.readline()
        end = b"\r\n" if first.endswith(b"\r\n") else b"\n"
        held = first if header.format == FORMAT else encode(replace(header, format=FORMAT)) + end
        for line in old:
            if not line.isspace() and not line.startswith(ACCEPTED_LINE):
                file.write(held)
                held = line
        file.writelines([*(encode(line) + end for line in accepted), held])


def _order(each: Accepted) -> tuple[str, ...]:
    return each.case, each.id or "", *fault_of(each.check, each.finding)
