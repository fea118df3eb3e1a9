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
    click.option("--case", "cases", multiple=True, metavar="NAME", help="Only this case. Repeatable."),
    click.option("--tag", "tags", multiple=True, metavar="TAG", help="Only cases with this tag. Repeatable."),
)
checks = click.option(
    "--check", "checks", multiple=True, metavar="NAME", help="Only checks of this name or type. Repeatable."
)
outputs = click.option(
    "--outputs", multiple=True, metavar="GLOB", help="Check these files instead of outputs_glob. Repeatable."
)
baseline_to_change = click.option(
    "--baseline", required=True, type=click.Path(), metavar="FILE", help="The baseline to change or create."
)
jobs = click.option(
    "--jobs", "-j", type=click.IntRange(1), metavar="N", help="Worker processes. Default: all cores for a large run."
)
colour = click.option("--color/--no-color", "colour", default=None, help="Overrides NO_COLOR and FORCE_COLOR.")
reporting = together(
    file_option("--junit", "Write JUnit XML."),
    file_option("--html", "Write the HTML report."),
    file_option("--markdown", "Write Markdown for a pull request comment."),
    file_option("--results", "Write every result as JSON Lines, usable as a baseline."),
    click.option(
        "--history", type=click.Path(), metavar="DIR", help="Add this run to DIR, for the HTML report's trends."
    ),
    file_option("--baseline", "Do not block on findings that are in this results file."),
    click.option("--prune-baseline", is_flag=True, help="Remove fixed findings and deleted outputs from the baseline."),
    click.option("--all", "every_finding", is_flag=True, help="Print every finding, without grouping repeats."),
    colour,
)
