"""`grounding`: what the output states is in the source."""

from itertools import chain, compress
from typing import Annotated, Any, Literal

from msgspec import Meta

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import PASSED, Finding, Outcome
from aiqg_plus.base.keys import Share, Text, doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.checks.grounding.citations import check_citations

NearLabels = Annotated[list[Text], Meta(min_length=1)]
Paths = tuple[FieldPath, ...]
_ONLY_TEXT = frozenset((str,))


def _validate(setup: Setup, options: Any) -> None:
    if options.fields or options.numbers_in or options.quotes_in or options.near or options.together:
        setup.need_source("grounding")
    elif options.require_citations is None:
        raise GateError("grounding selects nothing", "set fields, numbers_in, quotes_in or require_citations")
    if options.fuzzy is not None and not (options.fields or options.quotes_in or options.near or options.together):
        raise GateError("fuzzy has no words to compare", "name the texts in fields or quotes_in", keys=("fuzzy",))
    if options.derived != "shown" and not options.numbers_in:
        raise GateError("derived has no numbers to work out", "name the texts in numbers_in", keys=("derived",))
    if options.fuzzy == 0:
        raise GateError("fuzzy: 0 would accept any text", "give the least similarity, such as 0.9", keys=("fuzzy",))


@check(validate=_validate, lists_grow=True, reads_words=True)
def grounding(
    record: Record,
    *,
    fields: Annotated[tuple[FieldPath, ...], doc("Fields whose values must be in the source.")] = (),
    numbers_in: Annotated[
        tuple[FieldPath, ...], doc("Texts whose numbers, dates and times must be in the source.")
    ] = (),
    quotes_in: Annotated[tuple[FieldPath, ...], doc("Texts whose quotations must be in the source.")] = (),
    require_citations: Annotated[
        FieldPath | None,
        doc("A field that must have citations. If the source is a list of passages, each must name one."),
    ] = None,
    near: Annotated[
        dict[FieldPath, NearLabels],
        doc("`{field: [labels]}`: the source must give the value under one of these labels."),
    ] = {},  # noqa: B006 (msgspec copies it)
    together: Annotated[
        dict[FieldPath, Annotated[list[FieldPath], Meta(min_length=2)]],
        doc("`{list: [fields]}`: each item's values must come from one line or record."),
    ] = {},  # noqa: B006
    derived: Annotated[
        Literal["none", "shown", "simple"],
        doc("Which calculated numbers `numbers_in` accepts."),
    ] = "shown",
    fuzzy: Annotated[Share | None, doc("Accept typos in text down to this similarity, from 0 to 1.")] = None,
) -> Outcome:
    """The output's values, numbers, quotations and citations are in the source."""
    findings: list[Finding] = []
    notes: list[Finding] | None = [] if record.explain else None
    if notes is None:
        fields, numbers_in = _unsettled(record, fields, numbers_in)
    if fields or numbers_in or quotes_in or near or together:
        from aiqg_plus.checks.grounding.look_up import LookUp

        look_up = LookUp(record, fuzzy, findings, notes)
        for field in fields:
            look_up.check_field(field)
        for field, labels in near.items():
            look_up.check_near(field, labels, frozenset(chain.from_iterable(near.values())))
        for field, members in together.items():
            look_up.check_together(field, members)
        if numbers_in:
            from aiqg_plus.checks.grounding.prose import ProseLookUp

            ProseLookUp(look_up, derived).check(numbers_in)
        for field in quotes_in:
            look_up.check_quotations(field)
    if require_citations is not None:
        check_citations(record, require_citations, findings, notes)
    if not findings and not notes:
        return PASSED
    return Outcome(_once(findings) if near or together else findings, notes=notes or ())


def _unsettled(record: Record, fields: Paths, numbers_in: Paths) -> tuple[Paths, Paths]:
    """Less those that are plainly grounded."""
    values = [*map(record.plain, fields + numbers_in)]
    texts, proses = values[: len(fields)], values[len(fields) :]
    is_all_text = _ONLY_TEXT.issuperset(map(type, values))
    if not is_all_text:
        texts, proses = ([value for value in some if type(value) is str] for some in (texts, proses))
    doubtful = record.source.doubtful(texts, proses) if texts or proses else ()
    if is_all_text and not doubtful:
        return (), ()
    is_left = [type(value) is not str or value in doubtful for value in values]
    return tuple(compress(fields, is_left)), tuple(compress(numbers_in, is_left[len(fields) :]))


def _once(findings: list[Finding]) -> list[Finding]:
    """Without those of `near` and `together` for a field that `fields` has found wrong already."""
    wrong = {finding.path for finding in findings if finding.option == "fields"}
    return [finding for finding in findings if finding.option not in ("near", "together") or finding.path not in wrong]
