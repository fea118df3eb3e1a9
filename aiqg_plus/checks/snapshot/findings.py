"""A difference from the gold as a finding, with the part that differs marked."""

import re
from functools import cache
from itertools import takewhile
from typing import Any

from aiqg_plus.base.findings import MISSING, Finding, Quote, show, spell
from aiqg_plus.base.paths import label
from aiqg_plus.check_api.output import Record
from aiqg_plus.checks._shared.jsondiff import Difference, canonical
from aiqg_plus.checks._shared.matchers import Matcher
from aiqg_plus.checks.snapshot.gold import Gold
from aiqg_plus.text.normalize import UNSPACED, Span

_LEAD = 30
_SHOWN = 78
# A number, a word, or one character.
_PIECE = r"(?:(?=\d){character}|(?<=\d)[.,](?=\d)){{1,40}}|(?:{at_letter}{character}){{1,40}}|{character}"


def finding(difference: Difference, gold: Gold, record: Record, in_set: bool = False, is_old: bool = False) -> Finding:
    """`is_old`: the output is about to replace the gold."""
    keys, wanted, found = difference
    expected, output = _quotes(wanted, found)
    if expected:
        expected = Quote(expected.text, expected.start, expected.end, "", gold.file, gold.line, in_row=True)
    # An item of a set has no place of its own, so a baseline knows it by the set and its value.
    where = label(keys[:-1] if in_set else keys)
    name = "the output" if where == "$" else where
    has = "it was" if is_old else "the snapshot allows" if type(wanted) is Matcher else "the snapshot has"
    if in_set:
        code = "invented" if output else "missed"
        message = f"{name} has {show(found)}, which is not expected" if output else f"{name} lacks {show(wanted)}"
    elif output is None:
        code, message = "missing", f"{name} is missing; {has} {show(wanted)}"
    elif expected is None:
        code, message = "unexpected", f"{name} is {show(found)}; {'it is new' if is_old else f'{has} nothing there'}"
    else:
        code, message = (
            "changed",
            f"{name} is {_shown(found, output, record)}; {has} {_shown(wanted, expected, record)}",
        )
    subject = canonical(wanted if found is MISSING else found)
    return Finding(code, message, where, output=output, expected=expected, subject=subject)


def _quotes(wanted: Any, found: Any) -> tuple[Quote | None, Quote | None]:
    if type(wanted) is str and type(found) is str:
        ours, theirs = _differing(wanted, found)
        return Quote(wanted, *ours), Quote(found, *theirs)
    # Next to a value of another type, a text keeps its quotes: "12" is not 12.
    written = spell if wanted is MISSING or found is MISSING else canonical
    expected, output = (
        None if value is MISSING else Quote.whole(written(value) if type(value) is str else value)
        for value in (wanted, found)
    )
    return expected, output


def _differing(first: str, second: str) -> tuple[Span, Span]:
    """In each text, what is left between the words that both begin with and those that both end with."""
    if first[:1] != second[:1] and first[-1:] != second[-1:]:
        return (0, len(first)), (0, len(second))
    ones, others = (_pieces(text.isascii()).findall(text) for text in (first, second))
    head = _common(ones, others)
    tail = _common(ones[len(head) :][::-1], others[len(head) :][::-1])
    start, after = sum(map(len, head)), sum(map(len, tail))
    return (start, len(first) - after), (start, len(second) - after)


def _common(ones: list[str], others: list[str]) -> list[str]:
    return [one for one, _ in takewhile(lambda pair: pair[0] == pair[1], zip(ones, others, strict=False))]


@cache
def _pieces(is_ascii: bool) -> Any:
    """The regex package knows which code points a reader sees as one character, but is slow to import."""
    if is_ascii:
        return re.compile(_PIECE.format(character=r"(?s:\r\n|.)", at_letter="(?=[A-Za-z])"))
    import regex

    return regex.compile(_PIECE.format(character=r"\X", at_letter=rf"(?=\pL)(?![{UNSPACED}])"))


def _shown(value: Any, quote: Quote, record: Record) -> str:
    """A long text from just before the difference. It is masked first, since a secret is known by its start."""
    if type(value) is not str or len(value) <= _SHOWN or quote.start <= _LEAD:
        return show(value)
    start = value.find(" ", quote.start - _LEAD, quote.start) + 1 or quote.start
    return show("…" + record.mask().text(value)[start:])
