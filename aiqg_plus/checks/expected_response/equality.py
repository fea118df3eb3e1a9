"""When an answer is the expected one."""

import unicodedata
from decimal import Decimal, InvalidOperation
from typing import Any

from msgspec import Struct

from aiqg_plus.base.findings import spell
from aiqg_plus.checks._shared.answers import as_text
from aiqg_plus.checks._shared.matchers import Matcher
from aiqg_plus.text.normalize import fold, lazy_pattern, plain
from aiqg_plus.values.locale import Locale

# A bracketed amount such as (45.00) is negative, and (1, 2) is a pair.
_bracketed = lazy_pattern(r"[(\[【]([^\d,()\[\]]+|\d\d?)[)\]】]|([^\W_])\)")
_space_at_sign = lazy_pattern(r" (?=[^\w ])|(?<=[^\w ]) ")
_math_sign = lazy_pattern(r"[\\+^=√π<>]|\w\(")
_word = lazy_pattern(r"[^\W\d_]{3}|[^\0-\u2fff]")


class Equality(Struct, frozen=True):
    case_sensitive: bool = False
    locale: Locale | None = None
    """With one, answers are compared as values."""

    def holds(self, answer: Any, expected: Any) -> bool:
        """A list allows any of its items, unless the answer is a list too; JSON is compared with JSON leaf by leaf."""
        if type(expected) is Matcher:
            if expected.pattern:
                return bool(expected.pattern.search(spell(answer).strip()))
            return expected.choices is None or any(self.holds(answer, choice) for choice in expected.choices)
        if isinstance(expected, list):
            if isinstance(answer, list) and len(answer) == len(expected) and all(map(self.holds, answer, expected)):
                return True
            # An allowed answer that is a list is met by the whole of it, and not by one item.
            choices = (item for item in expected if isinstance(item, list) == isinstance(answer, list))
            return any(self.holds(answer, choice) for choice in choices)
        if isinstance(expected, dict):
            same_keys = isinstance(answer, dict) and answer.keys() == expected.keys()
            return same_keys and all(self.holds(answer[key], expected[key]) for key in expected)
        wanted = self.trim(spell(expected))
        if isinstance(answer, dict | list) and self.trim(spell(answer)).replace(" ", "") == wanted.replace(" ", ""):
            return True
        text = "null" if answer is None else as_text(answer)
        given = self.trim(text)
        if given == wanted or (self.locale and self._same_value(text, expected, self.locale)):
            return True
        # A JSON number has no spelling of its own: 9.0 is 9.
        try:
            return bool({type(answer), type(expected)} & {int, float}) and Decimal(given) == Decimal(wanted)
        except InvalidOperation:
            return False

    def trim(self, text: str) -> str:
        """An answer as it is compared."""
        return _bare(text, self.case_sensitive)

    def _same_value(self, text: str, expected: Any, locale: Locale) -> bool:
        from aiqg_plus.text.markup import as_seen, has_struck
        from aiqg_plus.values.leaf import leaf_values, same_value

        if has_struck(text):
            return False
        given, wanted = (_bare(as_seen(side).text, True) for side in (text, spell(expected)))
        right = wanted if isinstance(expected, str) else expected
        # Here 18x is a term of algebra, and no factor.
        if leaf_values(given, locale) and leaf_values(right, locale) and given.endswith("x") == wanted.endswith("x"):
            return same_value(given, right, locale)
        # Words are compared without their punctuation, which is all that tells x+1 from x-1.
        if self.case_sensitive or _is_formula(given) or _is_formula(wanted):
            ours, theirs = (_space_at_sign().sub("", self.trim(side)) for side in (given, wanted))
            return bool(ours) and ours == theirs
        return same_value(given, right, locale)


def _is_formula(text: str) -> bool:
    return not _word().search(text) or bool(_math_sign().search(text))


def _bare(text: str, keep_case: bool) -> str:
    """Without emphasis, quotes, brackets and one closing stop, which may stand inside those or after them."""
    if text.isascii() and text.isalnum():
        return text if keep_case else text.lower()
    if "*" in text or "_" in text:
        text = _without_emphasis(text)
    text = " ".join(unicodedata.normalize("NFC", plain(text)).split()) if keep_case else fold(text)
    has_stop = False
    for _ in range(8):
        if (len(text) > 2 and text[0] == text[-1] and text[0] in "\"'`") or text[:1] + text[-1:] in ("「」", "『』"):
            text = text[1:-1].strip()
        elif len(text) > 1 and text[-1] in ".。।!！" and not has_stop:
            text, has_stop = (text.rstrip("!") if text[-1] == "!" and text.strip("!") else text[:-1]).rstrip(), True
        elif text.endswith((")", "]", "】")) and (choice := _bracketed().fullmatch(text)):
            text = (choice[1] or choice[2]).strip()
        else:
            break
    return text


def _without_emphasis(text: str) -> str:
    from aiqg_plus.text.markup import Edited, markup_edits

    return Edited(text, (edit for edit in markup_edits(text) if not text[edit[0] : edit[1]].strip("*_"))).text
