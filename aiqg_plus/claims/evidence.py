"""The text that a claim is judged against, as statements indexed by their terms."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from msgspec import Struct

from aiqg_plus.claims.records import key_words, member, statement_spans
from aiqg_plus.claims.sentence import Wording
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.stems import language_of
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.matching import find_match, mentions_year
from aiqg_plus.values.value import Value

_digit = lazy_pattern(r"\d")


class Part(Struct, frozen=True, gc=False):
    """A stretch of evidence. It begins at `start` of the output's source, or at `line` of a corpus's `file`."""

    text: str
    start: int = 0
    file: str = ""
    line: int = 0
    in_row: bool = False
    origin: str = ""
    """Where the corpus says that the passage is from."""


class Statement(Wording):
    """A sentence or a record, at `start:end` of its part."""

    number: int
    part: Part
    start: int
    end: int
    is_record: bool

    def locate(self, span: Span | None = None) -> Span:
        """Where a span of the statement is in its part. A record's `text` has its keys split into words."""
        if span is None:
            return self.start, self.end
        written = self.part.text[self.start : self.end]
        if len(written) == len(self.text):
            return self.start + span[0], self.start + span[1]
        lines = written.split("\n")
        number = self.text.count("\n", 0, span[0])
        start = self.start + sum(len(line) + 1 for line in lines[:number])
        return start + len(lines[number]) - len(lines[number].lstrip()), start + len(lines[number])


def language_of_text(text: str) -> str:
    return language_of(text[:1500].lower().split())


class Evidence:
    """A source that is small enough to be read whole, or the passages that a search found for one claim."""

    def __init__(self, parts: Iterable[Part], language: str, locale: Locale) -> None:
        self.language = language
        self.locale = locale
        self.statements: list[Statement] = []
        self.postings: dict[str, list[int]] = {}
        """The numbers of the statements that have each term."""
        self.memo: dict[str, Any] = {}
        """What the rules have worked out about this evidence."""
        for part in parts:
            for start, end, is_record in statement_spans(part.text):
                self._add(part, start, end, is_record)
        lengths = [len(statement.terms) for statement in self.statements]
        self.size = sum(lengths)
        self._handicaps = [-1e-4 * min(length, 5000) for length in lengths]
        self.word_run = f" {' '.join([statement.run for statement in self.statements])} "
        """All the words in order, for finding phrases."""

    def _add(self, part: Part, start: int, end: int, is_record: bool) -> None:
        text = part.text[start:end]
        if is_record:
            text = member().sub(lambda line: line[0].replace(line[2], key_words(line[2]), 1), text)
        statement = Statement(text, self.language, self.locale)
        statement.number = number = len(self.statements)
        statement.part, statement.start, statement.end, statement.is_record = part, start, end, is_record
        self.statements.append(statement)
        postings = self.postings
        for term in statement.term_set:
            if term in postings:
                postings[term].append(number)
            else:
                postings[term] = [number]

    def rank(self, terms: Iterable[str], count: int) -> list[Statement]:
        """The statements with most of these terms, rare ones counting more; the shorter first in a tie."""
        scores = self._handicaps.copy()
        for holders in filter(None, map(self.postings.get, terms)):
            weight = 1 + len(holders) ** -0.5
            for number in holders:
                scores[number] += weight
        ranked: list[Statement] = []
        while scores and len(ranked) < count and (most := max(scores)) > 0:
            number = scores.index(most)
            scores[number] = 0
            ranked.append(self.statements[number])
        return ranked

    def holding(self, terms: set[str]) -> list[Statement]:
        """The statements that have all these terms, the shortest first."""
        rarest = min((self.postings.get(term, []) for term in terms), key=len, default=[])
        found = [self.statements[number] for number in rarest if terms <= self.statements[number].term_set]
        return sorted(found, key=lambda statement: len(statement.folded))

    def holders_of(self, value: Value, likely: Sequence[Statement]) -> Iterator[tuple[Statement, Value]]:
        """Each place that bears the value out, the likely ones first. Values are read only as far as needed."""
        year_known = mentions_year(value, (held for statement in self.statements for held in statement.values))
        for statement in likely:
            yield from _held(value, statement, year_known)
        spelt = [statement for statement in self._digits_first if value.text in statement.text]
        for statement in dict.fromkeys(chain(spelt, self._digits_first)):
            if statement.values and statement not in likely:
                yield from _held(value, statement, year_known)

    @lazy
    def _digits_first(self) -> list[Statement]:
        digit = _digit()
        return sorted(self.statements, key=lambda statement: digit.search(statement.text) is None)

    @lazy
    def letter_run(self) -> str:
        """`word_run` without its spaces, in which `take-out` is `takeout`."""
        return self.word_run.replace(" ", "")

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


def _held(value: Value, statement: Statement, year_known: bool) -> Iterator[tuple[Statement, Value]]:
    rest = statement.values
    while held := find_match(value, rest, statement.text, year_known):
        yield statement, held
        rest = rest[rest.index(held) + 1 :]
