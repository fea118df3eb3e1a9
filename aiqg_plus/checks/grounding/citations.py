"""`grounding`'s `require_citations`: there are citations, and each names a passage that the source has."""

from collections.abc import Collection, Iterator
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import Finding, Quote, plural, show, spell
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import Record, leaves
from aiqg_plus.source import Source

_OPTION = "require_citations"
_NAME_KEYS = ("id", "passage_id", "source_id", "doc_id", "document_id", "chunk_id", "passage", "source", "document")


def check_citations(record: Record, field: FieldPath, findings: list[Finding], notes: list[Finding] | None) -> None:
    if record.setup.settings.abstain and record.abstains:
        return
    source = _source_with_passages(record)
    if source is None and notes is None and _is_list_of_names(record.plain(field)):
        return
    cited = _listed_citations(record, field, findings)
    for where, entry in cited:
        if _is_blank(entry):
            findings.append(Finding("blank_citation", f"{where} is a blank citation", where, _OPTION, subject=""))
        elif source and not _names_passage(entry, _ids(source)):
            findings.append(_unknown(show(entry), where, Quote.whole(entry), source))
        elif notes is not None:
            held = "names a passage" if source else "is not blank; the source has no passages to check it against"
            notes.append(Finding("citation", f"the citation {show(entry)} {held}", where, _OPTION))
    if source:
        listed = {at for where, entry in cited for at, _ in leaves(entry, where)}
        for where, text in record.texts(None, []):
            if where not in listed:
                findings += _unknown_in_text(where, text, source)


def _listed_citations(record: Record, field: FieldPath, findings: list[Finding]) -> list[tuple[str, Any]]:
    """Each entry of the field, with its path. A field that cites nothing is a finding."""
    cited: list[tuple[str, Any]] = []
    for where, value in record.present(field, findings, _OPTION):
        if type(value) is list and value:
            cited += [(f"{where}.{index}", entry) for index, entry in enumerate(value)]
        elif not field.path.is_singular and value != []:
            cited.append((where, value))
        elif not (where == "$" and isinstance(value, str)):
            problem = "cites nothing" if value == [] else f"is {show(value)}, not a list of citations"
            findings.append(Finding("no_citations", f"{where} {problem}", where, _OPTION, Quote.whole(value)))
        elif not any(_inline(value, ())):
            findings.append(Finding("no_citations", "the output cites nothing, such as [1]", where, _OPTION))
    return cited


def _unknown_in_text(where: str, text: str, source: Source) -> Iterator[Finding]:
    ids = _ids(source)
    for name, start, end in _inline(text, ids):
        if name.casefold() not in ids and not _is_quoted(text[start:end], source):
            yield _unknown(f"[{name}]", where, Quote(text, start, end), source)


def _inline(text: str, ids: Collection[str]) -> Iterator[tuple[str, int, int]]:
    from aiqg_plus.claims.citations import inline_citations

    return inline_citations(text, ids)


def _is_list_of_names(entries: Any) -> bool:
    """The common case, tested quickly."""
    if type(entries) is not list:
        return False
    for entry in entries:
        if type(entry) is not str or not entry.strip():
            return False
    return bool(entries)


def _source_with_passages(record: Record) -> Source | None:
    if not record.setup.has_source:
        return None
    try:
        source = record.source
    except GateError:
        # Citations alone need no source. But where the passages are blank, they cannot be judged.
        if isinstance(record.row.source, list):
            raise
        return None
    return source if source.passages or source.is_blank else None


def _ids(source: Source) -> dict[str, None]:
    if ("ids",) not in source.memo:
        source.remember(("ids",), dict.fromkeys(passage.id.strip().casefold() for passage in source.passages))
    ids: dict[str, None] = source.memo["ids",]
    return ids


def _is_blank(entry: Any) -> bool:
    if isinstance(entry, str):
        return not entry.strip()
    if isinstance(entry, dict | list):
        return all(_is_blank(leaf) for _, leaf in leaves(entry))
    return entry is None or isinstance(entry, bool)


def _names_passage(entry: Any, ids: dict[str, None]) -> bool:
    from aiqg_plus.claims.citations import without_prefix

    if isinstance(entry, dict):
        entry = next((entry[key] for key in _NAME_KEYS if key in entry), "")
    name = spell(int(entry) if isinstance(entry, float) and entry.is_integer() else entry).strip().casefold()
    bare = name.strip("[]^# ")
    return name in ids or bare in ids or without_prefix(bare) in ids


def _is_quoted(marker: str, source: Source) -> bool:
    """Whether a marker that is no bare number was copied from the passages, as in `[draft-2]`."""
    return any(map(str.isalpha, marker)) and marker.startswith("[") and marker in source.text[:100_000]


def _unknown(name: str, where: str, quote: Quote, source: Source) -> Finding:
    passages = source.passages
    names = ", ".join(passage.id for passage in passages[:12]) + (", …" if len(passages) > 12 else "")
    return Finding(
        "unknown_citation",
        f"the citation {name} names no passage",
        where,
        _OPTION,
        quote,
        help=f"the source has {plural(len(passages), 'passage')}: {names}",
        subject=name,
    )
