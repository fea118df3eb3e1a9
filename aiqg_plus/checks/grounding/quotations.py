"""The quotations in an output's text, for `grounding`'s `quotes_in`."""

from collections.abc import Iterator

from aiqg_plus.text.normalize import Span, lazy_pattern

# A straight quote opens only before a word, so that the inch mark of 5" opens nothing.
_quoted = lazy_pattern(
    r"""“([^“”"]+)[”"]|„([^„“”"]+)[“”"]|«([^«»]+)»|»(?=\w)([^«»]+)«|「([^「」]+)」|『([^『』]+)』"""
    r"""|(?<![A-Za-z0-9])"(?=\S)([^"“”]+)["”]"""
    r"""|(?<![\w'’‘])['‘](?=[^\W\d])((?:[^'‘’\n]|(?<=\w)['’](?=\w)){2,600}+)(?<=\S)['’](?!\w)"""
)
_omission = lazy_pattern(r"\[[^\[\]]{2,80}\]|\.{3,}|\. \. \.|…")


def quoted_pieces(text: str) -> Iterator[Span]:
    """The span of each quotation, in pieces where it leaves words out (`…`) or adds its own (`[sic]`)."""
    for match in _quoted().finditer(text):
        start, end = match.span(match.lastindex or 0)
        for gap_start, gap_end in [*(gap.span() for gap in _omission().finditer(text, start, end)), (end, end)]:
            piece = text[start:gap_start]
            if any(map(str.isalnum, piece)):
                yield gap_start - len(piece.lstrip()), start + len(piece.rstrip())
            start = gap_end
