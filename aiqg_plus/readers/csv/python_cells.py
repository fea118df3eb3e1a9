"""A list or mapping as pandas writes one into a cell, which is how Python or NumPy prints it."""

import ast
import json
import re

from aiqg_plus.readers.json.parse import embedded

# Only the escapes that `repr` writes, so that Python reads each string without a warning.
_BODY = r"""(?:[^%s\\\n]++|\\[\\'"nrtxuU])*+"""
_STRING = "'%s'|\"%s\"" % (_BODY % "'", _BODY % '"')  # noqa: UP031
# NumPy parts strings by spaces alone, which Python itself would join into one.
_TOKEN = re.compile(rf"""({_STRING})(\s+(?=['"]))?|\b(?:True|False|None|nan)\b|(['"])""")
_WORDS = {"True": "true", "False": "false", "None": "null", "nan": "null"}


def as_json_text(cell: str) -> str:
    """The cell as JSON, if it spells a Python list or mapping. Any other stays as it is."""
    if cell[:1] + cell[-1:] not in ("[]", "{}") or not isinstance(embedded(cell), str):
        return cell
    try:
        text = _TOKEN.sub(_as_json, cell)
    except (SyntaxError, ValueError):
        return cell
    return cell if isinstance(embedded(text), str) else text


def _as_json(token: re.Match[str]) -> str:
    string, gap, stray_quote = token.groups("")
    if stray_quote:
        raise ValueError(stray_quote)
    if not string:
        return _WORDS[token[0]]
    return json.dumps(ast.literal_eval(string), ensure_ascii=False) + ("," if gap else "")
