import click


@click.command()
def command() -> None:
    """Print the JSON Schema of case.yml, for editors."""
    from aiqg_plus.config.schema import case_schema_text

    click.echo(case_schema_text().encode(), nl=False)
