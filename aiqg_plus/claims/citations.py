"""The passages that a text cites: `[2]`, `[faq-12]`, `passages 1 and 3`."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from aiqg_plus.text.languages import any_of, words_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.lexicon import MORE_NUMBERS

_PASSAGE = any_of("replies.passages")

# A Markdown link and an index into a list in code are no citations.
_inline = lazy_pattern(
    rf"""[\[［]\^?(?P<inside>[^\[\]［］\n]{{1,200}})[\]］](?!\()|【(?P<wide>[^【】†\n]{{1,80}})[^【】\n]{{0,80}}】"""
    rf"""|\b(?i:{_PASSAGE})s? \#?(?P<named>[0-9]{{1,2}}(?![0-9%]|[.,][0-9]{{2}}){MORE_NUMBERS}"""
    rf"""(?:,?[ ]&[ ][0-9]{{1,2}})?)"""
)
_separator = lazy_pattern(rf"[,;，、]| {any_of('grammar.and_words')} ")
_code = lazy_pattern(r"`[^`]*`")
_numbered = lazy_pattern(rf"(?i)(?:(?:{_PASSAGE})s?[ :#_-]{{0,2}})?(\d{{1,3}})(?: ?[-–] ?(\d{{1,3}}))?")
_prefix = lazy_pattern(rf"(?i)^(?:{_PASSAGE}|id|cite|citation|ref)s?(?:: ?| )")


def without_prefix(name: str) -> str:
    """`2` for `source: 2`."""
    return _prefix().sub("", name, 1)


def inline_citations(text: str, ids: Collection[str]) -> Iterator[tuple[str, int, int]]:
    """Each name that the text cites, with the span of its marker. `ids` are the passages' own, in lower case."""
    if "`" in text:
        text = _code().sub(lambda code: " " * len(code[0]), text)
    for match in _inline().finditer(text):
        if match["named"]:
            # With ids of their own, the passages may still have been numbered in the prompt.
            names: Sequence[str] = re.findall("[0-9]+", match["named"]) if not ids or "1" in ids else ()
        else:
            names = _names_in(match["inside"] or match["wide"], ids)
        yield from ((name, *match.span()) for name in names)


def _names_in(inside: str, ids: Collection[str]) -> list[str]:
    """What brackets cite: `2`, `1, 3`, `2-4`, `passage 2`, `faq-12`. Words such as `sic` cite nothing."""
    if inside.strip().casefold() in ids:
        return [inside.strip()]
    names: list[str] = []
    has_named_ids = not next(iter(ids), "1").isdigit()
    for piece in _separator().split(inside):
        piece = piece.strip()
        name = piece if piece.casefold() in ids else without_prefix(piece)
        if name.casefold() in ids:
            names.append(name)
        elif numbers := _numbered().fullmatch(name):
            first, last = int(numbers[1]), int(numbers[2] or numbers[1])
            names += map(str, range(first, last + 1) if first <= last <= len(ids) else dict.fromkeys((first, last)))
        elif re.fullmatch(r"[^\W\d][\w./#:-]+", name) and name.lower() not in words_of("replies.not_citations"):
            if any(map(str.isdigit, name)) or (has_named_ids and _is_shaped_like(name, ids)):
                names.append(name)
        elif name.isdigit() and not has_named_ids and len(next(iter(ids), "")) >= len(name):
            names.append(name)
    return names


def _is_shaped_like(name: str, ids: Collection[str]) -> bool:
    """A plain word in brackets is a citation only where the passages are named by plain words."""
    return not name.isalpha() or any(map(str.isalpha, islice(ids, 50)))
