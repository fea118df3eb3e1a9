"""The `facts` check."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING, PASSED, Finding, Outcome, Quote, plural, show, spell
from aiqg_plus.base.keys import Options, Text, doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath, RowPath
from aiqg_plus.check_api.output import WHOLE, JsonKey, Record, leaves
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.checks._shared.answers import as_text
from aiqg_plus.checks._shared.extractors import KINDS, ExtractorName, extractor_for, read_expected
from aiqg_plus.checks._shared.extractors.base import Extractor
from aiqg_plus.checks._shared.mentions import AnswerText, passages
from aiqg_plus.checks._shared.roles import exchanged
from aiqg_plus.checks._shared.stating import FoundValue, Sought
from aiqg_plus.text.normalize import Span, fold
from aiqg_plus.values.value import Value, describe

_MOST_LISTED = 5


class Fact(Options, frozen=True, kw_only=True, dict=True):
    """Something that the answer must state, or must not."""

    extractor: Annotated[ExtractorName, doc("The kind of value.")]
    expected: Annotated[str | int | float | None, doc("The value that the answer must state.")] = None
    expected_from: Annotated[RowPath | None, doc("Take `expected` from this column.")] = None
    only: Annotated[bool, doc("Fail on any other value of this kind.")] = False
    absent: Annotated[bool, doc("Fail on any value of this kind, or just on `expected` if set. Reports mask it.")] = (
        False
    )
    pattern: Annotated[
        Text | None, doc("For `regex` (case is ignored) and `id`: what to look for. Group 1, if any, is the value.")
    ] = None
    patterns: Annotated[dict[str, list[str]], doc("For `categorical`: `{label: [synonyms]}`.")] = {}

    @cached_property
    def reader(self) -> Extractor:
        patterns = tuple((label, *synonyms) for label, synonyms in self.patterns.items())
        return extractor_for(self.extractor, self.pattern, patterns)

    @cached_property
    def spellings(self) -> dict[Any, str]:
        """How a number was typed in the case file, where it stands for a text: the id 1.10 is not 1.1."""
        return {}


def _validate(setup: Setup, options: Any) -> None:
    for name, fact in options.expect.items():
        key = "pattern"
        try:
            fact.reader  # noqa: B018 (compiles the pattern)
            if misuse := next(_misuses(fact), None):
                key, problem, remedy = misuse
                raise GateError(problem, remedy)
            key = "expected"
            if fact.extractor in ("id", "categorical", "regex"):
                typed = [(at, number, text) for at, number, text in setup.spellings if at[-2:] == (name, key)]
                fact.spellings.update((number, text) for _, number, text in typed)
            if fact.expected is not None:
                read_expected(fact.reader, fact.spellings.get(fact.expected, fact.expected), setup.locale)
        except GateError as error:
            raise GateError(f'fact "{name}": {error.problem}', error.remedy, keys=("expect", name, key)) from None


def _misuses(fact: Fact) -> Iterator[tuple[str, str, str]]:
    has_value = fact.expected is not None or fact.expected_from is not None
    if fact.expected is not None and fact.expected_from:
        yield "expected_from", "expected and expected_from cannot be used together", "keep one of them"
    if not has_value and not fact.absent:
        yield "extractor", "nothing is expected", "add expected, expected_from or absent: true"
    if fact.only and fact.absent:
        yield "only", "only and absent cannot be used together", "keep one of them"
    if fact.extractor == "regex" and fact.pattern is None:
        yield "extractor", "the regex extractor has no pattern", "add pattern"
    if fact.pattern and fact.extractor not in ("regex", "id"):
        yield "pattern", f"the {fact.extractor} extractor takes no pattern", "use extractor: regex, or remove pattern"
    if fact.patterns and fact.extractor != "categorical":
        yield "patterns", f"the {fact.extractor} extractor takes no patterns", "use extractor: categorical"
    if fact.extractor == "categorical" and not fact.patterns and (fact.only or not has_value):
        yield "extractor", "there are no labels to refuse", "list them in patterns"
    if not all(fold(phrase) for label, synonyms in fact.patterns.items() for phrase in (label, *synonyms)):
        yield "patterns", "a label or a synonym is blank", "write it, or remove it"


def _secrets(text: str, record: Record, options: Any) -> Iterator[Span]:
    # The engine does not say which field the text is from, so any field may be one that holds phone numbers.
    passage = AnswerText("phone", text, record.setup.locale)
    for name, fact in options.expect.items():
        if fact.absent:
            yield from _secrets_of(name, fact, passage, record)


def _secrets_of(name: str, fact: Fact, passage: AnswerText, record: Record) -> list[Span]:
    try:
        expected, sought = _sought(record, name, fact)
    except GateError:
        expected, sought = None, Sought(fact.reader, None)
    try:
        spans = [found.mention.span for found in _refused(sought, [passage])]
    except GateError:
        # The pattern ran out of time, so any of the text may match.
        return [(0, len(passage.text))]
    # A pattern may need words around the value, which its line in the case file lacks.
    return [*spans, *passage.find_all(spell(expected))] if fact.pattern and expected is not None else spans


def _forbids(options: Any) -> Any:
    absent = {name: fact for name, fact in options.expect.items() if fact.absent}
    return replace(options, expect=absent) if absent else None


def _lacks(finding: Finding) -> str | None:
    kind, _, name = finding.code.partition(":")
    return name if name and kind in ("missing", "wrong", "negated", "swapped") else None


@check(
    validate=_validate,
    secrets=_secrets,
    forbids=_forbids,
    lacks=_lacks,
    share_title="Facts that hold",
    reads_words=True,
)
def facts(
    record: Record,
    *,
    expect: Annotated[dict[str, Fact], Meta(min_length=1), doc("The facts, each under a name of your choice.")],
    field: Annotated[FieldPath | None, doc("The answer. Default: all the text of the output.")] = None,
) -> Outcome:
    """The answer states each expected value, and no forbidden one."""
    findings: list[Finding] = []
    notes: list[Finding] = []
    wanted = [(name, fact, *_sought(record, name, fact)) for name, fact in expect.items()]
    current = [sought for _, fact, _, sought in wanted if not fact.absent]
    answers = record.present(field or WHOLE, findings, "field")
    total, kept = len(expect) * (len(answers) + len(findings)), 0
    for where, answer in answers:
        parts = passages(answer, where, record.setup.locale)
        said = {
            name: found
            for name, fact, _, sought in wanted
            if not fact.absent and (found := sought.stated_in(parts, current))
        }
        misplaced = exchanged(said)
        for name, fact, expected, sought in wanted:
            stated = said.get(name)
            if fact.absent:
                finding = _leak(
                    name, fact, _refused(sought, parts + _keys_of(answer, where, record, expected is not None))
                )
            elif stated and name in misplaced:
                message = f"{show(stated.text)}, the expected {name}, is given as the {misplaced[name]}"
                finding = _finding(f"swapped:{name}", message, [stated])
            elif stated:
                finding = _besides(name, expected, sought, parts) if fact.only else None
            else:
                finding = _not_stated(name, expected, sought, parts) or _missing(name, fact, expected, answer, where)
            if finding:
                findings.append(finding)
                continue
            kept += 1
            if record.explain:
                notes.append(_note(name, stated, where))
    if not total:
        return PASSED
    return Outcome(findings, round(kept / total, 4), {"kept": kept, "total": total}, notes=notes)


def _keys_of(answer: Any, where: str, record: Record, with_names: bool) -> list[AnswerText]:
    """A field's name may be the one value that is refused, but `line2` is not just any id."""
    keys = ((path, leaf) for path, leaf in leaves(answer, where, keys=True) if type(leaf) is JsonKey)
    return [
        AnswerText(path, str(key), record.setup.locale) for path, key in keys if with_names or not key.is_field_name
    ]


