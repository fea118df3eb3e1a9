import click

from aiqg_plus.cli import flags


def _share(context: click.Context, parameter: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    try:
        number = float(text.strip().removesuffix("%"))
    except ValueError:
        number = -1
    if not 0 <= number <= 100:
        raise click.BadParameter("write a share such as 0.9, or a percentage such as 90%")
    return number / 100 if number > 1 or "%" in text else number


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(), metavar="[PATH]...")
@flags.case_selection
@click.option(
    "--min-score", callback=_share, metavar="SHARE", help="Exit 1 if a case catches a smaller share, such as 0.9."
)
@click.option("--seed", type=int, default=0, help="The random seed. Default: 0.")
@click.option(
    "--sample", type=click.IntRange(1), metavar="N", help="Plant faults in up to N outputs per case. Default: 40."
)
@click.option("--all", "every_survivor", is_flag=True, help="Print every kind of fault that survived.")
@flags.colour
def command(
    paths: tuple[str, ...],
    cases: tuple[str, ...],
    tags: tuple[str, ...],
    min_score: float | None,
    seed: int,
    sample: int | None,
    every_survivor: bool,
    colour: bool | None,
) -> None:
    """Plant faults in the passing outputs of the cases under each PATH, and list those that no check catches.

    No file is changed. With columns.label, each check is also compared with the labels.
    """
    from aiqg_plus.commands.audit.auditing import OUTPUTS_MUTATED, audit_cases
    from aiqg_plus.commands.audit.outcomes import Audit
    from aiqg_plus.commands.audit.summary import case_lines, closing_line
    from aiqg_plus.engine.plan import Selection
    from aiqg_plus.report.screen import Screen

    screen = Screen(colour)
    audit = Audit([], seed, min_score)
    for case in audit_cases(paths or ["."], Selection(cases, tags), seed, sample or OUTPUTS_MUTATED):
        audit.cases.append(case)
        screen.write(case_lines(case, every_survivor))
        screen.flush()
    screen.write([closing_line(audit)])
    raise SystemExit(audit.exit_code)
