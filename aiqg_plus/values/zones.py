"""The time zone after a time: `Z`, `+05:30`, `UTC-8`, `PST`, `Eastern Time`."""

from aiqg_plus.text.languages import table, table_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.lexicon import phrase_after

# By the hours ahead of UTC. A name that may stand for several offsets agrees with each of them.
_ABBREVIATIONS = table(
    """0: UTC GMT WET; 1: BST CET WEST WAT; 2: CEST EET SAST; 3: EEST MSK; 1 2 5.5: IST; 7: WIB; 8: SGT HKT AWST; 9: JST
    KST; 9.5: ACST; 10: AEST; 11: AEDT; 12: NZST; 13: NZDT; -3: BRT; -4: EDT; -5: EST CDT; -6 8: CST; -6: MDT; -7: MST
    PDT; -8: PST; -9: AKST; -10: HST; -4 -5: ET; -5 -6: CT; -6 -7: MT; -7 -8: PT"""
)
_OFFSET = r"(?P<sign>[-+−])(?P<hours>[01]?[0-9])(?::?(?P<minutes>00|30|45))?(?![0-9:])"

_from_utc = lazy_pattern(rf" ?\(?(?:UTC|GMT) ?{_OFFSET}")
_offset = lazy_pattern(rf" ?{_OFFSET}")
_name = lazy_pattern(r"[ \xa0]?\(?([A-Za-z]{1,4})\b")


def read_zone(text: str, start: int, end: int) -> tuple[tuple[int, ...], int]:
    """The minutes by which the zone of the time at `start:end` may be ahead of UTC, and where the zone ends."""
    offsets, stop = _numbered(text, start, end) or _named(text, end) or ((), end)
    return offsets, stop + ("(" in text[end:stop] and text.startswith(")", stop))


def _numbered(text: str, start: int, end: int) -> tuple[tuple[int, ...], int] | None:
    named = _from_utc().match(text, end)
    match = named or _offset().match(text, end)
    if match is None or int(match["hours"]) > 14:
        return None
    minutes = (int(match["hours"]) * 60 + int(match["minutes"] or 0)) * (1 if match["sign"] == "+" else -1)
    if named:
        return (minutes,), match.end()
    written = text[start:end]
    is_stamp = text[start - 1 : start] == "T"
    if len(match["hours"]) < 2 or not (match["minutes"] or is_stamp) or not written[-1].isdigit():
        return None
    if match["sign"] == "+" or is_stamp:
        return (minutes,), match.end()
    # A dash may begin a range instead, so after "18:30" the "05:00" stays a time of its own as well.
    runs_backwards = written[:2].isdecimal() and 3 <= int(match["hours"]) < min(11, int(written[:2]))
    if not runs_backwards or _named(text, match.end()):
        return None
    return (minutes,), match.end() if written.count(":") == 2 or ":" not in match[0] else end


def _named(text: str, end: int) -> tuple[tuple[int, ...], int] | None:
    name = _name().match(text, end)
    if name and name[0] in ("Z", "z"):
        return (0,), name.end()
    found = phrase_after(text, end + 2 * text.startswith(" (", end), table_of("date_words.zones"))
    if name and name[1] in _ABBREVIATIONS:
        found = _ABBREVIATIONS[name[1]], name.end()
    return (tuple(int(float(hours) * 60) for hours in found[0].split()), found[1]) if found else None
