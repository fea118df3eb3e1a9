"""When two findings are the same fault. Results store checksums of what a finding is about, never the text."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from zlib import crc32

from aiqg_plus.base.findings import Finding
from aiqg_plus.results.format import Result

_SHORT_SECRET = 8
_ROUNDING = 1e-9

CheckFinding = tuple[str, Finding]
"""A finding, with the name of its check."""


def identity(finding: Finding, mask: Callable[[str], str], whole: Callable[[], str] = str) -> str:
    """A word for each of the finding's subjects. `mask` hides the case's secrets, and `whole` gives the output."""
    shown, words = finding.marked, set()
    for text in finding.subjects:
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


def findings_of(result: Result) -> list[CheckFinding]:
    """All but the errors, which nothing excuses."""
    return [(check.check, finding) for check in result.checks if check.status != "error" for finding in check.findings]


def fault_of(check: str, finding: Finding) -> tuple[str, str, str, str]:
    """Equal for findings that are exactly the same fault."""
    return check, finding.code, finding.path, finding.identity


def pair(earlier: Sequence[CheckFinding], now: Sequence[CheckFinding]) -> dict[int, int]:
    """For each of an output's findings that it had earlier too, however bad, the index of the earlier one."""
    exact, wider = defaultdict(list), defaultdict(list)
    have_identities = all(new.identity for _, new in now)
    for index, (check, old) in enumerate(earlier):
        if have_identities and old.identity and " " not in old.identity:
            exact[fault_of(check, old)].append(index)
        else:
            wider[check, old.path].append(index)
    pairs = {}
    for index, (check, new) in enumerate(now):
        others = wider[check, new.path]
        if twins := exact[fault_of(check, new)]:
            pairs[index] = twins.pop(0)
        elif (other := next((each for each in others if _covers(earlier[each][1], new)), None)) is not None:
            others.remove(other)
            pairs[index] = other
    return pairs


def mark_known(earlier: Sequence[CheckFinding], now: Sequence[CheckFinding]) -> list[CheckFinding]:
    """Mark what is no worse than it was. Gives the earlier findings that are gone, with no other in their place."""
    pairs = pair(earlier, now)
    in_their_place: Counter[tuple[str, str, str]] = Counter()
    for index, (check, new) in enumerate(now):
        if index not in pairs:
            in_their_place[check, new.code, new.path] += 1
        elif not is_worse(old := earlier[pairs[index]][1], new):
            new.known, new.reason = True, old.reason or new.reason
    gone, paired = [], set(pairs.values())
    for index, (check, old) in enumerate(earlier):
        if index not in paired:
            in_their_place[check, old.code, old.path] -= 1
            if in_their_place[check, old.code, old.path] < 0:
                gone.append((check, old))
    return gone


def is_worse(old: Finding, new: Finding) -> bool:
    return old.measure is not None and new.measure is not None and new.measure > old.measure + _ROUNDING


def _covers(old: Finding, new: Finding) -> bool:
    if not (old.identity and new.identity):
        return _is_same_in_format_1(old, new)
    return old.code == new.code and set(new.identity.split()) <= set(old.identity.split())


def _is_same_in_format_1(old: Finding, new: Finding) -> bool:
    """That format has no identities, and its codes and spans may be another release's. Its excerpts tell the most."""
    was, now = old.marked, new.marked
    if old.code == new.code:
        return not (old.output and was and now) or was == now or _occurs(now, old.output.text) or _occurs(was, now)
    return old.message == new.message or _occurs(was, now) or _occurs(now, was)


def _occurs(part: str, text: str) -> bool:
    return bool(part) and bool(re.search(rf"(?<![\w*]){re.escape(part)}(?![\w*]|[.,]\d)", text))
