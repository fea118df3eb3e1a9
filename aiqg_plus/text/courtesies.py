"""Greetings, thanks, apologies and offers of more help, which state nothing."""

from aiqg_plus.text.clauses import CONTRASTS, clauses
from aiqg_plus.text.languages import pattern_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.phrases import phrase_key

_courtesy = lazy_pattern("(?x)" + pattern_of("replies.courtesies").replace("…", r"(?:\ \w+){0,9}"))
_statement = lazy_pattern(rf"\d|{pattern_of('replies.statements')}")


def is_courtesy(sentence: str) -> bool:
    """Whether every clause of the sentence is a courtesy."""
    if len(sentence) > 300:
        return False
    keys = filter(None, (phrase_key(sentence[start:end]) for start, end in clauses(sentence, CONTRASTS)))
    return all(_courtesy().fullmatch(clause) and not _statement().search(clause) for clause in keys)
