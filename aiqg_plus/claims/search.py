"""A full-text index, for evidence that is too large to be read whole for each claim."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from aiqg_plus.claims.evidence import Evidence, language_of_text
from aiqg_plus.claims.statements import EvidencePart, Statement, statements_of
from aiqg_plus.text.normalize import UNSPACED, Span, has_unspaced, lazy_pattern
from aiqg_plus.text.phrases import phrase_key
from aiqg_plus.text.stems import STOP_WORDS
from aiqg_plus.values.locale import Locale

if TYPE_CHECKING:
    from tantivy import Query

PASSAGE_LENGTH = 1000
_PASSAGES_A_CLAIM = 5
_MOST_QUERY_WORDS = 200
_MOST_NAMES = 6
_PASSAGES_REMEMBERED = 1500
# Enough for one segment, in which passages of equal score keep their order. It is a ceiling, not an allocation.
_HEAP_BYTES = 2_000_000_000

_word_or_character = lazy_pattern(f"[{UNSPACED}]|[^ {UNSPACED}]+")
_name_or_number = lazy_pattern(r"(?<=\W)[^\W_a-z]\w+")
_breaks = [lazy_pattern(mark) for mark in (r"\n\s*\n|[.!?][\"'”’)]*\s+(?=[^\sa-z\d])|[。！？]", r"\n", r"\s")]


def passage_spans(text: str) -> Iterator[Span]:
    """Stretches of about `PASSAGE_LENGTH`, cut at the end of a sentence where there is one."""
    start = 0
    while len(text) - start > 2 * PASSAGE_LENGTH:
        limit = start + 2 * PASSAGE_LENGTH
        marks = (pattern().search(text, start + PASSAGE_LENGTH // 2, limit) for pattern in _breaks)
        end = next((mark.end() for mark in marks if mark), limit)
        yield start, end
        start = end
    yield start, len(text)


def _spaced(text: str) -> str:
    key = phrase_key(text)
    return " ".join(_word_or_character().findall(key)) if has_unspaced(key) else key


class PassageIndex:
    def __init__(self, parts: Sequence[EvidencePart], locale: Locale) -> None:
        import tantivy

        self._parts = parts
        self._locale = locale
        self.language = language_of_text(" ".join(part.text[:150] for part in parts[:: len(parts) // 10 + 1]))
        builder = tantivy.SchemaBuilder()
        builder.add_text_field("words", tokenizer_name="stems")
        builder.add_unsigned_field("number", stored=True)
        self._schema = builder.build()
        self._analyzer = (
            tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.whitespace())
            .filter(tantivy.Filter.remove_long(200))
            .filter(tantivy.Filter.custom_stopword(sorted(STOP_WORDS[self.language])))
            .filter(tantivy.Filter.stemmer(self.language))
            .build()
        )
        index = tantivy.Index(self._schema)
        index.register_tokenizer("stems", self._analyzer)
        writer = index.writer(heap_size=_HEAP_BYTES, num_threads=1)
        for number, part in enumerate(parts):
            document = tantivy.Document()
            document.add_text("words", _spaced(part.text))
            document.add_unsigned("number", number)
            writer.add_document(document)
        writer.commit()
        writer.wait_merging_threads()
        index.reload()
        self._searcher = index.searcher()
        self._evidence = lru_cache(maxsize=16)(self._read)
        self._statements = lru_cache(maxsize=_PASSAGES_REMEMBERED)(self._cut)

    def evidence_for(self, claim: str) -> Evidence:
        """The passages most like the claim, one with its very words, and the best for each of its names."""
        from tantivy import Occur, Query

        spaced = _spaced(claim).split()[:_MOST_QUERY_WORDS]
        placed = [(at, term) for at, word in enumerate(spaced) for term in self._analyzer.analyze(word)]
        by_term = {term: Query.term_query(self._schema, "words", term) for _, term in placed}
        alike = [(Occur.Should, query) for query in by_term.values()]
        numbers = self._search(Query.boolean_query(alike), _PASSAGES_A_CLAIM)
        if len(placed) > 1:
            numbers |= self._search(Query.phrase_query(self._schema, "words", list(placed)), 2)
        for name in _name_or_number().findall(claim)[:_MOST_NAMES]:
            if not any(name in self._parts[number].text for number in numbers):
                needed = [
                    (Occur.Must, by_term[term]) for term in self._analyzer.analyze(_spaced(name)) if term in by_term
                ]
                numbers |= self._search(Query.boolean_query(needed + alike), 1)
        return self._evidence(tuple(sorted(numbers)))

    def _search(self, query: "Query", count: int) -> set[int]:
        hits = self._searcher.search(query, count, count=False).hits
        return {self._searcher.doc(address)["number"][0] for _, address in hits}

    def _read(self, numbers: tuple[int, ...]) -> Evidence:
        statements = [statement for number in numbers for statement in self._statements(number)]
        return Evidence(statements, self.language, self._locale)

    def _cut(self, number: int) -> list[Statement]:
        return statements_of(self._parts[number], self.language, self._locale)
