"""What a rule finds wrong with a claim."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

from aiqg_plus.claims.evidence import Statement
from aiqg_plus.text.normalize import Span

Label = Literal["supported", "unsupported", "contradicted"]


class Weight(IntEnum):
    DOUBT = 0
    """Lowers the score."""
    WORDING = 1
    """Refuses the output, unless a verifier that understands paraphrase finds the claim supported."""
    CERTAIN = 2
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
