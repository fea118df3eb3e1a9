"""A judge's recorded verdicts. Checks look them up, and `gate record` collects the questions that have none."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import combinations
from typing import Literal
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import Folder
from aiqg_plus.base.findings import MISSING, show, spell
from aiqg_plus.base.row import Row
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.readers.json.small_files import read_json_lines

# No suffix of an output, so that `*.json` and `**/*.jsonl` leave it alone.
VERDICTS_FILE = "judge.verdicts"
FORMAT = 1

QuestionKind = Literal["guideline", "claim"]
ANSWERS: dict[QuestionKind, tuple[str, ...]] = {
    "guideline": ("yes", "no"),
    "claim": ("supported", "unsupported", "contradicted"),
}
_EARLIER_PASSAGES, _EARLIER_CANDIDATES = 6, 12
_REPAIR = "restore it from version control, or remove that line and run `gate record`"


class Question(Struct, frozen=True):
    """Does the output `text` meet the guideline `subject`, or does the evidence `text` support the claim `subject`?"""

    kind: QuestionKind
    subject: str
    text: str
    input: str = ""
    """What the output answers, where the judge needs it."""

    def key(self, model: str) -> str:
        # A checkout may change line ends, and an editor the last one.
        parts = [part.replace("\r\n", "\n").strip() for part in (model, self.kind, self.subject, self.text, self.input)]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


class JudgeVerdict(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A line of the file. `output` and `question` are for its readers; `key` alone finds it."""

    output: str
    question: str
    answer: str
    reason: str
    model: str
    key: str
    in_place: bool = False
    """The judge saw the claim with its lead-in. The first release sent a claim alone, and left this out."""


class _Header(Struct):
    format: int
    model: str = ""


class Verdicts:
    """The verdicts of a case's folder. They are the named model's, or else those of the last one recorded."""

    def __init__(self, folder: Folder, model: str | None) -> None:
        self.path = folder.resolve(VERDICTS_FILE, must_exist=False)
        self.named_model = model
        self.wanted: dict[str, tuple[Question, str]] | None = None
        """While `gate record` collects: each question asked, by its key, with the first output that asked it."""
        self.carried: dict[str, JudgeVerdict] = {}
        """Verdicts of the first release, by the key that their question has now."""

    @cached_property
    def _stored(self) -> tuple[str, dict[str, JudgeVerdict]]:
        return _read(self.path) if os.path.exists(self.path) else ("", {})

    @property
    def recorded_model(self) -> str:
        return self._stored[0]

    @property
    def by_key(self) -> dict[str, JudgeVerdict]:
        return self._stored[1]

    @property
    def model(self) -> str:
        return self.named_model or self.recorded_model

    @cached_property
    def bare_claims(self) -> dict[str, list[str]]:
        """The claims that the first release had judged, by output."""
        claims: dict[str, list[str]] = {}
        for verdict in self.by_key.values():
            if verdict.answer in ANSWERS["claim"] and not verdict.in_place:
                claims.setdefault(verdict.output, []).append(verdict.question)
        return claims

    def ask(self, question: Question, output: str, label: str = "", earlier: Iterable[Question] = ()) -> JudgeVerdict:
        """`earlier` are the forms in which the first release may have put the question."""
        key = question.key(self.model)
        verdict = self.by_key.get(key) or self.carried.get(key)
        if verdict is None:
            found = (self.by_key.get(form.key(self.model)) for form in earlier)
            if verdict := next((one for one in found if one and not one.in_place), None):
                self.carried[key] = verdict
        if self.wanted is not None:
            self.wanted.setdefault(key, (question, output))
            return verdict or JudgeVerdict(output, question.subject, ANSWERS[question.kind][0], "", self.model, key)
        name = f"the {question.kind} {show(label or question.subject)}"
        if verdict is None:
            raise self._missing(name, question, output)
        if verdict.answer not in ANSWERS[question.kind]:
            remedy = f"write one of {', '.join(ANSWERS[question.kind])}"
            raise GateError(f"the verdict on {name} cannot be {show(verdict.answer)}", remedy, self.path)
        return verdict

    def _missing(self, name: str, question: Question, output: str) -> GateError:
        remedy = "run `gate record` on this case" + (", or give it checks" if question.kind == "guideline" else "")
        models = self._once_judged.get((output, question.subject))
        if not models:
            return GateError(f"{name} has no recorded verdict", remedy)
        reason = "the text has changed" if self.model in models else f"it is by {min(models)}, not by {self.model}"
        return GateError(f"the verdict on {name} is stale: {reason}", remedy)

    @cached_property
    def _once_judged(self) -> dict[tuple[str, str], set[str]]:
        models: dict[tuple[str, str], set[str]] = {}
        for verdict in self.by_key.values():
            models.setdefault((verdict.output, verdict.question), set()).add(verdict.model)
        return models


