"""`gate models`."""

import click

from aiqg_plus.models.locations import DEFAULT_MODELS, HOME_VARIABLE, ModelKind, locate_model, models_home


@click.command("models")
@click.argument("kind", type=click.Choice(list(DEFAULT_MODELS)), required=False)
@click.option("--model", metavar="NAME|FOLDER", help="Use this Hugging Face model or folder instead of the default.")
def command(kind: ModelKind | None, model: str | None) -> None:
    """List the optional local models, or download and prepare one."""
    if kind is None:
        if model:
            raise click.UsageError("say what --model is for: gate models nli, or gate models embedding")
        for each, name in DEFAULT_MODELS.items():
            click.echo(f"{each:10} {name}  {'ready' if locate_model(name) else f'not here; run: gate models {each}'}")
        click.echo(f"Models are kept in {models_home()}; {HOME_VARIABLE} moves them.")
        return
    from aiqg_plus.models.prepare import prepare_model

    name = model or DEFAULT_MODELS[kind]
    files = prepare_model(kind, name, lambda step: click.echo(step, err=True))
    click.echo(f"{name} is ready in {files.folder}")
