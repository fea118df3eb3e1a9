"""Values as the YAML that a person would write."""

import io
import re
import textwrap
from typing import Any

import yaml

_WIDTH = 100
# A case file reads these as numbers, where PyYAML would take them for texts and leave them bare.
_NUMBER = re.compile(r"-?[\d.]+[eE][-+]?\d+|-\.\d+")


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def _text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    style = '"' if not text.isprintable() else "'" if _NUMBER.fullmatch(text) or text.startswith("^") else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _text)


def yaml_text(mapping: dict[str, Any], indent: int = 0) -> str:
    """The mapping a key to a line, with the innermost lists and mappings in brackets."""
    node = _Dumper(io.StringIO(), default_flow_style=None, sort_keys=False).represent_dict(mapping)
    node.flow_style = False
    return textwrap.indent(yaml.serialize(node, Dumper=_Dumper, allow_unicode=True, width=_WIDTH), " " * indent)
