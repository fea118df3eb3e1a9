"""Fill the `<!-- generated: ... -->` blocks of the docs from the declarations: `python tests/tools/make_docs.py`."""

import re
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


def options_table(rows, first="Option"):
    def default(text):
        return text if text in ("", "required") else f"`{text}`"

    cells = [[f"`{row.name}`", row.type, default(row.default), row.description] for row in rows]
    return table([first, "Type", "Default", "Meaning"], cells)


def command_section(name):
    parent = click.Context(gate, info_name="gate")
    command = gate.get_command(parent, name)
    context = click.Context(command, info_name=name, parent=parent, terminal_width=110)
    return f"## gate {name}\n\n```text\n{command.get_help(context)}\n```\n"


def generated(what):
    kind, _, name = what.partition(" ")
    if kind == "options":
        common = "\nIt also takes the [options of every check](../reference/case.md#options-of-every-check).\n"
        return options_table(check_rows(name)) + common
    if kind == "checks":
        return table(["Check", "Holds when"], [[f"[`{c}`]({c}.md)", find_check(c).summary] for c in BUILT_IN])
    if kind == "commands":
        return "\n".join(map(command_section, COMMANDS))
    return options_table(option_rows({"keys": Settings, "policy": Policy}[kind]), "Key")


def refreshed(page):
    return BLOCK.sub(lambda match: match[1] + generated(match[2]) + match[3], page.read_text("utf-8"))


if __name__ == "__main__":
    for page in PAGES:
        if (text := refreshed(page)) != page.read_text("utf-8"):
            page.write_text(text, "utf-8", newline="\n")
