"""The `facts` check."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any

from msgspec import Meta

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING, PASSED, Finding, Outcome, Quote, plural, show, spell
from aiqg_plus.base.keys import Options, Text, doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath, RowPath
from aiqg_plus.check_api.output import WHOLE, Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.checks._shared.answers import as_text
from aiqg_plus.checks.facts.extractors import KINDS, Extractor, ExtractorName, Mention, extractor_for, read_expected
from aiqg_plus.checks.facts.mentions import AnswerText, first_true, passages
from aiqg_plus.text.negation import is_negated, is_superseded
from aiqg_plus.text.normalize import fold, words
from aiqg_plus.values.value import Value, describe

_MOST_LISTED = 5

Found = tuple[AnswerText, Mention]


class Fact(Options, frozen=True, kw_only=True, dict=True):
    """Something that the answer must state, or must not."""

    extractor: Annotated[ExtractorName, doc("The kind of mention to look for.")]
    expected: Annotated[str | int | float | None, doc("The value that some mention must equal.")] = None
    expected_from: Annotated[RowPath | None, doc("A column or a path: take the value from the row.")] = None
    only: Annotated[bool, doc("Other values of the kind are refused.")] = False
    absent: Annotated[
        bool, doc("Every mention is refused, or with an expected value that one. Reports mask what it matches.")
    ] = False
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


Sought = tuple[str, Fact, Any, Any]
"""A fact's name, the fact, and its expected value as it was written and as it is compared."""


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


def _secrets(text: str, record: Record, options: Any) -> Iterator[str]:
    # The engine does not say which field the text is from, so any field may be one that holds phone numbers.
    passage = AnswerText("phone", text, record.setup.locale)
    for name, fact in options.expect.items():
        if fact.absent:
            try:
                found = _refused([passage], fact, _wanted(record, name, fact)[1])
            except GateError:
                found = [(passage, Mention((0, len(text)), None))] if fact.pattern else _refused([passage], fact, None)
            for _, mention in found:
                secret = text[slice(*mention.span)]
                yield secret
                # Other checks quote single words and numbers. An address is always quoted whole.
                if fact.extractor != "email":
                    yield from (secret[start:end] for _, start, end in words(secret) if end - start > 2)


@check(validate=_validate, secrets=_secrets, share_title="Facts that hold")
def facts(
    record: Record,
    *,
    expect: Annotated[dict[str, Fact], Meta(min_length=1), doc("The facts, each under a name of your choice.")],
    field: Annotated[FieldPath | None, doc("The answer. Default: all the text of the output.")] = None,
) -> Outcome:
    """The answer states each expected value, in any spelling and not negated, and none that must be absent."""
    findings: list[Finding] = []
    notes: list[Finding] = []
    sought = [(name, fact, *_wanted(record, name, fact)) for name, fact in expect.items()]
    answers = record.present(field or WHOLE, findings, "field")
    total, kept = len(expect) * (len(answers) + len(findings)), 0
    for where, answer in answers:
        parts = passages(answer, where, record.setup.locale)
        for name, fact, expected, wanted in sought:
            held = None
            if fact.absent:
                leaks = _refused(parts, fact, wanted)
                finding = _leak(name, fact, leaks) if leaks else None
            elif held := _affirmed(parts, fact.reader, wanted, sought):
                finding = _besides(name, expected, _others(parts, fact.reader, wanted)) if fact.only else None
            else:
                finding = _not_stated(name, fact, expected, wanted, parts, Quote(as_text(answer)), where)
            if finding:
                findings.append(finding)
                continue
            kept += 1
            if record.explain:
                notes.append(_note(name, held, where))
    if not total:
        return PASSED
    return Outcome(findings, round(kept / total, 4), {"kept": kept, "total": total}, notes=notes)


def _wanted(record: Record, name: str, fact: Fact) -> tuple[Any, Any]:
    """The expected value as it was written, and as it is compared. Both are None where the fact has none."""
    if fact.expected_from is None:
        if fact.expected is None:
            return None, None
        expected = fact.spellings.get(fact.expected, fact.expected)
        return expected, read_expected(fact.reader, expected, record.setup.locale)
    column, row = fact.expected_from.text, record.row
    expected = record.cell(column)
    if expected is MISSING or expected is None or isinstance(expected, dict | list) or not spell(expected).strip():
        problem = f'fact "{name}": the row has no single value in "{column}"'
        raise GateError(problem, "fill in the column, or remove the row", row.file, row.line)
    try:
        return expected, read_expected(fact.reader, expected, record.setup.locale)
    except GateError as error:
        problem = f'"{column}" is not {KINDS[fact.extractor][0]}' if fact.absent else f'in "{column}", {error.problem}'
        raise GateError(f'fact "{name}": {problem}', error.remedy, row.file, row.line) from None


def _mentions(parts: list[AnswerText], reader: Extractor, wanted: Any) -> Iterator[Found]:
    return ((passage, mention) for passage in parts for mention in reader.mentions(passage, wanted))


