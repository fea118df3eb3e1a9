"""The `gate` command. Each subcommand is a module here with a click `command`, imported only when it is used."""

import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from aiqg_plus import __version__
from aiqg_plus.base.errors import GateError, own_fault

COMMANDS = {
    "run": "Run the cases under each PATH.",
    "init": "Write a case that passes, from a template or from real outputs.",
    "explain": "Show what each check found in one output.",
    "accept": "Add an output's findings to a baseline, with a reason.",
    "review": "Go through the new findings, and accept or leave each.",
    "compare": "Run a case on several recordings, and show what changed.",
    "audit": "Plant faults in passing outputs and list those that no check catches.",
    "snapshot": "Approve the current outputs as snapshots.",
    "report": "Merge results files and write any report from them.",
    "record": "Call a model, judge or evidence source, and store the replies.",
    "ingest": "Split a log into output files.",
    "import": "Turn other tools' files into cases.",
    "models": "List or download the optional local models.",
    "checks": "List the checks, or the options of one.",
    "schema": "Print the JSON Schema of case.yml, for editors.",
}
INTERRUPTED = 130


class Gate(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{'import_' if cmd_name == 'import' else cmd_name}").command
        command.name = cmd_name
        if not any(parameter.name == "debug" for parameter in command.params):
            command.params.append(
                click.Option(
                    ["--debug"], is_flag=True, expose_value=False, help="Show a traceback if gate itself fails."
                )
            )
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        """Whatever goes wrong is exit 2. Left to click or Python it would be 1, which means a bad output."""
        debug = "--debug" in ctx.args
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (KeyboardInterrupt, click.Abort):
            _complain(GateError("interrupted before the work was finished"))
            ctx.exit(INTERRUPTED)
        except Exception as error:
            if debug:
                sys.excepthook(type(error), error, error.__traceback__)
            _complain(_as_gate_error(error))
            ctx.exit(2)


@click.group(cls=Gate, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="gate", message="%(prog)s %(version)s")
def gate() -> None:
    """An offline quality gate over recorded LLM outputs.

    Exit 0: everything was judged and passed. Exit 1: an output is bad. Exit 2: the gate could not judge.
    """


def main() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # It was closed. The exit code and the reports are still wanted.
            setattr(sys, name, stream := open(os.devnull, "w"))  # noqa: SIM115
        if isinstance(stream, io.TextIOWrapper):
            # CI logs are UTF-8 whatever the locale. A terminal knows best what it can show.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    # A cancelled CI job cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        gate(prog_name="gate", windows_expand_args=False)
    finally:
        # Spares a search for cycles on the way out.
        gc.freeze()


def _as_gate_error(error: Exception) -> GateError:
    if isinstance(error, GateError):
        return error
    if isinstance(error, MemoryError):
        return GateError("memory ran out", "run with fewer --jobs, or on a larger machine")
    if isinstance(error, OSError) or type(error).__module__ == "sqlite3":
        problem = f"the system refused: {getattr(error, 'strerror', None) or error}"
        return GateError(problem, "check free space and permissions", str(getattr(error, "filename", None) or ""))
    return own_fault(error)


def _complain(error: GateError) -> None:
    from contextlib import suppress

    from aiqg_plus.base.findings import error_finding
    from aiqg_plus.report.screen import Screen
    from aiqg_plus.report.terminal import error_lines

    with suppress(OSError):
        Screen(errors=True).write(error_lines(error_finding(error, "error")))
