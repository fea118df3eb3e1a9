from typing import Annotated

from msgspec import Meta

from aiqg_plus.base.findings import Finding, Outcome, outcome, show
from aiqg_plus.base.keys import doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import Record
from aiqg_plus.text.normalize import plain


@check(lists_grow=True)
def required_fields(
    record: Record,
    *,
    fields: Annotated[list[FieldPath], Meta(min_length=1), doc("The paths that must have a value.")],
) -> Outcome:
    """Each field is present and not null, blank, `[]` or `{}`."""
    findings: list[Finding] = []
    for field in fields:
        value = record.plain(field)
        if value and (type(value) is not str or value[0].isalnum()):
            continue
        for where, value in record.present(field, findings, "fields"):
            if (type(value) is str and not plain(value).strip()) or value in ([], {}):
                findings.append(Finding("empty", f"{where} is empty: {show(value)}", where, "fields", subject=""))
    return outcome(findings)
