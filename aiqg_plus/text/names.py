"""Names in a text, by their capitals and the words around them."""

import re
from collections.abc import Callable, Iterator

from aiqg_plus.text.languages import LANGUAGES, table_of, words_of
from aiqg_plus.text.normalize import Span, fold, lazy_pattern, words
from aiqg_plus.text.stop_words import ANY_STOP_WORD, STOP_WORDS, language_of

_TITLES = words_of("names.titles")
_PLACE_WORDS = words_of("names.of_places")
_ORGANISATION_WORDS = words_of("names.of_organisations")
_CAPITALISES_NOUNS = {name for name, language in LANGUAGES.items() if language.names.capital_nouns}
# The other languages write days and months in lower case, so Julio and Domingo are names.
_CALENDAR = {
    word + ending
    for language in ("english", *_CAPITALISES_NOUNS)
    for word in (*table_of("calendar.months", language), *words_of("calendar.weekdays", language))
    for ending in ("", "s")
}
_NEVER_NAMES = _TITLES | _CALENDAR | words_of("names.never") | words_of("names.before_people")
_NEARBY = 80

# A word that does not begin with a-z, and is no part of an address, a handle, a code or a contraction.
_candidate = lazy_pattern(
    r"[^a-z\W\d_](?<![\w@#].)(?:(?<=[A-Z])['’][^a-z\W\d_])?(?:[^\W\d_]++|[\u0300-\u036f])++(?![\d@]|['’]t\b)"
)
_opens_clause = lazy_pattern(r"""(?:^|[\n:.!?|(\["“‘'*•–—¿¡]|(?<!\w)-)[\W_]*$""")
_word_before = lazy_pattern(r"(\w+)\.?[ \u00a0]$")
_gap = lazy_pattern(r"[ \u00a0-]| (\w+) ")
_heading = lazy_pattern(
    r"(?m)^[ \t]*+(?:#{1,6} .+|(?:\*\*|__)[^*_\n]+(?:\*\*|__)[ \t\r]*$|(?:[-*•] |\d+[.)] )?[^:.,\n]{1,60}+:(?!\d))"
)
_unpunctuated_line = lazy_pattern(r"(?m)^(?>.*[^ \t\r\n])(?<![.\s])")


def find_names(text: str, language: str = "", is_name: Callable[[str], bool] | None = None) -> list[Span]:
    """The span of each name: a run of capitalised words, less titles, days, months and everyday words.

    A capital tells nothing at the start of a clause, in a heading or a label, in a shout, or in a `language` that
    capitalises its nouns. There `is_name` decides, given the folded word. Without it, such a word counts only
    next to another capitalised word, and never in a heading or a label.
    """
    runs = list(_capitalised_runs(text, STOP_WORDS.get(language, ANY_STOP_WORD)))
    if not runs:
        return []
    headings = _title_cased(text, _heading())
    untelling = headings | _title_cased(text, _unpunctuated_line())
    capitals_tell = language not in _CAPITALISES_NOUNS and not text.isupper()

    def counts(word: Span, run: list[Span]) -> bool:
        start = word[0]
        if (capitals_tell and start not in untelling and not _opens(text, start)) or follows_title(text, start):
            return True
        if is_name:
            return is_name(fold(text[start : word[1]]))
        return len(run) > 1 and start not in headings and not text.isupper()

    return [name for run in runs for name in _joined(text, [word for word in run if counts(word, run)])]


def _capitalised_runs(text: str, stop_words: frozenset[str]) -> Iterator[list[Span]]:
    run: list[Span] = []
    for match in _candidate().finditer(text):
        word = match[0].casefold()
        if not match[0][0].isupper() or word in stop_words or word in _NEVER_NAMES:
            continue
        if run and not _are_joined(text, run[-1][1], match.start()):
            yield run
            run = []
        run.append(match.span())
    if run:
        yield run


def _are_joined(text: str, end: int, start: int) -> bool:
    gap = _gap().fullmatch(text, end, start)
    return gap is not None and (gap[1] is None or gap[1].lower() in words_of("names.particles"))


