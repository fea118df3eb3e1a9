"""Choosing the JSON in a raw reply, or saying what stands around it."""

import re
from collections import deque
from collections.abc import Iterator
from typing import Any

from aiqg_plus.base.errors import UnreadableOutput
from aiqg_plus.readers.json.causes import parse_span
from aiqg_plus.readers.json.wrapping import Span, answer_parts, bare_values, fenced_blocks

_JSON_LABELS = ("json", "jsonc", "json5")
_UNWRAP = "if the app strips it, set unwrap: true in the case; else have the model answer with the JSON alone"
_ASK_FOR_JSON = "have the model answer with JSON"
_MARKER = re.compile(r"\[(?:\d{1,9}| )\]")
_SCALAR = re.compile(r'\s*+(?:"(?:[^"\\\n]++|\\.)*+"|-?\d++(?:\.\d++)?|true|false|null)\s*+')
_OPENS = re.compile(r"\s*+[{\[]")
_DATA = re.compile(r"""["'\d]|:\s*+(?:true|false|null)""")
_TYPE_NAME = re.compile(r":\s*+(?:[a-z]|str|string|int|integer|number|float|bool|boolean|value)\s*+[,}]", re.IGNORECASE)
_CANDIDATES = 100


def parse_bare(text: str) -> Any:
    """Parse the whole text. Where it fails for what stands around the JSON, say that."""
    try:
        return parse_span(text, 0, len(text))
    except UnreadableOutput as error:
        fault = error
    first = len(text) - len(text.lstrip())
    if fault.code == "empty" or text.startswith(("//", "/*"), first):
        raise fault
    if text[first] in '{["' and fault.code not in ("trailing_text", "bare_word"):
        raise fault
    has_thinking = answer_parts(text) != [(0, len(text))]
    has_fence = next(fenced_blocks(text), None) is not None
    try:
        parse_wrapped(text)
    except UnreadableOutput as inner:
        if fault.code in ("nan", "python_literal") and inner.code == "no_json" and " " not in text.strip():
            raise fault from None
        if has_fence and inner.code not in ("no_json", "only_thinking"):
            inner.statement += ", and it is inside a Markdown code fence"
        raise fault if text[first] == "{" and not has_thinking else inner from None
    if has_thinking:
        raise UnreadableOutput("thinking", "the model's thinking stands beside the JSON", _UNWRAP, text, first)
    if has_fence:
        offset = max(text.find("```"), first)
        raise UnreadableOutput("fence", "the JSON is inside a Markdown code fence", _UNWRAP, text, offset)
    raise _text_around(text, first, fault)


def _text_around(text: str, first: int, fault: UnreadableOutput) -> UnreadableOutput:
    if fault.code != "trailing_text" or not _OPENS.match(text):
        return UnreadableOutput("prose", "prose stands before the JSON", _UNWRAP, text, first)
    if _OPENS.match(text, fault.offset):
        remedy = "name a file with one output a line .jsonl; of a reply, unwrap: true takes the last value"
        return UnreadableOutput("several_values", "a second JSON value follows the first", remedy, text, fault.offset)
    return UnreadableOutput("prose", "prose follows the JSON", _UNWRAP, text, fault.offset)


def parse_wrapped(text: str) -> Any:
    """The last `json` or unlabelled fenced block, else the last top-level object or array, outside the thinking."""
    parts = answer_parts(text)
    answer = _blank_between(text, parts)
    if _SCALAR.fullmatch(answer) or not text.strip():
        return parse_span(answer, 0, len(answer))
    try:
        return _parse_last(answer)
    except UnreadableOutput as error:
        error.text = text
        if error.code == "no_json" and parts != [(0, len(text))]:
            raise _only_thinking(text, parts) from None
        raise


def _blank_between(text: str, parts: list[Span]) -> str:
    """The text with spaces outside these parts, so that offsets stay those of the reply."""
    kept, position = [], 0
    for start, end in parts:
        kept += [" " * (start - position), text[start:end]]
        position = end
    return "".join(kept)


def _only_thinking(text: str, parts: list[Span]) -> UnreadableOutput:
    if parts[-1][1] < len(text):
        problem = "is cut off inside the model's thinking, before any answer"
        return UnreadableOutput(
            "only_thinking", problem, "raise the model's token limit", text, len(text) - 1, needs_noun=True
        )
    draft = next(bare_values(text, 0, len(text)), None)
    problem = "the only JSON is inside the model's thinking" if draft else "no JSON follows the model's thinking"
    return UnreadableOutput("only_thinking", problem, _ASK_FOR_JSON, text, draft[0] if draft else 0)


def _parse_last(text: str) -> Any:
    block, prose, code, position = None, [], [], 0
    for label, start, end in fenced_blocks(text):
        if label in _JSON_LABELS or (
            not label and (_OPENS.match(text, start, end) or _SCALAR.fullmatch(text, start, end))
        ):
            block = start, end
        elif label:
            prose.append((position, start))
            code.append((start, end))
            position = end
    if block:
        return parse_span(text, *block)
    passed_over = None
    for start, end in _candidates(text, [*prose, (position, len(text))], code):
        try:
            return parse_span(text, start, end)
        except UnreadableOutput as fault:
            # A template such as {"total": <number>} is prose. A faulty answer is not: an earlier draft must not pass.
            if not _is_template(text[start:end], fault.code):
                raise
            if passed_over is None and text[start] == "{":
                passed_over = fault
    first = len(text) - len(text.lstrip())
    raise passed_over or UnreadableOutput(
        "no_json", "is prose, with no JSON in it", _ASK_FOR_JSON, text, first, needs_noun=True
    )


def _is_template(value: str, fault: str) -> bool:
    if fault not in ("bare_word", "unquoted_key"):
        return fault == "placeholder"
    return not _DATA.search(value) or bool(_TYPE_NAME.search(value))


def _candidates(text: str, prose: list[Span], code: list[Span]) -> Iterator[Span]:
    """The likeliest answer first: the last value in the prose, then in another language's fence, then a mere `[1]`."""
    markers: deque[Span] = deque(maxlen=1)
    for stretches in (prose, code):
        values: deque[Span] = deque(maxlen=_CANDIDATES)
        for stretch in stretches:
            for start, end in bare_values(text, *stretch):
                (markers if _MARKER.fullmatch(text, start, end) else values).append((start, end))
        yield from reversed(values)
        if values:
            return
    yield from markers
