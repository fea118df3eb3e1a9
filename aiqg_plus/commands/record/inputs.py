"""A case's inputs as conversations: from its dataset, a list, files, or suites of set-ups and tests."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError, Keys, UnreadableOutput, suggest
from aiqg_plus.base.files import about_inputs, read_text, stem
from aiqg_plus.base.findings import MISSING, show, spell
from aiqg_plus.base.record_settings import RecordSettings
from aiqg_plus.base.settings import Columns, Settings
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.commands.record.chat import Messages, fingerprint
from aiqg_plus.commands.record.suites import is_suite, suite_rows
from aiqg_plus.readers.columns import Cells, header_key, lookup
from aiqg_plus.readers.json.parse import embedded
from aiqg_plus.readers.output_files import read, split, suffix_of

WRITTEN = ("group", "output", "error", "whole_response", "latency_ms", "usage", "recorded")
"""The columns that recording writes, besides `id` and `input`."""

_OWN_KEYS = ("id", "input", "messages", "prior_conversations")
_PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}|\{([^\W\d]\w*)\}")


class InputConversation(Struct):
    id: str
    messages: Messages
    priors: list[Messages]
    columns: dict[str, Any]
    """The input's columns. The recorded row has a copy, unless they are a dataset's."""
    content: str
    """A fingerprint of the columns that the messages are made of."""


def from_dataset(settings: Settings) -> bool:
    """Whether the dataset gives the inputs, so that a recording holds only the replies."""
    return bool(settings.dataset) and (settings.record is None or settings.record.inputs is None)


def read_inputs(settings: RecordSettings, setup: Setup) -> list[InputConversation]:
    """An error's `keys` start at `record`."""
    found: dict[str, InputConversation] = {}
    is_dataset = from_dataset(setup.settings)
    for row, file, line, keys in _dataset_inputs(setup) if is_dataset else _rows(settings.inputs, setup):
        try:
            conversation = _conversation(row, settings, () if is_dataset else WRITTEN)
            if found.setdefault(conversation.id, conversation) is not conversation:
                raise GateError(f"the input {show(conversation.id)} is repeated", "give each its own id, or set runs")
        except GateError as error:
            error.file, error.line, error.keys = file, line, keys
            raise
    if not found:
        raise GateError(
            "there are no inputs", "list some under inputs, or name a file of them or a dataset", keys=("inputs",)
        )
    return list(found.values())


def _dataset_inputs(setup: Setup) -> Iterator[tuple[Any, str, int, Keys]]:
    from aiqg_plus.readers.dataset import dataset_rows

    for row in dataset_rows(setup.folder, setup.settings):
        cells = {name: value for name, value in row.cells.items() if header_key(name) != "id"}
        if setup.columns.input and (asked := lookup(row.cells, setup.columns.input)) is not MISSING:
            cells["input"] = asked
        for name, value in cells.items():
            if header_key(name) in ("messages", "prior_conversations"):
                cells[name] = embedded(value)
        yield cells | {"id": row.id}, row.file, row.line, ()


def _rows(inputs: str | list[Any] | None, setup: Setup) -> Iterator[tuple[Any, str, int, Keys]]:
    if not isinstance(inputs, str):
        yield from ((row, "", 0, ("inputs", index)) for index, row in enumerate(_as_typed(inputs or [], setup)))
        return
    folder, encoding = setup.folder, setup.settings.encoding_of("inputs")
    names = folder.glob(inputs)
    if not names:
        raise GateError(f"no file matches {inputs}", "name a file, or write the inputs as a list", keys=("inputs",))
    as_rows = Settings(outputs_glob=inputs, checks={}, columns=Columns(), encoding=encoding)
    for name in names:
        path = folder.resolve(name)
        if suffix_of(name) in ("txt", "md"):
            text = read_text(path, encoding, part="inputs")
            yield {"id": stem(name), "input": text.replace("\r\n", "\n").rstrip()}, path, 0, ()
            continue
        if suffix_of(name) in ("yml", "yaml"):
            raise GateError("inputs cannot be read from YAML", "use JSON Lines or CSV, or list them in the case", path)
        for row in (row for piece in split(folder, [name], as_rows) for row in read(piece, folder, as_rows)):
            if isinstance(row.problem, GateError):
                raise about_inputs(row.problem)
            if isinstance(row.problem, UnreadableOutput):
                raise GateError(row.problem.about("the input"), "correct the file", path, row.line)
            for value in suite_rows(row.output, stem(name), path) if is_suite(row.output) else [row.output]:
                yield value, path, row.line, ()


