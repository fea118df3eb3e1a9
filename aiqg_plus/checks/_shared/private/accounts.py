"""Card numbers, IBANs and US Social Security numbers."""

import re
from collections.abc import Iterator

from aiqg_plus.checks._shared.private.cues import is_reference, words_before
from aiqg_plus.text.languages import pattern_of
from aiqg_plus.text.normalize import Span, lazy_pattern

# Neither a part of a longer code nor the decimals of a number.
_ALONE = r"(?<![0-9A-Za-z+])(?<![0-9]\.)(?<![0-9A-Fa-f]{4}-)"
_ENDS = r"(?![0-9A-Za-z]|[.-][0-9])"
_card = lazy_pattern(
    rf"(?=[2-6]){_ALONE}(?=([0-9]{{13,19}}|[0-9]{{4}}(\s{{1,2}}|[.-]| - )"
    rf"(?:[0-9]{{6}}\2[0-9]{{4,5}}|[0-9]{{4}}\2[0-9]{{4}}\2[0-9]{{1,4}}))(?:(\2[0-9]{{3}}){_ENDS})?{_ENDS})"
)
# One number in ten has the right check digit by chance, so it must also have a network's first digits and length.
_issued = lazy_pattern(
    r"""(?x)4\d{12}(?:\d{3}){0,2}                                       # Visa
    |(?:5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}   # Mastercard
    |3[47]\d{13}                                                        # American Express
    |3(?:0[0-5]|[689]\d)\d{11}(?:\d\d)?                                 # Diners Club
    |(?:35\d\d|220[0-4]|5[06-8]\d\d|6\d{3})\d{12}(?:\d{3})?             # JCB, Mir, Maestro, Discover, UnionPay"""
)
_iban = lazy_pattern(r"(?<![0-9A-Za-z])(?=([A-Za-z]{2} ?[0-9]{2}(?= ?-?[0-9A-Za-z]{3})(?:[ -]?[0-9A-Za-z]){11,30}))")
_ssn = lazy_pattern(rf"(?=[0-9]){_ALONE}(?<![0-9]-)[0-9]{{3}}([ .-]?)[0-9]{{2}}\1[0-9]{{4}}{_ENDS}")
_ssn_before = lazy_pattern(rf"(?i){pattern_of('cues.before_ssns')}[^\d.!?]{{0,32}}$")


def cards(text: str, label: str) -> Iterator[Span]:
    for match in _card().finditer(text):
        from stdnum import luhn

        # Three more digits are the end of a long number, or the security code.
        for end in (match.end(1), *([match.end(3)] if match[3] else ())):
            digits = re.sub(r"\D", "", text[match.start() : end])
            if _issued().fullmatch(digits) and luhn.is_valid(digits):
                yield match.start(), end
                break


def ibans(text: str, label: str) -> Iterator[Span]:
    for match in _iban().finditer(text):
        # The words after it look like more groups, so each place where it could end is tried.
        for group in re.finditer(r"[0-9A-Za-z]+", match[1]):
            written = match[1][: group.end()]
            if sum(map(str.isdigit, written)) >= 8 and len(written) >= 15:
                from stdnum import iban

                if iban.is_valid(written, check_country=False):
                    yield match.start(), match.start() + len(written)
                    break


def ssns(text: str, label: str) -> Iterator[Span]:
    """They have no check digit. With hyphens the shape tells, and otherwise only the words before."""
    for match in _ssn().finditer(text):
        before = words_before(text, match.start(), label)
        if _ssn_before().search(before):
            yield match.span()
        elif match[1] == "-" and not is_reference(before):
            from stdnum.us import ssn

            if ssn.is_valid(match[0]):
                yield match.span()
