"""The `rubric` check."""

from decimal import Decimal
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from aiqg_plus.base.errors import GateError, Keys, UnreadableOutput, suggest
from aiqg_plus.base.files import read_text
from aiqg_plus.base.findings import Finding, Outcome, Quote, failed, show, spell
from aiqg_plus.base.keys import Options, Text, doc
from aiqg_plus.base.paths import label
from aiqg_plus.base.settings import Policy
from aiqg_plus.check_api.convert import convert
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import OptionType, as_text
from aiqg_plus.check_api.output import Record, leaves
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.check_api.traits import PassMark
from aiqg_plus.checks._shared.rules import Rule, build_rules
from aiqg_plus.models.judge_verdicts import judge_guideline, verdicts_of
from aiqg_plus.readers.json.positions import field_lines

Points = Annotated[float, Meta(ge=-1e9, le=1e9)]


class Checks(OptionType):
    """The checks that decide a guideline."""

    __slots__ = ("rules",)
    schema: ClassVar[dict[str, Any]] = {"type": "object", "minProperties": 1, "title": "checks"}

    def __init__(self, rules: list[Rule]) -> None:
        self.rules = rules

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        if not isinstance(value, dict):
            raise GateError("a guideline's checks must be a mapping", "write them like the case's own checks")
        rules = build_rules(value, setup)
        for rule in rules:
            if rule.declaration.whole_case or getattr(rule.options, "p95", None):
                problem = f"{rule.kind} judges the whole case here, and a guideline is about one output"
                raise GateError(problem, "move it to the case's own checks", keys=rule.keys)
            if replace(rule.policy, name=None, turns=None) != Policy():
                problem = "severity, min_pass_rate, per, significance and when mean nothing inside a guideline"
                raise GateError(problem, "set them on the rubric itself", keys=rule.keys)
        return cls(rules)


class Guideline(Options, frozen=True, kw_only=True):
    id: Annotated[Text, doc("Its name in reports.")]
    description: Annotated[Text, doc("What a good output does. Without `checks`, this is the judge's question.")]
    correct_score: Annotated[Points, doc("The points when it is met.")]
    incorrect_score: Annotated[Points, doc("The points when it is not; they may be negative.")]
    checks: Annotated[Checks | None, doc("Checks that must all pass. Default: a judge's recorded verdict.")] = None

    def points(self, is_met: bool) -> Decimal:
        return _exact(self.correct_score if is_met else self.incorrect_score)

    @property
    def best(self) -> Decimal:
        return _exact(max(self.correct_score, self.incorrect_score))

    @property
    def worst(self) -> Decimal:
        return _exact(min(self.correct_score, self.incorrect_score))


class Rubric(Options, frozen=True, kw_only=True):
    guidelines: list[Guideline]
    min_score_to_pass: Points


class RubricFile(OptionType):
    """llm-regression-tester's list of rubrics. Only the one that the case names is compiled."""

    __slots__ = ("chosen", "entries", "name")
    schema: ClassVar[dict[str, Any]] = {"type": "string", "title": "file"}
    chosen: Rubric

    def __init__(self, name: str, entries: Any) -> None:
        self.name = name
        if not isinstance(entries, list) or not all(isinstance(entry, dict) and "name" in entry for entry in entries):
            raise GateError(f"{name} is not a list of rubrics", "write [{name, min_score_to_pass, guidelines}]")
        self.entries: dict[str, dict[str, Any]] = {}
        for entry in entries:
            if self.entries.setdefault(spell(entry["name"]), entry) is not entry:
                raise GateError(f"{name} has two rubrics named {show(entry['name'])}", "rename one of them")

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        name = as_text(value, "a file's name")
        return cls(name, setup.read_json(name))

    def choose(self, name: str | None, setup: Setup) -> None:
        if name is None and len(self.entries) == 1:
            name = next(iter(self.entries))
        if name is None or name not in self.entries:
            problem = f'{self.name} has no rubric "{name}"' if name else f"say which rubric of {self.name} applies"
            raise GateError(problem, suggest(name or "", self.entries), keys=("rubric",))
        entry = _known_keys(self.entries[name], Rubric)
        if isinstance(entry.get("guidelines"), list):
            entry["guidelines"] = [_known_keys(guideline, Guideline) for guideline in entry["guidelines"]]
        try:
            self.chosen = convert(entry, Rubric, setup)
            _check_rubric(self.chosen, setup)
        except GateError as error:
            if not error.file:
                error.file = setup.folder.join(self.name)
                lines = field_lines(read_text(error.file))
                keys = (list(self.entries).index(name), *error.keys)
                error.line = max(lines.get(label(keys[:depth]), 1) for depth in range(1, len(keys) + 1))
            raise


