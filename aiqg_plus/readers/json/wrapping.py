"""Where the thinking, the fenced blocks and the bare JSON stand in a raw reply. Every scan is linear."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

_STRING_BODY = r'"(?:[^"\\\n]++|\\.)*+'
# A tag or a fence inside a JSON string is data, so each scan matches such strings first and passes over them.
_JSON_STRING = rf'(?<=[{{\[,:])\s*+{_STRING_BODY}"(?=\s*+[,:}}\]])'
_TAG = re.compile(rf"{_JSON_STRING}|(?:<(/?)((?i:think|thinking|thoughts?|reasoning|scratchpad))>|\[(/?)(THINK)\])")
_CHANNELS = re.compile(r"\s*+<\|(?:channel\|>|start\|>assistant)|analysis.*?assistant(?:final|commentary)", re.DOTALL)
_MESSAGE = re.compile(
    r"(<\|(?:start|channel)\|>.{0,200}?)<\|message\|>(.*?)(?:<\|(?:end|return|call)\|>|\Z)", re.DOTALL
)
_FENCE = re.compile(rf"{_JSON_STRING}|(`{{3,}}+|~{{3,}}+)")
_LABEL = re.compile(r"[ \t]*+([A-Za-z][\w+#.-]*+)(?:[ \t]++\w++=[^\n]{0,200})?")

_SCALAR = rf"""(?:{_STRING_BODY}"|'[^'\n\[]*+'|-?\d[\d.eE+-]*+|true|false|null|True|False|None|NaN|-?Infinity)"""
_OPENING = re.compile(
    r"""\{\s*+(?:["'“{}]|/[/*]|#|\w++\s*+:|\Z)"""
    rf"""|\[(?:\s*+(?:{_SCALAR}\s*+,?|\w++,))*+\s*+(?:[\[\]{{"]|/[/*]|\Z)"""
)
_FLAT = rf'[^"\[\]{{}}]++|{_STRING_BODY}"?'
_TO_BRACKET = re.compile(rf"(?:{_FLAT}|(?<!\n)[\[{{](?:{_FLAT})*+[\]}}])*+(.)", re.DOTALL)
# Far past the limit on nesting, so that a value just past it still has an end and leaves what follows readable.
_HOPELESS_DEPTH = 10_000
_SENTENCE_END = re.compile(r"[^\W\d][.:!][ \t]*(?:\r?\n)+\Z")


def answer_parts(text: str) -> list[Span]:
    """The parts of a reply that are not thinking."""
    if has_channels(text):
        return _channel_parts(text)
    if ">" not in text and "THINK]" not in text:
        return [(0, len(text))]
    parts: list[Span] = []
    start, inside = 0, ""
    for match in _TAG.finditer(text):
        name = (match[2] or match[4] or "").lower()
        if not name or (inside and name != inside) or _is_code(text, *match.span()):
            continue
        if match[1] or match[3]:
            if not inside:
                parts.clear()
            start, inside = match.end(), ""
        elif not inside:
            parts.append((start, match.start()))
            inside = name
    return parts if inside else [*parts, (start, len(text))]


def has_channels(text: str) -> bool:
    """Whether a reply is in gpt-oss's format, with its special tokens or as a tokenizer drops them."""
    return _CHANNELS.match(text) is not None


def _channel_parts(text: str) -> list[Span]:
    """The messages to the user: not the analysis, and no call of a tool."""
    if "<|message|>" not in text:
        final = text.rfind("assistantfinal")
        return [(final + len("assistantfinal"), len(text))] if final >= 0 else [(0, 0)]
    messages = _MESSAGE.finditer(text)
    return [each.span(2) for each in messages if "analysis" not in each[1] and "to=" not in each[1]] or [(0, 0)]


def _is_code(text: str, start: int, end: int) -> bool:
    """Whether a span stands between single backticks, as a tag does that is only spoken of."""
    before = text[max(start - 2, 0) : start]
    return before.endswith("`") and before != "``" and text.startswith("`", end)


def fenced_blocks(text: str) -> Iterator[tuple[str, int, int]]:
    """The lower-case label and the span of the content of each fenced block. An unclosed one runs to the end."""
    if "```" not in text and "~~~" not in text:
        return
    fence, label, start = "", "", 0
    for match in _FENCE.finditer(text):
        marks = match[1]
        if not marks or match.start() < start:
            continue
        if not fence:
            if marks[0] == "~" and text[match.start() - 1 : match.start()].strip():
                continue
            named = _LABEL.match(text, match.end())
            fence, label, start = marks, named[1].lower() if named else "", (named or match).end()
        elif marks.startswith(fence):
            yield label, start, match.start()
            fence = ""
    if fence:
        yield label, start, len(text)


def bare_values(text: str, start: int, end: int) -> Iterator[Span]:
    """Each top-level stretch that begins as a JSON object or array does, whether or not it is sound."""
    while opening := _OPENING.search(text, start, end):
        start = closing(text, opening.start(), end) or end
        yield opening.start(), start


def closing(text: str, start: int, end: int) -> int | None:
    """Where the object or array that opens at `start` ends, or None where the text ends first."""
    depth, position = 1, start + 1
    while depth < _HOPELESS_DEPTH and (match := _TO_BRACKET.match(text, position, end)):
        position = match.end()
        if match[1] in "]}":
            depth -= 1
            if not depth:
                return position
        elif text[position - 2] == "\n" and _SENTENCE_END.search(text, max(start, position - 12), position - 1):
            # The writer gave this value up, said so, and began another.
            return position - 1
        else:
            depth += 1
    return None
