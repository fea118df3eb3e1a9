from collections.abc import Iterable
from typing import Annotated, Any, Literal

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import Count, Finding, Outcome, Quote
from aiqg_plus.base.keys import Rate, Text, doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.check_api.traits import PassMark
from aiqg_plus.claims.assess import Assessment, ClaimVerdict, read_output
from aiqg_plus.claims.corpus import Corpus
from aiqg_plus.claims.details import agreements, coverage, overclaiming, run_key
from aiqg_plus.claims.findings import describe
from aiqg_plus.claims.retrieval import EvidenceFinder, grounds_of
from aiqg_plus.claims.verifiers import LEXICAL, Verifier, question_of
from aiqg_plus.models.locations import find_model

_MOST_WEAK_CLAIMS = 10


def _validate(setup: Setup, options: Any) -> None:
    if options.corpus is None and not setup.has_source:
        raise GateError("claims needs a source or a corpus", "set source_file, columns.source or the option corpus")
    if setup.has_source:
        setup.need_source("claims")
    if options.field is not None:
        setup.answer_fields.append(options.field)
    if options.qualified > options.accept:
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
)
def claims(
    record: Record,
    *,
    field: Annotated[FieldPath | None, doc("The text to check. Default: all the text of the output.")] = None,
    corpus: Annotated[Corpus | None, doc("Evidence for every output: text, Markdown or JSON Lines files.")] = None,
    verifier: Annotated[Verifier | None, doc("`lexical` (the default), `nli`, `judge` or `FILE.py:function`.")] = None,
    model: Annotated[Text | None, doc("For `nli`: another entailment model, by its name or its folder.")] = None,
    accept: Annotated[Rate, doc("The least score for ACCEPT.")] = 0.72,
    qualified: Annotated[Rate, doc("The least score for QUALIFIED; below it is REFUSE.")] = 0.52,
    allow: Annotated[Literal["qualified", "accept"], doc("The lowest decision that passes.")] = "qualified",
) -> Outcome:
    """The source or a corpus supports what the output claims."""
    findings: list[Finding] = []
    texts = [(path, text) for path, text in record.texts(field, findings) if text not in ("true", "false")]
    abstain = record.setup.settings.abstain
    grounds = _grounds(record, corpus)
    readings = read_output(texts, grounds, record.setup.locale, question_of(record), abstain.phrases if abstain else ())
    if not readings:
        if not findings and record.abstains:
            return Outcome(details={"decision": "ABSTAIN"})
        return Outcome(findings or [_no_claims(texts, field)], 0.0, {"decision": "REFUSE", "claims": 0})
    assessment = (verifier or LEXICAL).verify(record, readings, model)
    is_refused = assessment.is_refused or assessment.score < qualified
    decision = "REFUSE" if is_refused else "ACCEPT" if assessment.score >= accept else "QUALIFIED"
    text_at = dict(texts)
    at_fault: list[ClaimVerdict] = []
    if is_refused or (decision == "QUALIFIED" and allow == "accept"):
        at_fault = _at_fault(assessment)
        why = f"{decision} with a score of {assessment.score:.2f}"
        why += "" if assessment.is_refused else f", under {accept if allow == 'accept' else qualified:g}"
        for verdict in at_fault:
            code = "weak_support" if verdict.label == "supported" else ""
            findings.append(describe(verdict, text_at[verdict.reading.claim.path], record, code))
        findings[-len(at_fault)].help = f"{why}; correct the output, or record the evidence that it rests on"
    reported = set(at_fault)
    others = [verdict for verdict in assessment.verdicts if verdict not in reported] if record.explain else []
    return Outcome(
        findings,
        assessment.score,
        _details(decision, assessment),
        counts=[run_key(record.group, readings)] if record.setup.columns.group else (),
        notes=[describe(verdict, text_at[verdict.reading.claim.path], record) for verdict in others],
    )


def _grounds(record: Record, corpus: Corpus | None) -> list[EvidenceFinder]:
    grounds = [grounds_of(record.source.text, record.source.locale)] if record.setup.has_source else []
    return [*grounds, corpus.grounds] if corpus else grounds


def _no_claims(texts: list[tuple[str, str]], field: FieldPath | None) -> Finding:
    path, text = texts[0] if texts else (field.text if field else "$", "")
    remedy = "questions and courtesies are not claims; to let outputs decline to answer, set abstain in the case"
    quote = Quote.whole(text) if text.strip() else None
    return Finding("no_claims", "the output makes no claim that can be checked", path, output=quote, help=remedy)


def _at_fault(assessment: Assessment) -> list[ClaimVerdict]:
    """The claims that refuse the output; else those without support, or the weakest."""
    if assessment.is_refused:
        return [verdict for verdict in assessment.verdicts if verdict.fault]
    stating = [verdict for verdict in assessment.verdicts if not verdict.reading.claim.is_label]
    weakest = sorted(stating, key=lambda verdict: verdict.support)[:_MOST_WEAK_CLAIMS]
    return [verdict for verdict in weakest if verdict.label != "supported"] or weakest[:1]


def _details(decision: str, assessment: Assessment) -> dict[str, Any]:
    verdicts = assessment.verdicts
    labels = [verdict.label for verdict in verdicts]
    return {
        "decision": decision,
        "claims": len(verdicts),
        **{label: labels.count(label) for label in ("supported", "unsupported", "contradicted")},
        "coverage": round(coverage([verdict.reading for verdict in verdicts]), 4),
        "overclaiming": overclaiming(verdicts),
    }
