from typing import Annotated

from msgspec import Meta

from aiqg_plus.base.findings import Finding, Outcome, Quote, outcome, show, spell
from aiqg_plus.base.keys import doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath, Pattern
from aiqg_plus.check_api.output import Record


@check(lists_grow=True)
def regex(
    record: Record,
    *,
    fields: Annotated[dict[FieldPath, Pattern], Meta(min_length=1), doc("For each path, the pattern to find in it.")],
) -> Outcome:
    """Each pattern is found in its field, or in each item of a list."""
    findings: list[Finding] = []
    notes: list[Finding] = []
    for field, pattern in fields.items():
        value = record.plain(field)
        if type(value) is str and not record.explain and pattern.search(value):
            continue
        as_written = field.path.is_root and record.row.is_text
        matches = [("$", record.text)] if as_written else record.items(field, findings, "fields")
        for where, value in matches:
            text = value if type(value) is str else spell(value)
            if not (match := pattern.search(text)):
                message = f"{show(value)} does not match {pattern.text}"
                findings.append(Finding("no_match", message, where, "fields", Quote.whole(value), subject=text))
            elif record.explain:
                quote = Quote(text, *match.span())
                notes.append(Finding("match", f"{show(value)} matches {pattern.text}", where, "fields", quote))
    return Outcome(findings, notes=notes) if notes else outcome(findings)
