"""The warning for a case whose outputs are in a language that `gate` has no words for."""

import re
from contextlib import suppress
from functools import cache

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import Finding, Place
from aiqg_plus.check_api.output import Record
from aiqg_plus.results.format import CheckResult, encode

SAMPLED = frozenset(range(0, 100, 10))
"""Which outputs of each piece of a case are looked at."""
_FEWEST_SPACES = 4


def language_of_output(record: Record) -> str:
    """The code of the language of the output's sentences, if it has any. Short fields are mostly names."""
    # Most outputs are English, and this spares their runs the rest.
    if _english().search((record.text if record.row.is_text else encode(record.row.output).decode()).lower()):
        return "en"
    texts: list[tuple[str, str]] = []
    with suppress(GateError, UnreadableOutput):
        texts = record.texts(None, [])
    prose = "\n".join(text for _, text in texts if text.count(" ") >= _FEWEST_SPACES or not text.isascii())
    if not prose:
        return ""
    from aiqg_plus.text.identify import identify

    return identify(prose)


@cache
def _english() -> re.Pattern[str]:
    from aiqg_plus.text.languages import words_of

    # A pattern that begins with a literal is found ten times as fast as one that begins with \b.
    return re.compile("|".join(rf"{word}(?<!\w{word}) " for word in words_of("grammar.definite_articles", "english")))


def unread_language(seen: dict[str, int], case_file: str) -> CheckResult | None:
    """A warning if a fifth or more of the outputs whose language was told are in such languages."""
    from aiqg_plus.text.languages import CODES

    unread = sorted(seen.keys() - CODES.split(), key=lambda code: (-seen[code], code))
    if not unread or sum(seen[code] for code in unread) * 5 < sum(seen.values()):
        return None
    from aiqg_plus.text.identify import language_name

    names = " and ".join(map(language_name, unread[:2]))
    message = f"outputs are in {names}, whose months, units, number words, negations and courtesies were not read"
    remedy = "digits, signs and codes were compared; check the rest with gold answers or regex"
    finding = Finding("words", message, help=remedy, at=Place(case_file), subject="")
    return CheckResult("unread_language", "warn", [finding])
