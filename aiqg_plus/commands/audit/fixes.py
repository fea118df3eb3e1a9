"""For faults that survive, the lines of YAML that would catch them, proven by running those very lines."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict, replace

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import spell
from aiqg_plus.check_api.from_row import references
from aiqg_plus.check_api.output import Record
from aiqg_plus.checks._shared.rules import Rule, rule_entries, traits_of
from aiqg_plus.commands.audit.bench import Bench
from aiqg_plus.commands.audit.faults import PlantedFault, Planter
from aiqg_plus.commands.audit.outcomes import Fix
from aiqg_plus.commands.audit.remedies import Remedy, remedies
from aiqg_plus.commands.audit.subject import Subject
from aiqg_plus.commands.shared.trial import source_of
from aiqg_plus.config.case import Case
from aiqg_plus.config.read_yaml import YamlFile
from aiqg_plus.config.spec import CaseSpec
from aiqg_plus.config.write_yaml import yaml_text

_LENIENCIES = ("severity", "min_pass_rate", "per", "significance")


def with_checks(case: Case, checks: dict[str, Any], **columns: str) -> Case:
    """The case with other checks, loaded from their YAML as a user would have pasted it."""
    loaded = YamlFile(case.spec.path, yaml_text({"checks": checks})).value["checks"]
    settings = replace(case.settings, checks=loaded)
    if columns:
        settings = replace(settings, columns=replace(case.setup.columns, **columns))
    return Case(CaseSpec(case.spec.files, settings))


class Fixer:
    """`subjects` are passing outputs, among them all that had faults planted."""

    def __init__(self, case: Case, planter: Planter, subjects: list[Subject]) -> None:
        self.case = case
        self.planter = planter
        self.subjects = subjects
        self.records = [subject.record for subject in subjects]
        self.numbers = {id(record): number for number, record in enumerate(self.records)}
        self._is_log = bool(self.records[0].row.line)
        self.plain: list[Remedy] = []
        """The chosen remedies that need nothing more, and fail no output."""
        self._benches: dict[str, Bench | None] = {}

    def fix(self, faults: list[PlantedFault], lenient: Rule | None) -> Fix | None:
        """The best lines for these faults of one kind and field. `lenient` saw the first, and did not block."""
        best: tuple[tuple[int, int], Remedy, Fix] | None = None
        for remedy in self._remedies(faults[0], lenient):
            if (best and best[0][0] < 2 and remedy.needs) or not (fix := self._tried(remedy, faults)):
                continue
            rank = (_tier(remedy, fix, len(self.records)), -fix.catches)
            if best is None or rank < best[0]:
                best = rank, remedy, fix
            if rank == (0, -len(faults)):
                break
        if best and not best[0][0]:
            self.plain.append(best[1])
        return best[2] if best else None

    def _remedies(self, fault: PlantedFault, lenient: Rule | None) -> Iterator[Remedy]:
        others = list(remedies(fault, self.planter))
        for name, kind, _, body in rule_entries(self.case.settings.checks):
            if lenient and name == lenient.name:
                strict = {key: body[key] for key in body or () if key not in _LENIENCIES}
                # The check that saw it is made stricter, where it can be, and not run a second time.
                for more in ({}, *(other.options for other in others if other.kind == kind and not other.needs)):
                    if all(strict.get(key, value) == value for key, value in more.items()):
                        yield Remedy(kind, strict | more, replaces=name)
        yield from others

    def _tried(self, remedy: Remedy, faults: list[PlantedFault]) -> Fix | None:
        key = spell([remedy.kind, remedy.options, remedy.needs])
        if key not in self._benches:
            self._benches[key] = self._bench(remedy)
        bench = self._benches[key]
        # Lines that fit this output and few others would only be pasted and regretted.
        if bench is None or 2 * bench.passing.count(False) > len(bench.passing):
            return None
        catches = []
        for fault in faults:
            number = self.numbers[id(fault.subject.record)]
            given = bench.records[number].row
            source = given.source if remedy.needs == "source" else fault.row.source
            row = replace(fault.row, expected=given.expected, source=source)
            catches.append(bench.passing[number] and bench.effect(number, row)[0].is_caught)
            if not catches[0]:
                return None
        return Fix(self._lines(remedy), sum(catches), bench.passing.count(False), self._needs(remedy))

    def _bench(self, remedy: Remedy) -> Bench | None:
        part = {"": "", "answers": "expected", "source": "source"}[remedy.needs]
        try:
            case = with_checks(self.case, {remedy.kind: remedy.options}, **({part: part} if part else {}))
        except GateError:
            return None
        records = self.records
        if part:
            own = (remedy.answer(subject, remedy.options) for subject in self.subjects)
            rows = (replace(subject.row, **{part: value}) for subject, value in zip(self.subjects, own, strict=True))
            records = [Record(row, case.setup, source_of(record)) for row, record in zip(rows, records, strict=True)]
        bench = Bench(case, records, is_whole=True)
        return bench if bench.holds_across_outputs() else None

    def _lines(self, remedy: Remedy) -> str:
        options, keys = remedy.options, dict[str, Any]()
        if self._needs_gold_files(remedy):
            options = {"file": "gold/{stem}.json", **options}
        elif remedy.needs == "source" and not self._is_log:
            keys = {"source_file": "sources/{stem}.txt"}
        elif remedy.needs:
            part = "source" if remedy.needs == "source" else "expected"
            keys = {
                "columns": {key: name for key, name in asdict(self.case.setup.columns).items() if name} | {part: part}
            }
        return yaml_text({**keys, "checks": {remedy.kind: options}})

    def _needs(self, remedy: Remedy) -> str:
        if remedy.needs == "source":
            return "what each output was made from"
        if self._needs_gold_files(remedy):
            return "a gold file for each output, which `gate snapshot --update` writes"
        return remedy.needs and "a log with each output's right answer"

    def _needs_gold_files(self, remedy: Remedy) -> bool:
        return remedy.needs == "answers" and not self._is_log and traits_of(remedy.kind).approval is not None

    def patch(self) -> dict[str, Any]:
        """The case's checks of each type that the plain remedies touch, with those remedies worked in."""
        bodies: dict[str, dict[str, dict[str, Any]]] = {}
        for name, kind, _, body in rule_entries(self.case.settings.checks):
            bodies.setdefault(kind, {})[name] = dict(body or {})
        for number, remedy in enumerate(sorted(self.plain, key=lambda remedy: not remedy.replaces)):
            own = bodies.setdefault(remedy.kind, {})
            options = dict(remedy.options)
            if remedy.replaces:
                own[remedy.replaces] = options
                continue
            if any(rule.name == options.get("name") for rule in self.case.rules):
                del options["name"]
            if options not in own.values():
                grown = (
                    (name, _grown(body, options)) for name, body in own.items() if traits_of(remedy.kind).lists_grow
                )
                name, body = next(((name, body) for name, body in grown if body), (str(number), options))
                own[name] = body
        touched = {remedy.kind: list(bodies[remedy.kind].values()) for remedy in self.plain}
        return {kind: rules if len(rules) > 1 else rules[0] for kind, rules in touched.items()}


def _tier(remedy: Remedy, fix: Fix, outputs: int) -> int:
    """Lines that work as they are, then those that fail a few other outputs, then those that need more."""
    if not remedy.needs and 10 * fix.also_fails <= outputs:
        return int(fix.also_fails > 0)
    return 2 if remedy.needs and not fix.also_fails else 3


def _grown(body: dict[str, Any], more: dict[str, Any]) -> dict[str, Any] | None:
    """A check's options with more to check, or None where that would weaken or contradict either."""
    if not body.keys().isdisjoint((*_LENIENCIES, "fuzzy", "min_agreement", "when")) or any(references(body)):
        return None
    grown = dict(body)
    for key, new in more.items():
        old = body.get(key, new)
        if isinstance(new, list):
            grown[key] = list(dict.fromkeys([*(old if isinstance(old, list) else [old]), *new]))
        elif isinstance(new, dict) and all(old.get(path, value) == value for path, value in new.items()):
            grown[key] = old | new
        elif old == new:
            grown[key] = new
        else:
            return None
    return grown
