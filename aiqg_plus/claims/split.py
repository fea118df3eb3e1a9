"""Splitting an output's text into claims, each in its place."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.claims.arithmetic import Arithmetic
from aiqg_plus.claims.evidence import language_of_text
from aiqg_plus.claims.excerpt import Excerpt
from aiqg_plus.claims.references import NO_REFERENCES, References, references_in
from aiqg_plus.claims.text_units import TextUnit, units
from aiqg_plus.text.abstain import is_abstention, is_question
from aiqg_plus.text.asides import parts_of, pauses
from aiqg_plus.text.clauses import ALL_CONJUNCTIONS
from aiqg_plus.text.courtesies import is_courtesy, may_have_english_courtesy
from aiqg_plus.text.languages import any_of, pattern_of, words_of
from aiqg_plus.text.markup import Edited
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.phrases import SearchText
from aiqg_plus.values.value import Value

Role = Literal["statement", "label", "aside", "silence", "pointer"]
"""Only a statement is scored. A label (a heading or a lead-in) and an aside may still have a wrong value or reverse
the evidence, a silence says that the source lacks something, and of a pointer only the links and identifiers count."""

_LONGEST_CLAIM = 1000
_WORDS_OF_SIGNATURE = 6
_SHORT_TEXT = 100
_MOST_HEADS = 60

_asking = lazy_pattern(
    rf"(?i)\W{{0,5}}(?:{any_of(*ALL_CONJUNCTIONS)} )??{any_of('padding.question_openers')}(?:n['’]?t)?\b"
)
_hedge = lazy_pattern(rf"(?ix)(?:{pattern_of('padding.hedges')}\b[ ,.!]*)++")
_sign_off = lazy_pattern(rf"(?i)(?:\w+ ){{0,2}}{any_of('asides.sign_offs')},?")
_topic = lazy_pattern(r"(\*\*|__)([^*_]{1,80}?)(?::\1|\1(?::| [-–—] ))|([^:.,*]{1,50}):(?= )")


class Claim(Struct, frozen=True):
    excerpt: Excerpt
    role: Role = "statement"
    lead: str = ""
    """What it stands under: a list's lead-in, or a cell's row and column."""
    place: Literal["sentence", "item", "cell"] = "sentence"
    topic_end: int = 0
    """Where in `text` an opening such as `**Cost:**` ends."""
    values: dict[Value, Value] = {}
    """The values that it states, with their spans in `text`, and each as it is in the output."""
    references: References = NO_REFERENCES
    path: str = ""
    arithmetic: Arithmetic | None = None
    heads: tuple[str, str] = ("", "")
    """Its list's lead-in or its row's name, and its column's header."""
    all_heads: Sequence[tuple[str, str]] = ()
    """Those of the whole text."""

    @property
    def text(self) -> str:
        """Its words, without markup, addresses and citations."""
        return self.excerpt.text

    @property
    def in_place(self) -> str:
        """On one line, after what it stands under."""
        return " ".join(f"{self.lead.rstrip(':： ')}: {self.text}".split() if self.lead else self.text.split())


