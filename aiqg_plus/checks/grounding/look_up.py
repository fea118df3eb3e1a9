"""`grounding`'s look-ups in the source, and the findings and notes that come of them."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from aiqg_plus.base.findings import MISSING, Finding, LazyQuote, Quote, show, spell
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import Record, leaves
from aiqg_plus.source import Source
from aiqg_plus.text.normalize import Span
from aiqg_plus.text.phrases import phrase_key
from aiqg_plus.values.leaf import parse_value
from aiqg_plus.values.value import Value, describe

# Evidence takes a search, and nobody reads it for the thousandth wrong item of one output.
_WITH_EVIDENCE = 50


class LookUp:
    """Adds to `findings` what the source lacks, and to `notes`, if given, what it holds."""

    def __init__(
        self, record: Record, fuzzy: float | None, findings: list[Finding], notes: list[Finding] | None
    ) -> None:
        self.record = record
        self._fuzzy = fuzzy
        self.findings = findings
        self.notes = notes

    def check_field(self, field: FieldPath) -> None:
        source = self.record.source
        for at, leaf in self._filled_leaves(field, "fields"):
            span = self._find(source, leaf)
            if span is None:
                self.lacks("value", show(leaf), leaf, at, "fields", Quote.whole(leaf))
            elif self.notes is not None:
                self.note("value", show(leaf), leaf, at, "fields", source, span)

    def check_near(self, field: FieldPath, labels: list[str], all_labels: frozenset[str]) -> None:
        from aiqg_plus.source.near import Labelled, kind_near

        source = self.record.source
        if all_labels not in source.memo:
            source.remember(all_labels, Labelled(source, all_labels))
        labelled: Labelled = source.memo[all_labels]
        named = " or ".join(map(show, labels))
        for at, leaf in self._filled_leaves(field, "near"):
            kind = kind_near(parse_value(leaf, source.locale))
            own = sorted(span for label in labels for span in labelled.belonging(label, kind))
            if span := next((place for place in self._places(leaf) if _is_in(place, own)), None):
                self.note("near", f"{show(leaf)}, next to {named},", leaf, at, "near", source, span)
                continue
            problem = f"{show(leaf)} is not next to {named} in the source"
            finding = Finding("not_near", problem, at, "near", Quote.whole(leaf), subject=spell(leaf))
            places = [place for label in labels for place in labelled.places[label]]
            if not places:
                finding.help = f"the source has no line with {named}"
            elif len(self.findings) < _WITH_EVIDENCE:
                finding.source = source.quote(*(own or places)[0], "belongs to the label" if own else "the label")
            self.findings.append(finding)

    def check_together(self, field: FieldPath, members: list[FieldPath]) -> None:
        from aiqg_plus.source.together import SourceRecords

        source = self.record.source
        if SourceRecords not in source.memo:
            source.remember(SourceRecords, SourceRecords(source))
        records: SourceRecords = source.memo[SourceRecords]
        for where, item in self.record.items(field, self.findings, "together"):
            values = self._members(item, where, members)
            places = [list(self._places(leaf)) for _, leaf in values]
            for (at, leaf), spans in zip(values, places, strict=True):
                if not spans:
                    self.lacks("value", show(leaf), leaf, at, "together", Quote.whole(leaf))
            if len(values) < 2 or not all(places):
                continue
            named = " and ".join(show(leaf) for _, leaf in values)
            if span := records.shared(places):
                self.note("together", f"{named}, together,", None, where, "together", source, span)
                continue
            problem = f"{named} are not on one line or in one record of the source"
            evidence = source.quote(*records.around(places[0][0][0]), f"{show(values[0][1])} is here")
            subject = spell([leaf for _, leaf in values])
            self.findings.append(
                Finding("not_together", problem, where, "together", Quote.whole(item), evidence, subject=subject)
            )

    def _members(self, item: Any, where: str, members: list[FieldPath]) -> list[tuple[str, Any]]:
        """The scalars of an item's named fields. One that is absent, null or blank is a finding, unless optional."""
        found: list[tuple[str, Any]] = []
        for member in members:
            at = f"{where}.{member.text.rstrip('?')}"
            scalars = [leaf for _, value in member.path.select(item) for _, leaf in leaves(value, at)]
            filled = [leaf for leaf in scalars if leaf is not MISSING and leaf is not None and spell(leaf).strip()]
            found += ((at, leaf) for leaf in filled)
            if not (filled or member.path.optional):
                self.findings.append(Finding("missing", f"{at} is absent or blank", at, "together", subject=""))
        return found

    def check_quotations(self, field: FieldPath) -> None:
        for where, text in self.record.texts(field, self.findings, "quotes_in"):
            self._check_quoted(where, text, self.record.source)

    def _check_quoted(self, where: str, text: str, source: Source) -> None:
        from aiqg_plus.checks.grounding.quotations import hidden_negation, is_out_of_order, quoted_pieces

        lookup = source.lookup
        for piece in quoted_pieces(text):
            words, quote = text[piece.start : piece.end], Quote(text, piece.start, piece.end)
            if self._is_the_question(words):
                continue
            name = f"the quotation {show(words)}"
            span = next(lookup.wordings(words), None)
            if span is None and self._fuzzy:
                span = lookup.find_with_typos(words, self._fuzzy)
            if span is None:
                self.lacks("quotation", name, words, where, "quotes_in", quote)
            elif negation := hidden_negation(words, piece.before, source):
                problem = f"{name} leaves out the {show(source.text[slice(*negation)])} before it"
                left_out = source.quote(*negation, "left out")
                self.findings.append(Finding("quotation", problem, where, "quotes_in", quote, left_out, subject=words))
            elif is_out_of_order(words, piece.follows, source):
                problem = f"{name} comes before {show(piece.follows)} in the source, and not after it"
                earlier = source.quote(*span, "comes first")
                self.findings.append(Finding("quotation", problem, where, "quotes_in", quote, earlier, subject=words))
            else:
                self.note("quotation", name, None, where, "quotes_in", source, span)

    def _is_the_question(self, words: str) -> bool:
        """Replies often quote the whole input back, which claims nothing of the source."""
        asked = self.record.input
        return isinstance(asked, str) and len(asked) < 2 * len(words) + 20 and phrase_key(asked) == phrase_key(words)

    def _filled_leaves(self, field: FieldPath, option: str) -> list[tuple[str, Any]]:
        """The scalars of a field. A null or blank one, or none at all, is a finding."""
        filled = []
        for where, item in self.record.items(field, self.findings, option):
            for at, leaf in (list(leaves(item, where)) or [(where, "")]) if isinstance(item, dict) else [(where, item)]:
                if leaf is not None and (not isinstance(leaf, str) or leaf.strip()):
                    filled.append((at, leaf))
                elif field.path.optional and at != where:
                    continue
                elif leaf is None:
                    self.findings.append(self.record.absent(at, leaf, option))
                else:
                    self.findings.append(
                        Finding("blank", f"{'the output' if at == '$' else at} is blank", at, option, subject="")
                    )
        return filled

    def _find(self, source: Source, leaf: Any) -> Span | None:
        span = source.find(leaf)
        if span is None and self._fuzzy and isinstance(leaf, str):
            return source.lookup.find_with_typos(leaf, self._fuzzy)
        return span

    def _places(self, leaf: Any) -> Iterator[Span]:
        lookup = self.record.source.lookup
        yield from lookup.places_of(leaf)
        if self._fuzzy and isinstance(leaf, str):
            yield from lookup.places_with_typos(leaf, self._fuzzy)

    def lacks(self, code: str, name: str, wanted: Any, where: str, option: str, quote: Quote) -> None:
        finding = Finding(
            code, f"{name} is not in the source", where, option, subject=quote.text[quote.start : quote.end]
        )
        self.findings.append(finding)
        if len(self.findings) > _WITH_EVIDENCE:
            return
        source = self.record.source
        finding.output = quote
        if denied := source.lookup.find_denied(wanted):
            finding.message = f"{name} is in the source only with a negation"
            finding.source = source.quote(*denied, "negated here")
        else:
            finding.source = LazyQuote("", find=source.nearest, wanted=wanted)

    def note(self, code: str, name: str, wanted: Any, where: str, option: str, source: Source, span: Span) -> None:
        if self.notes is None:
            return
        value = wanted if isinstance(wanted, Value) else parse_value(wanted, source.locale)
        message = f"{name} is in the {'source' if source is self.record.source else 'input'}"
        message += f", read as {describe(value)}" if value else ""
        self.notes.append(Finding(code, message, where, option, source=source.quote(*span, "found here")))


def _is_in(place: Span, spans: list[Span]) -> bool:
    """Whether the place reaches into one of the sorted spans."""
    at = bisect_left(spans, place[1], key=lambda span: span[0])
    return any(place[0] < end for _, end in spans[max(0, at - 4) : at])
