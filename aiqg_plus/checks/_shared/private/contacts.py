"""Email addresses and phone numbers."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from aiqg_plus.checks._shared.private.cues import is_reference, words_before
from aiqg_plus.text.languages import pattern_of, words_of
from aiqg_plus.text.normalize import UNSPACED, Span, has_unspaced, lazy_pattern
from aiqg_plus.text.stop_words import ANY_STOP_WORD

if TYPE_CHECKING:
    from phonenumbers import PhoneNumber

# Where a number without a country code may be from: the main countries of the languages that are read.
_REGIONS = ("US", "GB", "AU", "IN", "DE", "FR", "ES", "MX", "IT", "NL", "PT", "BR", "RU", "CN", "JP")

_unspaced = lazy_pattern(f"[{UNSPACED}]")
_file_or_login = lazy_pattern(r"(?i)git@.*|.*\.(?:png|jpe?g|gif|svg|webp)")
_url_login = lazy_pattern(r"://[^\s/@?#]*$")
_dialled = lazy_pattern(
    r"(?=[+(0-9])(?<![0-9A-Za-z_$€£¥₹#])(?<![0-9][.,:-])(?<!\b[0-9]/)(?<!\b[0-9]{2}/)(?<![A-Z]-)"
    r"(?:\(?\+ ?)?\(?[0-9](?:(?:[ .-]|\) ?-?| ?\(| - |(?<=0[0-9]{2})/|(?<=0[0-9]{3})/)?[0-9]){6,16}"
    r"(?![0-9A-Za-wyz_%]|[.,:-][0-9]|/[0-9]{1,2}\b| ?[€%])"
)
_other_value = lazy_pattern(
    r"""(?x)(?:(?:19|20)\d\d([.-])\d\d?\1\d\d?|\d\d?([.-])\d\d?\2(?:19|20)\d\d)(?:[ ].*)?  # a date
    |(?:19|20)\d\d[ ]?-[ ]?(?:19|20)\d\d|\d\d?\.\d\d[ ]?-[ ]?\d\d?\.\d\d                   # years, hours
    |\+?\d+\.\d+|\d{1,3}(?:\.\d{1,3}){3}|\d{1,2}(?:[ .]\d{3})+|[\d .]+[ .]000              # numbers, an IP address
    |97[89]-\d\d?-.*                                                                       # an ISBN"""
)
_north_american = lazy_pattern(r"(?:1[ .-]?)?(?:\([0-9]{3}\)[ -]?[0-9]{3}[ .-]?|[2-9][0-9]{2}[.-][0-9]{3}[.-])[0-9]{4}")
_national_groups = lazy_pattern(r"(?:[18]\D+)?\(?\d{2,5}(?:\D+\d{2,9}){1,5}")
_postcode_or_thousands = lazy_pattern(r"\d{5}-\d{4}|\d{3}(?:[ .]\d{3})+")
_cue = lazy_pattern(rf"(?i){pattern_of('cues.before_phones')}[a-zà-ÿ]*([^\d!?\n]{{0,32}}\n?[^\w\n]*)$")
_next_word = lazy_pattern(r" ([a-z]+)")


def addresses(text: str, label: str) -> Iterator[Span]:
    if "@" not in text:
        return
    from aiqg_plus.values.codes import emails

    for email in emails(_unspaced().sub(" ", text) if has_unspaced(text) else text):
        is_login = _url_login().search(text, max(0, email.start - 64), email.start)
        if not (is_login or _file_or_login().fullmatch(email.text)):
            yield email.start, email.end


def phones(text: str, label: str) -> Iterator[Span]:
    position, last_end = 0, -9
    while match := _dialled().search(text, position):
        start = match.start()
        # A row of a table is passed over at once. Only a sign, a bracket or a hyphen could set a phone number apart.
        if _follows_number(text, start) and match[0].replace(" ", "").isdigit():
            position = match.end()
            continue
        # In "call A or B", what is said of A holds for B.
        if not (start - last_end < 6 and text[last_end:start].strip(" ,/") in ("", *words_of("grammar.or_words"))):
            before = words_before(text, start, label)
        # Another number may stand before or after it, with only a space between.
        ends = [match.end(), *(start + gap.start() for gap in reversed(list(re.finditer(r" (?=[(\d])", match[0]))))]
        end = next((end for end in ends if _is_phone(text, start, end, before, is_part=end < match.end())), None)
        if end:
            last_end = end
            yield start + (text[start] == "(" and ")" not in text[start:end]), end
        position = end or min(ends)


def _is_phone(text: str, start: int, end: int, before: str, is_part: bool) -> bool:
    written = text[start:end] if ")" in text[start:end] else text[start:end].lstrip("(")
    digits = sum(map(str.isdigit, written))
    if not 7 <= digits <= 15 or _other_value().fullmatch(written):
        return False
    if "+" in written:
        return _is_international(written)
    is_cued = _is_cued(before, digits >= 10 or not written.isdigit())
    if is_reference(before) and not is_cued:
        return False
    if _north_american().fullmatch(written):
        return True
    is_in_row = is_part or _follows_number(text, start)
    if is_cued and not is_in_row:
        # "The call used up 1048576 tokens" counts something.
        after = _next_word().match(text, end)
        may_count = written.isdigit() and (written.endswith("000") or (after and after[1] not in ANY_STOP_WORD))
        return not may_count or (digits >= 10 and not written.endswith("00000") and any(_readings(written)))
    is_grouped = _national_groups().fullmatch(written) and not _postcode_or_thousands().fullmatch(written)
    return digits >= 9 and bool(is_grouped) and (is_cued or not is_in_row) and _has_national_format(written)


def _follows_number(text: str, start: int) -> bool:
    return text[max(0, start - 2) : start].strip(" ").isdigit()


@lru_cache(maxsize=4)
def _is_cued(before: str, is_long: bool) -> bool:
    """A word such as "call" leads to the number: "call Ana on", but not "the call returned" or "call about order"."""
    cue = _cue().search(before)
    while cue and (later := _cue().search(before, cue.start(1))):
        cue = later
    if cue is None or is_reference(cue[1]):
        return False
    # Any label with such a word will do for a full number, but "call duration: 1234567" is none.
    last = ["", *re.findall(r"[^\W\d]+|:" if is_long else r"[^\W\d]+", cue[1])][-1]
    return not last.islower() or last in ANY_STOP_WORD or last in words_of("cues.in_references")


def _is_international(written: str) -> bool:
    import phonenumbers

    with suppress(phonenumbers.NumberParseException):
        number = phonenumbers.parse(written)
        is_possible = phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE
        # A short one, written without spaces, is more often a gain.
        return is_possible and (len(written) > 10 or phonenumbers.is_valid_number(number))
    return False


def _readings(written: str) -> Iterator["PhoneNumber"]:
    """The number in each country that has it."""
    import phonenumbers

    for region in _REGIONS:
        with suppress(phonenumbers.NumberParseException):
            number = phonenumbers.parse(written, region)
            if phonenumbers.is_possible_number(number) and phonenumbers.is_valid_number(number):
                yield number


@lru_cache(maxsize=1024)
def _has_national_format(written: str) -> bool:
    """Some country has the number, and groups it so. After a leading 0, only the area code must be set apart."""
    import phonenumbers

    groups = re.findall(r"\d+", written)
    for number in _readings(written):
        usual = re.findall(r"\d+", phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL))
        is_dialled_with_0 = groups[0][0] == "0" and (groups[0] == usual[0] or groups[0][:2] == "00")
        if groups in (usual, ["1", *usual]) or is_dialled_with_0:
            return True
    return False
