"""`numbers_in`: the values that an output's prose states, looked up in the source and the input."""

from aiqg_plus.base.findings import MISSING, Finding, Quote
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import leaves
from aiqg_plus.checks.grounding.look_up import LookUp
from aiqg_plus.source import Source
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.markup import seen_text, struck_span
from aiqg_plus.text.negation import is_negated
from aiqg_plus.text.negators import may_negate
from aiqg_plus.text.normalize import Span
from aiqg_plus.values.counts import counted, miscounted
from aiqg_plus.values.leaf import parse_value
from aiqg_plus.values.prose import small_counts
from aiqg_plus.values.rates import is_added_rate, periods_in
from aiqg_plus.values.value import NUMERIC, Derived, Value, describe
from aiqg_plus.values.working import Working

_DENIAL_REACH = 40


class ProseLookUp:
    def __init__(self, look_up: LookUp, derived: Derived) -> None:
        self._look_up = look_up
        self._record = look_up.record
        self._derived = derived

    def check(self, fields: tuple[FieldPath, ...]) -> None:
        """A field that is a plain text has been found doubtful already."""
        source, findings = self._record.source, self._look_up.findings
        for field in fields:
            for where, value in self._record.present(field, findings, "numbers_in"):
                for at, leaf in leaves(value, where):
                    if not isinstance(leaf, str):
                        self._check_number(at, parse_value(leaf, source.locale), leaf)
                    elif self._record.explain or leaf is self._record.plain(field) or source.doubtful([], [leaf]):
                        self._check_text(at, leaf)

    @lazy
    def _sources(self) -> list[Source]:
        """The source, and the row's input, whose numbers count as grounded."""
        row, source, asked = self._record.row, self._record.source, self._record.input
        return [source] if asked is MISSING else [source, Source.from_value(asked, source.locale, row.file, row.line)]

    def _given(self) -> list[Value]:
        return [value for source in self._sources for value in source.values]

    def _follows_from_given(self, number: Value) -> bool:
        from aiqg_plus.values.steps import one_step

        return bool(one_step(number, self._given()))

    def _check_number(self, where: str, number: Value | None, leaf: object) -> None:
        if number is None:
            return
        for source in self._sources:
            if span := source.find(leaf):
                self._look_up.note("number", number.text, number, where, "numbers_in", source, span)
                return
        if self._derived == "simple" and self._follows_from_given(number):
            self._note_derived(where, number, Quote.whole(leaf))
        else:
            self._look_up.lacks("number", number.text, number, where, "numbers_in", Quote.whole(leaf))

    def _check_text(self, where: str, text: str) -> None:
        asked = "".join(source.text for source in self._sources[1:])
        working = Working(text, self._record.source.locale, self._is_grounded, self._derived, asked, self._given)
        for value in working.values:
            if value.kind != "email" and not struck_span(text, value.start):
                self._check_stated(where, text, value, working)
        for count in small_counts(text, self._record.source.locale):
            self._check_count(where, text, count, working)

    def _is_grounded(self, value: Value) -> bool:
        return any(source.find_value(value) for source in self._sources)

    def _check_stated(self, where: str, text: str, value: Value, working: Working) -> None:
        quote = Quote(text, value.start, value.end)
        if right := working.mistake(value):
            problem = f"{_name(value)} is not the result of its calculation, which comes to {right}"
            finding = Finding("arithmetic", problem, where, "numbers_in", quote, subject=value.text)
            self._look_up.findings.append(finding)
            return
        if text.startswith(":", value.end) and self._is_reversed_ratio(where, text, value):
            return
        for source in self._sources:
            if span := source.find_value(value, is_negated(text, value.start, value.end)):
                if fault := self._misstatement(value, text, source, span, working):
                    problem, evidence = f"{_name(value)} {fault[0]}", fault[1]
                    finding = Finding("number", problem, where, "numbers_in", quote, evidence, subject=value.text)
                    self._look_up.findings.append(finding)
                else:
                    self._look_up.note("number", _name(value), value, where, "numbers_in", source, span)
                return
        # B12 and Q3 are as often words as ids, and wrong only where the source has a B14 or a Q4.
        is_name = value.kind == "id" and sum(map(str.isdigit, value.text)) < 3
        is_name = is_name and (not value.text[0].isdigit() or value.text[-2:-1] == "-")
        if value.kind in NUMERIC and working.explains(value):
            self._note_derived(where, value, quote)
        elif not is_name or self._record.source.lookup.index.has_sibling(value):
            self._look_up.lacks("number", _name(value), value, where, "numbers_in", quote)

    def _misstatement(
        self, value: Value, text: str, source: Source, span: Span, working: Working
    ) -> tuple[str, Quote] | None:
        """What is wrong with a value whose figure the source has at `span`, and the evidence."""
        may_add_rate = value.per and not periods_in(source.text[slice(*span)])
        if may_add_rate and is_added_rate(value, text, "\n".join(given.text for given in self._sources)):
            added = "has no such period in the source", source.quote(*span, "the amount")
            return None if working.explains(value) else added
        if not (value.comparator or may_negate(source.text[max(0, span[0] - _DENIAL_REACH) : span[0]])):
            return None
        from aiqg_plus.values.misstated import made_a_limit, never_moved, turned_round

        limits = (
            (turned_round, "is a limit on the other side in the source", "the limit"),
            (made_a_limit, "is an exact figure in the source, not a limit", "the figure"),
        )
        for find, fault, note in limits if value.comparator else [(never_moved, "is denied in the source", "denied")]:
            if held := find(value, text, source.lookup.index.candidates(value), source.text):
                return fault, source.quote(held.start, held.end, note)
        return None

    def _is_reversed_ratio(self, where: str, text: str, first: Value) -> bool:
        """If so, that is a finding."""
        from aiqg_plus.values.misstated import reversed_ratio

        source = self._record.source
        spans = reversed_ratio(text, first.start, source.text)
        if spans:
            ratio, evidence = text[slice(*spans[0])], source.quote(*spans[1], "the ratio")
            problem, quote = f"{ratio} is the other way round in the source", Quote(text, *spans[0])
            finding = Finding("number", problem, where, "numbers_in", quote, evidence, subject=ratio)
            self._look_up.findings.append(finding)
        return spans is not None

    def _check_count(self, where: str, text: str, count: Value, working: Working) -> None:
        source = self._record.source
        other = miscounted(count, text, source.lookup.counts_of(counted(count, text)), source.text)
        if other is None or any(asked.find_value(count) for asked in self._sources[1:]) or working.explains(count):
            return
        problem = f"{count.text} is stated, and the source counts {other.text}"
        quote, evidence = Quote(text, count.start, count.end), source.quote(other.start, other.end, "counted here")
        finding = Finding("number", problem, where, "numbers_in", quote, evidence, subject=count.text)
        self._look_up.findings.append(finding)

    def _note_derived(self, where: str, value: Value, quote: Quote) -> None:
        if self._look_up.notes is not None:
            message = f"{_name(value)} follows from grounded values, read as {describe(value)}"
            self._look_up.notes.append(Finding("number", message, where, "numbers_in", quote))


def _name(value: Value) -> str:
    """The value on one line, without the markup inside it."""
    seen = seen_text(value.text[:80]).replace("*", "").replace("⁄", "/")
    return " ".join(seen.split())