def _is_denied(found: Found, reader: Extractor) -> bool:
    return is_negated(found[0].text, *found[1].span, reader.reach)


def _affirmed(parts: list[AnswerText], reader: Extractor, wanted: Any, sought: list[Sought]) -> Found | None:
    """A mention of the wanted value that is neither negated nor replaced."""

    def candidates() -> Iterator[Found]:
        yield from ((passage, mention) for passage in parts for mention in reader.likely(passage, wanted))
        yield from _mentions(parts, reader, wanted)

    replaced: dict[int, dict[Any, Mention]] = {}

    def holds(found: Found) -> bool:
        passage, mention = found
        if _is_denied(found, reader) or not reader.is_wanted(mention, wanted):
            return False
        if "now" not in passage.text[mention.span[1] : mention.span[1] + 80]:
            return True
        if id(passage) not in replaced:
            replaced[id(passage)] = _replacements(passage, reader, wanted)
        newer = replaced[id(passage)].get(mention.span)
        # "It was $90 and is now $120" states an old price too, if the case expects the new one as well.
        current = (value for _, fact, _, value in sought if fact.reader is reader and not fact.absent)
        return newer is None or any(reader.is_wanted(newer, value) for value in current)

    return first_true(candidates(), holds)


def _replacements(passage: AnswerText, reader: Extractor, wanted: Any) -> dict[Any, Mention]:
    """By the span of each mention that is said to be out of date, the one that replaces it."""
    pairs = pairwise(reader.mentions(passage, wanted))
    return {old.span: new for old, new in pairs if is_superseded(passage.text, old.span, new.span)}


def _others(parts: list[AnswerText], reader: Extractor, wanted: Any) -> list[Found]:
    certain = (found for found in _mentions(parts, reader, wanted) if found[1].certain)
    return [found for found in certain if not _is_denied(found, reader) and not reader.is_wanted(found[1], wanted)]


def _refused(parts: list[AnswerText], fact: Fact, wanted: Any) -> list[Found]:
    """What an `absent` fact matches. A leak is a leak even when negated."""
    found = _mentions(parts, fact.reader, wanted)
    return [one for one in found if (one[1].certain if wanted is None else fact.reader.is_wanted(one[1], wanted))]


def _finding(code: str, message: str, found: Found, expected: Any = None) -> Finding:
    passage, mention = found
    wanted = None if expected is None else Quote.whole(expected)
    return Finding(code, message, passage.path, "expect", output=passage.quote(mention.span), expected=wanted)


def _note(name: str, held: Found | None, where: str) -> Finding:
    if held is None:
        return Finding(f"absent:{name}", f"{name} is absent", where, "expect")
    how = f", read as {describe(held[1].content)}" if isinstance(held[1].content, Value) else ""
    return _finding(f"stated:{name}", f"{name} is {_listed([held])}{how}", held)


def _besides(name: str, expected: Any, others: list[Found]) -> Finding | None:
    if not others:
        return None
    message = f"{_listed(others)} is stated too, and {name} should be only {show(expected)}"
    return _finding(f"other:{name}", message, others[0], expected)


def _leak(name: str, fact: Fact, leaks: list[Found]) -> Finding:
    more = f", and {plural(len(leaks) - 1, 'other')}" if len(leaks) > 1 else ""
    return _finding(f"present:{name}", f"{KINDS[fact.extractor][0]} is there{more}; {name} must be absent", leaks[0])


def _not_stated(
    name: str, fact: Fact, expected: Any, wanted: Any, parts: list[AnswerText], answer: Quote, where: str
) -> Finding:
    reader = fact.reader
    found = list(_mentions(parts, reader, wanted))
    others = []
    for one in found:
        try:
            is_wanted = reader.is_wanted(one[1], wanted)
        except GateError:  # A negated date that only a locale could read.
            continue
        if is_wanted:
            why = "negated" if _is_denied(one, reader) else "as what no longer holds"
            return _finding(f"negated:{name}", f"{_listed([one])}, the expected {name}, occurs only {why}", one)
        others.append(one)
    others = [one for one in others if one[1].certain] or others
    if others:
        message = f"{_listed(others)} is stated, and {name} should be {show(expected)}"
        return _finding(f"wrong:{name}", message, others[0], expected)
    message = f"{name} should be {show(expected)}, and nothing in the answer is {KINDS[fact.extractor][0]}"
    return Finding(f"missing:{name}", message, where, "expect", output=answer, expected=Quote.whole(expected))


def _listed(found: Iterable[Found]) -> str:
    texts = list(dict.fromkeys(passage.text[slice(*mention.span)] for passage, mention in found))
    more = f" and {len(texts) - _MOST_LISTED:,} more" if len(texts) > _MOST_LISTED else ""
    return ", ".join(map(show, texts[:_MOST_LISTED])) + more
