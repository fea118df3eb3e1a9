"""The parts of a sentence that assert nothing about its subject: empathy, wishes, referrals, remarks on the source."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from aiqg_plus.text.clauses import MARKS_ONLY, clause_breaks
from aiqg_plus.text.languages import any_of, pattern_of, words_of
from aiqg_plus.text.lazy import Memo
from aiqg_plus.text.negators import has_clue
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.phrases import phrase_words
from aiqg_plus.text.stems import stem

Speech = Literal["statement", "aside", "silence"]
"""A `silence` says that the source does not say something."""

_PAUSES = frozenset(",;:-–—")
_LONGEST_ASIDE = 400
_SHORT = 3
_CUES = words_of("asides.cues")
_SILENCE_CUES = words_of("asides.silence_cues") | words_of("asides.sources")

_word = lazy_pattern(r"\w+")
_joiners = lazy_pattern(rf"\W*(?:{any_of('asides.joiners')}\b\W*)*")
_dependent = lazy_pattern(rf"{any_of('asides.dependents')}\b")
_opening = lazy_pattern(rf"(?x){pattern_of('asides.openings')}\b")
_announcing = lazy_pattern(rf"(?x)\b{pattern_of('asides.announcing')}")
_offer = lazy_pattern(rf"(?x)\b{pattern_of('asides.offers')}\b")
_passive = lazy_pattern(rf"(?x){pattern_of('asides.unmentioned')}".replace("SOURCE", r"\w+"))
_contrast = lazy_pattern(rf"\W*{any_of('grammar.but_words', 'grammar.subordinators')}\b")
_unmarked_contrast = lazy_pattern(rf"(?<![,;]) (?={any_of('grammar.but_words')} )")


class SpeechPart(NamedTuple):
    speech: Speech
    start: int
    end: int


def pauses(text: str, start: int, end: int) -> list[Span]:
    """The breaks between clauses that an aside, a courtesy or a tagged question can be set off by."""
    return [span for span in clause_breaks(text, start, end - 1, MARKS_ONLY) if text[slice(*span)].strip() in _PAUSES]


def parts_of(sentence: str) -> Sequence[SpeechPart]:
    """The sentence cut where it turns from one kind of speech to another."""
    if len(sentence) > _LONGEST_ASIDE or not _may_have_aside(sentence):
        return [SpeechPart("statement", 0, len(sentence))]
    return _parts(_key(sentence))


# Openings and closings recur from reply to reply.
@lru_cache(maxsize=1024)
def _parts(key: str) -> Sequence[SpeechPart]:
    clauses = list(_clauses(key))
    if all(clause.speech == "statement" for clause in clauses):
        return [SpeechPart("statement", 0, len(key))]
    for at in reversed(range(1, len(clauses))):
        if clauses[at].speech == "silence" and _ends_list(key, clauses[at]):
            clauses[at - 1] = clauses[at - 1]._replace(speech="silence")
    stating = [clause for clause in clauses if clause.speech == "statement"]
    # What stands between two parts of a statement belongs to it.
    first, last = (stating[0].start, stating[-1].end) if stating else (0, 0)
    clauses = [
        one._replace(speech="statement") if one.speech == "aside" and first < one.start < last else one
        for one in clauses
    ]
    runs = [list(run) for _, run in groupby(clauses, lambda clause: clause.speech)]
    return [run[0]._replace(end=run[-1].end) for run in runs]


def _may_have_aside(sentence: str) -> bool:
    found = phrase_words(sentence)
    if len(found) <= _SHORT or sentence.endswith("!") or not _CUES.isdisjoint(found):
        return True
    return (not _SILENCE_CUES.isdisjoint(found) and has_clue(found)) or all(map(_is_talk.__getitem__, found))


def is_aside(sentence: str) -> bool:
    """Whether no part of the sentence states anything, or has a figure."""
    return not any(map(str.isdigit, sentence)) and all(part.speech != "statement" for part in parts_of(sentence))


def makes_offer(sentence: str) -> bool:
    """Whether it has a word such as `free` or `guaranteed`."""
    return _offer().search(_key(sentence)) is not None


def silence_in(sentence: str) -> Span | None:
    """The words by which the sentence says that its source is silent."""
    match = _silence().search(_key(sentence))
    return match.span() if match else None


def _key(sentence: str) -> str:
    return sentence.replace("'", " ").replace("’", " ").replace("*", " ").replace("İ", "i").lower()


@cache
def _silence() -> re.Pattern[str]:
    either = f"{pattern_of('asides.silences')}|{pattern_of('asides.unmentioned')}"
    return re.compile(rf"(?x)\b(?:{either.replace('SOURCE', any_of('asides.sources'))})\b")


def _clauses(key: str) -> Iterator[SpeechPart]:
    breaks = sorted([*pauses(key, 0, len(key)), *(gap.span() for gap in _unmarked_contrast().finditer(key))])
    waiting: int | None = None
    start = 0
    previous: Speech | None = None
    for end, following in [*breaks, (len(key), len(key))]:
        joiners = _joiners().match(key, start, end)
        body = key[joiners.end() if joiners else start : end]
        speech = _speech(body, is_alone=not breaks or not start)
        if speech == "statement" and _dependent().match(body) and end < len(key) and previous != "statement":
            waiting = start if waiting is None else waiting
        else:
            if speech == "statement" and previous and previous != speech and _goes_on(key, start, end, previous):
                speech = previous
            start, waiting = start if waiting is None else waiting, None
            if speech == "aside" and (frame := _announcing().search(key, start, end)):
                yield SpeechPart("aside", start, frame.end())
                speech, start = "statement", frame.end()
            yield SpeechPart(speech, start, end)
            # A word or two, such as "sorry", is complete, and what follows it is no part of it.
            previous = speech if speech != "aside" or body.count(" ") >= 2 else None
        start = following


def _ends_list(key: str, silence: SpeechPart) -> bool:
    """Whether what the source lacks is named before the clause too: "parking, music and hours are not specified"."""
    is_passive = _passive().search(key, silence.start) is not None
    return is_passive and key[silence.start - 1] in ",:" and not _contrast().match(key, silence.start)


def _speech(clause: str, is_alone: bool) -> Speech:
    if _silence().search(clause):
        return "silence"
    found = _word().findall(clause)
    is_personal = is_alone or not words_of("asides.persons").isdisjoint(found)
    is_talk = is_personal and all(map(_is_talk.__getitem__, found))
    return "aside" if (is_talk or _opening().match(clause)) and not _offer().search(clause) else "statement"


def _goes_on(key: str, start: int, end: int, previous: Speech) -> bool:
    """Whether a clause only continues the one before: the rest of a list, or a condition."""
    clause = key[start:end].strip()
    if key[start - 1 : start] != "," or _offer().search(clause):
        return False
    if _dependent().match(clause):
        return True
    return not _contrast().match(clause) and (previous == "silence" or clause.count(" ") < _SHORT)


@Memo
def _is_talk(word: str) -> bool:
    return stem(word) in _talk()


@cache
def _talk() -> frozenset[str]:
    fields = "asides.conversation asides.sources grammar.stop_words padding.weak_words padding.framing"
    return frozenset(stem(word) for field in [*fields.split(), "padding.framing_as_spelt"] for word in words_of(field))
