"""What a marked answer may be saying: `**B**. Paris` says `B` and `Paris`, and `She earns $18.` says `$18`."""

import re
from collections.abc import Iterator
from functools import cache

from aiqg_plus.text.languages import any_of, words_of
from aiqg_plus.text.markup import as_seen, has_struck
from aiqg_plus.text.negation import is_negated
from aiqg_plus.text.normalize import lazy_pattern, words
from aiqg_plus.text.sentences import sentences
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.matching import bound_before
from aiqg_plus.values.reader import read_values

_LONGEST = 500
_PADDED = 3
"""Contests write their answers with this many digits: 025."""

_calculator_note = lazy_pattern(r"<<[^<>]*>>")
# A splitter of sentences takes the number of `18. Note that` for an item's.
_stop_after_number = lazy_pattern(r"(?<=\d)\. [A-Z]")
_remark_in_brackets = lazy_pattern(r"(?<=\w) \((?=[^()]*[^\W\d]{3})[^()]*\)\.?$")
_bold = lazy_pattern(r"\*\*([^*]+)\*\*")
_equation = lazy_pattern(r"[^=<>!≠]*[=≈](?:(?![^\W\d]{2}|[,;]\s)[^<>!≠])*?([^=≈]+)")
_arithmetic = lazy_pattern(r"[√π^/⁄×÷*+<>≤≥≠±\\²³⟮=]|(?<![^\W\d])-|-(?![^\W\d])")


@cache
def _choice() -> re.Pattern[str]:
    return re.compile(
        rf"(?:(?i:{any_of('answers.choices')})\s?)?[(\[]?([A-Za-z])(?:[)\]][.:]?|[.:](?=\s)|\s[-–—]\s|\s(?=\()|\.?$|(?=[\u3000-\u9fff][^A-Z]*$))(.*)"
    )


@cache
def _other_choice() -> re.Pattern[str]:
    joins = any_of("grammar.and_words", "grammar.or_words")
    return re.compile(rf"^\W*(?:[,/&]|{joins}\s)\W*(?:\w+\s)?[A-Za-z]\b|(?<![\w(])\(?[A-J]\)|\b{joins}\s[A-J][.:]\s")


@cache
def _reason() -> re.Pattern[str]:
    return re.compile(rf"(?i),? {any_of('answers.reasons')} ")


def readings(marked: str, locale: Locale | None) -> Iterator[str]:
    """The answer as a whole, and then its parts that say the same. With a locale, also the one value that it states."""
    if has_struck(marked):
        yield marked
        return
    line = " ".join(as_seen(_calculator_note().sub("", marked)).text.split())
    yield line
    if len(line) > _LONGEST or not line:
        return
    sentence = _first_sentence(line)
    yield sentence
    if locale and line.isascii() and line.isdigit() and len(line) <= _PADDED:
        yield from (line.zfill(_PADDED), str(int(line)))
    line, sentence = (_reason().split(text, 1)[0] for text in (line, sentence))
    if (choice := _choice().fullmatch(line)) and not _other_choice().search(described := _first_sentence(choice[2])):
        yield from filter(None, (choice[1], described))
    said = {word for word, _, _ in words(sentence)}
    if said.isdisjoint(words_of("grammar.or_words")):
        yield from _main_parts(marked, sentence, locale)
    reply = sentence.partition(",")[0].lower()
    if reply in words_of("padding.yes") | words_of("padding.no") and said.isdisjoint(words_of("grammar.but_words")):
        yield reply


def _first_sentence(text: str) -> str:
    spans = sentences(text)
    stop = _stop_after_number().search(text)
    return text[: min(spans[0][1] if spans else len(text), stop.start() if stop else len(text))].strip()


def _main_parts(marked: str, sentence: str, locale: Locale | None) -> Iterator[str]:
    """The sentence less its working, its one bold part, and the one value of each."""
    sentence = _remark_in_brackets().sub("", sentence)
    if equation := _equation().fullmatch(sentence):
        sentence = equation[1].strip()
    yield sentence
    parts = [(0, len(sentence))]
    bold = [seen for text in _bold().findall(marked) if (seen := as_seen(text).text.strip()) in sentence]
    if len(bold) == 1:
        start = sentence.index(bold[0])
        parts.append((start, start + len(bold[0])))
        if not start and sentence[len(bold[0]) :].startswith((",", " (", " -", " –", " —", "—")):
            yield bold[0]
    if locale:
        yield from filter(None, (_one_value(sentence, *part, locale) for part in parts))


def _one_value(sentence: str, start: int, end: int, locale: Locale) -> str | None:
    """The only value in this part of the sentence, unless it is denied, a bound, or a part of a formula."""
    values = [value for value in read_values(sentence, locale) if not (value.implied and value.unit)]
    inside = [value for value in values if value.start < end and start < value.end]
    if len(inside) != 1 or (value := inside[0]).implied:
        return None
    before, after = sentence[: value.start], sentence[value.end :]
    is_joined = (after[:1].isalnum() and after[:1].isascii()) or value.text.endswith("x")
    if is_joined or _arithmetic().search(before[start:] + " " + after[: max(0, end - value.end)]):
        return None
    is_bound = bound_before(sentence, value.start) in ("over", "under")
    return None if is_bound or is_negated(sentence, value.start, value.end, is_amount=True) else value.text
