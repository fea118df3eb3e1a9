import unicodedata
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, Literal, Self

from msgspec import Meta
from msgspec.structs import asdict, replace

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import PASSED, CountKey, Finding, Outcome, Quote, show, spell
from aiqg_plus.base.keys import Share, doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath, OptionType, Pattern, as_text
from aiqg_plus.check_api.output import WHOLE, Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.check_api.traits import Approval
from aiqg_plus.checks._shared import answers
from aiqg_plus.checks._shared.matchers import Matcher, as_gold, compile_gold
from aiqg_plus.checks.expected_response.classes import NO_ANSWER, class_counts, conclude
from aiqg_plus.checks.expected_response.equality import Equality
from aiqg_plus.readers.json.parse import embedded, without_thinking
from aiqg_plus.text.normalize import Span, fold, plain
from aiqg_plus.text.phrases import SearchText

Texts = Annotated[list[str], Meta(min_length=1)]


class Extract(OptionType):
    """`final`, or a pattern."""

    def __init__(self, pattern: Pattern | None) -> None:
        self.pattern = pattern

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        text = as_text(value, "final, or a pattern")
        return cls(None if text == "final" else Pattern(text))

    def find(self, text: str) -> Span | None:
        if self.pattern is None:
            from aiqg_plus.checks.expected_response.final_answer import final_answer

            return final_answer(text) or (None if "\n" in text.strip() else (0, len(text)))
        span, position = None, 0
        while position <= len(text) and (match := self.pattern.search(text, position)):
            # Of alternatives that each have a group, the one that matched.
            group = next((n for n, found in enumerate(match.groups(), 1) if found is not None), 0)
            span = match.span(group) if match[0] else span
            position = max(match.end(), match.start() + 1)
        return span

    def readings(self, text: str, equality: Equality) -> Iterator[str]:
        from aiqg_plus.checks.expected_response.readings import readings

        return iter([text]) if self.pattern else readings(text, equality.locale)

    def expected(self, gold: Any) -> Any:
        """The gold may be a worked answer too, or be written in TeX."""
        if self.pattern or not isinstance(gold, str | list):
            return gold
        if isinstance(gold, list):
            return list(map(self.expected, gold))
        start, end = self.find(gold) or (0, len(gold))
        return next(self.readings(gold[start:end], Equality()))


def _uses_row(options: Any) -> bool:
    return options.equals is None and not options.one_of and not options.contains


def _has_class_rates(options: Any) -> bool:
    return options.min_precision is not None or options.min_f1 is not None


def _validate(setup: Setup, options: Any) -> None:
    if options.equals is not None and options.one_of:
        raise GateError("equals and one_of cannot be used together", "keep one of them", keys=("one_of",))
    if _uses_row(options) and not setup.columns.expected:
        raise GateError("expected_response has nothing to expect", "set equals, one_of, contains or columns.expected")
    if _has_class_rates(options) and not _uses_row(options):
        problem = "min_precision and min_f1 need each row's class"
        raise GateError(problem, "set columns.expected, and remove equals, one_of and contains")
    for option in ("equals", "one_of", "contains"):
        given = getattr(options, option)
        if any(not fold(text) for text in ([given] if isinstance(given, str) else given or ())):
            raise GateError(f"{option} has a blank text", "write the answer that is expected", keys=(option,))


def _unreadable(record: Record, options: Any) -> list[CountKey]:
    if not _uses_row(options):
        return []
    equality = Equality(options.case_sensitive, record.setup.locale if options.compare == "values" else None)
    expected = _gold(record)
    return _counts(record, equality, options.extract.expected(expected) if options.extract else expected, NO_ANSWER)


def _row_approval(options: Any) -> Approval | None:
    return Approval(None, partial(_changes, options), partial(_stored, options)) if _uses_row(options) else None


def _changes(options: Any, approved: Any, record: Record) -> list[Finding]:
    return list(expected_response(record.about(replace(record.row, expected=approved)), **asdict(options)).findings)


