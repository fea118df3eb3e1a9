"""The rows that a case's `record` asks for, and whether its recording still has them."""

from collections import Counter
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING, plural, show
from aiqg_plus.base.record_settings import RecordSettings
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.commands.record.chat import Messages, fingerprint
from aiqg_plus.commands.record.inputs import InputConversation, from_dataset, read_inputs
from aiqg_plus.commands.record.logs import recorded_rows
from aiqg_plus.config.spec import CaseSpec


class PlannedRow(Struct):
    id: str
    key: str
    """A fingerprint of the whole request."""
    conversation: InputConversation
    exchanges: list[Messages]
    """The calls to make, in order. The last one's answer is the output."""
    columns: dict[str, Any]
    """What its row has apart from the reply."""
    input_key: str
    """A fingerprint of the input alone."""
    case_key: str
    """A fingerprint of the rest of the request, which all runs share."""


class Recording:
    """The rows that an earlier `gate record` wrote.

    A row's `recorded` is its run's `key`. With a dataset it is the `input_key`, so that a new prompt or model leaves
    the rows with the same answer as they are. There `recorded_with` is a serial number and the `case_key` at which
    the answer last changed, and the highest stands for the whole file.
    """

    def __init__(self, path: str) -> None:
        self.rows = recorded_rows(path, lambda row: "recorded" in row and isinstance(row.get("id"), str))
        self.by_id = {row["id"]: row for row in self.rows}
        self._by_key = {str(row["recorded"]): row for row in self.rows}
        versions = (str(row.get("recorded_with")).partition("-") for row in self.rows)
        self._serial, self._case_key = max(((int(n), key) for n, _, key in versions if n.isdecimal()), default=(0, ""))

    def row_of(self, run: PlannedRow) -> dict[str, Any]:
        """The run's earlier row, also under another id; empty if it has none."""
        return self.by_id.get(run.id) or self.answer_to(run) or {}

    def answer_to(self, run: PlannedRow) -> dict[str, Any] | None:
        """The row that was recorded for the same request."""
        own = self.by_id.get(run.id)
        if own and own["recorded"] == run.input_key and self._case_key == run.case_key:
            return own
        return self._by_key.get(run.key)

    def version_for(self, run: PlannedRow) -> str:
        """The `recorded_with` of an answer that arrives now."""
        return f"{self._serial + (self._case_key != run.case_key)}-{run.case_key}"


def plan_runs(settings: RecordSettings, model: str | None, setup: Setup) -> list[PlannedRow]:
    """An error's `keys` start at `record`."""
    producer = [model, settings.command, settings.function, settings.reset, settings.parameters]
    case_key = fingerprint(producer, settings.system, settings.prompt)
    only_replies = from_dataset(setup.settings)
    runs: dict[str, PlannedRow] = {}
    repeats: Counter[str] = Counter()
    for conversation in read_inputs(settings, setup):
        exchanges = _exchanges(conversation, settings, model)
        request = fingerprint(producer, exchanges)
        for number in range(1, settings.runs + 1):
            repeats[request] += 1
            # The first run keeps its id when `runs` changes, and with it its place in a baseline.
            name = conversation.id if number == 1 else f"{conversation.id}#{number}"
            if name in runs:
                raise GateError(f"the id {show(name)} is also that of a later run", "rename it", keys=("inputs",))
            columns = {"id": name}
            if not only_replies or setup.columns.group == "group":
                columns["group"] = conversation.id
            if not only_replies:
                columns |= conversation.columns
            key = fingerprint(request, repeats[request])
            runs[name] = PlannedRow(name, key, conversation, exchanges, columns, conversation.content, case_key)
    return list(runs.values())


def check_recording(spec: CaseSpec, names: list[str]) -> None:
    """Raise if `gate record` wrote the case's own outputs, and the case has since asked for more or for others."""
    settings = spec.settings.record
    if settings is None or len(names) != 1:
        return
    # Where only `--model` names the producer, the case cannot say what a request was.
    knows_requests = bool(settings.model or settings.command or settings.function)
    if settings.inputs is None and not (spec.settings.dataset and (knows_requests or settings.prompt)):
        return
    setup = spec.setup()
    try:
        recording = Recording(setup.folder.resolve(names[0]))
    except GateError:
        # Outputs from elsewhere are judged as they stand, and the readers report a broken file.
        return
    with spec.at("record"):
        runs = plan_runs(settings, settings.model, setup)
    missing = [run for run in runs if run.id not in recording.by_id]
    if behind := missing or [run for run in runs if _is_stale(recording, run, knows_requests)]:
        fault = "lacks" if missing else "has an earlier input, prompt or producer for"
        problem = f"{names[0]} {fault} {len(behind):,} of {plural(len(runs), 'output')}, first {show(behind[0].id)}"
        keys = ("dataset",) if settings.inputs is None else ("record", "inputs")
        raise spec.located(GateError(problem, "run `gate record`, and commit the file"), *keys)


def _is_stale(recording: Recording, run: PlannedRow, knows_requests: bool) -> bool:
    row = recording.by_id[run.id]
    if any(row.get(name, MISSING) != value for name, value in run.columns.items()):
        return True
    # A row without a key is a call that failed: the readers fail it, unless it holds an earlier reply.
    if row["recorded"] is None:
        return knows_requests and row.get("output") is not None
    if "input" in row and "input" not in run.columns:
        # It has copies of columns that are now the dataset's, and they would win over those.
        return True
    if knows_requests:
        return recording.answer_to(run) is not row
    return "input" not in row and row["recorded"] != run.input_key


def _exchanges(conversation: InputConversation, settings: RecordSettings, model: str | None) -> list[Messages]:
    exchanges = [*conversation.priors, conversation.messages]
    if conversation.priors and model and not settings.reset:
        exchanges = [_as_history(exchanges)]
    system = [{"role": "system", "content": settings.system}] if settings.system else []
    return [messages if messages[0]["role"] == "system" else [*system, *messages] for messages in exchanges]


def _as_history(conversations: list[Messages]) -> Messages:
    """One conversation, for a model without a memory. Many chat templates refuse two user's turns in a row."""
    history: Messages = []
    for message in (message for conversation in conversations for message in conversation):
        pair = [*history[-1:], message]
        if history and all(turn["role"] == "user" and isinstance(turn.get("content"), str) for turn in pair):
            history[-1] = {"role": "user", "content": "\n\n".join(turn["content"] for turn in pair)}
        else:
            history.append(message)
    return history
