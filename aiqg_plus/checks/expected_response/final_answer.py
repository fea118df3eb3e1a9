"""Finding the final answer in a worked reply."""

import re
from collections.abc import Iterator
from functools import cache

from aiqg_plus.text.languages import any_of, pattern_of, words_of
from aiqg_plus.text.normalize import Span, fold, lazy_pattern

_LONGEST_BOX = 2000
_TAIL = 80

_brace = lazy_pattern(r"\\.|[{}]")
# The text after a mark. Where the mark ends its line, that is the next line with more than punctuation or a fence.
_rest = lazy_pattern(
    r"(?:[*_:：]*[^\S\n]*(?:\$\$|\\\[|```\w*|-{3,})?[^\S\n]*\n\s*+)*+(?:[*_]++(?=\s)|[:：])*+\s*+([^\n]*)"
)
_next_option = lazy_pattern(r"[^\n]*\n\W{0,8}B[*_]*[:：]")
_result_after_hashes = lazy_pattern(r"[^\w\s]{0,2}\d[\d.,/]*\S?[^\S\n]*(?:\n|\Z)|[^\n]*\s*\Z")


@cache
def _marks() -> re.Pattern[str]:
    labels, in_word = pattern_of("answers.labels"), r"[^\W\d_\u3000-\u9fff]"
    return re.compile(
        rf"""(?imx)
        (?P<box>\\(?:boxed|fbox|framebox)\s?\{{)
        | <(?P<tag>(?:final_)?answer|solution)>(?P<tagged>(?:(?!<(?P=tag)>)[\s\S]){{1,{_LONGEST_BOX}}}?)</(?P=tag)>
        | <\|begin_of_box\|>(?P<token>[^<]{{1,{_LONGEST_BOX}}})<\|end_of_box\|>
        | "(?:final_)?{labels}"\s?:\s?"?(?P<field>(?<=")[^"\n]*|[-\w.]+)
        | (?P<heading>^[\#*_\ ]{{0,8}}(?:\w+\ )?{labels}[*_\ ]{{0,4}}\r?$)
        | (?P<hashes>(?<!\S)\#{{4}}(?!\#)\ ?(?![*_\ ]*(?:\w+\ )?{labels}))
        | (?P<loose>^[*_\ ]{{0,4}}(?:\w+\ )?{labels}[*_]{{0,2}}\ [-–—=]\ )
        | (?P<letter>^[*_\ ]{{0,4}}(?-i:A)[*_]{{0,2}}:)
        | (?<!{in_word})(?:(?P<label>{labels}[*_]{{0,3}}\s?[:：]) | (?P<lead_in>{pattern_of("answers.lead_ins")}))"""
    )


@cache
def _remark() -> re.Pattern[str]:
    return re.compile(rf"(?i)\W*{any_of('answers.remarks')}(?![^\W\d\u3000-\u9fff])")


def final_answer(text: str) -> Span | None:
    """Where the last marked answer is, to the end of its line. None if the text marks none."""
    # The last mark is nearly always near the end. Only a closing tag there may belong to one further up.
    tail = text.rfind("\n", 0, max(0, len(text) - _TAIL)) + 1
    last = _last_marked(text, tail) if tail and "<" not in text[tail:] else {}
    if False not in last:
        last = _last_marked(text, 0)
    return last.get(False) or last.get(True)


def _last_marked(text: str, start: int) -> dict[bool, Span]:
    """The last answer, and under `True` the last aside. An empty box only repeats the prompt."""
    marked = _marked(text, start)
    return {is_aside: span for span, is_aside in marked if text[span[0] : span[1]].strip(" \n.…")}


def _marked(text: str, position: int) -> Iterator[tuple[Span, bool]]:
    """Each marked answer, and whether its words may only be talk about an answer."""
    while mark := _marks().search(text, position):
        position = mark.end()
        if enclosed := _enclosed(mark):
            start, end = enclosed
            inner = final_answer(text[start:end]) if mark.lastgroup != "box" or "boxed" not in text[start:end] else None
            yield (start + inner[0], start + inner[1]) if inner else enclosed, False
            position = end
        elif _is_mark(mark) and (rest := _rest().match(text, position, position + _LONGEST_BOX)) and rest[1].strip():
            yield rest.span(1), _is_aside(mark, rest[1])


def _enclosed(mark: re.Match[str]) -> Span | None:
    if mark.lastgroup in ("tagged", "token", "field"):
        return mark.span(mark.lastgroup)
    depth = 1
    for brace in _brace().finditer(mark.string, mark.end(), mark.end() + _LONGEST_BOX) if mark["box"] else ():
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return mark.end(), brace.start()
    return None


def _is_mark(mark: re.Match[str]) -> bool:
    """A box that never closes is none, nor is the `A:` of a list of choices, nor the `####` of a heading."""
    if mark["letter"]:
        return not _next_option().match(mark.string, mark.end())
    if mark["hashes"]:
        return bool(_result_after_hashes().match(mark.string, mark.end()))
    return not mark["box"]


def _is_aside(mark: re.Match[str], rest: str) -> bool:
    """As in "to check the answer: ...", "if the answer is 5" and "so the answer is correct"."""
    before = fold(mark.string[max(0, mark.start() - 24) : mark.start()].rpartition("\n")[2]).split()
    if mark["label"]:
        fields = ("grammar.definite_articles", "grammar.possessives", "answers.rejected")
        return bool(before) and any(before[-1].lstrip("*_") in words_of(field) for field in fields)
    if mark["loose"]:
        return True
    is_condition = not words_of("grammar.conditions").isdisjoint(before[-2:])
    return bool(mark["lead_in"]) and (is_condition or bool(_remark().match(rest)))
