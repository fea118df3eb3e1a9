from typing import Any

import click

from aiqg_plus.cli import flags


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(), metavar="RESULTS...")
@flags.reporting
def command(files: tuple[str, ...], colour: bool | None, **options: Any) -> None:
    """Merge results files, write any report from them, and exit as the run would have."""
    from aiqg_plus.commands.deliver import Reporting
    from aiqg_plus.commands.report import report_results
    from aiqg_plus.report.screen import Screen

    raise SystemExit(report_results(list(files), Reporting(screen=Screen(colour), **options)).exit_code)
