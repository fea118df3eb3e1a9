"""Hours that a claim gives for some days, against a record that has a member for each day of the week."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.evidence import Evidence
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.sentence import calendar_place
from aiqg_plus.claims.statements import Member, Statement
from aiqg_plus.text.languages import LANGUAGES, alternatives, any_of, table_of, words_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.matching import find_match
from aiqg_plus.values.value import Value

_LEAST_DAYS = 3
_WEEK = 7

_Timetable = tuple[Statement, dict[int, Member]]

_part = lazy_pattern(r"[^;\n]+")
_qualified = lazy_pattern(rf"(?i)\(|\b{any_of('calendar.varying', 'contrasts.exceptions', 'grammar.but_words')}\b")


def timetable_faults(aligned: Alignment) -> Iterator[Fault]:
    evidence, claim = aligned.evidence, aligned.claim
    if "timetable" not in evidence.memo:
        evidence.memo["timetable"] = _timetable(evidence)
    timetable: _Timetable | None = evidence.memo["timetable"]
    if timetable is None or not any(value.kind == "time" for value in aligned.values) or claim.negations:
        return
    runs = list(_days(claim.language).finditer(claim.text))
    # A day that is named twice is an exception to its run.
    meant = {run: _meant(run[0], claim.language, is_alone=len(runs) == 1) for run in runs}
    days = [day for numbers in meant.values() for day in numbers]
    if len(days) > len(set(days)):
        return
    for part in _part().finditer(claim.text):
        named = {run: meant[run] for run in runs if part.start() <= run.start() < part.end()}
        times = [value for value in aligned.values if value.kind == "time" and part.start() <= value.start < part.end()]
        if named and times and not _qualified().search(part[0]):
            yield from _against(aligned, timetable, named, times)


def _against(
    aligned: Alignment, timetable: _Timetable, named: dict[re.Match[str], list[int]], times: list[Value]
) -> Iterator[Fault]:
    """Each run of days goes with the two times after it, or each with the two before it."""
    record, members = timetable
    if len(times) != 2 * len(named):
        return
    for number, days in enumerate(named):
        pair = times[2 * number : 2 * number + 2]
        said = aligned.claim.says(days.span())
        for day in named[days]:
            member = members.get(day)
            if member is None:
                name = LANGUAGES[aligned.claim.language].calendar.weekdays.split()[day].capitalize()
                problem = f"{said} has hours, and the evidence has none for {name}"
                yield Fault("timetable", "unsupported", problem, days.span(), record)
                return
            held = [value for value in record.values if member.value[0] <= value.start < member.value[1]]
            if len(held) == 2 and (wrong := _unmatched(pair, held, record)):
                against = member.key[0], member.value[1]
                problem = f"{wrong[0].text} is stated for {said}, and the evidence has {record.says(against)}"
                # The same time twice may mean closed, or open from then round the clock.
                is_all_day = held[0].content == held[1].content and pair[0] not in wrong
                weight = Weight.DOUBT if is_all_day else Weight.CERTAIN
                yield Fault(
                    "timetable", "contradicted", problem, (wrong[0].start, wrong[0].end), record, against, weight
                )
                return


def _unmatched(pair: list[Value], held: list[Value], record: Statement) -> list[Value]:
    """One time of the record cannot stand for both: `2:00` may be read as 2 AM or as 2 PM."""
    wrong = [one for one, other in zip(pair, held, strict=True) if not find_match(one, [other], record.text)]
    if not wrong:
        return []
    turned = [one for one, other in zip(pair, held[::-1], strict=True) if not find_match(one, [other], record.text)]
    return min(wrong, turned, key=len)


@lru_cache(maxsize=256)
def _meant(days: str, language: str, is_alone: bool) -> list[int]:
    """Beside other days, "weekdays" may leave out Friday, and "weekends" Sunday."""
    numbers = _numbers(days, language)
    is_loose = not is_alone and days.lower().rstrip(".") in table_of("calendar.runs_of_days", language)
    return numbers[:-1] if is_loose else numbers


def _timetable(evidence: Evidence) -> _Timetable | None:
    """None where there are several, since a claim may be about any."""
    found = []
    for statement in evidence.statements:
        keys = ((statement.terms_in(*member.key), member) for member in statement.members)
        places = ((calendar_place(terms[0], evidence.language), member) for terms, member in keys if len(terms) == 1)
        members = {place[1]: member for place, member in places if place and not place[0]}
        if len(members) >= _LEAST_DAYS:
            found.append((statement, members))
    return found[0] if len(found) == 1 else None


@cache
def _names(language: str) -> dict[str, list[int]]:
    """The days that each word stands for."""
    week = LANGUAGES[language].calendar.weekdays.split()
    forms = [*week, *(f"{day}s" for day in week), *words_of("calendar.short_weekdays", language)]
    names = {form: [at for at, day in enumerate(week) if day[:3] == form[:3]][:1] for form in forms}
    return names | {words: list(map(int, days)) for words, days in table_of("calendar.runs_of_days", language).items()}


@cache
def _day(language: str) -> re.Pattern[str]:
    return re.compile(rf"\b{alternatives(_names(language))}\b")


@cache
def _days(language: str) -> re.Pattern[str]:
    day = rf"{_day(language).pattern}\.?"
    return re.compile(rf"(?i){day}(?:(?:[ ,&/–—-]|\b{any_of('date_words.until')}\b)+{day})*")


def _numbers(days: str, language: str) -> list[int]:
    """`0 1 2 6` for `Monday to Wednesday and Sunday`."""
    names = _names(language)
    joiners = {"", ",", "&", "/", *words_of("grammar.and_words"), *words_of("grammar.or_words")}
    numbers: list[int] = []
    end = 0
    for name in _day(language).finditer(days.lower()):
        own = names.get(" ".join(name[0].split()), [])
        if numbers and own and days[end : name.start()].strip(" ,.").lower() not in joiners:
            numbers += [(numbers[-1] + step) % _WEEK for step in range(1, (own[0] - numbers[-1]) % _WEEK)]
        numbers += own
        end = name.end()
    return numbers
