"""Fill the `<!-- generated: ... -->` blocks of the docs from the declarations: `python tests/tools/make_docs.py`."""

import re
from collections import Counter
from pathlib import Path

import click

from aiqg_plus.base.settings import Policy, Settings
from aiqg_plus.checks.index import BUILT_IN, find_check
from aiqg_plus.cli import COMMANDS, gate
from aiqg_plus.config.schema import check_rows, option_rows

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"(<!-- generated: ([\w ]+) -->\n).*?(<!-- end generated -->)", re.DOTALL)


def table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def meaning(row):
    """An option's description and default. Off and empty go without saying."""
    if row.default in ("", "false", "[]"):
        return row.description
    return (
        f"Required. {row.description}" if row.default == "required" else f"{row.description} Default: `{row.default}`."
    )


def kind_of(row):
    return row.type.replace(" or ", ", ", row.type.count(" or ") - 1)


def options_table(rows, first="Option"):
    return table([first, "Type", "Meaning"], [[f"`{row.name}`", kind_of(row), meaning(row)] for row in rows])


def flags_of(context):
    """Each flag of a command, as it is typed and with its help."""
    options = [parameter for parameter in context.command.params if isinstance(parameter, click.Option)]
    return [option.get_help_record(context) for option in options if option.name not in ("colour", "debug")]


def flag_list(flags):
    return "".join(f"- `{typed}`: {' '.join(description.split())}\n" for typed, description in flags)


def command_section(context, shared):
    flags = flags_of(context)
    usage = " ".join([context.command_path, *context.command.collect_usage_pieces(context)[1:]])
    parts = [f"## `{usage}`\n", " ".join(context.command.help.split()) + "\n"]
    parts.append(flag_list(flag for flag in flags if flag not in shared))
    if names := [re.search(r"--[\w-]+", typed)[0] for typed, text in flags if (typed, text) in shared]:
        parts.append(f"Shared flags: `{'`, `'.join(names)}`.\n")
    return "\n".join(filter(None, parts))


def commands():
    """A section for each command. Flags that several commands take are described once, at the top."""
    parent = click.Context(gate, info_name="gate")
    contexts = [click.Context(gate.get_command(parent, name), info_name=name, parent=parent) for name in COMMANDS]
    uses = Counter(flag for context in contexts for flag in flags_of(context))
    # One name may have two meanings, as `--baseline` has. Only its first is shared.
    first = dict(reversed(uses.keys()))
    shared = [(typed, text) for (typed, text), count in uses.items() if count > 1 and first[typed] == text]
    sections = [command_section(context, shared) for context in contexts]
    return "\n".join(["## Shared flags\n", flag_list(shared), *sections])


def generated(what):
    kind, _, name = what.partition(" ")
    if kind == "options":
        return options_table(check_rows(name))
    if kind == "checks":
        return table(["Check", "Passes when"], [[f"[`{c}`]({c}.md)", find_check(c).summary] for c in BUILT_IN])
    if kind == "commands":
        return commands()
    return options_table(option_rows({"keys": Settings, "policy": Policy}[kind]), "Key")


def refreshed(page):
    return BLOCK.sub(lambda match: match[1] + generated(match[2]) + match[3], page.read_text("utf-8"))


if __name__ == "__main__":
    for page in PAGES:
        if (text := refreshed(page)) != page.read_text("utf-8"):
            page.write_text(text, "utf-8", newline="\n")
