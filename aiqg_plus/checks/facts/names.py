"""People and places in a text, by their capitals and the words around them."""

from collections.abc import Iterator

from aiqg_plus.text.normalize import Span, Word, words
from aiqg_plus.text.stems import ANY_STOP_WORD, word_set

CALENDAR_WORDS = word_set(
    """monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays saturdays
    sundays january february march april june july august september october november december montag dienstag mittwoch
    donnerstag freitag samstag sonntag"""
)
_TITLES = word_set(
    "mr mrs ms miss dr prof sir sr sra srta señor señora don doña herr herrn frau mme mlle monsieur madame"
)
_PLACE_WORDS = word_set(
    """street st road rd avenue ave lane drive boulevard square park bridge station airport clinic hospital center
    centre hotel building tower city county island lake river bay beach harbour harbor pier plaza calle avenida
    strasse platz rue"""
)
_ORGANISATION_WORDS = word_set(
    """inc ltd llc gmbh corp company bank group team support service services plan card account department university
    school policy order number insurance"""
)
_BEFORE_PLACE = word_set("in at near en desde hacia nach aus bei à dans vers")
_BEFORE_EITHER = word_set("from to de a")
_BEFORE_PERSON = word_set(
    "dear hi hello thanks ask called named by with hola hallo bonjour llama llamo heisse heisst appelle"
)
_COPULAS = word_set("is am m es soy ist bin est suis")
_ROLES = word_set("name agent guide manager doctor driver advisor adviser contact host owner i nombre nom")
_JOINERS = word_set("or and o y oder und ou et")
_PARTICLES = word_set("de del la van von der den da di bin al")
_OPENERS = word_set("please call contact meet visit yes welcome sorry see try write email today tomorrow")
_NOT_NAMES = (ANY_STOP_WORD | CALENDAR_WORDS | _TITLES | _BEFORE_PERSON | _OPENERS) - {"o"}

_EVERYDAY_NAMES = word_set(
    """will may mark bill rose grace hope pat sue rob art jack june april dawn frank ray chase drew max penny grant
    faith nice bath reading mobile split turkey china cork"""
)
_MAKES_ANOTHER_PLACE = ("New ", "Nueva ", "Nouvelle-", "Neu-")


def is_that_name(text: str, span: Span, name: str) -> bool:
    """False where the words are there and the name is not: "will" for Will, "New York" for York."""
    start, end = span
    if not name[:1].isupper():
        return True
    if text[start].islower():
        return name.lower() not in _EVERYDAY_NAMES or text[max(0, start - 200) : end].islower()
    goes_on = text[end : end + 1] == "-" and text[end + 1 : end + 2].isupper()
    return not (goes_on or text.endswith(_MAKES_ANOTHER_PLACE, 0, start))


def names_in(text: str, kind: str) -> Iterator[Span]:
    """Each run of capitalised words that reads as a `person`, or as a `location`."""
    found = words(text)
    previous_kind, previous_end = "", -9
    for first, last in _capitalised_runs(text, found):
        before = [word[0] for word in found[max(0, first - 2) : first]]
        if first - previous_end == 1 and before[-1] in _JOINERS:
            this_kind = previous_kind
        else:
            this_kind = _kind_of([word[0] for word in found[first:last]], ["", "", *before][-2:])
        previous_kind, previous_end = this_kind, last
        if this_kind == kind:
            yield found[first][1], found[last - 1][2]


def _capitalised_runs(text: str, found: list[Word]) -> Iterator[tuple[int, int]]:
    def is_capitalised(index: int) -> bool:
        word, start, end = found[index]
        return text[start].isupper() and word.isalpha() and not text[start + 1 : end].isupper()

    def is_joined(index: int) -> bool:
        return index < len(found) and text[found[index - 1][2] : found[index][1]] in (" ", "-", "'", "’", "\u00a0")

    first = 0
    while first < len(found):
        last = first + 1
        if is_capitalised(first) and found[first][0] not in _NOT_NAMES:
            while is_joined(last):
                if found[last][0] in _PARTICLES and is_joined(last + 1) and is_capitalised(last + 1):
                    last += 2
                elif is_capitalised(last) and found[last][0] not in _NOT_NAMES:
                    last += 1
                else:
                    break
            yield first, last
        first = last


def _kind_of(name: list[str], before: list[str]) -> str:
    if before[1] in _TITLES:
        return "person"
    if name[-1] in _PLACE_WORDS or name[0] in _PLACE_WORDS:
        return "location"
    if not _ORGANISATION_WORDS.isdisjoint(name):
        return ""
    if before[1] in _BEFORE_PLACE or (before[1] in _BEFORE_EITHER and len(name) == 1):
        return "location"
    is_introduced = before[1] in _BEFORE_PERSON or (before[1] in _COPULAS and before[0] in _ROLES)
    return "person" if is_introduced or (len(name) > 1 and before[1] != "the") else ""
