"""The `forbidden_phrases` check."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Annotated, Any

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
from aiqg_plus.text.markup import Edited, as_seen, markup_edits
from aiqg_plus.text.normalize import Folded, Span, fold, fold_characters, has_unspaced, words
from aiqg_plus.text.phrases import is_whole

BUILT_IN_PHRASES = sorted(words_of("replies.boilerplate"))
_BUILT_IN_CLUES = sorted(words_of("replies.boilerplate_clues"))

# Between a phrase's words: spacing, a hyphen, or the quotes and Markdown emphasis around a word.
_GAP = r"""(?:[ *_`"']{1,8}|-)"""


class _Phrase:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def pieces(self) -> list[str]:
        """What any folded text with the phrase has, the longest first."""
        return sorted({piece for word, _, _ in words(self.text) for piece in word.split("'")}, key=_longest_first)

    @cached_property
    def longest_piece(self) -> str:
        return self.pieces[0] if self.pieces else ""

    def may_be_in(self, characters: str) -> bool:
        return all(map(characters.__contains__, self.pieces))

    def spans(self, folded: Folded, whole_words: bool) -> Iterator[Span]:
        search = _pattern(self.text).search
        match = search(folded.text)
        while match:
            start, end = match.span()
            found = not whole_words or is_whole(folded.text, start, end)
            if found:
                yield start, end
            match = search(folded.text, end if found else start + 1)


def _longest_first(piece: str) -> tuple[int, str]:
    return -len(piece), piece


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
    """The phrases, grouped by a clue: a piece that a text must have for any of the group to occur."""

    def __init__(self, texts: tuple[str, ...] | None) -> None:
        self._groups: dict[str, list[_Phrase]] = {}
        for text in {fold(text): text for text in texts}.values() if texts else BUILT_IN_PHRASES:
            phrase = _Phrase(text)
            clues = [clue for clue in _BUILT_IN_CLUES if clue in text] if texts is None else phrase.pieces
            self._groups.setdefault(clues[0] if clues else "", []).append(phrase)
        clue_bytes = [clue.encode() for clue in self._groups if clue]
        self._find_clues = BytesAhoCorasick(clue_bytes, MatchKind.LeftmostFirst).find_matches_as_indexes

    def suspects(self, characters: str) -> list[_Phrase]:
        """The phrases that a folded text may have. One scan clears most texts, however many phrases there are."""
        characters = characters.replace("\n", " ")
        if not self._find_clues(characters.encode(errors="replace")) and "" not in self._groups:
            return []
        groups = [group for clue, group in self._groups.items() if clue in characters]
        return [phrase for group in groups for phrase in _possible(group, characters)]


def _possible(phrases: list[_Phrase], characters: str) -> list[_Phrase]:
    return [phrase for phrase in phrases if phrase.longest_piece in characters and phrase.may_be_in(characters)]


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
        # One scan of the whole value clears nearly every output; only suspects are walked string by string.
        everything = fold_characters(value if type(value) is str else msgspec.json.encode(value).decode())
        if "<" in everything or "&" in everything or "*" in everything or "`" in everything:
            everything += "".join(fold_characters(as_seen(spell(leaf)).text) for _, leaf in leaves(value, where))
        if suspects := listed.suspects(everything):
            findings += _search(where, value, suspects, whole_words, built_in=phrases is None)
    if findings:
        return Outcome(findings)
    if record.explain:
        looked_for = plural(len(phrases or BUILT_IN_PHRASES), "phrase")
        return Outcome(
            notes=[Finding("absent", f"looked for {looked_for} and found none", field.text if field else "$")]
        )
    return PASSED


def _search(where: str, value: Any, phrases: list[_Phrase], whole_words: bool, built_in: bool) -> Iterator[Finding]:
    for path, leaf in leaves(value, where, keys=True):
        if not (isinstance(leaf, str) or leaf is value):
            continue
        text = str(spell(leaf))
        edits = markup_edits(text)
        if not edits and not _possible(phrases, fold_characters(text)):
            continue
        is_name = type(leaf) is JsonKey and leaf.is_field_name
        # A phrase counts where a person sees it, and also where markup hides it.
        views = {view.text: view for view in (Edited(text, edits), Edited(text, ()))}
        spans = {
            phrase.text: span
            for view in views.values()
            for phrase, span in _first_places(view, phrases, whole_words, built_in, is_name)
        }
        for phrase_text, span in spans.items():
            problem = f"{show(phrase_text)} is a forbidden phrase"
            option = "" if built_in else "phrases"
            yield Finding("phrase", problem, path, option, Quote(text, *span), subject=phrase_text)


def _first_places(
    view: Edited, phrases: list[_Phrase], whole_words: bool, built_in: bool, is_name: bool
) -> Iterator[tuple[_Phrase, Span]]:
    folded = Folded(view.text)
    for phrase in _possible(phrases, fold_characters(view.text)):
        for start, end in phrase.spans(folded, whole_words):
            # A field's name, such as refund_id, is the schema's wording unless it is just the phrase.
            if is_name and end - start < len(folded.text):
                continue
            # Neither "it has a language model" nor "as an AI investor" is boilerplate.
            if not built_in or is_whole(folded.text, start, end):
                yield phrase, view.span(*folded.span(start, end))
                break
