"""The values that an output's prose states, as opposed to its markers and its remarks about itself."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from aiqg_plus.text.languages import any_of, pattern_of, table_of, words_of
from aiqg_plus.text.lazy import Memo
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.phrases import phrase_key, phrase_words
from aiqg_plus.values.comparators import comparator_of
from aiqg_plus.values.lexicon import MORE_NUMBERS, word_key
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.matching import bound_before, is_round
from aiqg_plus.values.rates import period_before
from aiqg_plus.values.reader import read_values
from aiqg_plus.values.spelled import MERE_ARTICLES
from aiqg_plus.values.value import NUMERIC, Value

_LABELS = words_of("replies.passages") | words_of("replies.labels")
_HEADINGS = words_of("replies.headings")

_label_numbers = lazy_pattern(rf"[0-9]{{1,2}}(?![0-9%]|[.,][0-9]{{2}}){MORE_NUMBERS}")
_bracketed = lazy_pattern(
    r"\[\^?[0-9]{1,3}(?:(?:[,;] |[-–]|,(?![0-9]{3}))\^?[0-9]{1,3}){0,20}\]"
    r"|\[[A-Za-z][\w./#:-]{0,60}(?: [0-9]{1,2}|(?:[,;] ?[A-Za-z][\w./#:-]{0,60}){0,9})\]|【[^】]{1,40}】"
)
_numbered = lazy_pattern(r"(?<![\w.,/:$€£-])([0-9]{1,3})(?:\.[0-9](?=\.))?([.)]|:(?= ))(?=\**[ \t]+\S|\*\*|[A-Z][a-z])")
_lead_in = lazy_pattern(
    rf"(?i)\b(?:(?P<presents>{any_of('replies.presenting')})|{any_of('replies.lead_ins')})\b"
    rf"|^\W*{any_of('replies.measuring')} "
)
_counts_reply = lazy_pattern(
    rf"(?i)(?: ?(?:-|{any_of('digits.ranges')}) ?[0-9]+)?[ -](?:\w+ )?{any_of('replies.parts')}\b"
)
_word_count = lazy_pattern("(?i)" + pattern_of("replies.word_counts"))
_precision = lazy_pattern(rf"[ -]{any_of('digits.precision')}\b")
_age = lazy_pattern(rf"(?i)[ -]{any_of('units.ages')}\b")
_sentence_end = lazy_pattern(r"[.!?;]\s|\n")
_SMALL_WORDS = {word for word, number in table_of("numbers.cardinals").items() if float(number) <= 10} - MERE_ARTICLES
_FALLS = words_of("digits.falls")
_OUTGOINGS = words_of("digits.outgoings")
_BEFORE_OUTGOINGS = words_of("digits.before_outgoings")
_LEAD_IN_LENGTH = 240
_LONGEST_REMEMBERED = 200


def stated_values(text: str, locale: Locale, small_words: bool = False) -> list[Value]:
    """The values of the text, less list and citation markers, a lead-in about the reply, and small spelled numbers.

    With `small_words`, spelled numbers up to ten are kept.
    """
    return list((_stated if len(text) > _LONGEST_REMEMBERED else _remembered)(text, locale, small_words))


def _stated(text: str, locale: Locale, small_words: bool) -> list[Value]:
    values = _not_implied(text, locale)
    if not small_words:
        values = [value for value in values if not _is_small_word(text, value)]
    if not values:
        return []
    markers = sorted(_markers(text, values), reverse=True)
    lead_in = _lead_in_end(text, values[0].end)
    stated = []
    for value in values:
        while markers and markers[-1][1] <= value.start:
            markers.pop()
        if markers and markers[-1][0] <= value.start and value.kind != "date" and not _is_amount(value):
            continue
        if value.end <= lead_in and value.kind == "number" and _counts_reply().match(text, value.end):
            continue
        if value.kind == "number" and _precision().match(text, value.end):
            continue
        stated.append(_as_qualified(text, value) if value.kind in NUMERIC else value)
    return stated


# Short replies recur in a log.
_remembered = lru_cache(maxsize=2048)(_stated)


@lru_cache(maxsize=1)
def _not_implied(text: str, locale: Locale) -> list[Value]:
    return [value for value in read_values(text, locale) if not value.implied]


def small_counts(text: str, locale: Locale) -> list[Value]:
    """The spelled numbers up to ten that `stated_values` leaves out: see `counts.miscounted`."""
    has_word = any(map(_is_small.__getitem__, phrase_words(text)))
    if not (has_word and any(value.spelled for value in _not_implied(text, locale))):
        return []
    values = stated_values(text, locale, small_words=True)
    return [value for value in values if value.kind == "number" and _is_small_word(text, value)]


@Memo
def _is_small(word: str) -> bool:
    return word_key(word) in _SMALL_WORDS


def _as_qualified(text: str, number: Value) -> Value:
    """A number with what the words around it allow: a bound, an age without its unit, a loss without its sign."""
    if number.kind == "money" and not number.per and (per := period_before(text, number.start)):
        number = replace(number, per=per, also=tuple(replace(other, per=per) for other in number.also))
    bound = bound_before(text, number.start)
    also = number.also
    if number.unit == "year" and _age().match(text, number.end):
        also += (replace(number, kind="number", unit="", also=()),)
    if number.content > 0 and (number.unit or number.scale > 1) and _is_fall(text, number):
        also += (replace(number, content=-number.content, also=()),)
    bound = bound if bound in ("", "about") or is_round(number) else ""
    return replace(number, bound=bound, also=also, comparator=comparator_of(text, number))


def _is_fall(text: str, number: Value) -> bool:
    before = _sentence_end().split(text[max(0, number.start - 80) : number.start])[-1]
    after = _sentence_end().split(text[number.end : number.end + 24])[0]
    leading = phrase_key(before).split()
    is_outgoing = not _OUTGOINGS.isdisjoint(leading[-3:]) and _BEFORE_OUTGOINGS.isdisjoint(leading[-7:])
    return "+" not in before[-2:] and (is_outgoing or not _FALLS.isdisjoint(leading + phrase_key(after).split()))


def _is_amount(value: Value) -> bool:
    return value.kind in ("money", "percent")


def _is_small_word(text: str, value: Value) -> bool:
    if not value.spelled or value.kind not in NUMERIC:
        return False
    is_idiom = value.text.lower() in words_of("digits.idioms") and text[value.start].isupper()
    return is_idiom or (not value.unit and abs(value.content) <= 10 and value.content % 1 == 0)


def _markers(text: str, values: list[Value]) -> Iterator[Span]:
    """Where markers are. Patterns are tried only at short numbers, since most texts have no markers."""
    if "[" in text or "【" in text:
        yield from (match.span() for match in _bracketed().finditer(text))
    small = [value for value in values if text[value.start : value.start + 2].lstrip("(")[:1].isdigit()]
    starts = [value.start + (text[value.start] == "(") for value in small if len(value.text) < 6 or value.unit]
    if short := [start for start in starts if not text[start : start + 4].ljust(4).isdigit()]:
        yield from _labels(text, short)
        yield from _list_markers(text, short)
    if starts:
        yield from (match.span() for match in _word_count().finditer(text))


def _labels(text: str, starts: list[int]) -> Iterator[Span]:
    """The numbers of `step 3`, `passages 1 and 2` or `Option 1:`."""
    for start in starts:
        before = text[max(0, start - 20) : start].removesuffix("#")
        head, _, word = before[:-1].replace("\n", "\n ").rpartition(" ")
        word = word.lstrip('([*_#"“').lower()
        is_heading = word in _HEADINGS and not head.rpartition("\n")[2].strip("*# ")
        if before.endswith(" ") and (is_heading or word in _LABELS or word[:-1] in _LABELS):
            numbers = _label_numbers().match(text, start)
            if numbers and (not is_heading or text[numbers.end() : numbers.end() + 1] in tuple(":.)*")):
                yield numbers.span()


def _list_markers(text: str, starts: list[int]) -> Iterator[Span]:
    """`1.` or `1)` at the start of a line, or inside one where the numbers count up."""
    runs: list[list[tuple[int, Span]]] = [[]]
    for start in starts:
        match = _numbered().match(text, start)
        if match is None:
            continue
        number, span = int(match[1]), (start - (text[start - 1 : start] == "("), match.end())
        before = text[max(0, span[0] - 16) : span[0]]
        starts_line = ("\n" in before or span[0] <= 16) and not before.rpartition("\n")[2].strip(" \t>#*_-•")
        follows_last = bool(runs[-1]) and number == runs[-1][-1][0] + 1
        if starts_line and (number < 100 or follows_last):
            yield span
            runs.append([(number, span)])
        elif number == 1 and match[2] != ":":
            runs.append([(number, span)])
        elif follows_last and _follows_item(before, match[2]):
            runs[-1].append((number, span))
    yield from (span for run in runs if len(run) > 1 for _, span in run)


def _follows_item(before: str, ending: str) -> bool:
    """In `Lockers cost 1. Towels cost 2. Thanks` the numbers count up and are no markers."""
    last = before.rstrip(" *").rpartition(" ")[2]
    return ending == ")" or last.endswith(tuple(".,;!?)")) or last in words_of("grammar.and_words")


def _lead_in_end(text: str, first: int) -> int:
    """Where an opening about the reply itself ends, or 0 if none reaches as far as `first`."""
    head = text[:_LEAD_IN_LENGTH]
    colon = head.find(":")
    line_end = head.find("\n")
    end = colon if colon >= 0 else line_end if line_end >= 0 else head.find(". ")
    if end < first:
        return 0
    opening = _lead_in().search(head, 0, end)
    return end if opening and (colon >= 0 or opening["presents"]) else 0
