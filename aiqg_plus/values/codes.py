"""Values that are names and not amounts: ids, email addresses and phone numbers."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from aiqg_plus.text.languages import alternatives, table_of, words_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.lexicon import LATIN_1, word_key
from aiqg_plus.values.value import Value, number_at

_TWO_DIGIT_COUNTRIES = frozenset(
    (20, 27, *range(30, 35), 36, 39, 40, 41, *range(43, 50), *range(51, 59), *range(60, 67), 81, 82, 84, 86, 98)
) | frozenset(range(90, 96))

# Matched against the reversed text before a digit.
_id_head = lazy_pattern(rf"[-_]?([{LATIN_1}]+)(?:[-_][A-Z]+(?![a-z]))*")
_id_tail = lazy_pattern(
    rf"[0-9{LATIN_1}]+(?:[-_/.][0-9][0-9{LATIN_1}]*|[-_][{LATIN_1}]+[0-9][0-9{LATIN_1}]*"
    rf"|[-_](?:[A-Z]+|[a-z])(?![{LATIN_1}])){{0,24}}"
)
_digit_chain = lazy_pattern(
    r"[0-9]+(?:-[0-9]++){2,24}+(?! ?=)|[0-9]+-0[0-9]{2}|[0-9]{1,4}-[0-9]{7}"
    r"|[0-9]{3,}-[A-Z]+(?![a-z])|[0-9]{1,2}-[FKQ]\b|[0-9]+_[0-9]"
)
_SIGNS = table_of("digits.signs")
_sign = lazy_pattern(rf"([-+−])(?![\w+>-])|(?:[ -]|: )((?i:{alternatives(_SIGNS)}))\b")
_VAT_COUNTRIES = "ATU|BE|BG|CHE|CY|CZ|DE|DK|EE|EL|ES|FI|FR|GB|HR|HU|IE|IT|LT|LU|LV|MT|NL|PL|PT|RO|SE|SI|SK|XI"
_country = lazy_pattern(r"\b[A-Z]{2,3}[ \xa0-]?\Z")
_grouped_account = lazy_pattern(
    r"(?:[A-Z]{2}[0-9]{2}[ \xa0][0-9A-Z]{4}(?:[ \xa0](?![A-Z]{4})[0-9A-Z]{4}){1,6}(?:[ \xa0][0-9][0-9A-Z]{0,2})?"
    rf"|(?:{_VAT_COUNTRIES})(?=[0-9]*[ \xa0.]|-[0-9]{{3}}\.)[ \xa0-]?[0-9]{{1,12}}(?:[ \xa0.][0-9]{{2,9}}){{0,4}}"
    r"(?:[ .]?B[0-9]{2})?)(?![0-9A-Za-z]|[-/.,:][0-9])"
)
_runs = lazy_pattern(r"[0-9]+|[^\W\d_]+")
_local_part = lazy_pattern(r"[\w.%+'-]{1,64}")
_domain = lazy_pattern(r"(?:[^\W_][\w-]{0,62}\.){1,8}[^\W\d_]{2,24}")
_digit_groups = lazy_pattern(r"[0-9]{2,5}(?:[ -][0-9]{2,8}){1,4}(?![0-9A-Za-z]|[-/.,:][0-9])")
_phone = lazy_pattern(
    r"""(?:\+[1-9][0-9]{0,14}(?:[ .-]?\([0-9]{1,4}\)[ .-]?[0-9]{1,8})?(?:[ .-][0-9]{1,10}){0,5}
    |(?:1[ .-]?)?\([0-9]{2,5}\)[ .-]?[0-9]{3,4}[ .-]?[0-9]{3,4}
    |(?:1[ .-])?[2-9][0-9]{2}[ .-][0-9]{3}[ .-][0-9]{4}
    |0[1-9][0-9]{0,3}(?:[ /-]|[ ]?-[ ])[0-9]{3,8}(?:[ -][0-9]{2,4}){0,2}
    |0[1-9](?:[ .-][0-9]{2}){4})(?![0-9A-Za-z]|[-/.,:][0-9])""",
    re.VERBOSE,
)


def id_key(text: str) -> str:
    """An id's runs of letters and of digits, in one case."""
    return "-".join(_runs().findall(text.casefold()))


