"""What the stages of one case's recording share: the user's flags, the journal, and the way out to services."""

import threading
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import Folder
from aiqg_plus.base.record_settings import RecordSettings
from aiqg_plus.commands.record.credentials import find_access, find_judge_access, new_redactor
from aiqg_plus.commands.record.endpoint import Endpoint
from aiqg_plus.commands.record.functions import Function
from aiqg_plus.commands.record.in_flight import Gathered, gather
from aiqg_plus.commands.record.journal import JOURNAL_FILE, Journal
from aiqg_plus.commands.record.pacing import Pacer
from aiqg_plus.config.spec import CaseSpec
from aiqg_plus.report.screen import Screen

Stage = Literal["outputs", "evidence", "verdicts"]

_ENDPOINT_CONCURRENCY = 4
_ANEW = "anew"


class Flags(Struct, frozen=True, kw_only=True):
    only: tuple[str, ...] = ()
    again: bool = False
    prune: bool = False
    dry_run: bool = False
    allow_code: bool = False
    outputs: str | None = None
    model: str | None = None
    base_url: str | None = None
    api_key_env: str | None = None
    judge_model: str | None = None
    judge_base_url: str | None = None
    judge_api_key_env: str | None = None
    wikipedia_url: str | None = None
    concurrency: int | None = None
    rate: float | None = None
    retries: int = 4
    timeout: float = 300.0


class Progress(Struct):
    """What a stage did, or in a dry run would do."""

    stage: Stage
    file: str
    kept: int = 0
    asked: int = 0
    calls: int = 0
    """More than `asked` where conversations have set-ups."""
    recorded: int = 0
    errors: list[GateError] = []
    note: str = ""
    is_written: bool = False
    """The file holds all that has arrived."""
    waits_for: str = ""
    """The earlier stage without which this one cannot begin."""


def code_not_allowed(what: str) -> GateError:
    return GateError(f"the case would run {what}, which can read your keys", "read it, and then pass --allow-code")


class _NoCodeFolder(Folder):
    def resolve(self, name: str, must_exist: bool = True) -> str:
        if name.endswith(".py"):
            raise code_not_allowed(name)
        return super().resolve(name, must_exist)


class _NoCodeSpec(CaseSpec):
    """Every function that a case names is found through its folder, however deep in a check it stands."""

    def folder(self) -> Folder:
        folder = super().folder()
        return _NoCodeFolder(folder.path, folder.root)


class Session:
    def __init__(self, spec: CaseSpec, flags: Flags) -> None:
        self.spec = spec if flags.allow_code else _NoCodeSpec(spec.files, spec.settings)
        self.flags = flags
        self.settings = spec.settings.record or RecordSettings()
        self.setup = self.spec.setup()
        self.folder = self.setup.folder
        self.redactor = new_redactor()
        self.journal = Journal(self.folder.resolve(JOURNAL_FILE, must_exist=False))
        self._cancelled = threading.Event()

    def target(self, name: str) -> str:
        """The path of a file that recording writes."""
        if self.folder.join(name) in self.folder.inputs:
            raise GateError(f"{name} would be recorded over, and it is an input", "name another file")
        return self.folder.resolve(name, must_exist=False)

    def output_names(self) -> list[str]:
        return self.spec.output_names([self.flags.outputs] if self.flags.outputs else None)

    def resume(self, stage: Stage, file: str) -> tuple[dict[str, Any], bool]:
        """The replies that a stopped recording left, and whether what is in the file is to be asked anew."""
        if not self.flags.dry_run:
            self.journal.open()
        replies = self.journal.replies(file)
        was_anew = replies.pop(_ANEW, False)
        if self._asks_again(stage) and not was_anew:
            if not self.flags.dry_run:
                self.journal.forget(file)
            return {}, True
        return replies, was_anew

    def finish(self, progress: Progress, file: str) -> None:
        """The file is written, so the journal may let go of its replies."""
        self.journal.forget(file)
        progress.is_written = True

    def _asks_again(self, stage: Stage) -> bool:
        return self.flags.again and stage in (self.flags.only or ("outputs",))

    def pacer(self) -> Pacer:
        return Pacer(self.flags.retries, self.flags.rate, self._cancelled)

    def endpoint(self, for_judge: bool = False) -> Endpoint:
        flags = self.flags
        own = find_judge_access(flags.judge_base_url, flags.judge_api_key_env) if for_judge else None
        access = own or find_access(flags.base_url, flags.api_key_env)
        return Endpoint(access, flags.timeout, self.pacer(), self.redactor)

    def function(self, reference: str, *keys: str) -> Function:
        with self.spec.at("record", *keys):
            return Function(reference, self.setup, self.flags.timeout)

    def concurrency(self, is_own_code: bool) -> int:
        """The user's own code is not assumed to be safe to run in parallel."""
        return self.flags.concurrency or (1 if is_own_code else _ENDPOINT_CONCURRENCY)

    def gather(
        self, progress: Progress, file: str, jobs: Mapping[str, tuple[str, Callable[[], Any]]], concurrency: int
    ) -> Gathered:
        """Run each job, known by its key and called by its label, and journal its reply for `file`."""

        def saved(key: str, job: Callable[[], Any]) -> Any:
            reply = self.redactor.hide(job())
            if self._asks_again(progress.stage):
                self.journal.save(file, _ANEW, True)
            self.journal.save(file, key, reply)
            return reply

        self._cancelled.clear()
        screen = Screen(errors=True)
        screen.start_progress(len(jobs), f"Recording {progress.stage}")
        try:
            work = [(key, partial(saved, key, job)) for key, (_, job) in jobs.items()]
            gathered = gather(work, concurrency, self._cancelled, partial(screen.advance, 1))
        finally:
            screen.hide_progress()
        progress.recorded += len(gathered.replies)
        for key, (label, _) in jobs.items():
            if error := gathered.failures.get(key):
                self.redactor.hide_error(error)
                labelled = GateError(f"{label}: {error.problem}", error.remedy, self.spec.path)
                labelled.trace = error.trace
                progress.errors.append(labelled)
        if gathered.stopped:
            progress.errors.append(self.redactor.hide_error(gathered.stopped))
        return gathered
