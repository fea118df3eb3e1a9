import os

import click

from aiqg_plus.cli import flags
from aiqg_plus.commands.init.from_template import DEFAULT_TEMPLATE, template_names, write_template


def _columns(context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    from aiqg_plus.base.settings import Columns

    columns = {part: column for part, _, column in (pair.partition("=") for pair in pairs)}
    if not all(columns.values()) or not columns.keys() <= set(Columns.__struct_fields__):
        raise click.BadParameter(f"write PART=NAME, where PART is one of {', '.join(Columns.__struct_fields__)}")
    return columns


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(), metavar="DIR")
@click.option("--template", type=click.Choice(template_names()), help=f"Default: {DEFAULT_TEMPLATE}.")
@click.option(
    "--from",
    "outputs",
    multiple=True,
    type=click.Path(),
    metavar="OUTPUTS",
    help="Draft the case from these outputs: a file, a folder or a glob. Repeatable.",
)
@click.option(
    "--source",
    "sources",
    multiple=True,
    type=click.Path(),
    metavar="FILE",
    help="Their source: one file for all, or a folder or glob of files paired by name.",
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    callback=_columns,
    metavar="PART=NAME",
    help="Correct a guessed column, such as output=reply. Repeatable.",
)
@click.option(
    "--dataset",
    type=click.Path(),
    metavar="FILE",
    help="A file of rows with the inputs, sources or right answers.",
)
@click.option("--encoding", metavar="NAME", help="Their legacy code page, such as cp1252.")
@flags.colour
def command(
    paths: tuple[str, ...],
    template: str | None,
    outputs: tuple[str, ...],
    sources: tuple[str, ...],
    columns: dict[str, str],
    dataset: str | None,
    encoding: str | None,
    colour: bool | None,
) -> None:
    """Write a case into DIR, from a template or from real outputs. No file is ever overwritten."""
    from aiqg_plus.commands.init.summary import draft_lines, next_lines, written_lines
    from aiqg_plus.report.screen import Screen

    if template and outputs:
        raise click.UsageError("--template and --from are two ways to start; choose one")
    for flag, value in (("--source", sources), ("--column", columns), ("--dataset", dataset), ("--encoding", encoding)):
        if value and not outputs:
            raise click.UsageError(f"{flag} needs --from OUTPUTS")
    if sources and "source" in columns:
        raise click.UsageError("--source and --column source= are two ways to name the source; choose one")
    output_list, source_list = list(outputs), list(sources)
    folder = _folder_among(paths, output_list, source_list)
    if outputs:
        from aiqg_plus.commands.init.drafting import draft_case

        lines = draft_lines(folder, draft_case(folder, output_list, source_list, encoding, columns, dataset or ""))
    else:
        lines = written_lines(folder, write_template(folder, template or DEFAULT_TEMPLATE))
    Screen(colour).write([*lines, *next_lines(folder)])


def _folder_among(paths: tuple[str, ...], *options: list[str]) -> str:
    """DIR. The shell expands an unquoted glob into more arguments: each joins the option whose file it is like."""
    folders: list[str] = []
    for path in paths:
        alike = [given for given in options if given and _kind(given[0]) == _kind(path)]
        (alike[0] if len(alike) == 1 and len(paths) > 1 and os.path.isfile(path) else folders).append(path)
    if len(folders) != 1 or not folders[0]:
        raise click.UsageError("name one folder for the case, and put any glob in quotes")
    return folders[0]


def _kind(path: str) -> tuple[str, str]:
    return os.path.dirname(path), os.path.splitext(path)[1]