def _as_typed(inputs: list[Any], setup: Setup) -> list[Any]:
    """A `1.10` in the case file is sent as it was typed, not as 1.1."""
    typed = {keys[2:]: text for keys, _, text in setup.spellings if keys[:2] == ("record", "inputs")}

    def restored(value: Any, keys: Keys) -> Any:
        if isinstance(value, dict):
            return {key: restored(item, (*keys, key)) for key, item in value.items()}
        if isinstance(value, list):
            return [restored(item, (*keys, index)) for index, item in enumerate(value)]
        return typed.get(keys, value) if type(value) in (int, float) else value

    return [restored(row, (index,)) for index, row in enumerate(inputs)]


def _conversation(row: Any, settings: RecordSettings, reserved: tuple[str, ...]) -> InputConversation:
    if not isinstance(row, dict):
        row = {"messages": row} if isinstance(row, list) else {"input": row}
    # A spreadsheet's header may be in any case, and its unused cells are blank.
    row = {header_key(key) if header_key(key) in _OWN_KEYS else key: value for key, value in row.items()}
    row = {key: value for key, value in row.items() if key not in _OWN_KEYS or value not in (None, "")}
    if taken := [key for key in reserved if key in row]:
        raise GateError(f'an input has the column "{taken[0]}", which recording writes', "rename it")
    if "messages" in row:
        messages = _messages(row["messages"], "messages")
    else:
        text = _filled(settings.prompt, row) if settings.prompt else spell(row.get("input", ""))
        if not text.strip():
            column = next((key for key in row if key not in _OWN_KEYS and key.isidentifier()), "COLUMN")
            remedy = f"give it `input` or `messages`, or name its column under record, as in prompt: '{{{column}}}'"
            raise GateError("an input has no text", remedy)
        messages = [{"role": "user", "content": text}]
    priors = row.get("prior_conversations", [])
    if not isinstance(priors, list):
        raise GateError("prior_conversations is not a list", "write a list of conversations, each a list of messages")
    priors = [_messages(prior, "a prior conversation") for prior in priors]
    columns = {key: value for key, value in row.items() if key not in _OWN_KEYS}
    asked = row.get("input", next((m.get("content") for m in reversed(messages) if m["role"] == "user"), ""))
    parts = _sent_parts(row, settings.prompt)
    name = spell(row["id"]).strip() if "id" in row else _default_id(row, parts)
    content = fingerprint(list(dict.fromkeys(map(spell, parts))))
    return InputConversation(name, messages, priors, {"input": asked, **columns}, content)


def _messages(value: Any, what: str) -> Messages:
    if not isinstance(value, list) or not value or not all(isinstance(m, dict) and "role" in m for m in value):
        raise GateError(f"{what} is not a list of messages", "write [{role: user, content: ...}]")
    return [m | {"content": spell(m["content"])} if type(m.get("content")) in (int, float) else m for m in value]


def _filled(prompt: str, row: dict[str, Any]) -> str:
    """Only `{name}` and `{{name}}` are filled in, so the braces of a JSON example stay as they are."""

    def value(match: re.Match[str]) -> str:
        name = match[1] or match[2]
        if (cell := lookup(Cells(row), name)) is MISSING:
            raise GateError(f"the prompt has {match[0]}, and an input has no such column", suggest(name, row))
        return spell(cell)

    if not _PLACEHOLDER.search(prompt):
        raise GateError("the prompt leaves out the input", "put {input} or another {column} in it")
    return _PLACEHOLDER.sub(value, prompt)


def _sent_parts(row: dict[str, Any], prompt: str | None) -> list[Any]:
    names = sorted({"".join(groups) for groups in _PLACEHOLDER.findall(prompt or "")})
    parts = [row[key] for key in ("input", "messages", "prior_conversations") if key in row]
    return parts + [cell for name in names if name != "input" and (cell := lookup(Cells(row), name)) is not MISSING]


def _default_id(row: dict[str, Any], parts: list[Any]) -> str:
    """From the input itself, so that a baseline survives reordering, a new prompt or a corrected expected answer."""
    first = parts[0][-1].get("content") if "messages" in row and "input" not in row else parts[0]
    words = re.findall(r"\w+", spell(first)[:200].lower())
    return f"{'-'.join(words[:5])[:40]}-{fingerprint(parts)[:6]}".lstrip("-")
