"""The `language` check."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING, Count, Figure, Finding, Outcome, Quote, show
from aiqg_plus.base.keys import doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import Record, leaves
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.text.identify import identify, known_code, language_name, other_script

_TOLD = Outcome(counts=[("told",)])
_TOO_SHORT = Outcome(counts=[("too short",)], figures=(Figure("too short to tell"),))


@lru_cache(maxsize=256)
def _code(written: str) -> str:
    if code := known_code(written):
        return code
    remedy = "write a language's code, such as en, de or pt-BR"
    raise GateError(f"{show(written)} is not a language that can be told", remedy, keys=("expect",))


def _validate(setup: Setup, options: Any) -> None:
    if options.expect is not None:
        _code(options.expect)


def _conclude(counts: Iterable[Count], options: Any) -> None:
    if [count.key for count in counts] == _TOO_SHORT.counts:
        what = "reply" if options.expect else "reply, or its input,"
        remedy = "record replies of a sentence or more" + ("" if options.expect else ", or set expect")
        raise GateError(f"every {what} is too short to tell its language, so nothing was checked", remedy)


@check(validate=_validate, conclude=_conclude)
def language(
    record: Record,
    *,
    expect: Annotated[str | None, doc("A language's code, such as `de`. Default: the input's language.")] = None,
    field: Annotated[FieldPath | None, doc("Where the reply is. Default: every string of the output.")] = None,
) -> Outcome:
    """The reply is in the expected language."""
    findings: list[Finding] = []
    texts = record.texts(field, findings)
    if findings:
        return Outcome(findings)
    wanted, asked = (_code(expect), None) if expect else _language_asked_in(record)
    where, text = texts[0] if len(texts) == 1 else (field.text if field else "$", "\n".join(text for _, text in texts))
    found = wanted and identify(text, wanted)
    if not found:
        return _TOO_SHORT
    if found == wanted == "zh" and expect and (script := other_script(text, expect)):
        message = f"the reply is in {script} Chinese, and {expect} is expected"
        return Outcome(
            [Finding("wrong_script", message, where, "expect", Quote(text), subject=script)], counts=_TOLD.counts
        )
    if found == wanted:
        notes = [Finding("language", f"the reply is in {language_name(found)}", where)] if record.explain else ()
        return Outcome(counts=_TOLD.counts, notes=notes) if notes else _TOLD
    instead = f"{language_name(wanted)} is expected" if expect else f"the input is in {language_name(wanted)}"
    message = f"the reply is in {language_name(found)}, and {instead}"
    finding = Finding("wrong_language", message, where, "expect", Quote(text), expected=asked, subject=found)
    return Outcome([finding], counts=_TOLD.counts)


def _language_asked_in(record: Record) -> tuple[str, Quote | None]:
    """That of the last user turn that is long enough to tell, or else of the whole input."""
    if record.input is MISSING:
        raise GateError("the output has no input to take the language from", "set expect, or columns.input")
    turns = record.row.reply.turns if record.row.reply else ()
    whole = "\n".join(leaf for _, leaf in leaves(record.input) if isinstance(leaf, str))
    for text in (*(turn.text for turn in reversed(turns) if turn.role == "user"), whole):
        if code := identify(text):
            return code, Quote(text, note="the input")
    return "", None
