from collections.abc import Iterable
from typing import Annotated, Any, Literal

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import Count, Figure, Finding, Outcome, Quote
from aiqg_plus.base.keys import Share, Text, doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.check_api.traits import PassMark
from aiqg_plus.claims.assess import Assessment, ClaimVerdict
from aiqg_plus.claims.corpus import Corpus
from aiqg_plus.claims.details import agreements, coverage, overclaiming, run_key
from aiqg_plus.claims.evidence_finder import grounds_of
from aiqg_plus.claims.findings import describe, describe_weak, remedy
from aiqg_plus.claims.reading import ClaimReader
from aiqg_plus.claims.verifiers import LEXICAL, Verifier, question_of
from aiqg_plus.models.locations import DEFAULT_MODELS, find_model
from aiqg_plus.values.value import Derived

_MOST_WEAK_CLAIMS = 10
_ACCEPT, _QUALIFIED = 0.52, 0.02
_OWN_ACCEPT, _OWN_QUALIFIED = 0.72, 0.52
"""The defaults for the user's own verifier, whose low score is a verdict and no doubt."""


def _validate(setup: Setup, options: Any) -> None:
    if options.corpus is None and not setup.has_source:
        raise GateError("claims needs a source or a corpus", "set source_file, columns.source or the option corpus")
    if setup.has_source:
        setup.need_source("claims")
    if options.field is not None:
        setup.answer_fields.append(options.field)
    if options.qualified > options.accept != _ACCEPT:
        problem = f"qualified ({options.qualified:g}) is above accept ({options.accept:g})"
        raise GateError(problem, "set both, with accept the higher", keys=("qualified",))
    if options.verifier and options.verifier.name == "nli":
        from aiqg_plus.models.nli import label_order

        try:
            label_order(find_model("nli", options.model, setup.folder.path))
        except GateError as error:
            error.keys = ("model" if options.model else "verifier",)
            raise
    elif options.model is not None:
        raise GateError("model is only for verifier: nli", "set verifier: nli, or remove model", keys=("model",))


def _conclude(counts: Iterable[Count], options: Any) -> Outcome | None:
    groups, total, least = 0, 0.0, (2.0, "")
    for group, agreement in agreements(counts):
        groups, total, least = groups + 1, total + agreement, min(least, (agreement, group))
    if not groups:
        return None
    return Outcome(details={"agreement": round(total / groups, 4), "groups": groups, "least_agreeing": least[1]})


