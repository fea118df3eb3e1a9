import click

from aiqg_plus.base.findings import plural


@click.command()
@click.argument("file", default="-", type=click.Path(allow_dash=True))
@click.option("--out", default="outputs", show_default=True, type=click.Path(), help="The folder to write into.")
@click.option("--field", metavar="PATH", help="The column or path of the output. Default: the whole row.")
@click.option("--encoding", metavar="NAME", help="A legacy code page of the log, such as cp1252.")
@click.option("--append", is_flag=True, help="Continue the numbering of files already in the folder.")
def command(file: str, out: str, field: str | None, encoding: str | None, append: bool) -> None:
    """Split a log into numbered output files, or write nothing if a row is broken.

    FILE is JSON Lines, a .json array, a .csv or a .tsv, plain or .gz; without it, JSON Lines on standard input.
    """
    from aiqg_plus.commands.ingest import ingest

    count = ingest(file, out, field, encoding, append)
    click.echo(f"Wrote {plural(count, 'output')} to {click.format_filename(out)}")
