"""The `forbidden_phrases` check."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any
from unicodedata import normalize

import msgspec
from ahocorasick_rs import BytesAhoCorasick, MatchKind
from msgspec import Meta

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import PASSED, Finding, Outcome, Quote, plural, show, spell
from aiqg_plus.base.keys import doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import WHOLE, JsonKey, Record, leaves
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.lazy import Memo, lazy
from aiqg_plus.text.markup import Edited, as_seen, seen_text
from aiqg_plus.text.normalize import Folded, Span, fold, fold_characters, has_unspaced, lazy_pattern, words
from aiqg_plus.text.phrases import is_whole

BUILT_IN_PHRASES = sorted(words_of("replies.boilerplate"))
_BUILT_IN_CLUES = sorted(words_of("replies.boilerplate_clues"))

# Between a phrase's words: spacing, a hyphen, or the quotes and Markdown emphasis around a word.
_GAP = r"""(?:[ *_`"']{1,8}|-)"""
_IN_GAPS = b""" *_`"'-"""
_SPACES = (*_IN_GAPS.decode(), *"\n\r\t", r"\n", r"\r", r"\t")
"""What may stand for the space of a clue, also in JSON."""
_LONGEST_REMEMBERED = 100
_SHORTEST_UNACCENTED = 6
_RESPELT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ё": "е"})

# The tilde of ñ makes another letter.
_accent = lazy_pattern("(?<=[a-z])[\u0300-\u0302\u0308\u0327]|(?<=[ao])\u0303")


@lru_cache(maxsize=1024)
def _pattern(phrase: str) -> re.Pattern[str]:
    parts: list[str] = []
    folded = fold(phrase)
    for at, character in enumerate(folded):
        if character == " " or (
            character == "-" and folded[at - 1 : at].isalpha() and folded[at + 1 : at + 2].isalpha()
        ):
            parts.append(_GAP + ("?" if has_unspaced(folded[at - 1 : at + 2]) else ""))
            continue
        if at and folded[at - 1] != " " and has_unspaced(folded[at - 1 : at + 1]):
            parts.append(" ?")
        parts.append("['\"`]" if character in "'\"" else re.escape(character))
    return re.compile("".join(parts))


class _PhraseList:
    """The phrases, and two quick scans for them, each of which takes the same time however many there are."""

    def __init__(self, texts: tuple[str, ...] | None) -> None:
        self._phrases = list({fold(text): text for text in texts}.values()) if texts else BUILT_IN_PHRASES
        self.accented = {_unaccented(text): text for text in texts or () if not text.isascii()}
        """The listed phrases by how they are typed without accents, where that is not listed too."""
        for listed in ("", *map(fold, self._phrases)) if self.accented else ():
            self.accented.pop(listed, None)
        self._phrases = [*self._phrases, *self.accented]
        clues = dict.fromkeys(map(_longest_piece, self._phrases)) if texts else _BUILT_IN_CLUES
        self._lacks_clue = "" in clues
        clue_bytes = list({clue.replace(" ", space).encode() for clue in clues if clue for space in _SPACES})
        self._find_clues = BytesAhoCorasick(clue_bytes, MatchKind.LeftmostFirst).find_matches_as_indexes
        # Keys and short values recur in every output.
        self.suspects = Memo(self._suspects, 4096, keeps=lambda text: len(text) <= _LONGEST_REMEMBERED).__getitem__

    def has_clue(self, characters: str) -> bool:
        """Whether a folded text, which may be JSON, has a piece that some phrase needs."""
        return bool(self._find_clues(characters.encode(errors="replace"))) or self._lacks_clue

    def _suspects(self, text: str) -> list[str]:
        """The phrases that a text has if gaps are left out."""
        seen = seen_text(text)
        joined = _without_gaps(text if seen is text else text + seen)
        found = {index for index, _, _ in self._joined.find_matches_as_indexes(b" " + joined, overlapping=True)}
        return [self._phrases[index] for index in sorted(found)]

    @lazy
    def _joined(self) -> BytesAhoCorasick:
        # The space that every text is given stands for a phrase that is nothing but gaps.
        return BytesAhoCorasick([_without_gaps(phrase) or b" " for phrase in self._phrases])


def _unaccented(phrase: str) -> str:
    """Nothing for a short word, which is then often another: `está`, `esta`."""
    folded = fold(phrase)
    bare = _accent().sub("", normalize("NFD", folded.translate(_RESPELT)))
    return normalize("NFC", bare) if len(folded) >= _SHORTEST_UNACCENTED else ""


def _longest_piece(phrase: str) -> str:
    return max((piece for word, _, _ in words(phrase) for piece in word.split("'")), key=len, default="")


def _without_gaps(text: str) -> bytes:
    return fold(text).encode(errors="replace").translate(None, _IN_GAPS)


_phrase_list = lru_cache(maxsize=256)(_PhraseList)


def _validate(setup: Setup, options: Any) -> None:
    for index, phrase in enumerate(options.phrases or ()):
        if not fold(phrase):
            raise GateError("a forbidden phrase is blank", "write the phrase, or remove it", keys=("phrases", index))


@check(validate=_validate, forbids=True)
def forbidden_phrases(
    record: Record,
    *,
    phrases: Annotated[
        Annotated[tuple[str, ...], Meta(min_length=1)] | None,
        doc("The phrases that may not occur. They replace the built-in list of model boilerplate."),
    ] = None,
    field: Annotated[FieldPath | None, doc("Where to look. Default: every key and string of the output.")] = None,
    whole_words: Annotated[bool, doc("Ignore matches inside longer words.")] = False,
) -> Outcome:
    """None of the phrases occurs, whatever its case, quotes and spacing."""
    findings: list[Finding] = []
    listed = _phrase_list(phrases)
    for where, value in record.present(field or WHOLE, findings, "field"):
        if _has_clue(value, listed):
            for path, leaf in leaves(_narrowed(value, listed), where, keys=True, only=listed.suspects):
                findings += _search(path, leaf, listed, whole_words, built_in=phrases is None)
    if findings:
        return Outcome(findings)
    if record.explain:
        looked_for = plural(len(phrases or BUILT_IN_PHRASES), "phrase")
        return Outcome(
            notes=[Finding("absent", f"looked for {looked_for} and found none", field.text if field else "$")]
        )
    return PASSED


def _has_clue(value: Any, listed: _PhraseList) -> bool:
    """One scan of a whole value clears nearly every output; only the others are walked string by string."""
    everything = fold_characters(value if type(value) is str else msgspec.json.encode(value).decode())
    if "<" in everything or "&" in everything or "*" in everything or "`" in everything:
        everything += "".join(fold_characters(seen_text(spell(leaf))) for _, leaf in leaves(value))
    return listed.has_clue(everything)


def _narrowed(value: Any, listed: _PhraseList) -> Any:
    """An object without the lists and objects that have no clue, and a scalar as a text."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else spell(value)
    idle = [key for key, child in value.items() if type(child) in (dict, list) and not _has_clue(child, listed)]
    return value | dict.fromkeys(idle)


def _search(path: str, leaf: str, listed: _PhraseList, whole_words: bool, built_in: bool) -> Iterator[Finding]:
    text, phrases = str(leaf), listed.suspects(leaf)
    is_name = type(leaf) is JsonKey and leaf.is_field_name
    # Neither "it has a language model" nor "as an AI investor" is boilerplate.
    whole_words = whole_words or built_in
    # A phrase counts where a person sees it, and also where markup hides it.
    seen = as_seen(text)
    spans = {}
    for view in (seen, Edited(text, ())) if seen.edits else (seen,):
        folded = Folded(view.text)
        for phrase in phrases:
            if span := _first_place(folded.text, phrase, whole_words or phrase in listed.accented, is_name):
                spans[listed.accented.get(phrase, phrase)] = view.span(*folded.span(*span))
    for phrase, span in spans.items():
        problem = f"{show(phrase)} is a forbidden phrase"
        yield Finding("phrase", problem, path, "" if built_in else "phrases", Quote(text, *span), subject=phrase)


def _first_place(folded: str, phrase: str, whole_words: bool, is_name: bool) -> Span | None:
    if is_name:
        # A field's name, such as refund_id, is the schema's wording unless it is just the phrase.
        return (0, len(folded)) if _pattern(phrase).fullmatch(folded) else None
    search = _pattern(phrase).search
    match = search(folded)
    while match and whole_words and not is_whole(folded, *match.span()):
        match = search(folded, match.start() + 1)
    return match.span() if match else None
