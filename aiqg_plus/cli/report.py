from typing import Any

import click

from aiqg_plus.cli import flags


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        typed = list(args)
        rest = super().parse_args(ctx, args)
        target, files = ctx.params.get("results"), ctx.params.get("files") or ()
        # Only the order of the words shows that a glob was meant for the files, and took the flag's place.
        if any(typed[at : at + 2] == ["--results", target] and typed[at + 2] in files for at in range(len(typed) - 2)):
            from aiqg_plus.commands.report_targets import refuse_swallowed_input

            refuse_swallowed_input(str(target), files)
        return rest


@click.command(cls=_Command)
@click.argument("files", nargs=-1, required=True, type=click.Path(), metavar="RESULTS...")
@flags.reporting
def command(files: tuple[str, ...], colour: bool | None, **options: Any) -> None:
    """Merge results files, write any report from them, and exit as the run would have."""
    from aiqg_plus.commands.deliver import Reporting
    from aiqg_plus.commands.report import report_results
    from aiqg_plus.report.screen import Screen

    raise SystemExit(report_results(list(files), Reporting(screen=Screen(colour), **options)).exit_code)
