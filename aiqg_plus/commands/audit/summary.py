"""What `gate audit` prints."""

from aiqg_plus.base.findings import percent, plural
from aiqg_plus.commands.audit.outcomes import Agreement, Audit, CaseAudit, Errors, Fix, Survivor
from aiqg_plus.report.escape import printable
from aiqg_plus.report.render import STYLES, Line, labelled
from aiqg_plus.report.terminal import error_lines

_SURVIVORS_SHOWN = 12
_IDS_SHOWN = 3


def case_lines(case: CaseAudit, every_survivor: bool) -> list[Line]:
    head: Line = [(printable(case.name), "bold")]
    if case.error:
        return [head, *_label_lines(case), *error_lines(case.error), []]
    caught = f"  {percent(case.score)} caught: {case.caught:,} of {plural(case.planted, 'fault')}"
    lines: list[Line] = [[*head, (caught, "bold"), (f" planted in {plural(case.outputs, 'passing output')}", "")]]
    kinds: Line = [("  ", "")]
    for kind, tally in sorted(case.kinds.items()):
        kinds.append((f"{kind} {tally.caught:,}/{tally.planted:,}", "red" if tally.caught < tally.planted else "green"))
        kinds.append(("  ", ""))
    lines.append(kinds[:-1])
    remarks = (
        (case.in_numbers, "of those caught block only once more outputs have them, as a rate allows a few"),
        (case.unjudged, "more could not be judged, as for want of a recorded verdict, and are not counted"),
        (case.not_passing, "of the outputs looked at fail already, and were left alone"),
    )
    lines += [[(f"  {count:,} {remark}", "dim")] for count, remark in remarks if count]
    shown = case.survivors if every_survivor else case.survivors[:_SURVIVORS_SHOWN]
    for survivor in shown:
        lines += [[], *_survivor_lines(survivor)]
    if more := len(case.survivors) - len(shown):
        lines += [[], [(f"{plural(more, 'more kind')} of fault survived; --all lists them", "dim")]]
    if case.patch:
        advice = f"Put these in {case.file}, in place of its checks of the same types, to catch "
        cost = f" (they also fail {plural(case.patch_also_fails, 'output')} that passed)" * bool(case.patch_also_fails)
        lines += [[], [(printable(advice), ""), (percent(case.patched_score), "bold"), (f"{cost}:", "")]]
        lines += _yaml(case.patch)
    return [*lines, *_label_lines(case), []]


def _survivor_lines(survivor: Survivor) -> list[Line]:
    where = "" if survivor.path == "$" else f" in {survivor.path}"
    more = f" (and {survivor.count - 1:,} more like it)" if survivor.count > 1 else ""
    lines: list[Line] = [
        [("SURVIVED ", STYLES["FAIL"]), (printable(f"{survivor.kind}{where}: {survivor.change}"), "bold")],
        labelled("output", survivor.output_id + more),
    ]
    lines += [labelled("why", survivor.why)] if survivor.why else []
    if survivor.fix is None:
        return [*lines, labelled("help", "no built-in check that was tried catches it; see the python check")]
    return [*lines, labelled("add", _promise(survivor.fix, survivor.count)), *_yaml(survivor.fix.yaml)]


def _promise(fix: Fix, count: int) -> str:
    text = "catches it" if count == 1 else f"catches {fix.catches:,} of {count:,}"
    text += f"; also fails {plural(fix.also_fails, 'other output')} that passed" if fix.also_fails else ""
    return text + (f"; needs {fix.needs}" if fix.needs else "")


def _yaml(text: str) -> list[Line]:
    return [[(f"    {printable(line)}", "green")] for line in text.rstrip("\n").split("\n")]


def _label_lines(case: CaseAudit) -> list[Line]:
    if not case.labels:
        return []
    lines: list[Line] = [[], [("Against your labels", "bold")]]
    for agreement in case.labels:
        lines += _agreement_lines(agreement)
    return lines


def _agreement_lines(agreement: Agreement) -> list[Line]:
    errors = agreement.errors
    unjudged = f"; {agreement.unjudged:,} could not be judged" if agreement.unjudged else ""
    lines: list[Line] = [[(printable(f"  {agreement.check}: "), "cyan"), (_errors_text(errors) + unjudged, "")]]
    for name, ids in (("false passes", errors.false_passes), ("false failures", errors.false_failures)):
        more = ", …" if len(ids) > _IDS_SHOWN else ""
        lines += [[(printable(f"    {name}: {', '.join(ids[:_IDS_SHOWN])}{more}"), "dim")]] if ids else []
    if best := agreement.best:
        option = best.option if best.option == "threshold" else f"threshold is {best.option}"
        is_better = best.errors.balanced_accuracy > errors.balanced_accuracy
        verdict = f"with {_errors_text(best.errors)}" if is_better else "as it is now"
        lines.append([("    best ", ""), (f"{option}: {best.value:g}", "green"), (f" {verdict}", "")])
    return lines


def _errors_text(errors: Errors) -> str:
    passes, failures = len(errors.false_passes), len(errors.false_failures)
    return (
        f"{passes:,} false pass{'es' * (passes != 1)} of {errors.bad:,} bad, "
        f"{plural(failures, 'false failure')} of {errors.good:,} good; "
        f"balanced accuracy {percent(errors.balanced_accuracy)}"
    )


def closing_line(audit: Audit) -> Line:
    caught, planted = sum(case.caught for case in audit.cases), sum(case.planted for case in audit.cases)
    text = f"  {percent(caught / planted if planted else 0.0)} caught: {caught:,} of {plural(planted, 'fault')} in "
    text += f"{plural(len(audit.cases), 'case')} (seed {audit.seed})"
    if audit.min_score is not None:
        short = ", ".join(f"{case.name} ({percent(case.score)})" for case in audit.short)
        required = f"the required {audit.min_score * 100:g}%"
        text += f"; under {required}: {short}" if short else "" if audit.exit_code else f"; none under {required}"
    text += _against_labels([case.labels[-1].errors for case in audit.cases if case.labels])
    verdict = ("PASSED" if audit.min_score is not None else "AUDITED", "FAILED", "ERROR")[audit.exit_code]
    return [(verdict, STYLES.get(verdict, "bold")), (printable(text), "")]


def _against_labels(cases: list[Errors]) -> str:
    """Planted faults are easier to catch than real ones, so their share never stands alone where labels say more."""
    if not cases:
        return ""
    bad, good = sum(errors.bad for errors in cases), sum(errors.good for errors in cases)
    caught = bad - sum(len(errors.false_passes) for errors in cases)
    failed = sum(len(errors.false_failures) for errors in cases)
    return f"; by your labels, it fails {caught:,} of {plural(bad, 'bad output')} and {failed:,} of {good:,} good"