@check(
    validate=_validate,
    conclude=_conclude,
    pass_mark=lambda options: PassMark(options.allow, rising=("qualified", "accept")),
    asks_judge=lambda written: written.get("verifier") == "judge",
    evidence_option="field",
    reads_words=True,
    lacks=lambda finding: "a claim" if finding.code == "no_claims" else None,
)
def claims(
    record: Record,
    *,
    field: Annotated[FieldPath | None, doc("The text to check. Default: all the text of the output.")] = None,
    corpus: Annotated[Corpus | None, doc("Evidence for every output: text, Markdown or JSON Lines files.")] = None,
    verifier: Annotated[Verifier | None, doc("`lexical` (the default), `nli`, `judge` or `FILE.py:function`.")] = None,
    model: Annotated[Text | None, doc("For `nli`: another entailment model, by its name or its folder.")] = None,
    accept: Annotated[Share, doc("The minimum score for ACCEPT.")] = _ACCEPT,
    qualified: Annotated[Share, doc("The minimum score for QUALIFIED; below it is REFUSE.")] = _QUALIFIED,
    allow: Annotated[Literal["qualified", "accept"], doc("The lowest decision that passes.")] = "qualified",
    ignore: Annotated[tuple[Text, ...], doc("Phrases to skip, such as a slogan.")] = (),
    derived: Annotated[Derived, doc("Which calculated numbers to accept, as for `grounding`.")] = "shown",
) -> Outcome:
    """The source or a corpus supports what the output claims."""
    findings: list[Finding] = []
    texts = [(path, text) for path, text in record.texts(field, findings) if text not in ("true", "false")]
    readings = _reader(record, corpus, ignore, derived).read_output(texts)
    if not any(reading.claim.role == "statement" or reading.is_refused for reading in readings):
        if not findings and record.abstains:
            return Outcome(details={"decision": "ABSTAIN"})
        return Outcome(findings or [_no_claims(texts, field)], 0.0, {"decision": "REFUSE", "claims": 0})
    assessment = (verifier or LEXICAL).verify(record, readings, model)
    if verifier and verifier.is_own:
        accept = _OWN_ACCEPT if accept == _ACCEPT else accept
        qualified = min(accept, _OWN_QUALIFIED) if qualified == _QUALIFIED else qualified
    is_refused = assessment.is_refused or assessment.score < qualified
    decision = "REFUSE" if is_refused else "ACCEPT" if assessment.score >= accept else "QUALIFIED"
    text_at = dict(texts)
    at_fault: list[ClaimVerdict] = []
    if is_refused or (decision == "QUALIFIED" and allow == "accept"):
        at_fault = _at_fault(assessment)
        for verdict in at_fault:
            findings.append(
                (describe if verdict.fault else describe_weak)(verdict, text_at[verdict.reading.claim.path], record)
            )
        why = f"{decision} with a score of {assessment.score:.2f}"
        why += "" if assessment.is_refused else f", under {qualified if is_refused else accept:g}"
        first, compares_words = at_fault[0], not verifier or verifier.name in ("lexical", "nli")
        findings[-len(at_fault)].help = f"{why}; {remedy(first, text_at[first.reading.claim.path], compares_words)}"
    reported = set(at_fault)
    others = [verdict for verdict in assessment.verdicts if verdict not in reported] if record.explain else []
    return Outcome(
        findings,
        assessment.score,
        _details(decision, assessment) | _model_named(verifier, model),
        counts=[run_key(record.group, readings)] if record.setup.columns.group else (),
        notes=[describe(verdict, text_at[verdict.reading.claim.path], record) for verdict in others],
        figures=[Figure("outputs in doubt")] if decision == "QUALIFIED" else (),
    )


def _reader(record: Record, corpus: Corpus | None, ignore: tuple[str, ...], derived: Derived) -> ClaimReader:
    setup = record.setup
    source = record.source if setup.has_source else None
    grounds = [grounds_of(source.text, source.locale)] if source else []
    grounds += [corpus.grounds] if corpus else []
    abstain = setup.settings.abstain.phrases if setup.settings.abstain else ()
    return ClaimReader(grounds, setup.locale, question_of(record), source, abstain, ignore, derived)


def _model_named(verifier: Verifier | None, model: str | None) -> dict[str, str]:
    return {"model": model or DEFAULT_MODELS["nli"]} if verifier and verifier.name == "nli" else {}


def _no_claims(texts: list[tuple[str, str]], field: FieldPath | None) -> Finding:
    path, text = texts[0] if texts else (field.text if field else "$", "")
    remedy = "questions and courtesies are not claims; to let outputs decline to answer, set abstain in the case"
    quote = Quote.whole(text) if text.strip() else None
    return Finding(
        "no_claims", "the output makes no claim that can be checked", path, output=quote, help=remedy, subject=""
    )


def _at_fault(assessment: Assessment) -> list[ClaimVerdict]:
    """The claims that refuse the output; else those without support, or the weakest."""
    if assessment.is_refused:
        return [verdict for verdict in assessment.verdicts if verdict.fault]
    weakest = sorted(assessment.verdicts, key=lambda verdict: verdict.support)[:_MOST_WEAK_CLAIMS]
    return [verdict for verdict in weakest if verdict.label != "supported"] or weakest[:1]


def _details(decision: str, assessment: Assessment) -> dict[str, Any]:
    verdicts = assessment.verdicts
    labels = [verdict.label for verdict in verdicts]
    marks: dict[str, list[tuple[int, int, str]]] = {}
    for verdict, label in zip(verdicts, labels, strict=True):
        claim = verdict.reading.claim
        marks.setdefault(claim.path, []).append((claim.excerpt.start, claim.excerpt.end, label))
    return {
        "decision": decision,
        "claims": len(verdicts),
        **{label: labels.count(label) for label in ("supported", "doubtful", "unsupported", "contradicted")},
        "coverage": round(coverage([verdict.reading for verdict in verdicts]), 4),
        "overclaiming": overclaiming(verdicts),
        "marks": marks,
    }
