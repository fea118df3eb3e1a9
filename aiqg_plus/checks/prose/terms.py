"""A text as `similarity` weighs it: stems, names and values, in clauses."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache

from msgspec import Struct

from aiqg_plus.checks.prose.names import CALENDAR_WORDS
from aiqg_plus.checks.prose.reading import stated_or_spelled
from aiqg_plus.text.abstain import is_courtesy
from aiqg_plus.text.antonyms import opposites
from aiqg_plus.text.negation import negations
from aiqg_plus.text.normalize import Span, Word, has_unspaced, lazy_pattern, words
from aiqg_plus.text.stems import STOP_WORDS, language_of, stem, word_set
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.model import Value

WORD, NAME, VALUE = 1, 2, 3
"""What a term is, which is also its weight."""

Synonyms = tuple[tuple[str, ...], ...]

_CONJUNCTIONS = word_set("and but while whereas although though however y pero aunque sino und aber sondern et mais")
_NEGATORS = word_set("never without nunca sin nie ohne jamais sans")
_punctuation = lazy_pattern(r"[,;:.!?\n。，；！？()—|]")


class Term(Struct, gc=False):
    key: str
    kind: int
    start: int
    end: int
    clause: int
    before: str
    """The word just before it in its clause, a stop word too."""
    value: Value | None = None


class Negation(Struct):
    span: Span
    clause: int
    scope: list[Term]
    """What it denies; the first is the word that it bears on."""


class Terms:
    """The content of a text. Without a `language`, it is worked out from the text."""

    def __init__(self, text: str, locale: Locale, synonyms: Synonyms, language: str = "") -> None:
        self.text = text
        self.words = words(text)
        self.language = language or language_of([word[0] for word in self.words])
        self.terms: list[Term] = []
        self.clause_starts = [0]
        self._replaced: list[Span] = []
        self._read(stated_or_spelled(text, locale), _synonym_table(synonyms, self.language))
        self.entities = [term for term in self.terms if term.kind != WORD]
        self.first = {term.key: term for term in reversed(self.terms)}
        self.weights = dict.fromkeys(self.first, WORD)
        self.weights.update((term.key, term.kind) for term in self.entities)

    def _read(self, values: list[Value], synonyms: dict[str, list[tuple[list[str], str]]]) -> None:
        text, language, terms = self.text, self.language, self.terms
        key_of = _keys(language)
        by_character = has_unspaced(text)
        breaks = [match.start() for match in _punctuation().finditer(text)] + [len(text)]
        pending = values[::-1]
        next_value = pending[-1].start if pending else len(text)
        next_break = clause = taken = 0
        before = ""
        for index, (word, start, end) in enumerate(self.words):
            if start < taken:
                continue
            if breaks[next_break] < start or word in _CONJUNCTIONS:
                # Punctuation inside a value, as in 1,200.50, parts nothing.
                if word in _CONJUNCTIONS or breaks[bisect_left(breaks, taken, next_break)] < start:
                    clause, before = clause + 1, ""
                    self.clause_starts.append(start)
                next_break = bisect_left(breaks, start, next_break)
            if end > next_value:
                value = pending.pop()
                next_value = pending[-1].start if pending else len(text)
                key = f"{value.kind} {_plain_content(value)} {value.unit}"
                terms.append(Term(key, VALUE, value.start, value.end, clause, before, value))
                taken, before = value.end, "#"
                continue
            if synonyms and (synonym := self._synonym_at(index, synonyms)):
                key, end = synonym
                taken = end
                self._replaced.append((start, end))
            else:
                key = key_of(word)
            if key:
                if by_character and len(before) < 4 and has_unspaced(word) and has_unspaced(before):
                    # Single characters are shared by chance; pairs are not.
                    key = before + word
                is_name = text[start].isupper() and (word in CALENDAR_WORDS or self._is_name(start, before))
                terms.append(Term(key, NAME if is_name else WORD, start, end, clause, before))
            before = word

    def _is_name(self, start: int, before: str) -> bool:
        """A capital marks a name, but not in German or at the start of a sentence."""
        return self.language != "german" and (bool(before) or self.text[max(0, start - 2) : start] == ", ")

    def _synonym_at(self, index: int, synonyms: dict[str, list[tuple[list[str], str]]]) -> tuple[str, int] | None:
        for stems, key in synonyms.get(stem(self.words[index][0], self.language), ()):
            found = self.words[index : index + len(stems)]
            if _stems(found, self.language) == stems:
                return key, found[-1][2]
        return None

    def spelling(self, term: Term) -> str:
        return self.text[term.start : term.end]

    @cached_property
    def clauses(self) -> list[list[Term]]:
        clauses: list[list[Term]] = [[] for _ in self.clause_starts]
        for term in self.terms:
            clauses[term.clause].append(term)
        return clauses

    @cached_property
    def clause_keys(self) -> list[set[str]]:
        return [{term.key for term in clause} for clause in self.clauses]

    @cached_property
    def clauses_with(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for number, keys in enumerate(self.clause_keys):
            for key in keys:
                found.setdefault(key, []).append(number)
        return found

    @cached_property
    def reversible(self) -> dict[str, list[str]]:
        """The keys that each stem is the opposite of."""
        found: dict[str, list[str]] = {}
        for key in self.first:
            for opposite in opposites(key, self.language):
                found.setdefault(opposite, []).append(key)
        return found

    @cached_property
    def negations(self) -> dict[int, list[Negation]]:
        """Each clause's negations. The two halves of "ne … pas" or "no … nunca" are one."""
        found: dict[int, list[Negation]] = {}
        reach = 0
        for start, end, scope_end in negations(self.text):
            replaced = bisect_left(self._replaced, (start + 1, 0)) - 1
            if (replaced >= 0 and end <= self._replaced[replaced][1]) or (start < reach and self.language != "english"):
                continue
            reach = scope_end
            first, last = (bisect_left(self.terms, at, key=_start) for at in (end, scope_end))
            scope = self.terms[first:last]
            if not scope or self.language == "german":
                # The negator follows what it denies: "the sauna is not", "das Ticket gilt nicht".
                clause = bisect_left(self.clause_starts, start + 1) - 1
                scope += [term for term in self.terms[max(0, first - 1) : first] if term.clause == clause]
            if scope:
                found.setdefault(scope[0].clause, []).append(Negation((start, end), scope[0].clause, scope))
        return found

    @cached_property
    def courtesy_keys(self) -> set[str]:
        """The terms that occur only in an opening or a closing courtesy."""
        count = len(self.clause_starts)
        ends = [*self.clause_starts[1:], len(self.text)]
        polite: set[int] = set()
        for edge in (range(min(count, 4)), range(count - 1, max(count - 5, -1), -1)):
            for number in edge:
                if not is_courtesy(self.text[self.clause_starts[number] : ends[number]]):
                    break
                polite.add(number)
        if not polite:
            return set()
        return self.first.keys() - {term.key for term in self.terms if term.clause not in polite}

    def around(self, term: Term) -> Iterator[tuple[str, str]]:
        """The two plain words on each side of a term in its clause, each with its side."""
        at = bisect_left(self.terms, term.start, key=_start)
        for side, near in (("<", self.terms[max(0, at - 4) : at][::-1]), (">", self.terms[at + 1 : at + 5])):
            keys = [other.key for other in near if other.clause == term.clause and other.kind == WORD]
            yield from ((side, key) for key in keys[:2])


