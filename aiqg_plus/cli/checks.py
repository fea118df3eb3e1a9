import click


def _complete(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    from aiqg_plus.checks.index import check_names

    return [name for name in check_names() if name.startswith(start)]


@click.command()
@click.argument("name", required=False, shell_complete=_complete)
def command(name: str | None) -> None:
    """List the checks, or the options of the check NAME."""
    from rich.console import Console
    from rich.table import Column, Table

    from aiqg_plus.base.settings import Policy
    from aiqg_plus.checks.index import check_names, find_check
    from aiqg_plus.config.schema import check_rows, option_rows

    console = Console(markup=False, emoji=False, highlight=False)
    if name is None:
        table = Table(Column("Check", style="bold", no_wrap=True), "Passes when", box=None, pad_edge=False)
        for known in check_names():
            table.add_row(known, find_check(known).summary)
        console.print(table, "\n`gate checks NAME` lists the options of one.")
        return
    console.print(f"{name}: {find_check(name).summary}\n")
    table = Table(Column("Option", style="bold", no_wrap=True), "Type", "Default", "Meaning", box=None, pad_edge=False)
    for row in [*check_rows(name), *option_rows(Policy)]:
        table.add_row(row.name, row.type, row.default, row.description)
    console.print(table)