def _joined(text: str, parts: list[Span]) -> list[Span]:
    names: list[Span] = []
    for start, end in parts:
        if names and _are_joined(text, names[-1][1], start):
            start = names.pop()[0]
        names.append((start, end))
    return names


def _title_cased(text: str, pattern: re.Pattern[str]) -> set[int]:
    """The offsets in those matches that have a capital on every word but the stop words."""
    offsets: set[int] = set()
    for match in pattern.finditer(text):
        if not any(word.islower() and word not in ANY_STOP_WORD for word in match[0].split()):
            offsets.update(range(*match.span()))
    return offsets


def _opens(text: str, start: int) -> bool:
    return _opens_clause().search(text, max(0, start - 6), start) is not None


def follows_title(text: str, start: int) -> bool:
    before = _word_before().search(text, max(0, start - 12), start)
    return before is not None and before[1][0].isupper() and before[1].lower() in _TITLES


def names_of_kind(text: str, kind: str) -> Iterator[Span]:
    """Each name that reads as a `person`, or as a `location`. "Lisbon or Porto" are of one kind."""
    joiners = words_of("grammar.and_words") | words_of("grammar.or_words")
    last_kind, last_end = "", 0
    for start, end in find_names(text):
        if text[start:end].isupper():
            continue
        if not (last_end and text[last_end:start].strip(" ,") in joiners):
            last_kind = _kind_of(_folded(text[start:end]), _folded(text[max(0, start - _NEARBY) : start]))
        last_end = end
        if last_kind == kind:
            yield start, end


def _folded(text: str) -> list[str]:
    return [word for word, _, _ in words(text)]


def _kind_of(name: list[str], before: list[str]) -> str:
    second_last, last = ["", "", *before][-2:]
    if last in _TITLES:
        return "person"
    if name[-1] in _PLACE_WORDS or name[0] in _PLACE_WORDS:
        return "location"
    if not _ORGANISATION_WORDS.isdisjoint(name):
        return ""
    if last in words_of("names.before_places") or (last in words_of("names.before_short_places") and len(name) == 1):
        return "location"
    has_role = last in words_of("names.is_called") and second_last in words_of("names.roles")
    is_introduced = has_role or last in words_of("names.before_people")
    return "person" if is_introduced or (len(name) > 1 and last != "the") else ""


def is_that_name(text: str, span: Span, name: str, is_place: bool = False) -> bool:
    """False where the words at `span` are those of `name` and mean something else.

    "will" is not Will, "Vale-Smith" is not Vale, and "West Virginia" is not Virginia. A person or a product may go by
    part of a longer name, but a place does not: with `is_place`, "Porto Alegre" is not Porto.
    """
    start, end = span
    if not name[:1].isupper():
        return True
    if text[start].islower():
        return name.lower() not in words_of("names.everyday") or text[max(0, start - 200) : end].islower()
    if text[end : end + 1] == "-" and text[end + 1 : end + 2].isupper():
        return False
    before = text[max(0, start - 16) : start].replace("-", " ").split(" ")[-2:]
    if len(before) == 2 and not before[1] and _is_qualifier(before[0].lstrip("*_\"'“(")):
        return False
    return not (is_place and _is_in_longer_name(text, start, end))


def _is_qualifier(word: str) -> bool:
    return word[:1].isupper() and word.casefold() in words_of("names.qualifiers")


def _is_in_longer_name(text: str, start: int, end: int) -> bool:
    """Words that say what stands at a place do not make another: "Lisbon Airport"."""
    first = max(0, start - _NEARBY)
    nearby = text[first : end + _NEARBY]
    for name in find_names(nearby, language_of(nearby.lower().split()), is_name=lambda word: False):
        if name[0] < end - first and start - first < name[1]:
            others = _folded(f"{nearby[name[0] : start - first]} {nearby[end - first : name[1]]}")
            return any(word not in _PLACE_WORDS and word not in _ORGANISATION_WORDS for word in others)
    return False
