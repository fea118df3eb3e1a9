"""The rows that a case's `record` asks for, and whether its recording still has them."""

from collections import Counter
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING, plural, show
from aiqg_plus.base.record_settings import RecordSettings
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.commands.record.chat import Messages, fingerprint
from aiqg_plus.commands.record.inputs import Conversation, read_inputs
from aiqg_plus.commands.record.logs import recorded_rows
from aiqg_plus.config.spec import CaseSpec


class Run(Struct):
    id: str
    key: str
    conversation: Conversation
    exchanges: list[Messages]
    """The calls to make, in order. The last one's answer is the output."""

    @property
    def columns(self) -> dict[str, Any]:
        """What its row has beside the reply."""
        return {"id": self.id, "group": self.conversation.id, **self.conversation.columns}


def plan_runs(settings: RecordSettings, model: str | None, setup: Setup) -> list[Run]:
    """An error's `keys` start at `record`."""
    producer = [model, settings.command, settings.function, settings.reset, settings.parameters]
    runs: dict[str, Run] = {}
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
            runs[name] = Run(name, fingerprint(request, repeats[request]), conversation, exchanges)
    return list(runs.values())


def is_recorded_row(row: dict[str, Any]) -> bool:
    return "recorded" in row and isinstance(row.get("id"), str)


def check_recording(spec: CaseSpec, names: list[str]) -> None:
    """Raise if `gate record` wrote the case's own outputs, and the case has since asked for more or for others."""
    settings = spec.settings.record
    if settings is None or settings.inputs is None or len(names) != 1:
        return
    setup = spec.setup()
    try:
        rows = {row["id"]: row for row in recorded_rows(setup.folder.resolve(names[0]), is_recorded_row)}
    except GateError:
        # Outputs from elsewhere are judged as they stand, and the readers report a broken file.
        return
    with spec.at("record"):
        runs = plan_runs(settings, settings.model, setup)
    # Where only `--model` names the producer, the case cannot say what a request was.
    knows_requests = bool(settings.model or settings.command or settings.function)
    missing = [run for run in runs if run.id not in rows]
    if behind := missing or [run for run in runs if _is_stale(rows[run.id], run, knows_requests)]:
        fault = "lacks" if missing else "has an earlier input, prompt or producer for"
        problem = f"{names[0]} {fault} {len(behind):,} of {plural(len(runs), 'output')}, first {show(behind[0].id)}"
        raise spec.located(GateError(problem, "run `gate record`, and commit the file"), "record", "inputs")


def _is_stale(row: dict[str, Any], run: Run, knows_requests: bool) -> bool:
    # A row without a key is a call that failed: the readers fail it, unless it holds an earlier reply.
    is_other_request = row["recorded"] != run.key and (row["recorded"] is not None or row.get("output") is not None)
    return (knows_requests and is_other_request) or any(row.get(k, MISSING) != v for k, v in run.columns.items())


def _exchanges(conversation: Conversation, settings: RecordSettings, model: str | None) -> list[Messages]:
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