def _sought(record: Record, name: str, fact: Fact) -> tuple[Any, Sought]:
    """The expected value as it was written, and as it is sought. It is None where the fact has none."""
    if fact.expected_from is None:
        if fact.expected is None:
            return None, Sought(fact.reader, None)
        expected = fact.spellings.get(fact.expected, fact.expected)
        return expected, Sought(fact.reader, read_expected(fact.reader, expected, record.setup.locale))
    column, row = fact.expected_from.text, record.row
    expected = record.cell(column)
    if expected is MISSING or expected is None or isinstance(expected, dict | list) or not spell(expected).strip():
        problem = f'fact "{name}": the row has no single value in "{column}"'
        raise GateError(problem, "fill in the column, or remove the row", row.file, row.line)
    try:
        return expected, Sought(fact.reader, read_expected(fact.reader, expected, record.setup.locale))
    except GateError as error:
        problem = f'"{column}" is not {KINDS[fact.extractor][0]}' if fact.absent else f'in "{column}", {error.problem}'
        raise GateError(f'fact "{name}": {problem}', error.remedy, row.file, row.line) from None


def _refused(sought: Sought, parts: list[AnswerText]) -> list[FoundValue]:
    """What an `absent` fact matches. A leak is a leak even when it is negated, or hidden by markup."""
    mentions = sought.mentions_in([view for part in parts for view in part.with_hidden()])
    is_any = sought.wanted is None
    refused = (one for one in mentions if (one.mention.certain if is_any else sought.matches(one.mention)))
    return list({(one.passage.path, one.passage.text, one.mention.span): one for one in refused}.values())


