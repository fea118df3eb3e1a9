import click

from aiqg_plus.cli import flags


@click.command()
@click.argument("path", type=click.Path())
@click.option("--id", "output_id", metavar="ID", help="The output. Default: the first that fails, if any does.")
@click.option("--case", "cases", multiple=True, metavar="NAME", help="The case, if PATH has several.")
@flags.checks
@flags.colour
def command(
    path: str, output_id: str | None, cases: tuple[str, ...], checks: tuple[str, ...], colour: bool | None
) -> None:
    """Show what each check found in one output, including what passed."""
    from aiqg_plus.commands.explain import explain
    from aiqg_plus.engine.plan import Selection
    from aiqg_plus.report.screen import Screen

    selection = Selection(cases=cases, checks=checks, ids=() if output_id is None else (output_id,))
    Screen(colour).write(explain(path, selection))
