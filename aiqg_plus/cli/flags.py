"""Flags that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


def together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def apply(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return apply


def file_option(name: str, description: str) -> Callable[[F], F]:
    return click.option(name, type=click.Path(), metavar="FILE", help=description)


case_selection = together(
    click.option("--case", "cases", multiple=True, metavar="NAME", help="Only this case. Repeatable, as are the next."),
    click.option("--tag", "tags", multiple=True, metavar="TAG", help="Only cases with this tag."),
)
checks = click.option("--check", "checks", multiple=True, metavar="NAME", help="Only checks of this name or type.")
outputs = click.option(
    "--outputs", multiple=True, metavar="GLOB", help="Check another recording in place of outputs_glob."
)
baseline_to_change = click.option(
    "--baseline", required=True, type=click.Path(), metavar="FILE", help="The baseline. It is created if need be."
)
jobs = click.option(
    "--jobs", "-j", type=click.IntRange(1), help="Processes to use. Default: all cores, once that pays."
)
colour = click.option("--color/--no-color", "colour", default=None, help="Outranks NO_COLOR and FORCE_COLOR.")
reporting = together(
    file_option("--junit", "Write JUnit XML."),
    file_option("--html", "Write the HTML report."),
    file_option("--markdown", "Write Markdown for a pull request comment."),
    file_option("--results", "Write every result as JSON Lines; the file can serve as a baseline."),
    click.option(
        "--history", type=click.Path(), metavar="DIR", help="Add this run to DIR, for the HTML report's trends."
    ),
    file_option("--baseline", "Findings that this results file has too are known, and do not block."),
    click.option(
        "--prune-baseline", is_flag=True, help="Remove fixed findings and vanished outputs from the baseline."
    ),
    click.option("--all", "every_finding", is_flag=True, help="Print every finding, without grouping repeats."),
    colour,
)