class Splitter(Struct, frozen=True):
    """One text of an output. Its `values` are read in the whole, since only there can a list's marker be told."""

    text: str
    values: Sequence[Value] = ()
    path: str = ""
    abstain: Sequence[str] = ()
    passage_ids: Collection[str] = ()
    arithmetic: Arithmetic | None = None

    def claims(self) -> list[Claim]:
        """All but code, questions, courtesies, abstentions and a signature."""
        found = units(self.text)
        is_english = len(self.text) > _SHORT_TEXT and language_of_text(self.text[: 3 * _SHORT_TEXT]) == "english"
        claims: list[Claim] = []
        leads: dict[Span | None, str] = {None: ""}
        for unit in found[: self._signature(found)]:
            if unit.kind == "row":
                claims += self._cells(unit)
            elif unit.kind != "code":
                if unit.lead and unit.lead not in leads:
                    leads[unit.lead] = self._words(*unit.lead)
                place: Literal["sentence", "item"] = "item" if unit.kind == "item" else "sentence"
                for role, start, end in self._parts(unit, is_english):
                    while start < end:
                        stop = end if end - start <= _LONGEST_CLAIM else _break_before(self.text, start)
                        claims.append(self._claim(start, stop, role, leads[unit.lead], place))
                        start = stop
        return _with_all_heads(claims)

    def _signature(self, found: list[TextUnit]) -> int:
        """Which of the units is the sign-off that only a name follows."""
        for at in reversed(range(max(1, len(found) - 4), len(found))):
            line = self.text[found[at].start : found[at].end]
            if _sign_off().fullmatch(line):
                return at
            if line.count(" ") >= _WORDS_OF_SIGNATURE or line.endswith(".") or any(map(str.isdigit, line)):
                break
        return len(found)

    def _parts(self, unit: TextUnit, is_english: bool) -> Iterator[tuple[Role, int, int]]:
        text = self.text
        declines = self.abstain and is_abstention(text[unit.start : unit.end], self.abstain)
        start, end = (unit.start, unit.start) if declines else statement_in(text, unit.start, unit.end, is_english)
        if start > unit.start and self._points(unit.start, start):
            yield "pointer", unit.start, start
        for speech, first, last in parts_of(text[start:end]) if start < end else ():
            if text.startswith(("** ", " "), start + first):
                # A part may begin inside emphasis that the one before opened: "**Short answer:** no".
                first += 3 * text.startswith("** ", start + first)
                first += text.startswith(" ", start + first)
            yield "label" if unit.kind == "label" and speech == "statement" else speech, start + first, start + last
        if end < unit.end and self._points(end, unit.end):
            yield "pointer", end, unit.end

    def _points(self, start: int, end: int) -> bool:
        references = references_in(self.text[start:end], ())
        return bool(references.links or references.identifiers)

    def _cells(self, row: TextUnit) -> Iterator[Claim]:
        """The first cell names the row. A bare yes or no is read with its column: `SSO: no`."""
        (_, name), *others = row.cells
        yield self._claim(*name, "label", "", "cell")
        for header, (start, end) in others:
            cell = self.text[start:end].strip("*_ ").lower()
            if cell in words_of("padding.yes") | words_of("negators.answers") or cell in MARKS:
                answer = MARKS.get(cell, cell)
                said = [(0, end - start, f"{self._words(*header)}: {answer}")]
                yield Claim(Excerpt(self.text, start, end, said), lead=self._words(*name), place="cell", path=self.path)
            elif start < end:
                heads = self._words(*name), self._words(*header)
                yield replace(self._claim(start, end, "statement", ", ".join(heads), "cell"), heads=heads)

    def _claim(self, start: int, end: int, role: Role, lead: str, place: Literal["sentence", "item", "cell"]) -> Claim:
        written = self.text[start:end]
        references = references_in(written, self.passage_ids)
        excerpt = Excerpt(self.text, start, end, references.edits)
        topic = _topic().match(written) if ":" in written or written.startswith(("*", "_")) else None
        topic_end = len(topic[2] or topic[3]) if topic and written.count(" ", topic.end()) > 2 else 0
        values = excerpt.values_of(self.values)
        return Claim(excerpt, role, lead, place, topic_end, values, references, self.path, self.arithmetic, (lead, ""))

    def _words(self, start: int, end: int) -> str:
        written = self.text[start:end]
        return Excerpt(self.text, start, end, references_in(written, ()).edits).text


MARKS = {**dict.fromkeys(["✓", "✔", "✔️", "✅"], "true"), **dict.fromkeys(["✗", "✘", "❌", "✖"], "false")}
"""The signs that a table's cell may answer with."""


def _with_all_heads(claims: list[Claim]) -> list[Claim]:
    heads = list(dict.fromkeys([claim.heads for claim in claims if claim.heads[0]]))
    if not 1 < len(heads) <= _MOST_HEADS:
        return claims
    return [replace(claim, all_heads=heads) if claim.heads[0] else claim for claim in claims]


def without_phrases(text: str, phrases: Sequence[str]) -> str:
    """The text with the same offsets, and spaces in place of the phrases."""
    spans = [span for phrase in phrases for span in SearchText(text).find_all(phrase)]
    return Edited(text, ((start, end, " " * (end - start)) for start, end in spans)).text


def _break_before(text: str, start: int) -> int:
    limit = start + _LONGEST_CLAIM
    return text.rfind(" ", (start + limit) // 2, limit) + 1 or limit


def statement_in(text: str, start: int, end: int, is_english: bool = False) -> Span:
    """The sentence less a hedge, a courtesy at either end or a question tagged on; empty if nothing else is left."""
    if hedge := _hedge().match(text, start, end):
        start = hedge.end()
    if is_english and "?" not in text[start:end] and not may_have_english_courtesy(text[start:end]):
        return start, end
    breaks = pauses(text, start, end)
    opens_politely = is_courtesy(text[start : breaks[0][0] if breaks else end])
    if opens_politely and is_courtesy(text[start:end]):
        return start, start
    if is_question(text[start:end]):
        tag = next((pause for pause, following in breaks if _asking().match(text, following, end)), None)
        if tag is None or _asking().match(text, start, end) or text.count(" ", start, tag) < 3:
            return start, start
        return statement_in(text, start, tag)
    if breaks and any(map(str.isalnum, closing := text[breaks[-1][1] : end])) and is_courtesy(closing.strip("* ")):
        end = breaks.pop()[0]
    if breaks and opens_politely:
        start = end - len(text[breaks[0][1] : end].lstrip())
    return start, end
