"""An answer, which may be any JSON, as text."""

from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import spell
from aiqg_plus.check_api.output import Record, leaves


def as_text(answer: Any) -> str:
    """All the text of an answer: each string, number and boolean on a line of its own."""
    return answer if type(answer) is str else "\n".join(spell(leaf) for _, leaf in scalars(answer))


def expected_of(record: Record) -> Any:
    """The row's right answer. One without any text is an error, since an empty answer would equal it."""
    expected = record.expected
    if not as_text(expected).strip():
        remedy = "fill in the column, or remove the row"
        raise GateError("the row's expected answer is blank", remedy, *record.place_of(record.setup.columns.expected))
    return expected


def scalars(answer: Any, where: str = "$") -> list[tuple[str, Any]]:
    """The place and value of each string, number and boolean."""
    return [(where, answer)] if type(answer) is str else [leaf for leaf in leaves(answer, where) if leaf[1] is not None]
