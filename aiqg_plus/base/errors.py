"""The two ways that judging stops: the gate cannot judge, or one output cannot be read."""

from collections.abc import Iterable

from aiqg_plus.base.size_limits import REGEX_SECONDS

Keys = tuple[str | int, ...]


class GateError(Exception):
    """The gate cannot judge (exit 2): what is wrong, where, and what to do.

    While a case loads, `keys` points at the option at fault, and the loader turns it into a file and line.
    `code` is for callers that treat one kind of error apart: they never read the message.
    """

    def __init__(
        self,
        problem: str,
        remedy: str = "",
        file: str = "",
        line: int = 0,
        column: int = 0,
        keys: Keys = (),
        *,
        code: str = "",
    ) -> None:
        super().__init__(problem)
        self.problem = problem
        self.remedy = remedy
        self.file = file
        self.line = line
        self.column = column
        self.keys = keys
        self.code = code
        self.trace = ""

    def __str__(self) -> str:
        where = place(self.file, self.line, self.column)
        return f"{where}{': ' if where else ''}{self.problem}" + (f" ({self.remedy})" if self.remedy else "")


class UnreadableOutput(Exception):
    """One output is bad beyond checking (exit 1). It is listed once, under `check`: `json_parse` or `reply`.

    With `needs_noun`, the statement lacks its subject ("is empty"). `cause` is the parser's reason alone.
    """

    def __init__(
        self,
        code: str,
        statement: str,
        remedy: str = "",
        text: str = "",
        offset: int = 0,
        check: str = "json_parse",
        *,
        needs_noun: bool = False,
        cause: str = "",
    ) -> None:
        super().__init__(code, statement)
        self.code = code
        self.statement = statement
        self.remedy = remedy
        self.text = text
        self.offset = offset
        self.check = check
        self.needs_noun = needs_noun
        self.cause = cause

    @property
    def problem(self) -> str:
        return self.about("the output")

    def about(self, noun: str) -> str:
        """The problem, where the text is not an output but "the file" or "the row"."""
        return f"{noun} {self.statement}" if self.needs_noun else self.statement


def own_fault(error: Exception) -> GateError:
    """A bug in gate, with the place of it in one line."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    where = "".join(f" at {frame.filename}:{frame.lineno}" for frame in frames[-1:])
    return GateError(f"gate itself failed: {error!r}{where}", "please report this, with the input that caused it")


def regex_too_slow(pattern: str) -> GateError:
    return GateError(
        f"the regex {pattern} went past the limit of {REGEX_SECONDS:g} second for one match",
        "simplify the pattern: nested or overlapping repeats backtrack without end",
    )


def place(file: str, line: int = 0, column: int = 0) -> str:
    """`file:line:column`, less the parts that are unknown."""
    return ":".join(str(part) for part in (file, line, column) if part) if file else ""


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a misspelling of."""
    from rapidfuzz import fuzz, process

    match = process.extractOne(name, list(known), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=60)
    return match[0] if match else None


def suggest(name: str, known: Iterable[str]) -> str:
    """A remedy for an unknown name: the nearest valid one, or else the choices."""
    choices = sorted(known)
    if match := nearest(name, choices):
        return f'did you mean "{match}"?'
    return f"choose from {', '.join(choices[:30])}{', …' if len(choices) > 30 else ''}" if choices else "remove it"
