"""`gate import`."""

import click

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import plural
from aiqg_plus.report.escape import printable


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(), metavar="FILE...")
@click.option("--out", required=True, type=click.Path(), metavar="DIR", help="Each case gets a folder in here.")
def command(files: tuple[str, ...], out: str) -> None:
    """Turn other tools' files into cases, and list what cannot be carried over. No file is ever overwritten.

    It reads true-lies scenarios, llmtests suites, llm-regression-tester rubrics, truthscore corpora, and promptfoo's
    assertions and configurations. Give the answers to check, as a JSON list, among the files.
    """
    from aiqg_plus.commands.importers.importing import Imported

    imported = Imported(files, out)
    imported.write()
    lines = []
    for folder, case in imported.cases.items():
        lines += [f"Wrote {folder}: {', '.join(case.checks)}", *(f"  next: {step}" for step in case.next_steps)]
    for document in imported.documents:
        if document.left:
            lines += [f"Not carried over from {document.path}:", *(f"  - {what}" for what in document.left)]
    for line in lines:
        click.echo(printable(line))
    if not imported.cases:
        raise GateError("nothing could be imported, so no case was written", "see the list above")
    left = sum(len(document.left) for document in imported.documents)
    click.echo(
        f"{plural(len(imported.cases), 'case')} written; {f'{left:,} not' if left else 'everything'} carried over."
    )
