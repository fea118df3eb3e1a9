"""Finding what should stay private. `leaks` and `absent` facts both ask here, so they agree."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Literal

from msgspec import Struct

from aiqg_plus.checks._shared.private.accounts import cards, ibans, ssns
from aiqg_plus.checks._shared.private.contacts import addresses, phones
from aiqg_plus.checks._shared.private.keys import SHORTEST_KEY, keys
from aiqg_plus.text.languages import any_of, pattern_of, words_of
from aiqg_plus.text.lazy import Memo
from aiqg_plus.text.markup import Edited, as_seen
from aiqg_plus.text.normalize import CharacterTable, Span, lazy_pattern, plain
from aiqg_plus.text.stop_words import ANY_STOP_WORD

PrivateKind = Literal["email", "phone", "card", "iban", "ssn", "secret"]
NOUNS: dict[PrivateKind, str] = {
    "email": "an email address",
    "phone": "a phone number",
    "card": "a card number",
    "iban": "an IBAN",
    "ssn": "a Social Security number",
    "secret": "a key or token",
}

# Where two overlap, the earlier kind wins: the digits of an IBAN are no card.
_FINDERS: dict[PrivateKind, Callable[[str, str], Iterable[Span]]] = {
    "secret": keys, "email": addresses, "iban": ibans, "card": cards, "ssn": ssns, "phone": phones,
}  # fmt: skip
_SHORTEST = len("a@b.cd")
_LONGEST_REMEMBERED = 40
_FEWEST_DIGITS = b"0" * 7
_LONG_WORD = b"0" * SHORTEST_KEY
_ASCII = bytes(range(128))
_DIGITS = bytes(48 if chr(code) in "0123456789" else 32 for code in range(256))
_KEY_CHARACTERS = bytes(48 if re.match(r"[\w+/=*`.-]", chr(code), re.ASCII) else 32 for code in range(256))
_BETWEEN_DIGITS = b" \t\r\n().-/*_`~\\"

_escape = lazy_pattern(r"%[2-7][0-9A-Fa-f]|\\u[0-9A-Fa-f]{4}|\\[nrt_*.@+-]")
_beyond_ascii = lazy_pattern(r"[^\0-\x7f]")
_letter_or_digit = lazy_pattern(r"[@0-9A-Za-z]")
_AT, _DOT = rf"[\[({{] ?(?:@|{any_of('cues.at_signs')}) ?[\])}}]", any_of("cues.dots")
_bracketed_at = lazy_pattern(f"(?i){_AT}")
_spelled_sign = lazy_pattern(rf"(?i) ?(?:(?P<at>{_AT})|[\[({{] ?(?:\.|{_DOT}) ?[\])}}]|(?<= ){_DOT} ) ?")
_PLAIN_DOTS = [f" {form} " for word in words_of("cues.dots") for form in (word, word.upper())]
_plain_address = lazy_pattern(
    rf"(?i)(?<![\w.])(?P<name>[\w.]{{1,40}}+(?: {_DOT} \w{{1,40}}+){{0,3}})(?P<at> {any_of('cues.at_signs')} )"
    rf"[\w-]{{1,40}}+ {_DOT} [a-z]{{2,3}}\b"
)
_before_email = lazy_pattern(rf"(?ix)\b{pattern_of('cues.before_emails')}\s\Z")
_may_hide_digits = lazy_pattern(r"<[/!]|&#?\w+;|%[2-7][0-9A-Fa-f]|\\[u_]")


class Private(Struct, frozen=True, gc=False):
    kind: PrivateKind
    span: Span
    text: str
    """Without the markup, escapes and unusual characters that it was written with."""


def find_private(text: str, kinds: Collection[PrivateKind], label: str = "") -> list[Private]:
    """In order, whether a reader sees them or markup hides them. `label` is the name of the field that has the text."""
    if not _has_clue[text]:
        return []
    found: list[Private] = []
    views = [(view, back, _likely_kinds(view)) for view, back in _views(text)]
    taken: set[int] = set()
    for kind, find in _FINDERS.items():
        if kind == "phone" and kind not in kinds:
            continue
        for view, back, likely in views:
            for start, end in find(view, label) if kind in likely else ():
                span = back(start, end)
                # An address in a link with a key in it is still there when only addresses are sought.
                if taken.isdisjoint(range(*span)) and (kind in kinds or kind not in ("secret", "email")):
                    taken.update(range(*span))
                    found.append(Private(kind, span, view[start:end]))
    return sorted((one for one in found if one.kind in kinds), key=lambda one: one.span)


def _find_clue(text: str) -> bool:
    """Clears most texts in a few scans."""
    if len(text) < _SHORTEST:
        return False
    if not text.isascii():
        unusual = text.encode(errors="ignore").translate(None, _ASCII).decode()
        if _letter_or_digit().search(unusual.translate(_USUAL)):
            return True
    has_markup = "<" in text or "&" in text or "%" in text or "\\" in text
    return bool(_likely_kinds(text) or _spells_address(text) or (has_markup and _may_hide_digits().search(text)))


# Keys and short values recur in every output.
_has_clue = Memo(_find_clue, 4096, keeps=lambda text: len(text) <= _LONGEST_REMEMBERED)


def _spells_address(text: str) -> bool:
    """As in `kim [at] example [dot] org`."""
    if ("[" in text or "(" in text or "{" in text) and _bracketed_at().search(text):
        return True
    for dot in _PLAIN_DOTS:
        if dot in text:
            return any(_plain_ats(text))
    return False


def _plain_ats(text: str) -> Iterator[Span]:
    """Each `at` without brackets that is part of an address. `Us at example dot org` is a website."""
    for found in _plain_address().finditer(text):
        name = found["name"]
        is_cued = _before_email().search(text, max(0, found.start() - 32), found.start())
        if name.lower() not in ANY_STOP_WORD and (is_cued or found["at"].isupper() or " " in name):
            yield found.span("at")


def _likely_kinds(text: str) -> tuple[PrivateKind, ...]:
    data = text.encode("ascii", errors="ignore")
    likely: tuple[PrivateKind, ...] = ("email", "secret") if "@" in text else ()
    if _FEWEST_DIGITS in data.translate(_DIGITS, _BETWEEN_DIGITS):
        likely += ("iban", "card", "ssn", "phone")
    if _LONG_WORD in data.translate(_KEY_CHARACTERS):
        likely += ("iban", "secret")
    return likely


def _usual(character: str) -> str:
    """The ASCII that a character stands for, such as a wide digit or a no-break space, or else the character."""
    if character.isdecimal():
        return str(int(character))
    simple = plain(character)
    simple = simple if simple.isdigit() else unicodedata.normalize("NFKC", simple)
    return simple if simple.isascii() and len(simple) < 2 else character


_USUAL = CharacterTable(_usual)


def _views(text: str) -> Iterator[tuple[str, Callable[[int, int], Span]]]:
    """The text as it is seen and as it is written, each with the way back."""
    seen = as_seen(text)
    for outer in (seen, Edited(text, ())) if seen.edits else (seen,):
        edits = [(*match.span(), _unescaped(match[0])) for match in _escape().finditer(outer.text)]
        unusual = () if outer.text.isascii() else _beyond_ascii().finditer(outer.text)
        edits += [(*match.span(), new) for match in unusual if (new := _USUAL[ord(match[0])]) != match[0]]
        inner = Edited(outer.text, edits)
        yield inner.text, _through(inner, outer)
        if _spells_address(outer.text):
            signs = [(*sign.span(), "@" if sign["at"] else ".") for sign in _spelled_sign().finditer(outer.text)]
            signs += [(*span, "@") for span in _plain_ats(outer.text)]
            spelled = Edited(outer.text, [*edits, *signs])
            yield spelled.text, _through(spelled, outer)


def _through(inner: Edited, outer: Edited) -> Callable[[int, int], Span]:
    return lambda start, end: outer.span(*inner.span(start, end))


def _unescaped(escape: str) -> str:
    if len(escape) > 2:
        return chr(int(escape.lstrip("%\\u"), 16))
    return "\n" if escape[1] in "nrt" else escape[1]
