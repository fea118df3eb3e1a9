"""When two findings are the same fault. Results store checksums of what a finding is about, never the text."""

import re
from collections.abc import Callable
from zlib import crc32

from aiqg_plus.base.findings import Finding, Quote

_SHORT_SECRET = 8
_ROUNDING = 1e-9


def identity(finding: Finding, mask: Callable[[str], str], whole: Callable[[], str] = str) -> str:
    """A word for each of the finding's subjects. `mask` hides the case's secrets, and `whole` gives the output."""
    subject = finding.subject
    shown = marked(finding.output)
    if subject is None:
        subject = "" if finding.measure is not None else f"{finding.message}\n{shown}"
    words = set()
    for text in [subject] if isinstance(subject, str) else subject or [""]:
        masked = mask(text)
        if masked == text and text not in shown and mask(shown) != shown:
            # The check has respelled a secret, so the mask does not know it.
            masked = "*" * len(text)
        words.add(_checksum(masked) + ("" if masked == text else _hint(text, masked, whole)))
    return " ".join(sorted(words))


def _hint(text: str, masked: str, whole: Callable[[], str]) -> str:
    """Enough to tell that a secret has changed, and so little that a great many other secrets fit it too."""
    hidden = "".join(character for character, seen in zip(text, masked, strict=False) if character != seen)
    # Even that would give away a short one, or a piece of one, so the whole output stands for it.
    return _checksum(hidden)[:3] if len(hidden) >= _SHORT_SECRET else _checksum(whole())[:2]


def _checksum(text: str) -> str:
    return f"{crc32(' '.join(text.casefold().split()).encode(errors='replace')):08x}"


def marked(quote: Quote | None) -> str:
    return quote.text[quote.start : quote.end] if quote else ""


def is_same(old: Finding, new: Finding) -> bool:
    """Whether `new` is the fault that `old` was, however bad, given the same check and output."""
    if not old.identity:
        return _is_same_in_format_1(old, new)
    return (old.code, old.path) == (new.code, new.path) and set(new.identity.split()) <= set(old.identity.split())


def is_worse(old: Finding, new: Finding) -> bool:
    return old.measure is not None and new.measure is not None and new.measure > old.measure + _ROUNDING


def _is_same_in_format_1(old: Finding, new: Finding) -> bool:
    """That format has no identities, and its codes and spans may be another release's. Its excerpts tell the most."""
    was, now = marked(old.output), marked(new.output)
    if (old.code, old.path) == (new.code, new.path):
        return not (old.output and was and now) or was == now or _occurs(now, old.output.text) or _occurs(was, now)
    return old.path == new.path and (old.message == new.message or _occurs(was, now) or _occurs(now, was))


def _occurs(part: str, text: str) -> bool:
    return bool(part) and bool(re.search(rf"(?<![\w*]){re.escape(part)}(?![\w*]|[.,]\d)", text))
