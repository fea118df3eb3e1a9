"""Recording outputs: a row of the case's log for each run of each input."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

from aiqg_plus.base.atomic import write_file
from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING, plural, show, spell
from aiqg_plus.base.row import Reply
from aiqg_plus.base.settings import as_list
from aiqg_plus.base.size_limits import MAX_ITEM_BYTES
from aiqg_plus.checks._shared.rules import written_traits
from aiqg_plus.commands.record.chat import Chat, reply_in
from aiqg_plus.commands.record.command import Command, command_words
from aiqg_plus.commands.record.endpoint import check_parameters
from aiqg_plus.commands.record.in_flight import Gathered
from aiqg_plus.commands.record.inputs import from_dataset
from aiqg_plus.commands.record.logs import json_lines
from aiqg_plus.commands.record.planned_rows import PlannedRow, Recording, plan_runs
from aiqg_plus.commands.record.session import Progress, Session, code_not_allowed
from aiqg_plus.commands.record.stored_rows import RowWriter, received
from aiqg_plus.readers.columns import Cells, lookup

_LAYOUT = "columns: {id: id, group: group, input: input, output: output}"


class Outputs:
    """Checks everything that can be checked before the first call is paid for."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.settings = settings = session.settings
        self.model = session.flags.model or settings.model
        with session.spec.at("record"):
            self._check_producer()
            self.runs = plan_runs(settings, self.model, session.setup)
        with session.spec.at():
            self.name = self._file_name()
            self.path = session.target(self.name)
            self._check_layout()

    def record(self) -> Progress:
        session = self.session
        replies, anew = session.resume("outputs", self.name)
        earlier = Recording(self.path)
        self._check_columns(RowWriter(session.spec.settings, self.runs, earlier))
        stored = {} if anew else {run.key: earlier.answer_to(run) for run in self.runs}
        known = {key: row for key, row in stored.items() if row and received(row) is not None}
        known |= replies
        pending = [run for run in self.runs if run.key not in known]
        calls = sum(len(run.exchanges) for run in pending)
        progress = Progress("outputs", self.path, len(self.runs) - len(pending), len(pending), calls)
        if session.flags.dry_run:
            return progress
        gathered = self._ask(pending, progress) if pending else Gathered()
        known |= gathered.replies
        if gathered.stopped or not any(run.key in known for run in self.runs):
            return progress
        # A person may have added a column while the calls were made.
        earlier = Recording(self.path)
        writer = RowWriter(session.spec.settings, self.runs, earlier)
        rows = writer.rows(known, gathered.failures)
        if rows != earlier.rows:
            write_file(self.path, json_lines(rows, session.spec.settings.encoding_of("outputs")))
        session.finish(progress, self.name)
        counts = {
            "removed {} that the case no longer asks for": len(earlier.by_id.keys() - {run.id for run in self.runs}),
            "review the columns added by hand in {} with a new answer": writer.to_review,
            "a secret was redacted in {}, which `gate run` will fail": sum("redacted" in row for row in rows),
        }
        progress.note = "; ".join(note.format(plural(count, "row")) for note, count in counts.items() if count)
        return progress

    def _check_producer(self) -> None:
        settings = self.settings
        producers = [name for name in ("command", "function") if getattr(settings, name) is not None]
        if len(producers) + bool(self.model) != 1:
            problem = "record names several producers" if producers else "record names no producer"
            raise GateError(problem, "set one of model, command and function")
        if settings.parameters and not self.model:
            raise GateError("parameters go only to a model", "remove them", keys=("parameters",))
        check_parameters(settings.parameters)
        if settings.command is not None:
            command_words(settings.command)

    def _file_name(self) -> str:
        names = as_list(self.session.flags.outputs or self.session.spec.settings.outputs_glob)
        if len(names) != 1 or not names[0].endswith(".jsonl") or not set("*?[").isdisjoint(names[0]):
            what = "--outputs" if self.session.flags.outputs else "outputs_glob"
            problem = f"outputs are recorded into one JSON Lines file, and {what} is {show(', '.join(names))}"
            raise GateError(problem, "name one such as outputs.jsonl", keys=("outputs_glob",))
        return names[0]

    def _check_layout(self) -> None:
        columns = self.session.setup.columns
        rules = written_traits(self.session.spec.settings.checks)
        needs_group = self.settings.runs > 1 and any(traits.by_group for _, traits, _ in rules)
        if self.settings.runs > 1 and self.session.spec.settings.dataset and columns.group != "group":
            problem = "several runs of an input find the dataset's row by their group"
            raise GateError(problem, "add group: group to columns", keys=("columns",))
        if columns.id != "id" or not (columns.output or "").startswith("output") or (needs_group and not columns.group):
            raise GateError("the case would not find the recorded columns", f"write {_LAYOUT}", keys=("columns",))
        if self.model and not (self.session.spec.settings.envelope and columns.output == "output"):
            problem = "a model's replies are recorded whole, so that one that was cut off or refused fails"
            raise GateError(problem, f"write envelope: auto and {_LAYOUT}", keys=("record", "model"))

    def _check_columns(self, writer: RowWriter) -> None:
        spec = self.session.spec
        if not self.session.flags.prune and (at_risk := writer.at_risk()):
            problem = f'the case no longer asks for the row {show(at_risk[0])}, whose "{at_risk[1]}" would be lost'
            raise GateError(problem, "restore that input, or pass --prune to remove the row", self.path)
        if spec.settings.dataset and not from_dataset(spec.settings):
            return
        rows = [Cells(run.conversation.columns | run.columns | writer.by_hand(run)) for run in self.runs]
        for part in ("source", "input", "expected"):
            column = getattr(self.session.setup.columns, part)
            if column and not column.startswith("output") and all(lookup(row, column) is MISSING for row in rows):
                error = GateError(f'no input has the column "{column}"', "add it to the inputs")
                raise spec.located(error, "columns", part)

    def _ask(self, pending: list[PlannedRow], progress: Progress) -> Gathered:
        session, settings = self.session, self.settings
        with ExitStack() as stack:
            chat = self._producer(stack)
            reset = session.function(settings.reset, "reset").run if settings.reset else None
            jobs = {run.key: (run.id, partial(self._produce, run, chat, reset)) for run in pending}
            # Conversations that share a memory would see each other.
            has_memory = reset or any(len(run.exchanges) > 1 for run in pending)
            concurrency = 1 if has_memory else session.concurrency(is_own_code=not self.model)
            return session.gather(progress, self.name, jobs, concurrency)

    def _producer(self, stack: ExitStack) -> Chat:
        session, settings = self.session, self.settings
        if self.model:
            return partial(session.endpoint().chat, self.model, parameters=settings.parameters)
        if settings.function:
            return session.function(settings.function, "function").chat
        words = command_words(settings.command or "")
        if not session.flags.allow_code:
            raise session.spec.located(code_not_allowed(show(" ".join(words), 200)), "record", "command")
        command = Command(words, session.folder.path, session.flags.timeout, session.redactor)
        stack.callback(command.close)
        return command.chat

    def _produce(self, run: PlannedRow, chat: Chat, reset: Callable[..., Any] | None) -> dict[str, Any]:
        """The set-up is replayed for each run, so that no test depends on another and any can be resumed."""
        for number, messages in enumerate(run.exchanges):
            if reset:
                reset(context_reset=True, memory_reset=number == 0)
            answer = chat(messages)
        output = answer.output
        reply = reply_in(output)
        if reply and reply.problem == "error":
            raise GateError(f"the request ended in an error: {reply.detail}", "record it again")
        text = reply.text if reply else "" if output is None else spell(output)
        if not text.strip() and not (reply and (reply.tool_calls or reply.problem)):
            raise GateError("the producer returned nothing", "check it with this input, and record again")
        if len(text) > MAX_ITEM_BYTES:
            raise GateError(f"the output is past the limit of {MAX_ITEM_BYTES >> 20} MiB", "return a shorter one")
        usage = {"usage": reply.usage} if reply and reply.usage else {}
        secrets: set[str] = set()
        self.session.redactor.hide(_written(reply) if reply else output, secrets)
        redacted = {"redacted": sorted(secrets)} if secrets else {}
        return {"output": output, "latency_ms": round(answer.seconds * 1000), **usage, **redacted}


def _written(reply: Reply) -> list[Any]:
    """What the assistant wrote. A secret that it was only given, in a prompt or a tool's result, is no leak."""
    turns = [[turn.text, turn.unread] for turn in reply.turns if turn.role == "assistant"]
    return [reply.text, turns, [call.arguments for call in reply.tool_calls]]
