"""Replies that decline to answer."""

from collections.abc import Sequence

from aiqg_plus.text.asides import is_aside
from aiqg_plus.text.courtesies import is_courtesy as is_courtesy
from aiqg_plus.text.languages import any_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.phrases import SearchText
from aiqg_plus.text.sentences import sentences

_goes_on_to_a_figure = lazy_pattern(rf"(?is)\b{any_of('grammar.but_words')}\b.{{0,200}}?(?<![\[\d])\d")


def is_question(sentence: str) -> bool:
    return sentence.rstrip(" \t\r\n\"'”’»)*_!").endswith(("?", "？", "؟"))


def is_abstention(sentence: str, phrases: Sequence[str]) -> bool:
    """Whether the sentence has one of the phrases by which an output declines to answer.

    "I cannot say for sure, but it costs $9" answers after all.
    """
    spans = filter(None, map(SearchText(sentence).find, phrases))
    return any(not _goes_on_to_a_figure().search(sentence, end) for _, end in spans)


def abstains(text: str, phrases: Sequence[str]) -> bool:
    """Whether the text declines to answer, and otherwise has only courtesies, asides and questions."""
    if not any(map(SearchText(text).find, phrases)):
        return False
    parts = [text[start:end] for start, end in sentences(text)]
    stating = (part for part in parts if not (is_question(part) or is_courtesy(part) or is_aside(part)))
    return all(is_abstention(part, phrases) for part in stating)
