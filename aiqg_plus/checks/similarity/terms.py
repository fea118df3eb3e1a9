"""A text as `similarity` weighs it: stems, names and values, in clauses.

A term is an index into parallel lists, which `str` methods and `map` fill: an object for each word would take longer
than all the rest. Spans and clauses are worked out only where a conflict is suspected.
"""

from bisect import bisect_right
from collections.abc import Callable
from functools import cache, cached_property, lru_cache

from msgspec import Struct

from aiqg_plus.checks.facts.mentions import stated_or_spelled
from aiqg_plus.checks.facts.names import CALENDAR_WORDS
from aiqg_plus.checks.facts.shortcuts import restated
from aiqg_plus.text.abstain import is_courtesy
from aiqg_plus.text.antonyms import opposites
from aiqg_plus.text.negation import negations
from aiqg_plus.text.normalize import UNSPACED, CharacterTable, Span, fold, has_unspaced, is_mark, lazy_pattern, plain
from aiqg_plus.text.stems import STOP_WORDS, language_of, stem, word_set
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.value import Value

WORD, NAME, VALUE = 1, 2, 3
"""What a term is, which is also its weight."""

Synonyms = tuple[tuple[str, ...], ...]
Neighbours = frozenset[tuple[str, str]]

_BREAK = "."
_A_VALUE = "#"
_NO_TERM = ("", _BREAK)
_CONJUNCTIONS = word_set("and but while whereas although though however y pero aunque sino und aber sondern et mais")
_NEGATORS = word_set("never without nunca sin nie ohne jamais sans")
_unspaced = lazy_pattern(f"([{UNSPACED}])")


def _flatten(character: str) -> str:
    if character in ",;:.!?\n。，；！？()—|":
        return _BREAK
    return character if character.isalnum() or is_mark(character) or plain(character) in ("", "'") else " "


_FLAT = CharacterTable(_flatten)
_is_courtesy = lru_cache(maxsize=256)(is_courtesy)


class Negation(Struct):
    span: Span
    scope: list[int]
    """The terms that it denies; the first is the one that it bears on."""


