"""The text that a claim is judged against, as statements indexed by their terms."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from aiqg_plus.claims.statements import Statement
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.stems import language_of
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.matching import find_match
from aiqg_plus.values.value import Value

if TYPE_CHECKING:
    from aiqg_plus.claims.traces import Trace
    from aiqg_plus.source.value_index import ValueIndex

_LEAD_WEIGHT = 0.4
_FEW_VALUES = 40


def language_of_text(text: str) -> str:
    return language_of(text[:1500].lower().split())


class Evidence:
    """A source that is small enough to be read whole, or the passages that a search found for one claim."""

    def __init__(self, statements: list[Statement], language: str, locale: Locale) -> None:
        self.language = language
        self.locale = locale
        self.statements = statements
        self.postings: dict[str, list[int]] = {}
        """The numbers of the statements that have each term."""
        self.memo: dict[Any, Any] = {}
        """What the rules have worked out about this evidence."""
        self.traces: dict[str, Trace] = {}
        """By a claim's word, what it has that is like the word."""
        postings = self.postings
        for number, statement in enumerate(statements):
            for term in statement.term_set:
                if term in postings:
                    postings[term].append(number)
                else:
                    postings[term] = [number]
        lengths = [len(statement.terms) for statement in statements]
        self.size = sum(lengths)
        self.has_records = any(statement.is_record for statement in statements)
        self._handicaps = [-1e-4 * min(length, 5000) for length in lengths]
        self.word_run = f" {' '.join([statement.run for statement in statements])} "
        """All the words in order, for finding phrases."""

    def rank(self, terms: Iterable[str], count: int, lead: Sequence[str] = ()) -> list[Statement]:
        """The statements with most of these terms, rare ones counting more; the shorter first in a tie.

        The terms of a `lead` count less, and only beside the others.
        """
        scores = self._handicaps.copy()
        for holders in filter(None, map(self.postings.get, terms)):
            weight = 1 + len(holders) ** -0.5
            for number in holders:
                scores[number] += weight
        for holders in filter(None, map(self.postings.get, lead)) if lead else ():
            for number in holders:
                if scores[number] > 0:
                    scores[number] += _LEAD_WEIGHT
        ranked: list[Statement] = []
        for most in sorted(scores)[: -count - 1 : -1]:
            if most <= 0:
                break
            number = scores.index(most)
            scores[number] = 0
            ranked.append(self.statements[number])
        return ranked

    def holding(self, terms: set[str]) -> list[Statement]:
        """The statements that have all these terms, the shortest first."""
        rarest = min((self.postings.get(term, []) for term in terms), key=len, default=[])
        found = [self.statements[number] for number in rarest if terms <= self.statements[number].term_set]
        return sorted(found, key=lambda statement: len(statement.folded))

    def holders_of(self, value: Value, likely: Sequence[Statement] = ()) -> Iterator[tuple[Statement, Value]]:
        """Each place that bears the value out, the likely ones first."""
        year_known = value.kind == "date" and value.content[0] in self._years
        scanned = [statement for statement in likely if len(statement.values) <= _FEW_VALUES]
        for statement in scanned:
            rest = statement.values
            while held := find_match(value, rest, statement.text, year_known):
                yield statement, held
                rest = rest[rest.index(held) + 1 :]
        for candidate in self._index.candidates(value):
            statement, held = self._places[candidate.start]
            if statement not in scanned and find_match(value, [held], statement.text, year_known):
                yield statement, held

    @lazy
    def values(self) -> list[Value]:
        return [held for _, held in self._places]

    @lazy
    def _places(self) -> list[tuple[Statement, Value]]:
        return [(statement, held) for statement in self.statements for held in statement.values]

    @lazy
    def _index(self) -> "ValueIndex":
        """The values, each with its number among `_places` as its start."""
        from aiqg_plus.source.value_index import ValueIndex

        return ValueIndex("", [replace(held, start=number) for number, held in enumerate(self.values)])

    @lazy
    def _years(self) -> set[Any]:
        return {part.content for held in self.values for part in (*held.readings, *held.parts)}

    @lazy
    def is_data(self) -> bool:
        """Whether it has records of several kinds, as nested JSON has, and a list of passages or a table has not."""
        return len({one.text.partition(":")[0] for one in self.statements if one.is_record and not one.is_row}) > 2

    @lazy
    def letter_run(self) -> str:
        """`word_run` without its spaces, in which `take-out` is `takeout`."""
        return self.word_run.replace(" ", "")

    @lazy
    def written(self) -> str:
        """The text as it was given, markup and all, in lower case."""
        return "\n".join(
            {statement.part: f"{statement.part.text} {statement.part.origin}" for statement in self.statements}.values()
        ).lower()

    @lazy
    def initials(self) -> str:
        """The capitals that begin words, in lower case, with a space wherever a term has none."""
        return " ".join(
            "".join(
                word[0] if statement.text[start].isupper() else " " if term else ""
                for (word, start, _), term in zip(statement.words, statement.stems, strict=True)
            )
            for statement in self.statements
        )
