"""The blocks of a Markdown text, with their spans, and what introduces each item of a list."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from aiqg_plus.text.normalize import Span, lazy_pattern

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_DEEPEST = 100
_LONGEST_REMEMBERED = 1000
_NO_CODE = ("markdown", "md")

_may_have_blocks = lazy_pattern(r"\n[ \t]*+(?:[-*+•‣◦▪–][ \t]|[#>]|```|~~~|[0-9]{1,3}[.)][ \t])")
_other_bullet = lazy_pattern(r"(?m)^([ \t]*+)[•‣◦▪–](?=[ \t])")
_content = lazy_pattern(r"((?:```|~~~).*)|(?:\*\*+)?[^\s\d>#*+_.)`~-].*")
"""The rest of a line, from where it can no longer bear on its block; or what may be a fence, all of which does."""
_section_break = lazy_pattern(r"(?<=\n\n)(?=[a#])")
"""Outside a fence, nothing goes on past a blank line into a paragraph or a heading that is not indented."""
_line_break = lazy_pattern(r"\r(?!\n)")
_KINDS: dict[str, Literal["heading", "quote", "item"]] = {
    "heading_open": "heading",
    "blockquote_open": "quote",
    "list_item_open": "item",
}


class Block(Struct, frozen=True, gc=False):
    """Whole lines, with their list, quote and heading markers."""

    kind: Literal["prose", "heading", "item", "quote", "code"]
    start: int
    end: int
    lead: Span | None = None
    """For an item, the block just above its list, or the item that the list is nested in."""


def blocks(text: str) -> list[Block]:
    """Each paragraph, heading and fenced code block, in order. A text with only paragraphs is one block."""
    if not _may_have_blocks().search(f"\n{text}"):
        return [Block("prose", 0, len(text))]
    # Models also write bullets that CommonMark does not know. Neither change moves an offset.
    usual = _line_break().sub("\n", text).replace("\r", " ")
    usual = usual if usual.isascii() else _other_bullet().sub(r"\1-", usual)
    # Texts have few shapes, and the parser is slow.
    shape = _content().sub(lambda content: content[1] or "a", usual)
    starts = [0, *accumulate(len(line) + 1 for line in usual.split("\n"))]
    starts[-1] = len(text)
    found: list[Block] = []
    top = 0
    for section in [shape] if "```" in shape or "~~~" in shape else _section_break().split(shape):
        by_line = (_parse if len(section) > _LONGEST_REMEMBERED else _parse_short)(section)
        if by_line is None:
            return [Block("prose", 0, len(text))]
        for block in by_line:
            lead = block.lead and (starts[top + block.lead[0]], starts[top + block.lead[1]])
            found.append(Block(block.kind, starts[top + block.start], starts[top + block.end], lead))
        top += section.count("\n")
    return found


def _parse(section: str) -> list[Block] | None:
    """The blocks by their lines, or None where the text is better read as prose."""
    tokens: list[Token] = []
    _parser().block.parse(section, _parser(), {}, tokens)
    # The parser drops what is nested too deep, and a fence around all of a text holds no sample.
    if (len(tokens) == 1 and tokens[0].type == "fence") or any(token.level >= _DEEPEST - 1 for token in tokens):
        return None
    return list(_blocks(tokens))


_parse_short = lru_cache(maxsize=1024)(_parse)


def _blocks(tokens: list["Token"]) -> Iterator[Block]:
    inside: list[str] = []
    leads: list[Span | None] = []
    last: Span | None = None
    for token in tokens:
        if token.type.endswith("list_open"):
            leads.append(last)
        elif token.type.endswith("list_close"):
            last = leads.pop()
        elif token.nesting:
            inside = [*inside, token.type] if token.nesting > 0 else inside[:-1]
        elif token.map:
            lines = token.map[0], token.map[1]
            if token.type == "fence":
                yield Block("prose" if token.info.strip().lower() in _NO_CODE else "code", *lines)
            elif token.type == "inline":
                kinds = [kind for opening, kind in _KINDS.items() if opening in inside]
                yield Block(kinds[0] if kinds else "prose", *lines, leads[-1] if kinds == ["item"] else None)
                last = lines


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Indented text is seldom code, and a rule under a sentence seldom makes a heading of it: both would hide claims.
    return MarkdownIt("zero", {"maxNesting": _DEEPEST}).enable(["fence", "blockquote", "hr", "list", "heading"])
