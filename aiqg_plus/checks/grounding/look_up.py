"""`grounding`'s look-ups in the source, and the findings and notes that come of them."""

from typing import Any

from aiqg_plus.base.findings import MISSING, Finding, Quote, show
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import Record, leaves
from aiqg_plus.source import Source
from aiqg_plus.text.negation import is_negated
from aiqg_plus.text.normalize import Span
from aiqg_plus.text.phrases import phrase_key
from aiqg_plus.values.leaf import parse_value
from aiqg_plus.values.prose import stated_values
from aiqg_plus.values.value import Value, describe

# Evidence takes a search, and nobody reads it for the thousandth wrong item of one output.
_WITH_EVIDENCE = 50


class LookUp:
    """Adds to `findings` what the source lacks, and to `notes`, if given, what it holds."""

    def __init__(
        self, record: Record, fuzzy: float | None, findings: list[Finding], notes: list[Finding] | None
    ) -> None:
        self._record = record
        self._fuzzy = fuzzy
        self._findings = findings
        self._notes = notes
        self._input: Source | None = None

    def check_field(self, field: FieldPath) -> None:
        source = self._record.source
        for at, leaf in self._filled_leaves(field, "fields"):
            span = self._find(source, leaf)
            if span is None:
                self._lacks("value", show(leaf), leaf, at, "fields", Quote.whole(leaf))
            elif self._notes is not None:
                self._note("value", show(leaf), leaf, at, "fields", source, span)

    def check_near(self, field: FieldPath, labels: tuple[str, ...]) -> None:
        from aiqg_plus.source.labels import kind_near, labelled_lines

        source = self._record.source
        named = " or ".join(map(show, labels))
        for at, leaf in self._filled_leaves(field, "near"):
            lines = labelled_lines(source, labels, kind_near(parse_value(leaf, source.locale)))
            if span := self._find(lines, leaf):
                self._note("near", f"{show(leaf)}, next to {named},", leaf, at, "near", lines, span)
                continue
            finding = Finding("not_near", f"{show(leaf)} is not next to {named} in the source", at, "near")
            finding.output = Quote.whole(leaf)
            if lines.is_blank:
                finding.help = f"the source has no line with {named}"
            elif len(self._findings) < _WITH_EVIDENCE:
                first_line = len(lines.text.partition("\n")[0])
                finding.source = lines.nearest(leaf) or lines.quote(0, first_line, "the labelled line")
            self._findings.append(finding)

    def check_numbers(self, field: FieldPath) -> None:
        source = self._record.source
        for where, value in self._record.present(field, self._findings, "numbers_in"):
            for at, leaf in leaves(value, where):
                if not isinstance(leaf, str):
                    self._check_number(at, leaf)
                elif self._notes is not None or not source.holds_plainly([], [leaf]):
                    for stated in stated_values(leaf, source.locale):
                        self._check_stated(at, leaf, stated)

    def check_quotations(self, field: FieldPath) -> None:
        for where, text in self._record.texts(field, self._findings, "quotes_in"):
            self._check_quoted(where, text, self._record.source)

    def _check_quoted(self, where: str, text: str, source: Source) -> None:
        from aiqg_plus.checks.grounding.quotations import hidden_negation, quoted_pieces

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
                self._lacks("quotation", name, words, where, "quotes_in", quote)
            elif negation := hidden_negation(words, piece.before, source):
                problem = f"{name} leaves out the {show(source.text[slice(*negation)])} before it"
                left_out = source.quote(*negation, "left out")
                self._findings.append(Finding("quotation", problem, where, "quotes_in", quote, left_out, subject=words))
            else:
                self._note("quotation", name, None, where, "quotes_in", source, span)

    def _is_the_question(self, words: str) -> bool:
        """Replies often quote the whole input back, which claims nothing of the source."""
        asked = self._record.row.input
        return isinstance(asked, str) and len(asked) < 2 * len(words) + 20 and phrase_key(asked) == phrase_key(words)

    def _filled_leaves(self, field: FieldPath, option: str) -> list[tuple[str, Any]]:
        """The scalars of a field. A null or blank one, or none at all, is a finding."""
        filled = []
        for where, item in self._record.items(field, self._findings, option):
            for at, leaf in (list(leaves(item, where)) or [(where, "")]) if isinstance(item, dict) else [(where, item)]:
                if leaf is not None and (not isinstance(leaf, str) or leaf.strip()):
                    filled.append((at, leaf))
                elif field.path.optional and at != where:
                    continue
                elif leaf is None:
                    self._findings.append(self._record.absent(at, leaf, option))
                else:
                    self._findings.append(Finding("blank", f"{'the output' if at == '$' else at} is blank", at, option))
        return filled

    def _find(self, source: Source, leaf: Any) -> Span | None:
        span = source.find(leaf)
        if span is None and self._fuzzy and isinstance(leaf, str):
            return source.lookup.find_with_typos(leaf, self._fuzzy)
        return span

    def _sources(self) -> list[Source]:
        """The source, and the row's input, whose numbers count as grounded."""
        row, source = self._record.row, self._record.source
        if row.input is MISSING or row.input is None:
            return [source]
        self._input = self._input or Source.from_value(row.input, source.locale, row.file, row.line)
        return [source, self._input]

    def _check_number(self, where: str, leaf: Any) -> None:
        number = parse_value(leaf, self._record.setup.locale)
        if number is None:
            return
        for source in self._sources():
            if span := source.find(leaf):
                self._note("number", number.text, number, where, "numbers_in", source, span)
                return
        self._lacks("number", number.text, number, where, "numbers_in", Quote.whole(leaf))

    def _check_stated(self, where: str, text: str, value: Value) -> None:
        if value.kind == "email":
            return
        for source in self._sources():
            if span := source.find_value(value, is_negated(text, value.start, value.end)):
                self._note("number", value.text, value, where, "numbers_in", source, span)
                return
        # B12 and Q3 are as often words as ids, and wrong only where the source has a B14 or a Q4.
        is_name = value.kind == "id" and sum(map(str.isdigit, value.text)) < 3 and not value.text[0].isdigit()
        if not is_name or self._record.source.lookup.index.has_sibling(value):
            name = " ".join(value.text[:80].split())
            self._lacks("number", name, value, where, "numbers_in", Quote(text, value.start, value.end))

    def _lacks(self, code: str, name: str, wanted: Any, where: str, option: str, quote: Quote) -> None:
        finding = Finding(code, f"{name} is not in the source", where, option)
        self._findings.append(finding)
        if len(self._findings) > _WITH_EVIDENCE:
            return
        source = self._record.source
        finding.output = quote
        if denied := source.lookup.find_denied(wanted):
            finding.message = f"{name} is in the source only with a negation"
            finding.source = source.quote(*denied, "negated here")
        else:
            finding.source = source.nearest(wanted)

    def _note(self, code: str, name: str, wanted: Any, where: str, option: str, source: Source, span: Span) -> None:
        if self._notes is None:
            return
        value = wanted if isinstance(wanted, Value) else parse_value(wanted, source.locale)
        message = f"{name} is in the {'input' if source is self._input else 'source'}"
        message += f", read as {describe(value)}" if value else ""
        self._notes.append(Finding(code, message, where, option, source=source.quote(*span, "found here")))