def _start(term: Term) -> int:
    return term.start


def _plain_content(value: Value) -> object:
    normalize = getattr(value.content, "normalize", None)
    return normalize() if normalize else value.content


def _stems(found: list[Word], language: str) -> list[str]:
    return [stem(word[0], language) for word in found]


@cache
def _keys(language: str) -> Callable[[str], str]:
    """The function that gives a word's key: its stem, or nothing for a stop word."""
    stop_words = STOP_WORDS[language] | _NEGATORS | _CONJUNCTIONS
    return lru_cache(maxsize=1 << 15)(lambda word: "" if word in stop_words else stem(word, language))


@lru_cache(maxsize=64)
def _synonym_table(groups: Synonyms, language: str) -> dict[str, list[tuple[list[str], str]]]:
    """By first stem, the longest first: each synonym's stems, and the key of its group. Groups that overlap are one."""
    key_of: dict[tuple[str, ...], str] = {}
    for group in groups:
        members = [tuple(_stems(words(phrase), language)) for phrase in group]
        joined = {key_of[member] for member in members if member in key_of}
        members += [member for member, key in key_of.items() if key in joined] if joined else []
        key_of.update(dict.fromkeys(members, " ".join(members[0])))
    table: dict[str, list[tuple[list[str], str]]] = {}
    for member in sorted(key_of, key=len, reverse=True):
        table.setdefault(member[0], []).append((list(member), key_of[member]))
    return table
