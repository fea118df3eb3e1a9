"""A value or a name that one side states, and the other says has been replaced: "it was $90 but is now $120"."""

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.fault import Fault
from aiqg_plus.claims.sentence import Wording
from aiqg_plus.claims.statements import Statement
from aiqg_plus.text.normalize import Span
from aiqg_plus.values.matching import find_match


def outdated(aligned: Alignment, statement: Statement) -> Fault | None:
    """The side that keeps the old one must be in the present, and say nothing that the other does not."""
    claim = aligned.claim
    if aligned.share_in(statement) == 1 and statement.superseded and not claim.is_past:
        for old, new in statement.superseded.items():
            if (span := _same_in(claim, statement, old)) and not _same_in(claim, statement, new):
                problem = f"{claim.says(span)} is stated, and the evidence has replaced it with {statement.says(new)}"
                return Fault("outdated", "contradicted", problem, span, statement, new)
    if aligned.restates(statement) and not statement.is_past:
        for old, new in claim.superseded.items():
            is_news = any(_same_in(other, claim, new) for other in aligned.evidence.statements)
            if not is_news and (against := _same_in(statement, claim, old)):
                problem = f"{claim.says(new)} is stated, and the evidence still has {statement.says(against)}"
                return Fault("outdated", "contradicted", problem, new, statement, against)
    return None


def _same_in(other: Wording, wording: Wording, span: Span) -> Span | None:
    """Where the other sentence has the value or the name that is at this span."""
    for value in wording.values:
        if (value.start, value.end) == span:
            found = find_match(value, other.values, other.text)
            return (found.start, found.end) if found else None
    name = wording.text[slice(*span)]
    return next((found for found in other.names if other.text[slice(*found)] == name), None)
