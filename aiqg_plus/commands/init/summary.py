"""What `gate init` prints."""

import os
import shlex
from typing import TYPE_CHECKING

from aiqg_plus.base.findings import plural
from aiqg_plus.report.escape import printable
from aiqg_plus.report.render import Line, evidence_lines
from aiqg_plus.results.format import Result

if TYPE_CHECKING:
    from aiqg_plus.commands.init.drafting import Draft

_FILES_NAMED = 6
_SUSPECTS_NAMED = 20
_SUSPECTS_QUOTED = 3


def written_lines(folder: str, files: list[str]) -> list[Line]:
    more = f" and {plural(len(files) - _FILES_NAMED, 'more file')}" if len(files) > _FILES_NAMED else ""
    names = ", ".join(files[:_FILES_NAMED])
    return [[("Wrote ", "bold green"), (printable(f"{names}{more} in {os.path.normpath(folder)}"), "")]]


def next_lines(folder: str) -> list[Line]:
    path = os.path.normpath(folder)
    target = printable(shlex.quote(f"./{path}" if path.startswith("-") else path))
    steps = (("run", "check the outputs"), ("audit", "see which faults the case would miss"))
    return [
        [("Next", "bold")],
        *([(f"  gate {command} {target}", "cyan"), (f"  # {why}", "dim")] for command, why in steps),
    ]


def draft_lines(folder: str, draft: "Draft") -> list[Line]:
    looked_at = f"{'a sample of ' * draft.is_sample}{plural(draft.outputs, 'output')}"
    lines: list[Line] = [[(f"Guessed from {looked_at}", "bold")]]
    width = max(9, *(len(topic) for topic, _ in draft.guesses))
    lines += [[(f"  {topic:<{width}} ", "cyan"), (printable(text), "")] for topic, text in draft.guesses]
    lines.append([])
    wrong = [result for result in draft.suspects if result.status != "warn"]
    if wrong:
        count = sum(result.id is not None for result in wrong)
        head = f"{plural(count, 'output')} already look{'s' * (count == 1)} wrong" if count else "The runs disagree"
        lines += [[(head, "bold red"), ("; no rule was loosened to fit, so the case does not pass yet", "")]]
        lines += _suspect_lines(wrong)
    elif not (draft.known_bad or draft.unanswered):
        lines.append([(f"The case passes on {'the sample' if draft.is_sample else 'all of them'}.", "")])
    if draft.unanswered:
        problem = f"The dataset has {plural(draft.unanswered, 'row')} without an output"
        lines.append([(problem, "bold red"), (", which is an error in `gate run`: record or remove those", "")])
    if draft.known_bad:
        lines.append([(f"The case fails {plural(draft.known_bad, 'output')} labelled bad, as it should.", "")])
    if warned := [result for result in draft.suspects if result.status == "warn"]:
        lines += [[("Worth a look", "bold yellow")], *_suspect_lines(warned)]
    return [*lines, [], *written_lines(folder, draft.files)]


def _suspect_lines(results: list[Result]) -> list[Line]:
    lines: list[Line] = []
    for rank, result in enumerate(results[:_SUSPECTS_NAMED]):
        found = [(check.check, finding) for check in result.checks for finding in check.findings]
        check, finding = found[0]
        more = f" (and {len(found) - 1:,} more)" if len(found) > 1 else ""
        row = f" ({finding.at})" if result.line and finding.at and not str(finding.at).endswith(str(result.id)) else ""
        where = printable(f"  {result.id or 'across outputs'}{row}  ")
        lines.append([(where, "bold"), (printable(f"{check}: {finding.message}{more}"), "")])
        if rank < _SUSPECTS_QUOTED and result.status != "warn":
            lines += [[("  ", ""), *line] for line in evidence_lines(finding)]
    if len(results) > _SUSPECTS_NAMED:
        lines.append([(f"  and {len(results) - _SUSPECTS_NAMED:,} more; `gate run --all` lists them", "dim")])
    return lines
