"""Sentences with their spans, in prose, lists and Markdown, in any script."""

import re
from collections.abc import Iterator

from aiqg_plus.text.languages import LANGUAGES, any_of
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.stop_words import ANY_STOP_WORD, language_of

_CHUNK = 4000
_AFTER_TIME = len("p.m. ")
_CLOSING = ".!?:;|"

_line = lazy_pattern(r"[^\r\n\u2028\u2029]+")
_marker = lazy_pattern(
    r"(?!\s*+\Z|[ \t]*+(?:```|~~~)[\w+-]*+[ \t]*+\Z)"
    r"[ \t]*(?:>[ \t]*)*(?:(?:\#{1,6}|[-*+•‣◦▪–]|\(?\d{1,3}[.)]|\(?[a-z]\))[ \t]+(?:\[[ xX]\][ \t]+)?)?"
)
"""Matches the start of any line that is neither blank nor a code fence."""
_may_end = lazy_pattern(r"[.!?…。！？؟।۔։።]\W{0,24}\w")
_citations = lazy_pattern(r"(?:[ ]?\[\^?\d{1,3}(?:[,–-][ ]?\d{1,3})*\])+\.?")
# "9 a.m.-6 p.m. Monday to Friday, ...": a day that no verb follows goes with the time.
_hours_go_on = lazy_pattern(
    rf"(?i)[ap]\.m\. {any_of('calendar.weekdays')}s?(?:[,.;&–—-]| {any_of('date_words.until', 'grammar.and_words')} |$)"
)
_letter_or_digit = lazy_pattern(r"[^\W_]")


def sentences(text: str) -> list[Span]:
    """The span of each sentence, without the space around it and without list, quote and heading markers.

    A line break ends a sentence unless the sentence plainly goes on. A citation after the full stop stays with it.
    """
    found: list[Span] = []
    language = ""
    may_end = _may_end()
    for block_start, block_end in _blocks(text):
        if may_end.search(text, block_start, block_end):
            language = language or LANGUAGES[language_of(text[:2000].lower().split())].code
            cuts = [*_cuts(text, block_start, block_end, language), block_end]
        else:
            cuts = [block_end]
        start = block_start
        for end in cuts:
            piece = text[start:end]
            if piece[:1].isalnum() or _letter_or_digit().search(piece):
                found.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
            start = max(start, end)
    return found


def _blocks(text: str) -> Iterator[Span]:
    """Each line less its marker, with the lines that continue it."""
    start = end = 0
    for line in _line().finditer(text):
        marker = _marker().match(text, *line.span())
        if marker is None:
            continue
        if not end or marker[0].strip(" \t>") or not _continues(text, end, line):
            if end:
                yield start, end
            start = marker.end()
        end = line.end()
    if end:
        yield start, end


def _continues(text: str, end: int, line: re.Match[str]) -> bool:
    if text[end - 1] in _CLOSING or line.start() - end > 2 or text[end : line.start()] not in ("\n", "\r\n"):
        return False
    last = text[max(0, end - 20) : end].rstrip().rpartition(" ")[2]
    if not last or last[-1] in _CLOSING:
        return False
    first = line[0].lstrip().partition(" ")[0]
    return last in ANY_STOP_WORD or (first[:1].islower() and not first.endswith(":"))


def _cuts(text: str, start: int, end: int, language: str) -> Iterator[int]:
    """Where each sentence of a block but the first begins. Long blocks go in chunks, to keep the time linear."""
    import sentencex

    while start < end:
        stop = min(end, start + _CHUNK)
        # The library takes UTF-8, which has no lone surrogates.
        chunk = text[start:stop].replace("\n", " ").replace("\r", " ").encode(errors="replace").decode()
        cuts = [start + boundary["start_index"] for boundary in sentencex.get_sentence_boundaries(language, chunk)[1:]]
        for cut in cuts:
            if _hours_go_on().match(text, max(0, cut - _AFTER_TIME), end):
                continue
            cited = _citations().match(text, cut, end)
            yield cited.end() if cited else cut
        start = cuts[-1] if cuts and stop < end else stop