def _stored(options: Any, approved: Any, record: Record) -> Any:
    """Where the row allows several answers, this one joins them."""
    findings: list[Finding] = []
    given = _answers(record, options.field, options.extract, findings)
    if findings or len(given) != 1:
        problem = "the output cannot be approved, because it has no single answer"
        raise GateError(problem, "edit the dataset's row by hand", record.row.file, record.row.line)
    answer = given[0][1].strip() if isinstance(given[0][1], str) else given[0][1]
    answer = as_gold(answer)
    if isinstance(approved, dict) and "$one_of" in approved:
        return approved | {"$one_of": [*approved["$one_of"], answer]}
    if isinstance(approved, list):
        return [*approved, answer]
    # A list would be read as several allowed answers, and so would a text that spells one in a table's cell.
    return [answer] if isinstance(answer, list) or embedded(answer) is not answer else answer


def _lacks(finding: Finding) -> str | None:
    return finding.message if finding.option == "contains" else None


@check(
    validate=_validate,
    conclude=conclude,
    unreadable=_unreadable,
    sets_own_rate=_has_class_rates,
    lacks=_lacks,
    row_approval=_row_approval,
)
def expected_response(
    record: Record,
    *,
    field: Annotated[FieldPath | None, doc("The answer. Default: all the text of the output.")] = None,
    equals: Annotated[str | None, doc("The one right answer. Default: the row's `columns.expected`.")] = None,
    one_of: Annotated[Texts | None, doc("The answers that are allowed.")] = None,
    contains: Annotated[Texts | None, doc("Phrases that must all occur, as whole words.")] = None,
    case_sensitive: Annotated[bool, doc("Compare letter case too.")] = False,
    extract: Annotated[
        Extract | None, doc("Check only the `final` answer, or a pattern's last match (group 1, if any).")
    ] = None,
    compare: Annotated[Literal["json", "values"], doc("`values` accepts other spellings of the answer.")] = "json",
    min_precision: Annotated[Share | None, doc("The precision that each class must reach.")] = None,
    min_f1: Annotated[Share | None, doc("The F1 that each class must reach.")] = None,
) -> Outcome:
    """The answer equals the expected one, or contains given phrases."""
    findings: list[Finding] = []
    notes: list[Finding] = []
    counts: list[CountKey] = []
    equality = Equality(case_sensitive, record.setup.locale if compare == "values" else None)
    from_row = equals is None and not one_of and not contains
    expected: Any = _gold(record) if from_row else one_of or equals
    expected = extract.expected(expected) if extract else expected
    option = "" if from_row else "one_of" if one_of else "equals"
    given = _answers(record, field, extract, findings)
    if from_row and findings:
        counts += _counts(record, equality, expected, NO_ANSWER) * len(findings)
    for where, answer, quote in given:
        if expected is not None:
            is_right, read = _compared(answer, expected, extract, equality)
            if not is_right:
                findings.append(_mismatch(where, answer, quote, expected, option))
            elif record.explain:
                notes.append(Finding("equal", f"{show(read)} is the expected answer", where, option, quote))
            if from_row:
                counts += _counts(record, equality, expected, read, is_right)
        if contains:
            _look_for(contains, where, answer, case_sensitive, findings, notes if record.explain else None)
    return Outcome(findings, counts=counts, notes=notes) if findings or counts or notes else PASSED


def _gold(record: Record) -> Any:
    """The row's right answer, where `$one_of` is a list of those allowed."""
    gold = answers.expected_of(record)
    if isinstance(gold, dict | list):
        gold = compile_gold(gold, *record.place_of(record.setup.columns.expected))
    return gold.choices if type(gold) is Matcher and gold.choices else gold


