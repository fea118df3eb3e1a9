"""Proof that a source lacks something, from its letters and digits alone. That spares indexing it for a wrong value."""

from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.markup import seen_text
from aiqg_plus.text.phrases import only_words
from aiqg_plus.text.spellings import fixed_words
from aiqg_plus.values.conversions import in_any_unit, is_period
from aiqg_plus.values.digits import has_only_written_digits, needs_writing, significant_digits
from aiqg_plus.values.value import NUMERIC, Value

_NOT_DIGITS = bytes(code for code in range(256) if not 48 <= code < 58)


class Absence:
    """False proves nothing."""

    def __init__(self, text: str) -> None:
        self._text = text

    def lacks_wording(self, phrase: str) -> bool:
        return not all(map(self._letters.__contains__, fixed_words(phrase)))

    def lacks_value(self, value: Value) -> bool:
        """Whether no value of the source can match a number or an id, under any unit or scale."""
        may_be_phone = len(value.text) > 6 and value.text.replace("-", "").isdigit()
        if may_be_phone or value.spelled or (value.parts and not (value.kind == "id" and value.text[0].isalpha())):
            return False
        if value.kind == "id":
            runs = [run for run in value.content.split("-") if run.isdigit() and run.isascii()]
            is_missing = not all(map(self._digits.__contains__, runs))
            return is_missing and (self._both.isascii() or self._has_only_written_digits)
        for reading in value.readings:
            if reading.kind not in NUMERIC or reading.step or reading.bound or not all(map(is_period, reading.per)):
                return False
            for digits in map(significant_digits, in_any_unit(reading.content, reading.unit)):
                if digits in self._digits or not needs_writing(digits):
                    return False
        return self._has_only_written_digits

    @lazy
    def _seen(self) -> str:
        return seen_text(self._text)

    @property
    def _both(self) -> str:
        """Some look-ups also read what markup hides."""
        return self._text if self._seen is self._text else self._text + self._seen

    @lazy
    def _letters(self) -> str:
        return only_words(self._both).replace(" ", "")

    @lazy
    def _digits(self) -> str:
        return self._both.encode(errors="replace").translate(None, _NOT_DIGITS).decode()

    @lazy
    def _has_only_written_digits(self) -> bool:
        return has_only_written_digits(self._seen)
