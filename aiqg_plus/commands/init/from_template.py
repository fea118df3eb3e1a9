"""A first case, copied from a template."""

from pathlib import Path

from aiqg_plus.base.errors import GateError, suggest
from aiqg_plus.commands.shared.scaffold import CASE_FILE, refuse_existing_case, write_case

DEFAULT_TEMPLATE = "extraction"
_TEMPLATES = Path(__file__).with_name("templates")


def template_names() -> list[str]:
    return sorted(path.parent.name for path in _TEMPLATES.glob(f"*/{CASE_FILE}"))


def write_template(folder: str, template: str = DEFAULT_TEMPLATE) -> list[str]:
    """Copy a template into the folder, and give the names of its files."""
    if template not in template_names():
        raise GateError(f'there is no template "{template}"', suggest(template, template_names()))
    refuse_existing_case(folder)
    root = _TEMPLATES / template
    # Installing the package compiles a template's Python files too.
    paths = (path for path in sorted(root.rglob("*")) if path.is_file() and "__pycache__" not in path.parts[-2:])
    files = {path.relative_to(root).as_posix(): path for path in paths}
    return write_case(folder, files.pop(CASE_FILE).read_text(encoding="utf-8"), files)
