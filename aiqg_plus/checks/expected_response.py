"""The `expected_response` check."""

import heapq
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal, InvalidOperation
from itertools import groupby
from typing import Annotated, Any

from msgspec import Meta

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import PASSED, Count, CountKey, Finding, Outcome, Quote, show, spell
from aiqg_plus.base.keys import doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import WHOLE, Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.checks._shared.answers import as_text, expected_of, scalars
from aiqg_plus.text.normalize import Span, fold, plain
from aiqg_plus.text.phrases import SearchText

MAX_CLASSES = 30
"""The most rows of the confusion matrix, and the most answers in a row."""

_LABEL_WIDTH = 60
_NO_ANSWER = "(no answer)"
_OTHER_ANSWERS = "(other)"

Texts = Annotated[list[str], Meta(min_length=1)]


def _validate(setup: Setup, options: Any) -> None:
    if options.equals is not None and options.one_of:
        raise GateError("equals and one_of cannot be used together", "keep one of them", keys=("one_of",))
    if options.equals is None and not (options.one_of or options.contains or setup.columns.expected):
        raise GateError("expected_response has nothing to expect", "set equals, one_of, contains or columns.expected")
    for option in ("equals", "one_of", "contains"):
        given = getattr(options, option)
        if any(not fold(text) for text in ([given] if isinstance(given, str) else given or ())):
            raise GateError(f"{option} has a blank text", "write the answer that is expected", keys=(option,))


def _conclude(counts: Iterable[Count], options: Any) -> Outcome | None:
    """The confusion matrix and the recall of the commonest classes, where rows carry their expected answer."""
    rows = (_class_row(label, group) for label, group in groupby(counts, lambda count: count.key[0]))
    largest = heapq.nlargest(MAX_CLASSES + 1, rows, key=lambda row: row[1])
    if not largest:
        return None
    shown = sorted(largest[:MAX_CLASSES])
    details: dict[str, Any] = {
        "confusion": {label: answers for label, _, _, answers in shown},
        "recall": {label: round(right / total, 4) for label, total, right, _ in shown},
    }
    if len(largest) > MAX_CLASSES:
        details["truncated"] = True
    return Outcome(details=details)


def _class_row(label: str, counts: Iterable[Count]) -> tuple[str, int, int, dict[str, int]]:
    """A class's label, size, right answers, and commonest answers."""
    total = right = 0
    commonest: list[tuple[int, str]] = []
    for count in counts:
        total += count.times
        if count.key[1] == label:
            right = count.times
        else:
            (heapq.heappush if len(commonest) < MAX_CLASSES else heapq.heappushpop)(
                commonest, (count.times, count.key[1])
            )
    answers = {label: right} if right else {}
    answers.update((answer, times) for times, answer in sorted(commonest, key=lambda item: (-item[0], item[1])))
    if others := total - sum(answers.values()):
        answers[_OTHER_ANSWERS] = answers.get(_OTHER_ANSWERS, 0) + others
    return label, total, right, answers


@check(validate=_validate, conclude=_conclude, tables=("confusion",))
def expected_response(
    record: Record,
    *,
    field: Annotated[FieldPath | None, doc("The answer. Default: all the text of the output.")] = None,
    equals: Annotated[str | None, doc("The one right answer. Default: the row's `columns.expected`.")] = None,
    one_of: Annotated[Texts | None, doc("The answers that are allowed.")] = None,
    contains: Annotated[Texts | None, doc("Phrases that must all occur, as whole words.")] = None,
    case_sensitive: Annotated[bool, doc("Letter case counts.")] = False,
) -> Outcome:
    """The answer is the expected one, after trimming space, quotes and a final full stop."""
    findings: list[Finding] = []
    notes: list[Finding] = []
    counts: list[CountKey] = []
    from_row = equals is None and not one_of and not contains
    expected: Any = expected_of(record) if from_row else one_of or equals
    option = "" if from_row else "one_of" if one_of else "equals"
    answers = record.present(field or WHOLE, findings, "field")
    if from_row:
        counts += [(_label(record, expected, case_sensitive), _NO_ANSWER)] * len(findings)
    for where, answer in answers:
        if expected is not None:
            is_right = _is_expected(answer, expected, case_sensitive)
            if not is_right:
                findings.append(_mismatch(where, answer, expected, option))
            elif record.explain:
                notes.append(Finding("equal", f"{show(answer)} is the expected answer", where, option))
            if from_row:
                counts.append(_confusion_key(record, answer, expected, is_right, case_sensitive))
        if contains:
            _look_for(contains, where, answer, case_sensitive, findings, notes if record.explain else None)
    return Outcome(findings, counts=counts, notes=notes) if findings or counts or notes else PASSED


