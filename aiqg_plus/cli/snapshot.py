import click

from aiqg_plus.base.errors import GateError
from aiqg_plus.cli import flags


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(), metavar="PATH...")
@click.option("--update", is_flag=True, required=True, help="Write the snapshot files.")
@flags.case_selection
@click.option("--id", "ids", multiple=True, metavar="ID", help="Approve only this output. Required for a dataset.")
@flags.colour
def command(
    paths: tuple[str, ...],
    update: bool,
    cases: tuple[str, ...],
    tags: tuple[str, ...],
    ids: tuple[str, ...],
    colour: bool | None,
) -> None:
    """Approve the current outputs as snapshots, and show what changed.

    A snapshot is written only where the outputs agree and pass the other checks. Refused in CI.
    """
    from aiqg_plus.base.ids import ChosenIds
    from aiqg_plus.commands.snapshot import approve_snapshots
    from aiqg_plus.engine.plan import Selection
    from aiqg_plus.report.screen import Screen

    if not update:
        raise click.UsageError("add --update to approve the outputs")
    approved, refused = approve_snapshots(list(paths), Selection(cases, tags, ids=ids), Screen(colour))
    if refused:
        raise SystemExit(2)
    chosen = ChosenIds(ids)
    matched = {name for row in approved for name in chosen.naming(row.id, row.line)}
    if unmatched := [name for name in ids if name not in matched]:
        problem = f"--id {unmatched[0]} matches no output with a snapshot file or gold in a dataset"
        raise GateError(problem, "`gate run` shows each output's id")
    if not approved:
        remedy = "add snapshot: {file: expected.json} to its checks, or approve a dataset's row with --id"
        raise GateError("no selected case has a snapshot file", remedy)
