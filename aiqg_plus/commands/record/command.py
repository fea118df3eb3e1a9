"""A program as the producer: the input on its stdin, the output on its stdout."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from typing import IO

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import decode
from aiqg_plus.base.findings import show
from aiqg_plus.base.size_limits import MAX_ITEM_BYTES
from aiqg_plus.commands.record.chat import ChatAnswer, Messages
from aiqg_plus.commands.record.pacing import Stopped
from aiqg_plus.commands.record.redaction import Redactor

_SHELL_WORDS = {"|", "||", "&&", ";", "<", ">", ">>", "2>&1"}
_WATCH_SECONDS = 0.05


def command_words(command: str | list[str]) -> list[str]:
    """No shell runs the command, and an input never becomes part of it."""
    words = command
    if isinstance(words, str):
        try:
            words = shlex.split(words.replace("\\", "\\\\") if os.name == "nt" else words)
        except ValueError as error:
            raise GateError(f"the command cannot be read: {error}", "write it as a list", keys=("command",)) from None
        if not _SHELL_WORDS.isdisjoint(words):
            raise GateError("the command is not run by a shell", "put the pipeline in a script", keys=("command",))
    if not words:
        raise GateError("the command is empty", "name a program", keys=("command",))
    return words


class Command:
    def __init__(self, words: list[str], folder: str, timeout: float, redactor: Redactor) -> None:
        self._folder = folder or "."
        self._name = words[0]
        has_folder = bool(os.path.dirname(self._name))
        program = os.path.join(self._folder, self._name) if has_folder else self._name
        self._words = [os.path.abspath(found) if (found := shutil.which(program)) else self._name, *words[1:]]
        self._timeout = timeout
        self._redactor = redactor
        self._running: set[subprocess.Popen[bytes]] = set()

    def chat(self, messages: Messages) -> ChatAnswer:
        first = messages[0]
        is_plain = len(messages) == 1 and first["role"] == "user" and isinstance(first.get("content"), str)
        # Files, not pipes: a child that the program leaves behind cannot hold them open against us.
        with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
            stdin.write((first["content"] if is_plain else json.dumps(messages, ensure_ascii=False)).encode())
            stdin.seek(0)
            seconds = self._run(stdin, stdout, stderr)
            stdout.seek(0)
            try:
                text = decode(stdout.read(), "")
            except GateError:
                raise GateError(f"{self._name} wrote something that is not UTF-8 text", "have it write UTF-8") from None
        return ChatAnswer(text.replace("\r\n", "\n").removesuffix("\n"), seconds)

    def close(self) -> None:
        for process in list(self._running):
            _kill(process)

    def _run(self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]) -> float:
        started = time.monotonic()
        try:
            process = subprocess.Popen(
                self._words,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=self._folder,
                env={"PYTHONIOENCODING": "utf-8", **os.environ},
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            problem = f"the command {self._name} cannot be started: {getattr(error, 'strerror', None) or error}"
            raise Stopped(problem, "install it, or give its path from the case's folder") from None
        self._running.add(process)
        # Waiting with a time limit polls, which would blur the latency.
        waiter = threading.Thread(target=process.wait, daemon=True)
        waiter.start()
        try:
            while waiter.is_alive():
                waiter.join(_WATCH_SECONDS)
                if max(_size(stdout), _size(stderr)) > MAX_ITEM_BYTES:
                    problem = f"what {self._name} wrote is past the limit of {MAX_ITEM_BYTES >> 20} MiB"
                    raise GateError(problem, "have it write only the output")
                if waiter.is_alive() and time.monotonic() - started > self._timeout:
                    problem = f"{self._name} did not finish within {self._timeout:g} s"
                    raise GateError(problem, "correct it, or raise --timeout")
        except GateError:
            _kill(process)
            raise
        finally:
            self._running.discard(process)
        if process.returncode:
            raise GateError(f"{self._name} exited with {process.returncode}{self._last_words(stderr)}", "correct it")
        return time.monotonic() - started

    def _last_words(self, stderr: IO[bytes]) -> str:
        stderr.seek(max(0, _size(stderr) - 65536))
        lines = self._redactor.hide(stderr.read().decode(errors="replace")).strip().splitlines()
        return f": {show(lines[-1], 300)}" if lines else ""


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _kill(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
