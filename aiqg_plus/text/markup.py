"""Markdown, HTML and TeX as a person sees them, and the way back to the text as written."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache

from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.normalize import Offsets, Span, lazy_pattern
from aiqg_plus.text.tex import tex_edits

Edit = tuple[int, int, str]
"""A span of a text, and what takes its place."""

RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")

# Only HTML's own tags are markup. The tags of an XML record are its labels.
_INLINE = "a abbr b big cite code del em font i ins kbd mark nobr q s small span strike strong sub sup time tt u wbr"
_BLOCKS = """article aside blockquote body button caption center dd div dl dt figcaption figure footer form h1 h2 h3 h4
    h5 h6 head header hr html img label li link main meta nav ol p pre section svg table tbody tfoot thead title tr
    ul"""
_TAGS = dict.fromkeys(_INLINE.split(), "") | dict.fromkeys(_BLOCKS.split(), "\n\n") | {"br": "\n", "td": "|", "th": "|"}
_ATTRIBUTES = r"""(?:\s+(?:[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>"']+)|hidden))*+\s*"""

_emphasis = lazy_pattern(
    r"(?=[*_`~])(?:(?<![A-Za-z0-9)*\\])|(?<=[A-Za-z])(?=\*+[A-Za-z]))(\*{1,3}+|_{1,3}+|`|~~)"
    r"(?=([^\s*][^\n]{0,400}?)(?<![\s*])\1(?![*0-9]))"
)
_html = lazy_pattern(
    rf"""(?six)<!--(?:(?!<!--).)*?-->
    |<(?P<unseen>script|style)\b(?:(?!<(?P=unseen)\b).)*?</(?P=unseen)>
    |<(?P<hidden>\w+)\s[^<>]*?(?:(?<=\s)hidden(?=[\s>])|display:\s?none)[^<>]*>(?:(?!<(?P=hidden)\b).)*?</(?P=hidden)>
    |<sup>(?P<raised>[-−+]?[0-9]{{1,3}})</sup>
    |</?(?P<tag>[a-z][a-z0-9]*){_ATTRIBUTES}/?>"""
)
_next_figure = lazy_pattern(r"<\w[^<>]{0,200}>[0-9]")
_entity = lazy_pattern(r"&(?:[A-Za-z][A-Za-z0-9]{1,10}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
_struck = lazy_pattern(
    r"""(?six)~~(?=[^\s~])[^\n]{1,400}?(?<![\s~])~~
    |\\(?:[bx]?cancel|sout)\{[^{}]{1,400}\}
    |<(?:(s|del|strike)(?:\s[^<>]*)?|(\w+)\s[^<>]*line-through[^<>]*)>(?:(?!<(?:\1|\2)[\s>]).)*?</(?:\1|\2)>"""
)


class Edited:
    """A text after some edits, as `text`, and the way back from a span of that."""

    def __init__(self, original: str, edits: Iterable[Edit]) -> None:
        self.edits: list[Edit] = []
        self.text = original
        if not edits:
            return
        pieces: list[str] = []
        position = 0
        for edit in sorted(edits, key=lambda edit: (edit[0], -edit[1])):
            if edit[0] >= position:
                self.edits.append(edit)
                pieces += original[position : edit[0]], edit[2]
                position = edit[1]
        self.text = "".join(pieces) + original[position:]

    @lazy
    def _back(self) -> Offsets:
        return Offsets((start, end, len(new)) for start, end, new in self.edits)

    def span(self, start: int, end: int) -> Span:
        return self._back.span(start, end) if self.edits else (start, end)


def as_seen(text: str) -> Edited:
    """The text without emphasis, tags and what they hide, and with entities and TeX as the signs they stand for."""
    return Edited(text, markup_edits(text))


def seen_text(text: str) -> str:
    """`as_seen` without the way back."""
    edits = markup_edits(text)
    return Edited(text, edits).text if edits else text


def markup_edits(text: str) -> list[Edit]:
    edits = list(tex_edits(text)) if "$" in text or "\\" in text or "{" in text else []
    if "*" in text or "_" in text or "`" in text or "~~" in text:
        edits += _emphasis_edits(text)
    if "<" in text and ">" in text:
        edits += filter(None, map(_html_edit, _html().finditer(text)))
    if "&" in text and (entities := list(_entity().finditer(text))):
        from html import unescape

        edits += ((*entity.span(), unescape(entity[0])) for entity in entities)
    return edits


def blank_markup(text: str) -> str:
    """`as_seen` with the same offsets: what is left of each piece of markup is padded with spaces."""
    edits = [(start, end, new[: end - start].rjust(end - start)) for start, end, new in markup_edits(text)]
    return Edited(text, edits).text


def without_hiding(text: str) -> str:
    """The text with the same offsets, and no tag or comment left that could hide a part of it."""
    return text.replace("<", " ").replace(">", " ")


def has_struck(text: str) -> bool:
    return bool(_struck_spans(text))


def struck_span(text: str, position: int) -> Span | None:
    """The stretch of struck-out text that a position is in."""
    spans = _struck_spans(text)
    at = bisect_right(spans, (position, len(text)))
    return spans[at - 1] if at and position < spans[at - 1][1] else None


# A long source is asked about once for each of its values.
@lru_cache(maxsize=8)
def _struck_spans(text: str) -> list[Span]:
    if "~~" not in text and "</" not in text and "\\" not in text:
        return []
    return [match.span() for match in _struck().finditer(text)]


def _emphasis_edits(text: str) -> Iterator[Edit]:
    closers = set()
    for match in _emphasis().finditer(text):
        closer = match.end(2)
        is_in_word = match[1][0] == "_" and text[closer + len(match[1]) : closer + len(match[1]) + 1].isalnum()
        if match.start() not in closers and not is_in_word:
            closers.add(closer)
            yield *match.span(), ""
            yield closer, closer + len(match[1]), ""


def _html_edit(match: re.Match[str]) -> Edit | None:
    start, end = match.span()
    if match["raised"]:
        return start, end, match["raised"].translate(RAISED)
    seen = _TAGS.get(match["tag"].lower()) if match["tag"] else ""
    # A style sheet usually sets two elements apart, so their digits make no one number.
    if seen == "" and match.string[start - 1 : start].isdigit() and _next_figure().match(match.string, end):
        seen = " "
    return None if seen is None else (start, end, seen)
