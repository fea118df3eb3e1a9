"""What a rule finds wrong with a claim."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

from aiqg_plus.claims.statements import Statement
from aiqg_plus.text.normalize import Span

Label = Literal["supported", "unsupported", "contradicted"]

KINDS = {
    rule: kind
    for kind, rules in {
        "number": "value, misplaced value, exchanged values, outdated, arithmetic",
        "name": "name, other name, other day or month",
        "link": "link",
        "identifier": "identifier",
        "quotation": "quotation",
        "citation": "citation",
        "reversal": "negation added, negation dropped, worded denial, opposite, roles, small word, flag, silence, "
        "model",
        "wrong place": "cell, list, timetable",
        "wording": "unrelated, added item, other noun, alternative, widened",
    }.items()
    for rule in rules.split(", ")
}
"""What a finding calls each rule's faults."""


class Weight(IntEnum):
    HINT = 0
    """Lowers the score."""
    DOUBT = 1
    """Keeps the output from being accepted."""
    WORDING = 2
    """Refuses the output, unless a verifier that understands paraphrase finds the claim supported."""
    CERTAIN = 3
    """Refuses the output."""


class Fault(Struct, frozen=True):
    """`span` is in the claim, and `against` in the `statement` of the evidence that says otherwise."""

    rule: str
    label: Label
    message: str
    span: Span
    statement: Statement | None = None
    against: Span | None = None
    weight: Weight = Weight.CERTAIN

    @property
    def refuses(self) -> bool:
        return self.weight >= Weight.WORDING
