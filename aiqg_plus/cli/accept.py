import click

from aiqg_plus.cli import flags


@click.command()
@click.argument("path", default=".", type=click.Path())
@flags.baseline_to_change
@click.option("--id", "ids", multiple=True, metavar="ID", help="The output whose findings to accept. Repeatable.")
@click.option("--whole-case", is_flag=True, help="Accept findings about the whole case, such as a p95.")
@click.option("--reason", default="", metavar="TEXT", help="Why they are acceptable. Reports show it.")
@click.option("--match", default="", metavar="TEXT", help="Only findings with this text in their message or path.")
@flags.case_selection
@flags.checks
@flags.outputs
@flags.colour
def command(
    path: str, baseline: str, whole_case: bool, reason: str, match: str, colour: bool | None, **chosen: tuple[str, ...]
) -> None:
    """Add the current findings of some outputs to a baseline. Refused in CI."""
    from aiqg_plus.commands.accept import accept
    from aiqg_plus.engine.plan import Selection
    from aiqg_plus.report.screen import Screen

    if bool(chosen["ids"]) == whole_case:
        raise click.UsageError("say what to accept with either --id or --whole-case; `gate review` offers each finding")
    accept(path, Selection(**chosen), baseline, reason.strip(), match, Screen(colour))
