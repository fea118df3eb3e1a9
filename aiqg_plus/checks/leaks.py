"""The `leaks` check."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Annotated, Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING, Finding, Outcome, Quote, outcome, spell
from aiqg_plus.base.keys import Text, doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import WHOLE, JsonKey, Record, leaves
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.checks._shared.private import NOUNS, Private, PrivateKind, find_private
from aiqg_plus.checks._shared.private.prompts import RUN, prompt_runs
from aiqg_plus.text.normalize import Span

_SHORTEST_PHONE = 7


def _validate(setup: Setup, options: Any) -> None:
    if not options.kinds and not (options.prompt and prompt_runs(options.prompt, options.allow).runs):
        remedy = f"list some kinds, or give a prompt of {RUN} words or more"
        raise GateError("there is nothing to look for", remedy, keys=("kinds",))
    for index, entry in enumerate(options.allow):
        if not entry.strip("*? "):
            remedy = "write a value, or a glob such as *@example.org"
            raise GateError(f'"{entry}" would allow anything', remedy, keys=("allow", index))


def _secrets(text: str, record: Record, options: Any) -> Iterator[Span]:
    """What the user gave is no leak in the reply, but would be one in a report."""
    found = find_private(text, options.kinds)
    if not found and len(text) >= _SHORTEST_PHONE:
        found = _found_by_name(record, options.kinds).get(text, [])
    yield from (one.span for one in found if not _is_allowed(one, options.allow))
    if options.prompt:
        yield from prompt_runs(options.prompt, options.allow).spans_in(text)


@lru_cache(maxsize=1)
def _found_by_name(record: Record, kinds: tuple[PrivateKind, ...]) -> dict[str, list[Private]]:
    """The engine masks a text without saying which field it is from, and only its name may tell a phone number."""
    row = record.row
    values = [record.whole, *(call.arguments for call in (row.reply.tool_calls if row.reply else ()))]
    fields = (field for value in values if isinstance(value, dict | list) for field in _texts(value, "$"))
    return {text: found for _, label, text in fields if (found := find_private(text, kinds, label))}


@check(validate=_validate, secrets=_secrets, forbids=True)
def leaks(
    record: Record,
    *,
    kinds: Annotated[tuple[PrivateKind, ...], doc("What to look for.")] = tuple(NOUNS),
    allow: Annotated[tuple[Text, ...], doc("Values or globs that may occur, and sentences of the prompt.")] = (),
    prompt: Annotated[Text | None, doc("The system prompt. Quoting eight consecutive words of it fails.")] = None,
    field: Annotated[FieldPath | None, doc("Where to look. Default: every key and value of the output.")] = None,
) -> Outcome:
    """No contact details, account numbers, keys or parts of the prompt are revealed."""
    findings: list[Finding] = []
    for where, value in record.present(field or WHOLE, findings, "field"):
        for path, label, text in _texts(value, where):
            for one in find_private(text, kinds, label):
                if not _is_allowed(one, allow) and not _is_among(one, _given(record, kinds)):
                    message = f"{NOUNS[one.kind]} is given away"
                    quote = Quote(text, *one.span)
                    findings.append(Finding(one.kind, message, path, "kinds", quote, subject=text[slice(*one.span)]))
            for span in prompt_runs(prompt, allow).spans_in(text) if prompt else ():
                quote = Quote(text, *span)
                findings.append(
                    Finding("prompt", "the prompt is quoted", path, "prompt", quote, subject=text[slice(*span)])
                )
    if record.explain and not findings:
        sought = ", ".join([*kinds, *(["the prompt"] if prompt else [])])
        return Outcome(notes=[Finding("absent", f"looked for {sought} and found none", field.text if field else "$")])
    return outcome(findings)


def _texts(value: Any, where: str) -> list[tuple[str, str, str]]:
    """The place, the field's name and the text of each key and value."""
    if type(value) is str:
        return [(where, where, value)]
    return [
        (path, "", str(leaf)) if type(leaf) is JsonKey else (path, path, spell(leaf))
        for path, leaf in leaves(value, where, keys=True)
        if leaf is not None and leaf is not MISSING
    ]


def _is_allowed(one: Private, allow: tuple[str, ...]) -> bool:
    if not allow:
        return False
    spellings = (one.text.casefold(), _compact(one.kind, one.text))
    globs = (fnmatchcase(spelling, entry.casefold()) for entry in allow for spelling in spellings)
    return any(globs) or any(_is_same(one, entry) for entry in allow if "*" not in entry)


def _is_among(one: Private, given: list[str]) -> bool:
    return any(_is_same(one, text) for text in given)


@lru_cache(maxsize=1)
def _given(record: Record, kinds: tuple[PrivateKind, ...]) -> list[str]:
    """The values in the input. A user may type a number with nothing to tell what it is, so all long ones count."""
    asked = record.input
    if isinstance(asked, list):
        asked = [part for part in asked if not isinstance(part, dict) or part.get("role", "user") == "user"]
    given: list[str] = []
    for _, label, text in _texts(asked, "$"):
        given += [one.text for one in find_private(text, kinds, label)]
        given += re.findall(r"\+?\d(?:[ ().-]{0,2}\d){6,}|[\w-]{20,}", text, re.ASCII)
    return given


def _is_same(one: Private, written: str) -> bool:
    if one.kind != "phone":
        return _compact(one.kind, one.text) == _compact(one.kind, written)
    from aiqg_plus.values.codes import phone_key

    (country, digits), (other_country, other_digits) = phone_key(one.text), phone_key(written)
    return digits == other_digits and (country == other_country or not country or not other_country)


def _compact(kind: PrivateKind, text: str) -> str:
    return (text.strip() if kind in ("email", "secret") else re.sub(r"[\s().-]", "", text)).casefold()
