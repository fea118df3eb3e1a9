"""Proof that a source lacks something, from its letters and digits alone. That spares indexing it for a wrong value."""

from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.markup import seen_text
from aiqg_plus.text.phrases import only_words
from aiqg_plus.text.spellings import fixed_words
from aiqg_plus.values.digits import has_only_written_digits, matching_digits, needs_writing
from aiqg_plus.values.value import Value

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
        digits = matching_digits(value)
        if digits is None or any(map(self._digits.__contains__, digits)):
            return False
        return all(map(needs_writing, digits)) and self._has_only_written_digits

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
