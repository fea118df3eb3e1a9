"""A claim that names one row, column or record, and gives it what the evidence has for another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from msgspec import Struct

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.evidence import Evidence
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.rules.booleans import ANSWERS, Flag, against_flag, answer_of
from aiqg_plus.claims.rules.misplaced import is_like
from aiqg_plus.claims.rules.polarity import is_negative, is_tentative
from aiqg_plus.claims.statements import Member, Statement
from aiqg_plus.text.normalize import Span
from aiqg_plus.values.matching import find_match
from aiqg_plus.values.value import Value

_LONGEST_NAME = 6
_LONGEST_CELL = 3
_MOST_SIBLINGS = 200


class _Cell(Struct, frozen=True):
    statement: Statement
    member: Member
    heading: list[str]
    """The terms of its column where it is read by its row, and the other way round."""

    @property
    def terms(self) -> set[str]:
        return set(self.statement.terms_in(*self.member.value))

    @property
    def values(self) -> list[Value]:
        start, end = self.member.value
        return [value for value in self.statement.values if start <= value.start < end and not value.implied]


class _Entry(Struct, frozen=True, eq=False):
    """A row, a column or a record. Its `name` is the terms that tell it from its siblings."""

    name: frozenset[str]
    cells: list[_Cell]
    siblings: list[list[_Cell]]
    """The cells of each, its own too. The entries themselves would make a cycle, and keep their source in memory."""

    def others(self, at: int) -> list[_Cell]:
        """What its siblings have in place of one of its cells."""
        return [cells[at] for cells in self.siblings[:_MOST_SIBLINGS] if cells is not self.cells]


def cell_faults(aligned: Alignment) -> Iterator[Fault]:
    evidence = aligned.evidence
    if "entries" not in evidence.memo:
        evidence.memo["entries"] = _by_term(evidence)
    by_term: dict[str, list[_Entry]] = evidence.memo["entries"]
    if not by_term:
        return
    said = aligned.claim.term_set | aligned.lead_terms
    named = {entry: None for term in sorted(said) for entry in by_term.get(term, ()) if entry.name <= said}
    for entry in named:
        if all(other is entry or other.siblings is not entry.siblings or other.name < entry.name for other in named):
            yield from _against_entry(aligned, entry)
        elif not is_negative(aligned.claim) and (values := _own_values(aligned, entry, list(named))):
            yield from _wrong_values(aligned, entry, values)


def _own_values(aligned: Alignment, entry: _Entry, named: list[_Entry]) -> list[Value]:
    """Where a claim names several entries, each followed by its values: those of this one."""
    claim = aligned.claim
    starts = {
        other: claim.starts[min(map(claim.terms.index, other.name))]
        for other in named
        if other.siblings is entry.siblings and other.name <= claim.term_set
    }
    bounds = sorted(starts.values())
    owned = {
        start: [value for value in aligned.values if start < value.start < end]
        for start, end in pairwise([*bounds, len(claim.text)])
    }
    is_regular = entry in starts and all(owned.values()) and aligned.values[0].start > bounds[0]
    return owned[starts[entry]] if is_regular else []


def _against_entry(aligned: Alignment, entry: _Entry) -> Iterator[Fault]:
    claim = aligned.claim
    is_stated = not is_negative(claim) and not is_negative(aligned.lead)
    for at, cell in enumerate(entry.cells):
        answer = answer_of(cell.statement, cell.member)
        if answer in ANSWERS:
            flag = Flag(cell.heading, "", ANSWERS[answer], cell.statement, cell.member.value)
            if flag.answer is not None and (fault := against_flag(aligned, flag)):
                yield fault
        elif is_stated and not cell.values and (span := _borrowed_words(aligned, entry, cell, entry.others(at))):
            yield _borrowed(aligned, span, cell, Weight.DOUBT if is_tentative(claim) else Weight.CERTAIN)
    if is_stated:
        yield from _wrong_values(aligned, entry, aligned.values)


def _wrong_values(aligned: Alignment, entry: _Entry, values: Sequence[Value]) -> Iterator[Fault]:
    for at, cell in enumerate(entry.cells if values else ()):
        if cell.values and (span := _borrowed_value(aligned, entry, at, values)):
            yield _borrowed(aligned, span, cell, Weight.CERTAIN)


def _borrowed(aligned: Alignment, span: Span, cell: _Cell, weight: Weight) -> Fault:
    own = cell.statement.says(cell.member.value)
    problem = f"{aligned.claim.says(span)} belongs to another entry, and this one has {own}"
    return Fault("cell", "contradicted", problem, span, cell.statement, cell.member.value, weight)


def _borrowed_value(aligned: Alignment, entry: _Entry, at: int, values: Sequence[Value]) -> Span | None:
    cell, others = entry.cells[at], entry.others(at)
    own = [value for one in entry.cells for value in one.values] if cell.statement.is_row else cell.statement.values
    if any(find_match(value, cell.values, "", year_known=True) for value in values):
        return None
    for value in values:
        if (
            value.content in (held.content for held in own)
            or aligned.is_asked(value)
            or not is_like(cell.values[0], value)
        ):
            continue
        holders = {holder for holder, _ in aligned.evidence.holders_of(value)}
        lenders = {other.statement for other in others if find_match(value, other.values, "", year_known=True)}
        if lenders and all(holder.is_record for holder in holders):
            return value.start, value.end
    return None


def _borrowed_words(aligned: Alignment, entry: _Entry, cell: _Cell, others: list[_Cell]) -> Span | None:
    claim = aligned.claim
    if not 0 < len(cell.terms) <= _LONGEST_CELL or cell.terms <= set(aligned.terms):
        return None
    own = entry.name.union(*(one.terms.union(one.heading) for one in entry.cells))
    own |= set() if cell.statement.is_row else cell.statement.term_set
    for other in others:
        if (telling := other.terms - own) and other.terms <= claim.term_set and not other.values:
            places = [at for at, term in enumerate(claim.terms) if term in telling]
            # A sentence of the evidence may say the same of this entry.
            if all(holder.is_record for holder in aligned.evidence.holding(telling | entry.name)):
                return claim.span(places[0], places[-1])
    return None


def _by_term(evidence: Evidence) -> dict[str, list[_Entry]]:
    """Each entry, under the rarest term of its name."""
    groups: dict[tuple[str, ...], list[tuple[Statement, dict[str, Member]]]] = {}
    for record in filter(attrgetter("is_record"), evidence.statements):
        # A key that has its value on the lines below is left out.
        members = {record.text[slice(*one.key)]: one for one in record.members if one.value[0] > one.key[1] + 1}
        groups.setdefault(tuple(members)[: None if record.is_row else 1], []).append((record, members))
    by_term: dict[str, list[_Entry]] = {}
    for records in groups.values():
        keys = [key for key in records[0][1] if all(key in members for _, members in records)]
        if len(records) > 1 and len(keys) > 1:
            for entry in _entries([(record, [members[key] for key in keys]) for record, members in records]):
                rarest = min(sorted(entry.name), key=lambda term: len(evidence.postings.get(term, ())))
                by_term.setdefault(rarest, []).append(entry)
    return by_term


def _entries(rows: list[tuple[Statement, list[Member]]]) -> Iterator[_Entry]:
    """By rows, each named by its first member; and by columns, for a table that has the things compared on top."""
    names = [record.terms_in(*members[0].value) for record, members in rows]
    top, columns = rows[0][0], rows[0][1][1:]
    headers = [top.terms_in(*member.key) for member in columns]
    cells = [[_Cell(record, *pair) for pair in zip(members[1:], headers, strict=True)] for record, members in rows]
    yield from _siblings(names, cells)
    if top.is_row and len(rows) <= _MOST_SIBLINGS:
        named = list(zip(rows, names, strict=True))
        cells = [[_Cell(row, members[at], name) for (row, members), name in named] for at in range(1, len(headers) + 1)]
        # Columns such as price and size are no things of one kind.
        if sum(len({bool(cell.values) for cell in row}) == 1 for row in zip(*cells, strict=True)) > len(rows) / 2:
            yield from _siblings(headers, cells)


def _siblings(names: Sequence[list[str]], cells: list[list[_Cell]]) -> list[_Entry]:
    common = set(names[0]).intersection(*names)
    telling = [frozenset(name) - common for name in names]
    times = Counter(telling)
    siblings = [_Entry(name, own, cells) for name, own in zip(telling, cells, strict=True)]
    # A lone small figure is as often a count or a rank as a name.
    named = [
        entry
        for entry in siblings
        if any(not term.isdigit() or len(term) > 1 for term in entry.name) or any(map(str.isalpha, common))
    ]
    return [entry for entry in named if 0 < len(entry.name) <= _LONGEST_NAME and times[entry.name] == 1]
