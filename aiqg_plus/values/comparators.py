"""Which side of a number is meant: `>90`, `at least 18`, `5 or fewer`, `10+`."""

from msgspec.structs import replace

from aiqg_plus.text.languages import alternatives, table_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.lexicon import LeadingPhrases
from aiqg_plus.values.value import Value

SIGNS = "<>≤≥⩽⩾≦≧="
_PLAIN = {">=": "≥", "<=": "≤", "⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥"}
_BEFORE = LeadingPhrases(table_of("digits.comparators"), reach=28)
_AFTER = table_of("digits.later_comparators") | {"+": "≥"}

_sign = lazy_pattern(r"(?<![-=<>])(?:[<>]=?|[≤≥⩽⩾≦≧])(?= ?\Z)")
_tag = lazy_pattern(r"<[A-Za-z/][^<>\n]*\Z")
_words_after = lazy_pattern(rf"(?i) ?({alternatives(_AFTER)})(?!\w| ?[$€£]?[0-9])")


def with_sign(text: str, value: Value, floor: int) -> Value:
    """The number with the `<` or `>` before it, unless that closes a tag or opens a quoted line."""
    sign = _sign().search(text, max(floor, value.start - 3), value.start)
    if sign is None:
        return value
    start = sign.start()
    line = text[max(0, start - 200) : start].rpartition("\n")[2]
    is_quote = not line.strip() and sign.end() < value.start and text[value.end : value.end + 2].strip()
    if sign[0] == ">" and (is_quote or _tag().search(line)):
        return value
    return replace(value, start=start, text=text[start : value.end], comparator=_PLAIN.get(sign[0], sign[0]))


def comparator_of(text: str, value: Value) -> str:
    """The comparator that a value of the text has, as a sign or in words."""
    return value.comparator or in_words(text, value)[0]


def in_words(text: str, value: Value) -> tuple[str, int, int]:
    """The comparator that the words around a value give it, and the value's span with them."""
    if leading := _BEFORE.before(text, value.start):
        return *leading, value.end
    if words := _words_after().match(text, value.end):
        return _AFTER.get(" ".join(words[1].lower().split()), ""), value.start, words.end()
    return "", value.start, value.end


def side(comparator: str) -> int:
    """1 for above, -1 for below, and 0 for neither."""
    return (comparator in (">", "≥")) - (comparator in ("<", "≤"))
