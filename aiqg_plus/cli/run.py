import re
from typing import Any

import click

from aiqg_plus.base.errors import GateError
from aiqg_plus.cli import flags


def _shard(context: click.Context, parameter: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d{1,6})/(\d{1,6})", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise click.BadParameter("write it as I/N with I from 1 to N, such as 2/4")
    return int(match[1]), int(match[2])


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(), metavar="[PATH]...")
@flags.case_selection
@flags.checks
@click.option(
    "--id", "ids", multiple=True, metavar="ID", help="Only this output: its path in the case, or its row's id."
)
@flags.outputs
@flags.reporting
@click.option("--update-snapshots", is_flag=True, help="Approve the outputs as snapshots first. Refused in CI.")
@flags.jobs
@click.option("--shard", callback=_shard, metavar="I/N", help="Split the cases into N shards, and run shard I.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
def command(
    paths: tuple[str, ...],
    update_snapshots: bool,
    colour: bool | None,
    jobs: int | None,
    shard: tuple[int, int] | None,
    scheduler: str | None,
    **options: Any,
) -> None:
    """Run the cases under each PATH (default: the current folder)."""
    from aiqg_plus.commands.deliver import Reporting
    from aiqg_plus.commands.run import Scale, run_gate
    from aiqg_plus.engine.plan import Selection
    from aiqg_plus.report.screen import Screen

    folders = list(paths or ["."])
    selection = Selection(*(options.pop(name) for name in Selection.__struct_fields__))
    screen = Screen(colour)
    if update_snapshots:
        from aiqg_plus.commands.snapshot import approve_snapshots

        _, refused = approve_snapshots(folders, selection, screen)
        options["errors"] = [GateError("some snapshots were not updated", "see the errors above")] if refused else []
    scale = Scale(jobs=jobs, shard=shard, scheduler=scheduler)
    raise SystemExit(run_gate(folders, selection, Reporting(screen=screen, **options), scale).exit_code)
