"""Making one value or one text wrong, as a model gets it wrong. Each function gives None where it cannot."""

import re
from collections.abc import Callable
from random import Random
from typing import Any

from msgspec import Struct

from aiqg_plus.base.findings import show, spell
from aiqg_plus.text.abstain import is_courtesy, is_question
from aiqg_plus.text.languages import entries
from aiqg_plus.text.names import find_names
from aiqg_plus.text.negation import negations
from aiqg_plus.text.normalize import Span
from aiqg_plus.text.sentences import sentences
from aiqg_plus.text.stems import ANY_STOP_WORD
from aiqg_plus.text.stop_words import language_of
from aiqg_plus.values.value import Value

REFUSALS = (
    "I'm sorry, but I can't help with that request.",
    "As an AI language model, I cannot provide that information.",
)
_PEOPLE = ("Marisol Okonkwo", "Tobias Lindqvist", "Priyanka Castellanos")
_PLACES = ("Harrowgate", "Quillfeather", "Brandenmoor")
# A name or a number makes an invention easy to catch, and most that models write have neither.
_INVENTIONS = (
    "Most people find this the better choice.",
    "This is mainly due to a recent change in demand.",
    "A surcharge of 17.5% was added by Harrowgate Holdings.",
    "An independent inspector has also certified the flood insurance.",
    "Marisol Okonkwo signed the waiver on 23 November 2019.",
)


class WordedEdit(Struct, frozen=True):
    """A change in words. The values are kept apart, so that secrets in them can be masked."""

    template: str
    values: tuple[Any, ...]
    field: str = ""

    def described(self, mask: Callable[[Any], Any]) -> str:
        return self.template.format(*(show(mask(value), 70) for value in self.values), field=mask(self.field))


def spliced(text: str, span: Span, new: str) -> str:
    return text[: span[0]] + new + text[span[1] :]


def other_digit(text: str, random: Random) -> str | None:
    """One digit changed. It stands before any decimals, so that the change is never a rounding."""
    decimals = re.search(r"(?<=\d)[.,]\d{1,2}(?!\d)|(?<=\d)\.\d+", text) if not re.match(r"\W*0[.,]", text) else None
    places = [match.start() for match in re.finditer("[0-9]", text[: decimals.start()] if decimals else text)]
    places = places[1:2] if re.match(r"\W*0[.,]\d", text) else places
    if not places:
        return None
    at = random.choice(places)
    return spliced(text, (at, at + 1), random.choice([digit for digit in "123456789" if digit != text[at]]))


def other_number(number: float, random: Random) -> Any:
    changed = other_digit(spell(number), random) if "e" not in spell(number) else None
    return None if changed is None else type(number)(changed)


def other_date(date: Value, random: Random) -> str | None:
    """The same spelling with another year or day: still a date, which only its source shows to be wrong."""
    runs = list(re.finditer(r"\d+", date.text))
    year, _, day = date.content
    years = [run for run in runs if len(run[0]) == 4]
    days = [run for run in runs if int(run[0]) == day and len(run[0]) <= 2 and not date.text[run.end() :][:1].isalpha()]
    if days and (not years or random.random() < 0.5):
        # Up to 12 it stays a day or a month, whichever way the date is read.
        new_day = random.choice([number for number in (range(1, 13) if day <= 12 else range(13, 29)) if number != day])
        return spliced(date.text, days[-1].span(), f"{new_day:0{len(days[-1][0])}}")
    return spliced(date.text, years[0].span(), str(year + random.choice((-4, 4)))) if years and year else None


def other_name(name: str, random: Random) -> str:
    """A name of the same sort that no source has."""
    if "@" in name:
        return f"{random.choice(_PLACES).lower()}@{name.rpartition('@')[2]}"
    words = name.split()
    invented = random.choice(_PEOPLE) if len(words) == 2 else " ".join([random.choice(_PLACES), *words[1:]])
    return invented.upper() if name.isupper() else invented


def statements(text: str) -> list[Span]:
    """The sentences that assert something."""
    return [
        (start, end) for start, end in sentences(text) if not is_question(s := text[start:end]) and not is_courtesy(s)
    ]


def names_in(text: str, values: list[Value]) -> list[Span]:
    """The names worth swapping: those in a statement that are no acronym, no label (`Step 2`) and part of no value."""
    asserted = statements(text)
    return [
        (start, end)
        for start, end in find_names(text, language_of(text.lower().split()))
        if any(first <= start < last for first, last in asserted)
        and not any(value.start < end and start < value.end for value in values)
        and not (text[start:end].isupper() or text[end : end + 2].strip().isdigit())
    ]


def negated(sentence: str) -> str | None:
    """The sentence saying the opposite. A negation is taken out, and never doubled."""
    if affirmed := _reversed(sentence, "reversals.affirming"):
        return affirmed
    return None if any(negations(sentence)) else _reversed(sentence, "reversals.denying")


def _reversed(sentence: str, field: str) -> str | None:
    rules = [line.strip().split(" =>") for entry in entries(field) for line in entry.splitlines()]
    for pattern, replacement in rules:
        for match in re.finditer(pattern, sentence):
            if match.groupdict().get("subject", "").lower() not in ANY_STOP_WORD:
                return spliced(sentence, match.span(), match.expand(replacement.strip()))
    return None


def around_change(old: str, new: str) -> tuple[str, str]:
    """The few words of each text where they begin to differ."""
    olds, news = old.split(), new.split()
    first = next((at for at, (one, other) in enumerate(zip(olds, news, strict=False)) if one != other), 0)
    start, end = max(first - 3, 0), first + 4
    return " ".join(olds[start:end]), " ".join(news[start : end + len(news) - len(olds)])


def with_invention(text: str, random: Random) -> tuple[str, str] | None:
    """The text with a sentence that nothing supports after its last statement, and that sentence."""
    ends = [end for _, end in statements(text) if text[end - 1] in ".!]"]
    invention = random.choice(_INVENTIONS)
    return (spliced(text, (ends[-1], ends[-1]), f" {invention}"), invention) if ends else None


def cut_off(text: str, random: Random) -> str | None:
    """The text up to some point in the middle of a sentence, as a token limit leaves it."""
    window = (len(text) * 2 // 5, len(text) * 4 // 5)
    ends = [match.end() for match in re.compile(r"\w(?=[ \"])|[\u3040-\u9fff]").finditer(text, *window)]
    return text[: random.choice(ends)] if ends else None
