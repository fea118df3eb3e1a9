"""`gate record`."""

import re
from typing import TYPE_CHECKING, Any

import click

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import error_finding, plural
from aiqg_plus.cli.flags import case_selection
from aiqg_plus.engine.plan import Selection
from aiqg_plus.engine.tasks import selected_plans
from aiqg_plus.report.escape import printable
from aiqg_plus.report.screen import Screen
from aiqg_plus.report.terminal import error_lines

if TYPE_CHECKING:
    from aiqg_plus.commands.record.session import Progress

_ERRORS_SHOWN = 20
_POSITIVE = click.FloatRange(0, 1e6, min_open=True)


@click.command("record")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@case_selection
@click.option("--only", multiple=True, type=click.Choice(["outputs", "evidence", "verdicts"]), help="Only this stage.")
@click.option("--again", is_flag=True, help="Record the outputs again, or the stages given by --only.")
@click.option("--prune", is_flag=True, help="Remove unused verdicts, and unused rows with added columns.")
@click.option("--dry-run", is_flag=True, help="Count the calls without making them.")
@click.option("--allow-code", is_flag=True, help="Run the commands and Python files that the cases name.")
@click.option("--outputs", metavar="FILE", help="Record into this file in the case's folder instead.")
@click.option("--model", metavar="NAME", help="Use this model instead of the case's.")
@click.option("--base-url", metavar="URL", help="An OpenAI-compatible endpoint. Default: OPENAI_BASE_URL.")
@click.option("--api-key-env", metavar="NAME", help="The variable with its key. Default: OPENAI_API_KEY.")
@click.option("--judge-model", metavar="NAME", help="The judge, for a case that names none.")
@click.option("--judge-base-url", metavar="URL", help="The judge's own endpoint. Default: GATE_JUDGE_BASE_URL.")
@click.option("--judge-api-key-env", metavar="NAME", help="The variable with its key. Default: GATE_JUDGE_API_KEY.")
@click.option("--wikipedia-url", metavar="URL", envvar="GATE_WIKIPEDIA_URL", help="The api.php of a mirror or a wiki.")
@click.option(
    "--concurrency",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Parallel calls. Default: 4, or 1 for your own code.",
)
@click.option("--rate", type=_POSITIVE, metavar="N", help="Maximum requests per minute to one service.")
@click.option(
    "--retries",
    type=click.IntRange(0),
    default=4,
    show_default=True,
    metavar="N",
    help="Retries after a temporary error.",
)
@click.option(
    "--timeout", type=_POSITIVE, default=300, show_default=True, metavar="SECONDS", help="Time limit for one call."
)
@click.option("--debug", is_flag=True, help="Show whole tracebacks.")
def command(paths: tuple[str, ...], cases: tuple[str, ...], tags: tuple[str, ...], debug: bool, **given: Any) -> None:
    """Call a model, judge or evidence source, and store the replies.

    Only missing replies are requested. Exits 2 if any could not be recorded.
    """
    from aiqg_plus.commands.record.session import Flags
    from aiqg_plus.commands.record.stages import record_case, stages_of

    flags = Flags(**given)
    plans = selected_plans(list(paths or ["."]), Selection(cases, tags))
    plans = [plan for plan in plans if plan.spec is None or stages_of(plan.spec, flags)]
    if not plans:
        raise GateError("no case has anything to record", "add a record key, or a check that asks a judge")
    screen = Screen(errors=True)
    calls = failures = 0
    for plan in plans:
        try:
            if plan.spec is None:
                raise plan.error or AssertionError
            for progress in record_case(plan.spec, flags):
                click.echo(printable(f"{plan.name}  {progress.stage}: {_summary(progress, flags.dry_run)}"))
                _complain(screen, progress.errors, debug)
                calls += progress.calls
                failures += len(progress.errors)
        except GateError as error:
            _complain(screen, [error], debug)
            failures += 1
    if flags.dry_run:
        left_out = ", not counting the cases with errors" * bool(failures)
        click.echo(f"{plural(calls, 'call')} would be made{left_out}; nothing was called or written.")
    if failures:
        raise click.exceptions.Exit(2)


def _summary(progress: "Progress", dry_run: bool) -> str:
    if progress.waits_for:
        return f"{'counted' if dry_run else 'asked for'} once the {progress.waits_for} stage is recorded"
    if dry_run:
        return f"{progress.asked:,} to record in {plural(progress.calls, 'call')}, {progress.kept:,} kept"
    said = f"{progress.recorded:,} recorded, {progress.kept:,} kept"
    if missing := progress.asked - progress.recorded:
        said += f", {missing:,} missing"
    if progress.recorded + progress.kept:
        said += f" in {progress.file}" if progress.is_written else "; run again to go on"
    if progress.stage == "outputs" and not progress.asked and not progress.note:
        return f"{said} (--again records them anew)"
    return f"{said} ({progress.note})" if progress.note else said


def _complain(screen: Screen, errors: list[GateError], debug: bool) -> None:
    # The last may be the one that stopped the recording.
    for error in errors[:-1][: _ERRORS_SHOWN - 1] + errors[-1:]:
        if not debug:
            error.trace = "".join(re.findall(r'File ".*', error.trace)[-1:])
        screen.write(error_lines(error_finding(error, "error")))
    if len(errors) > _ERRORS_SHOWN:
        click.echo(f"and {len(errors) - _ERRORS_SHOWN:,} more errors", err=True)
