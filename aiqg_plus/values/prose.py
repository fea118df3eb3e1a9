"""The values that an output's prose states, as opposed to its markers and its remarks about itself."""

import re
from collections.abc import Iterator

from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.values.lexicon import MORE_NUMBERS, PASSAGE_WORDS
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.model import NUMERIC, Value
from aiqg_plus.values.reader import read_values

_REPLY_PARTS = r"""words?|sentences?|paragraphs?|bullets?|points?|lines?|characters?|steps?|tips?|reasons?|ways?
    |takeaways?|highlights?|options?|examples?|ideas?|things|facts|suggestions|palabras|frases|oraciones|puntos|pasos
    |w[öo]rtern?|worten|s[äa]tzen?|punkten?|schritten?|mots|phrases|étapes"""

_labelled = lazy_pattern(
    rf"""\b(?:{PASSAGE_WORDS}|step|reference|citation|footnote|paso|schritt|[ée]tape)(?:s|n|e)?[ ]\#?[0-9]{{1,2}}
    (?![0-9%]|[.,][0-9]{{2}}){MORE_NUMBERS.replace(" ", "[ ]")}
    |(?:^|(?<=[*\#])[ ]?)(?:option|tip|method|reason|example|part|point|question|answer|fact)[ ]\#?[0-9]{{1,2}}(?=[:.)*])""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
_bracketed = lazy_pattern(
    r"\[\^?[0-9]{1,3}(?:(?:[,;] |[-–]|,(?![0-9]{3}))\^?[0-9]{1,3}){0,20}\]|\[[A-Za-z][\w./#:-]{0,60}(?: [0-9]{1,2})?\]|【[^】]{1,40}】"
)
_numbered = lazy_pattern(
    r"(?<![\w.,/:$€£-])(\(?)([0-9]{1,3})(?:\.[0-9]{1,2}(?=\.))?([.)]|:(?= ))(?=\**[ \t]+\S|\*\*|[A-Z][a-z])"
)
_lead_in = lazy_pattern(
    r"""\b(?:here(?:[ ]is|[ ]are|['’]s)|below|following|summar(?:y|i[sz]e[sd]?)|overview|aqu[ií]|resumen|hier|zusammenfassung
    |voici|résumé|answer|response)\b|^\W*in[ ]""",
    re.IGNORECASE | re.VERBOSE,
)
_counts_reply = lazy_pattern(
    rf"(?:[ ]?(?:-|to)[ ]?[0-9]+)?[ -](?:\w+[ ])?(?:{_REPLY_PARTS})\b", re.IGNORECASE | re.VERBOSE
)
_word_count = lazy_pattern(r"(?i)word count\W{1,4}[0-9]+|[(\[](?:\w+ )?[0-9]+ words[)\]]\W*\Z")
_LEAD_IN_LENGTH = 240


def stated_values(text: str, locale: Locale, small_words: bool = False) -> list[Value]:
    """The values of the text, less list and citation markers, a lead-in about the reply, and small spelled numbers.

    With `small_words`, spelled numbers up to ten are kept.
    """
    values = [value for value in read_values(text, locale) if not value.implied]
    if not small_words:
        values = [value for value in values if not _is_small_word(text, value)]
    if not values:
        return values
    markers = sorted(_markers(text, values), reverse=True)
    lead_in = _lead_in_end(text)
    stated = []
    for value in values:
        while markers and markers[-1][1] <= value.start:
            markers.pop()
        if markers and markers[-1][0] <= value.start and value.kind != "date" and not _is_amount(value):
            continue
        if value.end < lead_in and value.kind == "number" and _counts_reply().match(text, value.end):
            continue
        stated.append(value)
    return stated


def _is_amount(value: Value) -> bool:
    return value.kind in ("money", "percent")


def _is_small_word(text: str, value: Value) -> bool:
    if not value.spelled or value.kind not in NUMERIC:
        return False
    # "One day" and "one second" are as often turns of phrase.
    is_idiom = value.text.lower() in ("one day", "one second") and text[value.start] == "O"
    return is_idiom or (not value.unit and abs(value.content) <= 10 and value.content % 1 == 0)


def _markers(text: str, values: list[Value]) -> Iterator[Span]:
    """Where markers are. A pattern is tried only if some value could be one, since most texts have none."""
    if "[" in text or "【" in text:
        yield from (match.span() for match in _bracketed().finditer(text))
    if any(value.kind not in NUMERIC or len(value.text) < 6 or value.unit for value in values):
        yield from (match.span() for match in _labelled().finditer(text))
        yield from _list_markers(text)
        if "ord" in text:
            yield from (match.span() for match in _word_count().finditer(text))


def _list_markers(text: str) -> Iterator[Span]:
    """`1.` or `1)` at the start of a line, or inside one where the numbers count up."""
    inline: list[re.Match[str]] = []
    runs = [inline]
    for match in _numbered().finditer(text):
        before = text[max(0, match.start() - 16) : match.start()]
        starts_line = ("\n" in before or match.start() <= 16) and not before.rpartition("\n")[2].strip(" \t>#*_-•")
        number = int(match[2])
        if starts_line and (number < 100 or inline):
            yield match.span()
        elif match[3] == ":":
            continue
        if number == 1 or starts_line:
            inline = [match]
            runs.append(inline)
        elif inline and number == int(inline[-1][2]) + 1 and _follows_item(before, match):
            inline.append(match)
    for run in runs:
        if len(run) > 1:
            yield from (match.span() for match in run)


def _follows_item(before: str, marker: re.Match[str]) -> bool:
    """In `Lockers cost 1. Towels cost 2. Thanks` the numbers count up and are no markers."""
    return marker[3] == ")" or before.rstrip(" *").endswith((".", ",", ";", "!", "?", ")", "and"))


def _lead_in_end(text: str) -> int:
    """Where an opening about the reply itself ends, or 0."""
    head = text[:_LEAD_IN_LENGTH]
    colon = head.find(":")
    line_end = head.find("\n")
    end = colon if colon >= 0 else line_end if line_end >= 0 else head.find(". ")
    if end < 0 or not re.search(r"[0-9]|teen|ty|hundred", head[:end]):
        return 0
    opening = _lead_in().search(head, 0, end)
    return end if opening and (colon >= 0 or opening[0].lower().startswith(("here", "aqu", "hier", "voici"))) else 0
