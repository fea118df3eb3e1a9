"""Greetings, thanks, apologies and offers of more help, which state nothing."""

import re
from functools import cache, lru_cache

from aiqg_plus.text.clauses import CONTRASTS, clauses
from aiqg_plus.text.languages import LANGUAGES, pattern_of, words_of
from aiqg_plus.text.normalize import has_unspaced, lazy_pattern
from aiqg_plus.text.phrases import phrase_key
from aiqg_plus.text.stop_words import STOP_WORDS, signs_in

_LONGEST_WITHOUT_STOP_WORDS = 4
_LONGEST = 300
_OPENING = 70
_BUT = tuple(words_of("grammar.but_words", "english"))
_IN_LATIN_LETTERS = [name for name, words in STOP_WORDS.items() if any(map(str.isascii, words))]

_statement = lazy_pattern(rf"\d|{pattern_of('replies.statements')}")


def is_courtesy(sentence: str) -> bool:
    """Whether every clause of the sentence is a courtesy."""
    return len(sentence) <= _LONGEST and _has_only_formulas(sentence)


# Courtesies recur from reply to reply.
@lru_cache(maxsize=1024)
def _has_only_formulas(sentence: str) -> bool:
    keys = filter(None, (phrase_key(sentence[start:end]) for start, end in clauses(sentence, CONTRASTS)))
    return all(_is_formula(clause) and not _statement().search(clause) for clause in keys)


def may_have_english_courtesy(sentence: str) -> bool:
    """A quick test: whether its first or its last clause opens as an English courtesy does."""
    if _opens_as_courtesy(sentence[:_OPENING]):
        return True
    last = max(map(sentence.rfind, (",", ";", ":", "–", "—", " - ")))
    return last > 0 and _opens_as_courtesy(sentence[last + 1 : last + _OPENING])


def _opens_as_courtesy(opening: str) -> bool:
    key = phrase_key(opening)
    return not key or key.startswith(_BUT) or _courtesy("english").match(key) is not None


def _is_formula(clause: str) -> bool:
    """The patterns are slow to compile, so only those are tried whose language the clause may be in."""
    if _courtesy("english").fullmatch(clause):
        return True
    if has_unspaced(clause):
        return any(_courtesy(name).fullmatch(clause.replace(" ", "")) for name in ("chinese", "japanese"))
    words = clause.split()
    signs = signs_in(words)
    if not signs and len(words) > _LONGEST_WITHOUT_STOP_WORDS:
        return False
    most = max(signs.values(), default=0)
    languages = [name for name, count in signs.items() if count == most] or _IN_LATIN_LETTERS
    return any(_courtesy(name).fullmatch(clause) for name in languages)


@cache
def _courtesy(language: str) -> re.Pattern[str]:
    few_words = r"\w{0,12}" if has_unspaced(LANGUAGES[language].letters) else r"(?:\ \w+){0,9}"
    pattern = pattern_of("replies.courtesies", language).replace("…", few_words)
    # Groups that capture take twice as long to rule out.
    return re.compile(re.sub(r"\((?!\?)", "(?:", pattern), re.VERBOSE)