def _answers(
    record: Record, field: FieldPath | None, extract: Extract | None, findings: list[Finding]
) -> list[tuple[str, Any, Quote | None]]:
    """Each answer's place and value, and for an extracted one where it stands in the text."""
    found: list[tuple[str, Any, Quote | None]] = []
    for where, value in record.present(field or WHOLE, findings, "field"):
        if extract is None:
            found.append((where, value, None))
            continue
        text = record.text if where == "$" else spell(value)
        # An answer that the model only considered while thinking is none.
        text = text if extract.pattern else without_thinking(text)
        if span := extract.find(text):
            found.append((where, text[span[0] : span[1]].strip(), Quote(text, *span)))
        else:
            end = len(text.rstrip())
            problem = f"nothing matches {extract.pattern.text}" if extract.pattern else "no final answer is marked"
            remedy = "" if extract.pattern else 'ask for a last line such as "Answer: 42", or give extract a pattern'
            findings.append(
                Finding("no_answer", problem, where, "extract", Quote(text, end, end), help=remedy, subject="")
            )
    return found


def _compared(answer: Any, expected: Any, extract: Extract | None, equality: Equality) -> tuple[bool, Any]:
    """Whether the answer is right, and the reading of it that is, or else the one most like the expected in length."""
    if extract is None:
        return equality.holds(answer, expected), answer
    wrong = []
    for reading in extract.readings(answer, equality):
        if equality.holds(reading, expected):
            return True, reading
        wrong.append(reading)
    return False, min(wrong, key=lambda reading: abs(len(reading) - len(spell(expected))))


def _mismatch(where: str, answer: Any, quote: Quote | None, expected: Any, option: str) -> Finding:
    several = isinstance(expected, list) and not isinstance(answer, list)
    wanted = f"one of {show(expected)}" if several else f"the expected {show(expected)}"
    finding = Finding("mismatch", f"{show(answer)} is not {wanted}", where, option, quote or Quote.whole(answer))
    finding.expected, finding.subject = Quote.whole(expected), spell(answer)
    return finding


def _counts(record: Record, equality: Equality, expected: Any, answer: Any, is_right: bool = False) -> list[CountKey]:
    """A row that allows several answers is of the class that was answered, or else of the first."""
    if isinstance(expected, list) and not isinstance(answer, list):
        expected = next((each for each in expected if is_right and equality.holds(answer, each)), expected[0])
    given = None if is_right else answer if answer is NO_ANSWER else _label(record, equality, answer)
    return class_counts(_label(record, equality, expected), given)


def _label(record: Record, equality: Equality, value: Any) -> str:
    """One name for all the spellings of a class."""
    if record.setup.secret_finders:
        value = record.mask().json(value)
    if isinstance(value, dict) and len(value) == 1:
        (value,) = value.values()
    label = equality.trim(spell(int(value) if type(value) is float and value.is_integer() else value))
    if equality.locale and not label.isalpha():
        from aiqg_plus.values.leaf import parse_value
        from aiqg_plus.values.value import plain_digits

        if (number := parse_value(label, equality.locale)) and number.family == "number":
            return plain_digits(number.content)
    return label


def _look_for(
    phrases: list[str],
    where: str,
    answer: Any,
    case_sensitive: bool,
    findings: list[Finding],
    notes: list[Finding] | None,
) -> None:
    texts = [(path, SearchText(spell(leaf))) for path, leaf in answers.scalars(answer, where)]
    for phrase in phrases:
        for path, text in texts:
            if span := next(_occurrences(text, phrase, case_sensitive), None):
                if notes is not None:
                    notes.append(
                        Finding("found", f"{show(phrase)} occurs", path, "contains", Quote(text.original, *span))
                    )
                break
        else:
            message = f"{show(phrase)} is not in the answer"
            quote = Quote(answers.as_text(answer))
            findings.append(Finding("not_contained", message, where, "contains", quote, subject=phrase))


def _occurrences(text: SearchText, phrase: str, case_sensitive: bool) -> Iterator[Span]:
    spans = text.find_all(phrase)
    if not case_sensitive:
        return spans
    return (span for span in spans if _letters(text.original[span[0] : span[1]]) == _letters(phrase))


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKC", plain(text))))
