import click

from aiqg_plus.cli import flags


@click.command()
@click.argument("path", type=click.Path())
@click.argument("recordings", nargs=-1, required=True, metavar="A B...")
@flags.case_selection
@flags.checks
@flags.file_option("--html", "Write the comparison as a page.")
@flags.file_option("--markdown", "Write Markdown for a pull request comment.")
@click.option(
    "--show", type=click.IntRange(0), default=3, metavar="N", help="Print N outputs of each kind of change. Default: 3."
)
@flags.jobs
@flags.colour
def command(
    path: str,
    recordings: tuple[str, ...],
    html: str | None,
    markdown: str | None,
    show: int,
    jobs: int | None,
    colour: bool | None,
    **chosen: tuple[str, ...],
) -> None:
    """Run the case at PATH on each recording, and show what broke and what was fixed since A.

    A recording is a file, a folder, a glob in quotes, or column:NAME of the case's own table. Exit 1: a later one is
    significantly worse than A.
    """
    from aiqg_plus.commands.compare import compare
    from aiqg_plus.commands.deliver import Reporting
    from aiqg_plus.engine.plan import Selection
    from aiqg_plus.report.screen import Screen

    if len(recordings) < 2:
        raise click.UsageError("name the case and at least two recordings: gate compare PATH A B")
    reporting = Reporting(html=html, markdown=markdown, screen=Screen(colour))
    raise SystemExit(compare(path, recordings, Selection(**chosen), reporting, show, jobs).exit_code)
