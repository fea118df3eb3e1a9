import sys

import click

from aiqg_plus.base.errors import GateError
from aiqg_plus.cli import flags


class _Prompt:
    """Asks what to do with a finding, by one key. A reason is offered again for the next finding."""

    def __init__(self) -> None:
        self.reason = ""

    def __call__(self) -> str | None:
        if not sys.stdin.isatty():
            raise GateError("gate review needs a terminal", "in a script, use `gate accept --id ID`")
        click.echo("  a accept   s skip   q quit ", nl=False)
        while (key := click.getchar().lower()) not in ("a", "s", "q"):
            pass
        click.echo()
        if key == "q":
            raise EOFError
        if key == "s":
            return None
        self.reason = click.prompt("  Reason", default=self.reason, show_default=bool(self.reason)).strip()
        return self.reason


@click.command()
@click.argument("path", default=".", type=click.Path())
@flags.baseline_to_change
@flags.case_selection
@flags.checks
@click.option("--id", "ids", multiple=True, metavar="ID", help="Only this output.")
@flags.outputs
@flags.colour
def command(path: str, baseline: str, colour: bool | None, **chosen: tuple[str, ...]) -> None:
    """Show the new findings one at a time, and accept or skip each. Refused in CI."""
    from aiqg_plus.commands.accept import review
    from aiqg_plus.engine.plan import Selection
    from aiqg_plus.report.screen import Screen

    review(path, Selection(**chosen), baseline, Screen(colour), _Prompt())