_STORES: "WeakKeyDictionary[Folder, Verdicts]" = WeakKeyDictionary()


def verdicts_of(setup: Setup) -> Verdicts:
    """The case's store. A check that will ask calls this as it loads, so that the file counts as one of the case's."""
    if setup.folder not in _STORES:
        judge = setup.settings.record and setup.settings.record.judge
        _STORES[setup.folder] = Verdicts(setup.folder, (judge.function or judge.model) if judge else None)
    return _STORES[setup.folder]


def judge_guideline(setup: Setup, row: Row, name: str, description: str, text: str) -> JudgeVerdict:
    """`yes` or `no`: whether the output's text meets a guideline."""
    asked = "" if row.input is MISSING or row.input is None else spell(row.input)
    return verdicts_of(setup).ask(Question("guideline", description, text, asked), row.id, name)


def judge_claim(
    setup: Setup, row: Row, claim: str, passages: list[str], nearest: Callable[[int], list[str]]
) -> JudgeVerdict:
    """`supported`, `unsupported` or `contradicted`. `nearest` gives so many passages, in the evidence's order."""
    store = verdicts_of(setup)
    earlier = _earlier_forms(store, row, claim, passages, nearest) if store.bare_claims else ()
    return store.ask(Question("claim", claim, "\n\n".join(passages)), row.id, earlier=earlier)


def _earlier_forms(
    store: Verdicts, row: Row, claim: str, passages: list[str], nearest: Callable[[int], list[str]]
) -> Iterator[Question]:
    """The first release left out a lead-in, kept an opening such as "In short," and ranked passages otherwise.

    Its verdict holds while the output has its claim, and the evidence has its passages, the best of today's among them.
    """
    parts = claim.split(": ")
    bare = [": ".join(parts[first:]) for first in range(len(parts))]
    judged = store.bare_claims.get(row.id, [])
    said = " ".join(spell(row.output).split())
    wordings = [*bare, *(longer for longer in judged if claim in longer and longer in said)]
    yield from (Question("claim", wording, "\n\n".join(passages)) for wording in wordings)
    if wordings := [wording for wording in wordings if wording in judged]:
        best = set(nearest(1))
        for chosen in filter(best.issubset, combinations(nearest(_EARLIER_CANDIDATES), _EARLIER_PASSAGES)):
            yield from (Question("claim", wording, "\n\n".join(chosen)) for wording in wordings)


def file_content(model: str, verdicts: Iterable[JudgeVerdict]) -> bytes:
    """A line a verdict, in an order that does not depend on when each arrived."""
    ordered = sorted(verdicts, key=lambda verdict: (verdict.output, verdict.question, verdict.key))
    lines = [msgspec.json.format(msgspec.json.encode(line), indent=0) for line in (_Header(FORMAT, model), *ordered)]
    return b"\n".join(lines) + b"\n"


def _read(path: str) -> tuple[str, dict[str, JudgeVerdict]]:
    header: _Header | None = None
    verdicts: dict[str, JudgeVerdict] = {}
    for number, line in read_json_lines(path, "the line of verdicts", _REPAIR):
        try:
            if header is None:
                header = msgspec.convert(line, type=_Header)
                if header.format != FORMAT:
                    problem = f"the verdicts are in format {header.format}, and this gate reads format {FORMAT}"
                    raise GateError(problem, "update gate", path, number)
                continue
            verdict = msgspec.convert(line, type=JudgeVerdict)
        except msgspec.MsgspecError as error:
            raise GateError(f"the line is not a recorded verdict: {error}", _REPAIR, path, number) from None
        if verdicts.setdefault(verdict.key, verdict).answer != verdict.answer:
            raise GateError("an earlier line gives another answer to this question", "keep one of them", path, number)
    return header.model if header else "", verdicts
