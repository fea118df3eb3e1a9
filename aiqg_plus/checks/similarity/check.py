"""The `similarity` check."""

from functools import lru_cache
from itertools import islice
from typing import Annotated, Any, Literal

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import Finding, Outcome, Quote
from aiqg_plus.base.keys import Share, Text, doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import WHOLE, Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.check_api.traits import PassMark
from aiqg_plus.checks._shared.answers import as_text, expected_of
from aiqg_plus.checks.similarity.findings import conflicts, differences
from aiqg_plus.checks.similarity.overlap import Overlap
from aiqg_plus.checks.similarity.synonyms import Reworded, Synonyms
from aiqg_plus.checks.similarity.terms import Terms
from aiqg_plus.claims.evidence import language_of_text
from aiqg_plus.text.normalize import fold, words
from aiqg_plus.values.locale import Locale

_MOST_CONFLICTS = 10


def _validate(setup: Setup, options: Any) -> None:
    if options.reference is None and not setup.columns.expected:
        raise GateError("similarity has no reference", "set reference, or columns.expected for a log")
    if options.reference is not None and not fold(options.reference):
        raise GateError("the reference is blank", "write the text that answers must resemble", keys=("reference",))
    for word, others in options.synonyms.items():
        if not others or not all(map(words, [word, *others])):
            raise GateError(
                f'the synonyms of "{word}" are not all words', "list words or phrases", keys=("synonyms", word)
            )
    if options.method == "embedding":
        try:
            _model_files(options.model, setup.folder.path)
        except GateError as error:
            error.keys = ("model" if options.model else "method",)
            raise
    elif options.model:
        raise GateError("model is used only by method: embedding", "set that method, or remove model", keys=("model",))


@lru_cache(maxsize=16)
def _model_files(model: str | None, base: str) -> Any:
    from aiqg_plus.models.locations import find_model

    return find_model("embedding", model, base)


@check(validate=_validate, pass_mark=PassMark("threshold"), reads_words=True)
def similarity(
    record: Record,
    *,
    field: Annotated[FieldPath | None, doc("The answer. Default: all the text of the output.")] = None,
    reference: Annotated[str | None, doc("The text to resemble. Default: the row's `columns.expected`.")] = None,
    threshold: Annotated[Share, doc("The minimum score that passes.")] = 0.65,
    synonyms: Annotated[
        dict[str, list[str]], doc("`{word: [others]}`: words or phrases that mean the same, in both texts.")
    ] = {},  # noqa: B006 (msgspec copies it)
    method: Annotated[
        Literal["lexical", "embedding"], doc("Score by shared stems, names and values, or by a sentence model.")
    ] = "lexical",
    model: Annotated[Text | None, doc("For `embedding`: a model's name or folder. Default: all-MiniLM-L6-v2.")] = None,
) -> Outcome:
    """The answer resembles a reference text, and no value or negation conflicts with it."""
    findings: list[Finding] = []
    groups = tuple((word, *others) for word, others in synonyms.items())
    references = [reference] if reference is not None else _row_references(record)
    files = _model_files(model, record.setup.folder.path) if method == "embedding" else None
    results = [
        max(
            (_compare(record, where, as_text(answer), text, groups, files, threshold) for text in references), key=_rank
        )
        for where, answer in record.present(field or WHOLE, findings, "field")
    ]
    if len(results) == 1 and not findings:
        return results[0]
    worst = Outcome(score=0.0) if findings or not results else min(results, key=lambda result: result.score or 0)
    return Outcome(
        findings + [finding for result in results for finding in result.findings],
        worst.score if findings or results else None,
        worst.details,
        notes=[note for result in results for note in result.notes],
    )


def _row_references(record: Record) -> list[str]:
    """The row's expected text; of a list, any will do."""
    expected = expected_of(record)
    return [text for text in map(as_text, expected if isinstance(expected, list) else [expected]) if text.strip()]


def _rank(result: Outcome) -> tuple[bool, float]:
    return not result.findings, result.score or 0.0


@lru_cache(maxsize=16)
def _read_reference(text: str, synonyms: Synonyms, locale: Locale) -> Terms:
    language = language_of_text(text)
    return Terms(Reworded(text, synonyms, language), locale, language)


def _compare(
    record: Record, where: str, answer: str, reference: str, synonyms: Synonyms, files: Any, threshold: float
) -> Outcome:
    locale = record.setup.locale
    wanted = _read_reference(reference, synonyms, locale)
    overlap = Overlap(wanted, Terms(Reworded(answer, synonyms, wanted.language), locale, wanted.language))
    if files:
        from aiqg_plus.models.embedding import cosine

        score = round(cosine(files, reference, answer), 4)
    else:
        score = round(overlap.score, 4)
    findings = list(islice(conflicts(overlap, where, locale), _MOST_CONFLICTS))
    notes: list[Finding] = []
    if score < threshold or record.explain:
        verb = "is under" if score < threshold else "reaches"
        message = f"the score {score:g} {verb} {threshold:g}{differences(overlap)}"
        seen = Finding(
            "score", message, where, "threshold", output=Quote(answer), expected=Quote(reference), measure=1 - score
        )
        (findings if score < threshold else notes).append(seen)
    details = {"precision": round(overlap.precision, 4), "recall": round(overlap.recall, 4)}
    return Outcome(findings, score, details, notes=notes)
