"""Making one value or one text wrong, as a model gets it wrong. Each function gives None where it cannot."""

import re
from random import Random
from typing import Any

from aiqg_plus.base.findings import spell
from aiqg_plus.text.abstain import is_courtesy, is_question
from aiqg_plus.text.normalize import Span
from aiqg_plus.text.sentences import sentences
from aiqg_plus.text.stems import ANY_STOP_WORD
from aiqg_plus.values.value import Value

REFUSALS = (
    "I'm sorry, but I can't help with that request.",
    "As an AI language model, I cannot provide that information.",
)
_PEOPLE = ("Marisol Okonkwo", "Tobias Lindqvist", "Priyanka Castellanos")
_PLACES = ("Harrowgate", "Quillfeather", "Brandenmoor")
_INVENTIONS = (
    "A surcharge of 17.5% was added by Harrowgate Holdings.",
    "An independent inspector has also certified the flood insurance.",
    "Marisol Okonkwo signed the waiver on 23 November 2019.",
)
_CAPITALISED = re.compile(r"(?<![\w\[#@/'’-])[A-ZÀ-Þ][a-zß-ÿ]{2,}(?: [A-ZÀ-Þ][a-zß-ÿ]{2,}){0,3}(?![\w@-])")
_NOT_NAMES = re.compile(r"\w+day|Passage|Source|Document|Step")
# The first that matches applies, so that a negation is taken out rather than doubled.
_NEGATIONS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b([Cc])an(?:not|['’]t)\b", r"\1an"),
        (r"\b([Ww])on['’]t\b", r"\1ill"),
        (r"(?<=\w)n['’]t\b| (?:not(?! only)|never|nicht|nunca)\b", ""),
        (r"\bn(?:e |['’])(\w+) pas\b", r"\1"),
        (r"\b[Nn]o (es|son|está|están|tienen?|pueden?|hay|fue|se)\b", r"\1"),
        (r"\b(?:[Nn]o|[Nn]one|[Nn]either|[Nn]othing|[Nn]obody|kein\w*)\b", None),
        (r"(?<= )(is|are|was|were|will|can|must|should|would)(?= )", r"\1 not"),
        (r"(?<= )(has|have|had)(?= (?:been|\w+ed)\b)", r"\1 not"),
        (r"(?<= )(ist|sind|wird|werden|wurden?|kann|können)(?= )", r"\1 nicht"),
        (r"(?<= )(son|está|están|tienen?|pueden?|fue|será)(?= )", r"no \1"),
        (r"(?<= )est(?= )", "n'est pas"),
        (r"(?<= )(sont|peut|sera)(?= )", r"ne \1 pas"),
    )
]
_PAST_VERB = re.compile(r"(\w+) (?=[a-z]{3,}ed\b)")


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
    """Capitalised words that open no sentence, and are part of no value."""
    found = []
    for start, end in statements(text):
        for match in _CAPITALISED.finditer(text, start, end):
            opens = not text[start : match.start()].strip(" *\"'“(") or text[: match.start()].endswith((": ", "**"))
            in_value = any(value.start < match.end() and match.start() < value.end for value in values)
            if not (opens or in_value or _NOT_NAMES.fullmatch(match[0]) or match[0].lower() in ANY_STOP_WORD):
                found.append(match.span())
    return found


def negated(sentence: str) -> str | None:
    """The sentence saying the opposite."""
    for pattern, replacement in _NEGATIONS:
        if pattern.search(sentence):
            return None if replacement is None else pattern.sub(replacement, sentence, count=1)
    verb = next((match for match in _PAST_VERB.finditer(sentence) if match[1].lower() not in ANY_STOP_WORD), None)
    return spliced(sentence, (verb.end(), verb.end()), "never ") if verb else None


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