def _known_keys(entry: Any, target: type[Options]) -> Any:
    """The file's own tool ignores other keys, so users keep notes in them."""
    return {key: entry[key] for key in target.__struct_fields__ if key in entry} if isinstance(entry, dict) else entry


def _exact(points: float) -> Decimal:
    """Points as they were typed, so that 0.7 and 0.1 reach 0.8."""
    return Decimal(repr(points))


def _written(points: Decimal) -> str:
    return f"{points.normalize() + 0:f}"


def _validate(setup: Setup, options: Any) -> None:
    if options.file:
        for key in ("guidelines", "min_score_to_pass"):
            if getattr(options, key) is not None:
                raise GateError(f"{key} and file cannot be used together", "keep one of them", keys=(key,))
        options.file.choose(options.rubric, setup)
    elif options.rubric:
        raise GateError("rubric names one of a file's rubrics, and there is no file", "add file", keys=("rubric",))
    elif options.guidelines is None or options.min_score_to_pass is None:
        raise GateError("a rubric needs guidelines and min_score_to_pass", "add them, or name a file of rubrics")
    else:
        _check_rubric(Rubric(guidelines=options.guidelines, min_score_to_pass=options.min_score_to_pass), setup)


def _check_rubric(rubric: Rubric, setup: Setup) -> None:
    if not rubric.guidelines:
        raise GateError("the rubric has no guidelines, so nothing would be checked", "add one", keys=("guidelines",))
    seen: set[str] = set()
    for index, guideline in enumerate(rubric.guidelines):
        keys: Keys = ("guidelines", index, "id")
        if guideline.id in seen:
            raise GateError(f"two guidelines have the id {show(guideline.id)}", "rename one of them", keys=keys)
        seen.add(guideline.id)
        if guideline.checks is None:
            verdicts_of(setup)
    minimum, keys = _exact(rubric.min_score_to_pass), ("min_score_to_pass",)
    worst, best = _range(rubric.guidelines)
    if minimum > best:
        problem = f"the rubric cannot be passed: it needs {_written(minimum)} and gives at most {_written(best)}"
        raise GateError(problem, "correct min_score_to_pass or the scores", keys=keys)
    if minimum <= worst:
        problem = f"the rubric cannot be failed: it needs {_written(minimum)} and gives at least {_written(worst)}"
        raise GateError(problem, "raise min_score_to_pass", keys=keys)


def _range(guidelines: list[Guideline]) -> tuple[Decimal, Decimal]:
    return sum((g.worst for g in guidelines), Decimal(0)), sum((g.best for g in guidelines), Decimal(0))


def _pass_mark(options: Any) -> PassMark:
    # A rubric that cannot be failed is refused, so the lowest mark is just above the fewest points.
    worst, _ = _range(options.guidelines or [])
    return PassMark("min_score_to_pass", lowest=float(worst) + 1e-6, detail="points")