def _finding(code: str, message: str, found: list[FoundValue], expected: Any = None) -> Finding:
    """It quotes the first of the values, and is about them all."""
    wanted = None if expected is None else Quote.whole(expected)
    first, texts = found[0], [one.text for one in found]
    return Finding(code, message, first.passage.path, "expect", output=first.quote(), expected=wanted, subject=texts)


def _note(name: str, stated: FoundValue | None, where: str) -> Finding:
    if stated is None:
        return Finding(f"absent:{name}", f"{name} is absent", where, "expect")
    value = stated.mention.content
    how = f", read as {describe(value)}" if isinstance(value, Value) else ""
    return _finding(f"stated:{name}", f"{name} is {show(stated.text)}{how}", [stated])


def _besides(name: str, expected: Any, sought: Sought, parts: list[AnswerText]) -> Finding | None:
    certain = (found for found in sought.mentions_in(parts) if found.mention.certain)
    others = [found for found in certain if not sought.is_denied(found) and not sought.matches(found.mention)]
    if not others:
        return None
    message = f"{_listed(others)} is stated too, and {name} should be only {show(expected)}"
    return _finding(f"other:{name}", message, others, expected)


def _leak(name: str, fact: Fact, leaks: list[FoundValue]) -> Finding | None:
    if not leaks:
        return None
    more = f", and {plural(len(leaks) - 1, 'other')}" if len(leaks) > 1 else ""
    return _finding(f"present:{name}", f"{KINDS[fact.extractor][0]} is there{more}; {name} must be absent", leaks)


def _not_stated(name: str, expected: Any, sought: Sought, parts: list[AnswerText]) -> Finding | None:
    if withdrawn := sought.withdrawn_in(parts):
        found, how = withdrawn
        return _finding(f"negated:{name}", f"{show(found.text)}, the expected {name}, occurs only {how}", [found])
    if others := sought.rivals_in(parts):
        message = f"{_listed(others)} is stated, and {name} should be {show(expected)}"
        return _finding(f"wrong:{name}", message, others, expected)
    return None


def _missing(name: str, fact: Fact, expected: Any, answer: Any, where: str) -> Finding:
    message = f"{name} should be {show(expected)}, and nothing in the answer is {KINDS[fact.extractor][0]}"
    quote, wanted = Quote(as_text(answer)), Quote.whole(expected)
    return Finding(f"missing:{name}", message, where, "expect", quote, expected=wanted, subject="")


def _listed(found: list[FoundValue]) -> str:
    texts = list(dict.fromkeys(one.text for one in found))
    more = f" and {len(texts) - _MOST_LISTED:,} more" if len(texts) > _MOST_LISTED else ""
    return ", ".join(map(show, texts[:_MOST_LISTED])) + more
