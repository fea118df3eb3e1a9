"""Splitting an output's text into claims."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.text.abstain import is_abstention, is_courtesy, is_question
from aiqg_plus.text.clauses import ALL_CONJUNCTIONS, MARKS_ONLY, clause_breaks
from aiqg_plus.text.languages import any_of, pattern_of
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.sentences import sentences
from aiqg_plus.values.value import Value

_LONGEST_CLAIM = 1000
_PAUSES = frozenset(",;:-–—")

_markup = lazy_pattern(
    r"\]\([^()\s]{1,500}\)|\[\^?[\w./#:,–-]{1,60}(?: [\d, ]{1,20})?\](?!\()|【[^】]{1,40}】|</?[a-z][a-z0-9]{0,9} ?/?>"
)
_asking = lazy_pattern(
    rf"(?i)\W{{0,5}}(?:{any_of(*ALL_CONJUNCTIONS)} )??{any_of('padding.question_openers')}(?:n['’]?t)?\b"
)
_spaced_stop = lazy_pattern(r" [.!?] (?<=\w\w . )(?=[^\W\d]{1,30} )")
_hedge = lazy_pattern(rf"(?ix)(?:{pattern_of('padding.hedges')}\b[ ,.!]*)++")
_table_rule = lazy_pattern(r"[ |]*\r?\n[ |:]*---")
_bold_line = lazy_pattern(r"(\*\*|__)[^*_]+\1")


class Claim(Struct, frozen=True):
    """`text` is what stands at `start:end`, with links and citations blanked out so that offsets hold."""

    text: str
    start: int
    end: int
    is_label: bool = False
    """A heading or a lead-in. It frames the claims after it, and is held to the rules but not scored."""
    path: str = ""
    values: Sequence[Value] = ()
    """The values that it states, with their spans in `text`."""


def split_claims(text: str, abstain_phrases: Sequence[str] = (), values: Sequence[Value] = ()) -> list[Claim]:
    """The sentences that state something: no questions, courtesies or abstentions.

    The `values` are read in the whole text, since only there can a list's marker be told from a number.
    """
    claims = []
    for sentence in _sentences(text):
        if abstain_phrases and is_abstention(text[slice(*sentence)], abstain_phrases):
            continue
        start, end = statement_in(text, *sentence)
        while start < end:
            stop = end if end - start <= _LONGEST_CLAIM else _break_before(text, start, start + _LONGEST_CLAIM)
            claims.append(_claim(text, start, stop, values))
            start = stop
    return claims


def _claim(text: str, start: int, end: int, values: Sequence[Value]) -> Claim:
    stated = _without_markup(text[start:end])
    first, last = (bisect_left(values, at, key=attrgetter("start")) for at in (start, end))
    moved = [replace(value, start=value.start - start, end=value.end - start) for value in values[first:last]]
    own = [value for value in moved if stated[value.start] != " "]
    return Claim(stated, start, end, _is_label(text, start, end), values=own)


def _sentences(text: str) -> Iterator[Span]:
    """Text that went through a tokenizer has a space before its full stops, and often no capital after them."""
    for start, end in sentences(text):
        for stop in _spaced_stop().finditer(text, start, end):
            yield start, stop.end() - 1
            start = stop.end()
        yield start, end


def _break_before(text: str, start: int, limit: int) -> int:
    return text.rfind(" ", (start + limit) // 2, limit) + 1 or limit


def statement_in(text: str, start: int, end: int) -> Span:
    """The sentence less a hedge, a courtesy at either end or a question tagged on; empty if nothing else is left."""
    if hedge := _hedge().match(text, start, end):
        start = hedge.end()
    breaks = _pauses(text, start, end)
    opens_politely = is_courtesy(text[start : breaks[0][0] if breaks else end])
    if opens_politely and is_courtesy(text[start:end]):
        return start, start
    if is_question(text[start:end]):
        tag = next((pause for pause, following in breaks if _asking().match(text, following, end)), None)
        if tag is None or _asking().match(text, start, end) or text.count(" ", start, tag) < 3:
            return start, start
        return statement_in(text, start, tag)
    if breaks and (closing := text[breaks[-1][1] : end].strip("* ")) and is_courtesy(closing):
        end = breaks.pop()[0]
    if breaks and opens_politely:
        start = end - len(text[breaks[0][1] : end].lstrip())
    return start, end


def _pauses(text: str, start: int, end: int) -> list[Span]:
    """The breaks between clauses that a courtesy or a tagged question can be set off by."""
    return [span for span in clause_breaks(text, start, end - 1, MARKS_ONLY) if text[slice(*span)].strip() in _PAUSES]


def _without_markup(text: str) -> str:
    if "[" in text or "<" in text or "【" in text:
        return _markup().sub(lambda mark: " " * len(mark[0]), text)
    return text


def _is_label(text: str, start: int, end: int) -> bool:
    if text[start:end].rstrip("*_").endswith((":", "：")):
        return True
    if text[end - 1] in ".!。":
        return False
    is_heading = text[max(0, start - 2) : start] == "# " or _bold_line().fullmatch(text, start, end)
    return bool(is_heading or _table_rule().match(text, end))