@check(nested_key="checks", validate=_validate, pass_mark=_pass_mark, asks_judge=lambda written: True)
def rubric(
    record: Record,
    *,
    guidelines: Annotated[list[Guideline] | None, doc("What earns and loses points.")] = None,
    min_score_to_pass: Annotated[Points | None, doc("The points that an output must reach.")] = None,
    file: Annotated[RubricFile | None, doc("A JSON list of rubrics, instead of the options above.")] = None,
    rubric: Annotated[Text | None, doc("The name of the rubric in `file`, if it has several.")] = None,
) -> Outcome:
    """The guidelines' points reach a minimum."""
    if file:
        guidelines, min_score_to_pass = file.chosen.guidelines, file.chosen.min_score_to_pass
    assert guidelines
    assert min_score_to_pass is not None
    if _is_blank(record):
        return failed("blank", "the output is blank")
    notes: list[Finding] = []
    decided = [(guideline, *_decide(guideline, record, notes)) for guideline in guidelines]
    total = sum((guideline.points(is_met) for guideline, is_met, _ in decided), Decimal(0))
    minimum = _exact(min_score_to_pass)
    findings: list[Finding] = []
    if total < minimum:
        message = f"the score {_written(total)} is under the minimum of {_written(minimum)}"
        option = "file" if file else "min_score_to_pass"
        findings.append(Finding("under_minimum", message, option=option, measure=float(minimum - total)))
    if findings or record.explain:
        for guideline, is_met, why in decided:
            cost_the_pass = total < minimum and guideline.points(is_met) < guideline.best
            finding = _guideline_finding(guideline, is_met, why, "file" if file else "guidelines")
            (findings if cost_the_pass else notes).append(finding)
    worst, best = _range(guidelines)
    details = {
        "points": float(total),
        "max_points": float(best),
        "unmet": [guideline.id for guideline, is_met, _ in decided if not is_met],
    }
    return Outcome(findings, float((total - worst) / (best - worst)), details, notes=notes if record.explain else ())


def _is_blank(record: Record) -> bool:
    if record.row.reply and record.row.reply.tool_calls:
        return False
    if record.row.is_text:
        return not record.text.strip()
    return not any(leaf is not None and spell(leaf).strip() for _, leaf in leaves(record.data))


def _decide(guideline: Guideline, record: Record, notes: list[Finding]) -> tuple[bool, Finding | None]:
    """Whether the guideline is met, and the first failing check's finding or the judge's reason."""
    if guideline.checks is None:
        text = _judged_text(record)
        verdict = judge_guideline(record.setup, record.row, guideline.id, guideline.description, text)
        reason = f"the judge says {show(verdict.reason, 300) if verdict.reason else verdict.answer}"
        return verdict.answer == "yes", Finding("judged", reason, output=Quote(text), subject="")
    for rule in guideline.checks.rules:
        try:
            outcome = rule.run(record)
        except UnreadableOutput as error:
            return False, Finding(error.code, error.problem, help=error.remedy, subject=record.text)
        except GateError as error:
            error.problem = f"the guideline {show(guideline.id)} cannot be judged: {error.problem}"
            raise
        for note in outcome.notes:
            notes.append(replace(note, message=f"{guideline.id}: {note.message}", option=""))
        if outcome.findings:
            # Only the first is shown, and must not excuse the others in a baseline.
            subjects = [text for each in outcome.findings for text in (f"{each.code} {each.path}", *each.subjects)]
            return False, replace(outcome.findings[0], subject=subjects, rated=False)
    return True, None


def _judged_text(record: Record) -> str:
    calls = record.row.reply.tool_calls if record.row.reply else ()
    return "\n".join([record.text, *(f"[calls {call.name} with {spell(call.arguments)}]" for call in calls)])


def _guideline_finding(guideline: Guideline, is_met: bool, why: Finding | None, option: str) -> Finding:
    """Its code has the guideline's id, so that a baseline tells one guideline from another."""
    points = f"{_written(guideline.points(is_met))} of {_written(guideline.best)}"
    message = f"{show(guideline.description)} is {'met' if is_met else 'not met'} and scores {points}"
    code = f"{'met' if is_met else 'unmet'}:{guideline.id}"
    if why is None:
        return Finding(code, message, option=option, subject="")
    return replace(why, code=code, message=f"{message}: {why.message}", option=option)
