"""What the readers give: one recorded output, with whatever was recorded beside it."""

from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import MISSING


class ToolCall(Struct, gc=False):
    name: str
    arguments: Any
    problem: str = ""
    """Why the call cannot be read, such as arguments that are not JSON."""
    result: str | None = None
    """What the tool returned; None where the recording does not say."""
    failed: bool = False
    """The result is flagged as an error."""
    turn: int = 0
    """The index of the turn that made it, in the reply's `turns`."""


class Turn(Struct, gc=False):
    """One message of a conversation. The text of a `tool` turn is a result."""

    role: str
    """`system`, `user`, `assistant` or `tool`."""
    text: str
    calls: list[ToolCall] = []
    unread: list[Any] = []
    """What may tell of a call, but was not read as one: unknown parts of a message, or a stray result's tool."""


class Reply(Struct, frozen=True):
    """What a provider's response holds."""

    text: str
    """What the assistant said last, less its reasoning."""
    tool_calls: list[ToolCall] = []
    """The calls of every turn."""
    usage: dict[str, int] = {}
    """`input_tokens`, `output_tokens` and `total_tokens`, where the response gives them."""
    problem: str | None = None
    """`truncated`, `refusal`, `blocked` or `error`."""
    detail: str = ""
    turns: list[Turn] = []
    """The whole conversation, in order. The last turn of the assistant has `text`."""


class Joined(Struct, gc=False):
    """The dataset's row for an output."""

    file: str
    line: int
    number: int
    cells: Any
    wins: bool = False


class Row(Struct):
    """One output. Columns that the case does not name, or that this row lacks, are `MISSING`."""

    id: str
    file: str
    line: int = 0
    """Where the row begins in a log; 0 for a file that is one output."""
    output: Any = MISSING
    is_text: bool = False
    """The output is a text, which is parsed as JSON only when a check needs fields."""
    raw: str | bytes = ""
    """The content of a file that is one JSON output, for finding the line of a field."""
    cells: Any = MISSING
    """The whole row, for `per`, `expected_from` and `limits`."""
    source: Any = MISSING
    input: Any = MISSING
    expected: Any = MISSING
    group: Any = MISSING
    label: Any = MISSING
    reply: Reply | None = None
    problem: GateError | UnreadableOutput | None = None
    """Set where the row is broken (an error), or its output cannot be checked (a failure)."""
    locale: Any = MISSING
    joined: Joined | None = None