def _trim(text: str, case_sensitive: bool) -> str:
    """An answer as it is compared. The full stop may stand inside the quotes or after them."""
    text = " ".join(unicodedata.normalize("NFC", plain(text)).split()) if case_sensitive else fold(text)
    has_stop = False
    for _ in range(8):
        if (len(text) > 2 and text[0] == text[-1] and text[0] in "\"'`") or text[:1] + text[-1:] in ("「」", "『』"):
            text = text[1:-1].strip()
        elif len(text) > 1 and text[-1] in ".。।" and not has_stop:
            text, has_stop = text[:-1].rstrip(), True
        else:
            break
    return text


def _is_expected(answer: Any, expected: Any, case_sensitive: bool) -> bool:
    """A list allows any of its items, unless the answer is a list too; JSON is compared with JSON leaf by leaf."""
    if isinstance(expected, list):
        is_alike = isinstance(answer, list) and len(answer) == len(expected)
        if is_alike and all(
            _is_expected(one, other, case_sensitive) for one, other in zip(answer, expected, strict=True)
        ):
            return True
        choices = [item for item in expected if isinstance(item, list)] if isinstance(answer, list) else expected
        return any(_is_expected(answer, choice, case_sensitive) for choice in choices)
    if isinstance(expected, dict):
        same_keys = isinstance(answer, dict) and answer.keys() == expected.keys()
        return same_keys and all(_is_expected(answer[key], expected[key], case_sensitive) for key in expected)
    wanted = _trim(spell(expected), case_sensitive)
    if isinstance(answer, dict | list) and _trim(spell(answer), case_sensitive).replace(" ", "") == wanted.replace(
        " ", ""
    ):
        return True
    given = _trim("null" if answer is None else as_text(answer), case_sensitive)
    if given == wanted:
        return True
    # A JSON number has no spelling of its own: 9.0 is 9.
    try:
        return bool({type(answer), type(expected)} & {int, float}) and Decimal(given) == Decimal(wanted)
    except InvalidOperation:
        return False


def _mismatch(where: str, answer: Any, expected: Any, option: str) -> Finding:
    several = isinstance(expected, list) and not isinstance(answer, list)
    wanted = f"one of {show(expected)}" if several else f"the expected {show(expected)}"
    return Finding(
        "mismatch",
        f"{show(answer)} is not {wanted}",
        where,
        option,
        output=Quote.whole(answer),
        expected=Quote.whole(expected),
    )


def _label(record: Record, value: Any, case_sensitive: bool) -> str:
    if record.setup.secret_finders:
        value = record.mask().json(value)
    label = _trim(spell(value), case_sensitive) or _NO_ANSWER
    return label if len(label) <= _LABEL_WIDTH else label[: _LABEL_WIDTH - 1] + "…"


def _confusion_key(record: Record, answer: Any, expected: Any, is_right: bool, case_sensitive: bool) -> CountKey:
    label = _label(record, expected, case_sensitive)
    if is_right:
        return label, label
    given = _label(record, answer, case_sensitive)
    # Long answers that differ only past the cut must not count as right.
    return label, _OTHER_ANSWERS if given == label else given


def _look_for(
    phrases: list[str],
    where: str,
    answer: Any,
    case_sensitive: bool,
    findings: list[Finding],
    notes: list[Finding] | None,
) -> None:
    texts = [(path, SearchText(spell(leaf))) for path, leaf in scalars(answer, where)]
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
            findings.append(Finding("not_contained", message, where, "contains", Quote(as_text(answer))))


def _occurrences(text: SearchText, phrase: str, case_sensitive: bool) -> Iterator[Span]:
    spans = text.find_all(phrase)
    if not case_sensitive:
        return spans
    return (span for span in spans if _letters(text.original[span[0] : span[1]]) == _letters(phrase))


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKC", plain(text))))