class Terms:
    """The content of a reference, or of an answer to be compared with `reference`, whose language it shares."""

    def __init__(self, text: str, locale: Locale, synonyms: Synonyms, reference: "Terms | None" = None) -> None:
        self.text = text
        values = restated(text, reference.text, list(reference.values.values())) if reference else None
        values = stated_or_spelled(text, locale) if values is None else values
        self._flat = _with_values_marked(text.translate(_FLAT), values)
        self._by_character = has_unspaced(text)
        self.tokens = _split(self._flat, self._by_character)
        self.language: str = reference.language if reference else language_of(map(str.lower, self.tokens))
        self.keys = list(map(_key_of(self.language), self.tokens))
        """Each token's stem or value; nothing for a stop word, and a full stop where a clause ends."""
        self._in_synonyms: set[int] = set()
        if self._by_character:
            self._pair_characters()
        if synonyms:
            self._apply(_synonym_table(synonyms, self.language))
        self.values: dict[int, Value] = {}
        at = -1
        for value in values:
            at = self.tokens.index(_A_VALUE, at + 1)
            self.values[at] = value
            self.keys[at] = f"{value.kind} {value.content} {value.unit}"
        self.entities = dict.fromkeys(self._names(), NAME) | dict.fromkeys(self.values, VALUE)
        self.first = dict(zip(reversed(self.keys), range(len(self.keys) - 1, -1, -1), strict=True))
        """Where each key first occurs."""
        for key in _NO_TERM:
            self.first.pop(key, None)
        self.weights = dict.fromkeys(self.first, WORD)
        for at, kind in self.entities.items():
            self.weights[self.keys[at]] = kind
        self.negations = self._negations()
        """By clause."""
        self._around: dict[int, Neighbours] = {}
        self._clause_keys: dict[int, set[str]] = {}

    def _pair_characters(self) -> None:
        """Single characters are shared by chance; pairs are not."""
        for at in range(1, len(self.tokens)):
            if has_unspaced(self.tokens[at]) and has_unspaced(self.tokens[at - 1]):
                self.keys[at] = fold(self.tokens[at - 1] + self.tokens[at])

    def _apply(self, synonyms: dict[str, list[tuple[list[str], str]]]) -> None:
        stems = list(map(_stem_of(self.language), self.tokens))
        for at in [at for at, word in enumerate(stems) if word in synonyms]:
            for phrase, key in synonyms[stems[at]]:
                end = at + len(phrase)
                if at not in self._in_synonyms and stems[at:end] == phrase:
                    self.keys[at:end] = [key] + [""] * (len(phrase) - 1)
                    self._in_synonyms.update(range(at, end))

    def _names(self) -> list[int]:
        """A capital marks a name, but not in German, in a title or at the start of a sentence."""
        tokens, keys, by_capital = self.tokens, self.keys, self.language != "german"
        by_capital = by_capital and not (self.text.isupper() or self.text.istitle())
        return [
            at
            for at, token in enumerate(tokens)
            if token[0].isupper()
            and keys[at] not in _NO_TERM
            and ((by_capital and at and tokens[at - 1] != _BREAK) or token.lower() in CALENDAR_WORDS)
        ]

    def _negations(self) -> dict[int, list[Negation]]:
        found: dict[int, list[Negation]] = {}
        counted = at = reach = 0
        for start, end, scope_end in negations(self.text):
            # The two halves of "ne … pas" or "no … nunca" are one negation.
            if start < reach and self.language != "english":
                continue
            cut = start if plain(self.text[end : end + 1]) == "'" else end
            at += len(_split(self._flat[counted:cut], self._by_character))
            counted, reach = cut, scope_end
            if at - 1 in self._in_synonyms:
                continue
            stop = min(len(self.keys), at + len(_split(self._flat[cut:scope_end], self._by_character)))
            scope = [term for term in range(at, stop) if self.keys[term] not in _NO_TERM]
            if not scope or self.language == "german":
                # The negator follows what it denies: "the sauna is not", "das Ticket gilt nicht".
                scope += self._nearest(range(min(at, len(self.keys)) - 2, max(at - 8, -1), -1))[:1]
            if scope:
                found.setdefault(self.clause_of(scope[0]), []).append(Negation((start, end), scope))
        return found

    def _nearest(self, places: range) -> list[int]:
        """The plain words at these places, up to the end of the clause."""
        found = []
        for at in places:
            key = self.keys[at]
            if key == _BREAK:
                break
            if key and at not in self.entities:
                found.append(at)
        return found

    def before(self, term: int) -> str:
        """The word just before a term in its clause, a stop word too."""
        return self.tokens[term - 1].lower() if term and self.keys[term - 1] != _BREAK else ""

    def around(self, term: int) -> Neighbours:
        """The two plain words on each side of a term in its clause, each with its side."""
        if term not in self._around:
            left = self._nearest(range(term - 1, max(term - 8, -1), -1))
            right = self._nearest(range(term + 1, min(term + 8, len(self.keys))))
            sides = [("<", self.keys[at]) for at in left[:2]] + [(">", self.keys[at]) for at in right[:2]]
            self._around[term] = frozenset(sides)
        return self._around[term]

    def span(self, term: int) -> Span:
        value = self.values.get(term)
        return (value.start, value.end) if value else (self._starts[term], self._starts[term] + len(self.tokens[term]))

    def spelling(self, term: int) -> str:
        return self.text[slice(*self.span(term))]

    @cached_property
    def _starts(self) -> list[int]:
        starts, end = [], 0
        for token in self.tokens:
            starts.append(self._flat.index(token, end))
            end = starts[-1] + len(token)
        return starts

    @cached_property
    def _clause_starts(self) -> list[int]:
        return [0, *(at + 1 for at, key in enumerate(self.keys) if key == _BREAK), len(self.keys) + 1]

    def clause_of(self, term: int) -> int:
        """A clause is known by the place of its first token."""
        return self._clause_starts[bisect_right(self._clause_starts, term) - 1]

    def clause_end(self, clause: int) -> int:
        return self._clause_starts[bisect_right(self._clause_starts, clause)] - 1

    def keys_of(self, clause: int) -> set[str]:
        if clause not in self._clause_keys:
            self._clause_keys[clause] = set(filter(None, self.keys[clause : self.clause_end(clause)]))
        return self._clause_keys[clause]

    @cached_property
    def clauses_with(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for clause in self._clause_starts[:-1]:
            for key in self.keys_of(clause):
                found.setdefault(key, []).append(clause)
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
    def courtesy_keys(self) -> set[str]:
        """The terms that occur only in opening and closing courtesies."""
        clauses = self._clause_starts[:-1]
        start, end = 0, len(self.keys)
        for clause in clauses[:8]:
            if not self._is_courtesy(clause):
                break
            start = self.clause_end(clause)
        for clause in clauses[:-9:-1]:
            if not self._is_courtesy(clause):
                break
            end = clause
        return {*self.keys[:start], *self.keys[end:]}.difference(self.keys[start:end])

    def _is_courtesy(self, clause: int) -> bool:
        tokens = self.tokens[clause : min(self.clause_end(clause), clause + 60)]
        return not tokens or (_A_VALUE not in tokens and _is_courtesy(" ".join(tokens)))


def _with_values_marked(flat: str, values: list[Value]) -> str:
    """Each value as one token, at its own length so that offsets hold."""
    pieces, position = [], 0
    for value in values:
        pieces += [flat[position : value.start], _A_VALUE.ljust(value.end - value.start)]
        position = value.end
    return "".join(pieces) + flat[position:]


def _split(flat: str, by_character: bool) -> list[str]:
    flat = " ".join(_unspaced().split(flat)) if by_character else flat
    return flat.replace(_BREAK, " . ").replace(_A_VALUE, " # ").split()


@cache
def _key_of(language: str) -> Callable[[str], str]:
    stop_words = STOP_WORDS[language] | _NEGATORS

    @lru_cache(maxsize=1 << 15)
    def key(token: str) -> str:
        word = fold(token).strip("'")
        if word == _BREAK or word in _CONJUNCTIONS:
            return _BREAK
        # What is left of "Peru's" and "l'hôtel".
        parts = [] if word.endswith("n't") else [part for part in word.split("'") if part not in stop_words]
        return stem("".join(parts), language)

    return key


@cache
def _stem_of(language: str) -> Callable[[str], str]:
    return lru_cache(maxsize=1 << 15)(lambda token: stem(fold(token), language))


@lru_cache(maxsize=64)
def _synonym_table(groups: Synonyms, language: str) -> dict[str, list[tuple[list[str], str]]]:
    """By first stem, the longest first: each synonym's stems, and the key of its group. Groups that overlap are one."""
    key_of: dict[tuple[str, ...], str] = {}
    for group in groups:
        tokens = (_split(phrase.translate(_FLAT), has_unspaced(phrase)) for phrase in group)
        members = [tuple(map(_stem_of(language), phrase)) for phrase in tokens]
        joined = {key_of[member] for member in members if member in key_of}
        members += [member for member, key in key_of.items() if key in joined] if joined else []
        key_of.update(dict.fromkeys(members, " ".join(members[0])))
    table: dict[str, list[tuple[list[str], str]]] = {}
    for member in sorted(key_of, key=len, reverse=True):
        table.setdefault(member[0], []).append((list(member), key_of[member]))
    return table
