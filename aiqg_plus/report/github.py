"""In GitHub Actions: annotations on the lines at fault, and the step's summary."""

import os
from collections.abc import Iterator

from msgspec import Struct

from aiqg_plus.base.findings import Finding, Place, plural
from aiqg_plus.report.base import Report
from aiqg_plus.report.concerns import Concern, clip, concerns, in_turns
from aiqg_plus.report.escape import printable
from aiqg_plus.report.markdown import headline, markdown
from aiqg_plus.report.render import finding_lines, plain
from aiqg_plus.report.screen import Screen
from aiqg_plus.results.verdict import CaseVerdict, Example, RunVerdict

# GitHub's limits for one step.
_ANNOTATIONS_A_LEVEL = 10
_MESSAGE_LENGTH = 4096
_SUMMARY_BYTES = 2**20

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = {**_IN_MESSAGE, **str.maketrans({":": "%3A", ",": "%2C"})}


class _Annotation(Struct, frozen=True):
    case: CaseVerdict | None
    check: str
    example: Example


class GitHubReport(Report):
    def finish(self, run: RunVerdict) -> None:
        commands = list(_annotations(run))
        if path := os.environ.get("GITHUB_STEP_SUMMARY"):
            try:
                _append_summary(path, run)
            except OSError as error:
                # Nobody asked for the summary, and a container often lacks the runner's file: the verdict stands.
                commands.append(_command("notice", printable(f"The step summary was not written: {error}")))
        screen = Screen(colour=False)
        screen.write([[(command, "")] for command in commands])
        screen.flush()


def _annotations(run: RunVerdict) -> Iterator[str]:
    found = concerns(run)
    left_out = 0
    for level, statuses, errors in (("error", ("error", "fail"), run.errors), ("warning", ("warn",), [])):
        chosen = [concern for concern in found if concern.check.status in statuses]
        annotations = [_Annotation(None, "", Example(None, error)) for error in errors]
        annotations += in_turns([_of_concern(concern) for concern in chosen])
        shown = annotations[:_ANNOTATIONS_A_LEVEL]
        yield from (_annotate(level, annotation, run.selection) for annotation in shown)
        findings = sum(max(1, sum(group.count for group in concern.groups)) for concern in chosen)
        left_out += len(errors) + findings - len(shown)
    if left_out:
        yield _command("notice", f"Not annotated: {plural(left_out, 'more finding')}. `gate run --all` lists them.")


def _of_concern(concern: Concern) -> list[_Annotation]:
    rule = concern.check.rule
    examples = in_turns([group.examples for group in concern.groups])
    if not examples:
        at = rule.places.get("") or Place(concern.case.info.file)
        examples = [Example(None, Finding("pass_rate", concern.check.reason, at=at))]
    return [_Annotation(concern.case, rule.name, example) for example in examples]


def _annotate(level: str, annotation: _Annotation, selection: list[str]) -> str:
    case, finding = annotation.case, annotation.example.finding
    lines = finding_lines("", annotation.check, annotation.example, case.info if case else None, selection)
    message = f"{printable(finding.message)}\n{plain(lines[1:])}".rstrip()
    title = f"{case.name}: {annotation.check}/{finding.code}" if case else "gate"
    at = finding.at or Place(case.info.file if case else "")
    file = _in_repository(at.file) if at.file else ""
    return _command(level, message, file, at.line if file else 0, title)


def _in_repository(file: str) -> str:
    """GitHub places annotations by the path from the workspace, wherever the step runs."""
    workspace = os.path.realpath(os.environ.get("GITHUB_WORKSPACE") or ".")
    return os.path.realpath(file).removeprefix(workspace + os.sep).replace(os.sep, "/")


def _command(level: str, message: str, file: str = "", line: int = 0, title: str = "gate") -> str:
    properties = {"file": file, "line": line, "title": clip(title, 200)}
    spelled = ",".join(
        f"{name}={printable(str(value)).translate(_IN_PROPERTY)}" for name, value in properties.items() if value
    )
    return f"::{level} {spelled}::{clip(message, _MESSAGE_LENGTH).translate(_IN_MESSAGE)}"


def _append_summary(path: str, run: RunVerdict) -> None:
    """A step may run the gate many times, and GitHub drops a summary that grows too large."""
    with open(path, "ab") as file:
        for text in (markdown(run), headline(run) + "\n"):
            content = f"\n{text}".encode()
            if file.tell() + len(content) <= _SUMMARY_BYTES:
                file.write(content)
                return
    raise OSError("it has reached GitHub's limit of 1 MiB")
