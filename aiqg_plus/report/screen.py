"""Writing to the terminal: colour where it is wanted, and a progress bar on long runs."""

import errno
import os
import sys
import time
from collections.abc import Sequence
from typing import Any, TextIO

from aiqg_plus.report.render import Line, plain

_BAR_AFTER_SECONDS = 0.5


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")


class Screen:
    """Standard output, or with `errors` standard error. If its reader goes away, the run goes on without it."""

    def __init__(self, colour: bool | None = None, errors: bool = False) -> None:
        self.stream = sys.stderr if errors else sys.stdout
        self.colour = wants_colour(self.stream) if colour is None else colour
        self._console: Any = None
        self._bar: Any = None
        self._total = self._done = 0
        self._label = ""
        self._next_draw = 0.0

    def write(self, lines: Sequence[Line]) -> None:
        self.hide_progress()
        try:
            if self.colour:
                self._write_in_colour(lines)
            else:
                self.stream.write(plain(lines))
        except OSError as error:
            self._give_up(error)

    def flush(self) -> None:
        try:
            self.stream.flush()
        except OSError as error:
            self._give_up(error)

    def start_progress(self, total: int, label: str = "Checking") -> None:
        """The bar shows only on a terminal, once the run has taken a while."""
        if sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
            self._total, self._done, self._label = total, 0, label
            self._next_draw = time.monotonic() + _BAR_AFTER_SECONDS

    def advance(self, amount: int) -> None:
        self._done += amount
        if not self._total or time.monotonic() < self._next_draw:
            return
        self._next_draw = time.monotonic() + 0.1
        if self._bar is None:
            from rich.console import Console
            from rich.progress import Progress

            # No refreshing thread, which would make it unsafe to fork workers.
            self._bar = Progress(
                console=Console(stderr=True, no_color=not self.colour),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._bar.add_task(self._label, total=self._total)
        self._bar.update(self._bar.task_ids[0], completed=min(self._done, self._total))
        self._bar.start()
        self._bar.refresh()

    def hide_progress(self) -> None:
        if self._bar is not None and self._bar.live.is_started:
            self._bar.stop()

    def _write_in_colour(self, lines: Sequence[Line]) -> None:
        from rich.console import Console
        from rich.segment import Segment, Segments
        from rich.style import Style

        if self._console is None:
            self._console = Console(file=self.stream, force_terminal=True, color_system="standard", no_color=False)
            self._console.on_broken_pipe = self._silence
        pieces = (
            Segment(text, Style.parse(style) if style else None)
            for line in lines
            for text, style in [*line, ("\n", "")]
        )
        self._console.print(Segments(pieces), soft_wrap=True, end="")

    def _give_up(self, error: OSError) -> None:
        self._silence()
        # Windows reports a closed pipe as an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise error

    def _silence(self) -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.stream.fileno())
