"""Finding a name however it is set: `&` or `and`, `L.P.` or `LP`, `Inc.` or `Incorporated`, marked up or broken."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache

from aiqg_plus.text.languages import alternatives, table_of, words_of
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.markup import Edited, markup_edits
from aiqg_plus.text.normalize import Span, has_unspaced, lazy_pattern
from aiqg_plus.text.phrases import SearchText, phrase_key, phrase_words

_LEGAL_FORMS = table_of("names.legal_forms")
# Any word does that no name has.
_JOINER = "ʘ"
_REPLACING = frozenset((_JOINER, *phrase_key(" ".join(_LEGAL_FORMS.values())).split()))

_variable = lazy_pattern(
    rf"""(?xi)(?P<joiner>&|(?<=\s)(?:\+|{alternatives(words_of("grammar.and_words"))})(?=\s))
    |\b(?P<initials>(?:[^\W\d_]\.\ ?){{1,5}}[^\W\d_]\b(?!['’]))|\b(?P<form>{alternatives(_LEGAL_FORMS)})\b"""
)
_break = lazy_pattern(r"[-‐\xad](?<=[^\W\d_].)[ \t]*\r?\n[ \t]*(?=[^\W\d_])")


def one_spelling(text: str) -> str:
    """The same for any two ways of setting a name."""
    return _respelt(_unbroken(text).text).text


# A fact is sought in every string of every output.
_phrase_spelling = lru_cache(maxsize=32)(one_spelling)


@lru_cache(maxsize=32)
def fixed_words(phrase: str) -> tuple[str, ...]:
    """The words of a phrase whose letters stand in any text that has it, however either is set."""
    kept = set(phrase_words(_phrase_spelling(phrase))) - _REPLACING
    return tuple(word for word in phrase_words(phrase) if word in kept and not has_unspaced(word))


class AnySpelling:
    """A text prepared once for many phrases. `words` searches it as it is written."""

    def __init__(self, words: SearchText, search: Callable[[str], SearchText] = SearchText) -> None:
        self._words = words
        self._search = search
        self._seen = _unbroken(words.original)

    @lazy
    def _respelt(self) -> tuple[Edited, SearchText]:
        edited = _respelt(self._seen.text)
        return edited, self._search(edited.text) if edited.edits or self._seen.edits else self._words

    def find_all(self, phrase: str) -> Iterator[Span]:
        """The span of each occurrence. Markup hides words, but not the links and addresses in its attributes."""
        is_address = "/" in phrase or "@" in phrase
        found = set()
        for span in self._words.find_all(phrase):
            if is_address or not self._is_hidden(span):
                found.add(span)
                yield span
        respelt = _phrase_spelling(phrase)
        if not (self._seen.edits or self._has_letters_of(respelt)):
            return
        edited, words = self._respelt
        for start, end in words.find_all(respelt):
            span = self._seen.span(*edited.span(start, end))
            if span not in found:
                yield span

    @lazy
    def _letters(self) -> str:
        return self._words.text.replace(" ", "")

    def _has_letters_of(self, respelt: str) -> bool:
        """Respelling joins initials and replaces a few words. Any other word must be in the text already."""
        return all(word in _REPLACING or word in self._letters for word in phrase_key(respelt).split())

    def _is_hidden(self, span: Span) -> bool:
        at = bisect_right(self._seen.edits, span[0], key=lambda edit: edit[0])
        return at > 0 and span[1] <= self._seen.edits[at - 1][1]


def _unbroken(text: str) -> Edited:
    """Without markup, and with the words whole that are hyphenated at the end of a line."""
    breaks = [(*match.span(), "") for match in _break().finditer(text)] if "\n" in text else []
    return Edited(text, markup_edits(text) + breaks)


def _respelt(text: str) -> Edited:
    return Edited(text, [(*match.span(), _spelling(match)) for match in _variable().finditer(text)])


def _spelling(match: re.Match[str]) -> str:
    if match["joiner"]:
        return f" {_JOINER} "
    if match["initials"]:
        return match[0].replace(".", "").replace(" ", "")
    return _LEGAL_FORMS.get(match[0].lower(), match[0])
