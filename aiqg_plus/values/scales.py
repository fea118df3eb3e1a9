"""Where a text declares the scale of its figures: `(in millions)`, `$m`, `£'000`, `revenue_usd_bn`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.text.languages import alternatives, any_of, table_of, words_of
from aiqg_plus.text.lazy import Memo
from aiqg_plus.text.normalize import CharacterTable, has_unspaced, is_mark, lazy_pattern
from aiqg_plus.values.lexicon import numbers_of, word_key
from aiqg_plus.values.numbers import SHORT_SCALES, step_of
from aiqg_plus.values.spelled import SCALES, begins_number
from aiqg_plus.values.units import CURRENCY_SIGNS, HUNDREDTHS, currency_mark, kind_of, unit_of
from aiqg_plus.values.value import Value

_LARGE = {word: scale for word, scale in SCALES.items() if scale >= 1000}
_LARGE |= {word: 10**power for word, power in numbers_of("units.declared_scales").items()}
_LARGE |= {word.lower(): SHORT_SCALES[word] for word in SHORT_SCALES if len(word) > 1 and word.lower() != "mm"}
_CHARACTERS = {
    word: 10**power for word, power in numbers_of("numbers.scales").items() if len(word) == 1 and not word.isascii()
}
_LONGEST = 160
_LETTERS = CharacterTable(lambda character: character if character.isalpha() or is_mark(character) else " ")

_SHORT = alternatives(SHORT_SCALES)
_MARK = rf"(?:[A-Z]{{0,2}}[{CURRENCY_SIGNS}]|\b[A-Z]{{3}}|\bRs\.?)"
_short = lazy_pattern(
    rf"""(?x)(?=[A-Z{CURRENCY_SIGNS}_('’0km])
    (?:(?:(?P<mark>{_MARK})\ ?(?:{any_of("units.in_words")}\ )?|_(?![kKTMm](?:usd|eur|gbp))|(?<![0-9]\ )\()
    (?:(?:(?<=[{CURRENCY_SIGNS}])['’])?(?P<letters>{_SHORT})(?![^\W_]|[.'’-]\w|\.?\ ?[0-9](?![0-9]{{3}}\b))
    |(?P<zeros>['’]?000(?:['’]?s)?)(?![\w.,]))
    |(?<![0-9])(?P<thousands>['’]000|\b000['’]?s\b)|(?:\b|(?<=_))(?P<prefix>[kKTMm])(?P<code>[A-Z]{{3}}\b|usd|eur|gbp|€))"""
)
_cue = lazy_pattern(
    rf"(?i)(?:(?P<in>\b{any_of('units.in_words')}\s(?:{_MARK}\s?)?)|[(\[_|{CURRENCY_SIGNS}]\s?|(?-i:{_MARK})\s|^\W*)\Z"
)
_of = lazy_pattern(rf"\s+{any_of('digits.of_words', 'digits.of_units')}\s+(?:U\.?S\.? )?(\S+?)\b")
_CENTS = [word for word, unit in table_of("units.currencies").items() if unit in HUNDREDTHS]
_CENT_STEMS = [word for word in _CENTS if not any(other in word for other in _CENTS if other != word)]
_hundredths = lazy_pattern(
    rf"(?:[(\[_]|{any_of('units.in_words')} |[a-z](?=[A-Z]))(?i:{alternatives(_CENTS)})(?![a-z])"
)
_in_characters = lazy_pattern(
    rf"(?m)[(（:：] ?[^\W\d]{{0,3}}?([{''.join(_CHARACTERS)}]{{1,2}})[^\W\d]{{0,2}}[{CURRENCY_SIGNS}](?![^\W\d])"
)
_year_before = lazy_pattern(r"(?<![0-9.,])(?:19|20|FY ?)[0-9]{2} ?\Z")
_excepting = lazy_pattern(rf"(?i)\b{any_of('units.excepting')}\b")
_token = lazy_pattern(rf"[{CURRENCY_SIGNS}]|[^\W\d_]+")


class Declared(Struct, frozen=True):
    """A scale that a text declares at `start:end`."""

    start: int
    end: int
    scale: int
    currency: str = ""
    has_exceptions: bool = False
    """As in `except per share data`."""


def at_scale(value: Value, scale: int) -> Value:
    """A figure as it is meant under a declared scale."""
    return replace(value, content=value.content * scale, scale=scale, step=step_of(value.content, scale), also=())


# Both ways of searching a source ask, and so may the next row of a log.
@lru_cache(maxsize=8)
def has_scale(text: str) -> bool:
    """Whether any figure of the text may mean another number than it prints."""
    may_have_cents = any(map(text.lower().__contains__, _CENT_STEMS))
    return bool((may_have_cents and _hundredths().search(text)) or declared_scales(text))


def declared_scales(text: str) -> list[Declared]:
    words = set(filter(_may_be_scale.__getitem__, text.translate(_LETTERS).split()))
    if not (words or "000" in text or has_unspaced(text)):
        return []
    by_end = {
        end: (start, end, scale) for start, end, scale in (*_in_words(text, words), *_in_short(text), *_unspaced(text))
    }
    found = sorted(by_end.values())
    return [
        Declared(start, end, scale, _currency(text, start, end), bool(_excepting().search(text, end, end + _LONGEST)))
        for start, end, scale in found
    ]


@Memo
def _may_be_scale(word: str) -> bool:
    """Whether a run of letters may have a scale, which in short may be joined to a currency: `EURbn`, `kUSD`."""
    after_code = word[3:] if word[:3].isupper() else word.removeprefix("Rs")
    is_before_code = word[0] in "kKTMm" and bool(currency_mark(word[1:4]))
    return word_key(word) in _LARGE or word in SHORT_SCALES or after_code in SHORT_SCALES or is_before_code


def _in_words(text: str, words: set[str]) -> Iterator[tuple[int, int, int]]:
    scale_words = {word for word in words if word_key(word) in _LARGE}
    if not scale_words:
        return
    for match in re.finditer(rf"(?<![^\W_]){alternatives(scale_words)}(?![^\W_])", text):
        start, end = match.span()
        before = text[max(0, start - 24) : start]
        previous = "".join(before.split()[-1:])
        if previous[-1:].isdigit() or begins_number(word_key(previous)):
            continue
        before = before.rpartition("\n")[2]
        if _cue().search(before) and not _counts_things(text, end, before):
            yield start, end, _LARGE[word_key(match[0])]


def _counts_things(text: str, end: int, before: str) -> bool:
    """`in millions of homes` declares nothing, unless it stands in brackets."""
    of = _of().match(text, end)
    return of is not None and "(" not in before and not _currency_of(of[1])


def _in_short(text: str) -> Iterator[tuple[int, int, int]]:
    for match in _short().finditer(text):
        start, end = match.span()
        if match["prefix"]:
            if currency_mark(match["code"]):
                yield start, end, 10**6 if match["prefix"] in "Mm" else 1000
        elif match["letters"]:
            # Without a currency, `(m)` is metres and `(k)` a clause.
            is_priced = currency_mark((match["mark"] or "").rstrip(".")) or _follows_code(text, start)
            is_plain = not match["mark"] and len(match["letters"]) > 1 and match["letters"] != "mm"
            follows_figure = text[max(0, start - 2) : start].strip()[-1:].isdigit()
            # A column is headed "2019 €m".
            follows_year = match["mark"] and _year_before().search(text, max(0, start - 6), start)
            if (is_priced or is_plain) and (follows_year or not follows_figure):
                yield start, end, SHORT_SCALES[match["letters"]]
        elif not match["mark"] or currency_mark(match["mark"].rstrip(".")):
            yield start, end, 1000


def _unspaced(text: str) -> Iterator[tuple[int, int, int]]:
    """`单位：百万元`, `（千円）`."""
    for match in _in_characters().finditer(text) if has_unspaced(text) else ():
        yield *match.span(1), prod(_CHARACTERS[character] for character in match[1])


def _follows_code(text: str, start: int) -> bool:
    """As the `m` of `revenue_usd_m` does."""
    return text[start] == "_" and bool(currency_mark(text[max(0, start - 3) : start]))


def _currency(text: str, start: int, end: int) -> str:
    """The currency that is named with a scale."""
    before = re.split(r"[(|\t\n]|  ", text[max(0, start - 16) : start])[-1]
    after = re.split(r"[)|\t\n,;]|  ", text[end : end + 24])[0]
    words = _token().findall(f"{before} {text[start:end]} {after}")
    return next(filter(None, map(_currency_of, words)), "")


def _currency_of(word: str) -> str:
    unit = unit_of([word])[0]
    return unit if kind_of(unit) == "money" and word_key(word) not in words_of("grammar.stop_words") else ""
