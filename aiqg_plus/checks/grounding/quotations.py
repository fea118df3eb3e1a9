"""The quotations in an output's text, for `grounding`'s `quotes_in`."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from aiqg_plus.source import Source
from aiqg_plus.text.negation import negation_of, negations
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.outline import blocks

_MOST_PLACES = 50

# A straight quote opens only before a word, so that the inch mark of 5" opens nothing.
_quoted = lazy_pattern(
    r"""“([^“”"]+)[”"]|„([^„“”"]+)[“”"]|«([^«»]+)»|»(?=\w)([^«»]+)«|「([^「」]+)」|『([^『』]+)』"""
    r"""|(?<![A-Za-z0-9])"(?=\S)([^"“”]+)["”]"""
    r"""|(?<![\w'’‘])['‘](?=[^\W\d])((?:[^'‘’\n]|(?<=\w)['’](?=\w)){2,600}+)(?<=\S)['’](?!\w)"""
)
_omission = lazy_pattern(r"\[[^\[\]]{2,80}\]|\[[0-9]\]|\.{3,}|\. \. \.|…|\n[ \t>]*\n[ \t>]*|\n[ \t>]*[-*•] ")
_ellipsis = lazy_pattern(r"\.{3}|\. \. \.|…")
_inline_code = lazy_pattern(r"`[^`\n]+`")
# A block quote also serves as a box for the reply's own words, which a label or a sign opens.
_callout = lazy_pattern(r"\[!|[^\0-\u25ff\u3000-\uffff]|(?:\*\*|__)?\w+(?: \w+)?(?:\*\*|__)?[:!](?:\*\*|__)?\s")
_attribution = lazy_pattern(r"(?m)(?:^[ \t>]*(?:[—–]|--)|(?<=[.!?”\"]) +[—–(]).*\s*\Z")


class QuotedPiece(Struct, frozen=True):
    """Words that a quotation gives as they stand in the source."""

    start: int
    end: int
    before: str
    """The piece before it in the quotation, and the omission between them."""
    follows: str
    """That piece alone, if an ellipsis parts them. The source must then have it first."""


def quoted_pieces(text: str) -> Iterator[QuotedPiece]:
    """Each quotation, in pieces where it leaves words out (`…`) or adds its own (`[sic]`)."""
    for first, end in _quotations(text):
        start = previous = previous_end = first
        for gap_start, gap_end in [*(gap.span() for gap in _omission().finditer(text, start, end)), (end, end)]:
            piece = text[start:gap_start]
            if any(map(str.isalnum, piece)):
                follows = text[previous:previous_end].strip() if _ellipsis().search(text, previous_end, start) else ""
                yield QuotedPiece(
                    gap_start - len(piece.lstrip()), start + len(piece.rstrip()), text[previous:start], follows
                )
                previous, previous_end = start, gap_start
            start = gap_end


def _quotations(text: str) -> Iterator[Span]:
    """What stands in quotation marks or in a block quote, outside code."""
    for block in blocks(text):
        if block.kind == "code":
            continue
        written = text[block.start : block.end]
        codes = {at for code in _inline_code().finditer(written) for at in range(*code.span())}
        marked = [match for match in _quoted().finditer(written) if match.start() not in codes]
        spans = [match.span(match.lastindex or 0) for match in marked]
        if block.kind == "quote":
            spans = _block_quote(written, spans)
        yield from ((block.start + start, block.start + end) for start, end in spans)


def _block_quote(written: str, marked: list[Span]) -> list[Span]:
    """All its words, unless it is a callout or opens with quotation marks of its own."""
    start = len(written) - len(written.lstrip(" \t>*_"))
    if _callout().match(written.lstrip(" \t>")) or (marked and marked[0][0] == start + 1):
        return marked
    credit = _attribution().search(written)
    return [(start, max(start, credit.start()) if credit else len(written))]


def hidden_negation(words: str, before: str, source: Source) -> Span | None:
    """The source's negation of a piece, where the quotation has left it out: "guests are … allowed to smoke"."""
    if not before or any(negations(before)):
        return None
    places = islice(source.lookup.wordings(words), _MOST_PLACES)
    found = [negation_of(source.text, start, start + 1) for start, _ in places]
    return found[0] if found and all(found) else None


def is_out_of_order(words: str, follows: str, source: Source) -> bool:
    """Whether the source has a piece only before the one that it follows, in the same paragraph.

    Passages are ranked and not ordered, so pieces of different ones prove nothing.
    """
    first = next(source.lookup.wordings(follows), None) if follows else None
    if first is None:
        return False
    starts = [start for start, _ in islice(source.lookup.wordings(words), _MOST_PLACES)]
    return (
        0 < len(starts) < _MOST_PLACES and max(starts) < first[0] and "\n\n" not in source.text[max(starts) : first[0]]
    )