def id_start(text: str, digit: int, floor: int) -> int | None:
    """Where an id begins whose letters stand before this digit, as in `ORD-4821`."""
    head = _id_head().match(text[max(floor, digit - 64) : digit][::-1])
    if head is None or head[1][::-1].lower() in words_of("digits.prefixes"):
        return None
    return digit - head.end()


def read_id(text: str, start: int, digit: int) -> Value:
    tail = _id_tail().match(text, digit)
    assert tail is not None
    written = text[start : tail.end()]
    return Value("id", start, tail.end(), written, id_key(written))


def with_sign(text: str, code: Value) -> Value:
    """A marker such as `HER2` with its `+` or `-`, which may be a word."""
    sign = _sign().match(text, code.end) if sum(map(str.isdigit, code.text)) < 3 else None
    if sign is None:
        return code
    if sign[2]:
        return replace(code, unit=_SIGNS.get(sign[2].lower(), ""))
    return replace(code, end=sign.end(), text=text[code.start : sign.end()], unit="+" if sign[1] == "+" else "-")


def read_account(text: str, digit: int, floor: int) -> Value | None:
    """An IBAN or a VAT number that is printed in groups, as the id that it is without them."""
    country = _country().search(text, max(floor, digit - 4), digit)
    match = _grouped_account().match(text, country.start()) if country else None
    if match is None or sum(map(str.isdigit, match[0])) < 8:
        return None
    groups = (run for run in re.finditer(r"\S+", match[0]) if run[0].isdigit())
    parts = tuple(number_at(text, match.start() + run.start(), match.start() + run.end()) for run in groups)
    return Value("id", *match.span(), match[0], id_key(re.sub(r"[ \xa0.-]", "", match[0])), parts=parts)


def is_digit_chain(text: str, start: int) -> bool:
    """Whether digits and hyphens make an id, as in `4111-2222-3333`, and not a range, a score or a difference."""
    return _digit_chain().match(text, start) is not None


def read_phone(text: str, digit: int, floor: int) -> Value | None:
    """The phone number whose first digit is at `digit`."""
    if sum(map(str.isdigit, text[digit : digit + 20])) < 7:
        return None
    label = ["", *text[max(0, digit - 16) : digit].split()][-1].rstrip(".:")
    is_labelled = word_key(label) in words_of("digits.phone_labels")
    start = digit - (digit > floor and text[digit - 1] in "+(")
    match = _phone().match(text, start) or _phone().match(text, digit)
    if match is None and is_labelled:
        match = _digit_groups().match(text, digit)
    if match is None:
        return None
    written = match[0]
    count = sum(map(str.isdigit, written))
    if not (7 if is_labelled else 9) <= count <= 15 or (
        written[0] == "+" and re.fullmatch(r"\+[0-9]+\.[0-9]{1,2}", written)
    ):
        return None
    country, national = phone_key(written)
    parts: tuple[Value, ...] = ()
    if written.replace(" ", "").isdigit() and written[0] != "0" and not is_labelled:
        # Three columns of a table look the same.
        parts = tuple(number_at(text, *run.span()) for run in _runs().finditer(text, *match.span()))
    return Value("phone", *match.span(), written, national, country, parts=parts)


def phone_key(written: str) -> tuple[str, str]:
    """A phone number's country code, if it has one, and its other digits without the 0 that is dialled first."""
    digits = re.sub("[^0-9]", "", written.replace("(0)", ""))
    international = written.lstrip("( ").startswith("+") or digits.startswith("00")
    digits = digits.lstrip("0")
    if international and len(digits) > 3:
        length = 1 if digits[0] in "17" else 2 if int(digits[:2]) in _TWO_DIGIT_COUNTRIES else 3
        return digits[:length], digits[length:].lstrip("0")
    return ("1", digits[1:]) if len(digits) == 11 and written.startswith("1") else ("", digits)


def emails(text: str) -> Iterator[Value]:
    floor = 0
    at = text.find("@")
    while at >= 0:
        domain = _domain().match(text, at + 1)
        local = _local_part().match(text[max(floor, at - 64) : at][::-1]) if domain else None
        if domain and local and (name := local[0].rstrip(".'-_")):
            start, floor = at - len(name), domain.end()
            yield Value("email", start, floor, text[start:floor], text[start:floor].casefold())
        at = text.find("@", max(floor, at + 1))
