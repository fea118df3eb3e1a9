"""Recording evidence: passages from Wikipedia or the user's retriever, as the corpus of `claims`.

The file has a line for each search, followed by the passages that no earlier search found.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from aiqg_plus.base.atomic import write_file
from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import show, spell
from aiqg_plus.base.record_settings import EvidenceSettings
from aiqg_plus.commands.record.chat import fingerprint
from aiqg_plus.commands.record.credentials import checked_url
from aiqg_plus.commands.record.functions import Function
from aiqg_plus.commands.record.in_flight import Gathered
from aiqg_plus.commands.record.logs import json_lines, recorded_rows
from aiqg_plus.commands.record.queries import output_queries
from aiqg_plus.commands.record.session import Progress, Session
from aiqg_plus.commands.record.wikipedia import Wikipedia, check_contact
from aiqg_plus.source.layout import text_key

Passages = list[dict[str, Any]]

_ORIGIN_KEYS = ("source", "url", "id")


class EvidenceStage:
    def __init__(self, session: Session, settings: EvidenceSettings) -> None:
        self.session = session
        self.settings = settings
        self.origin = settings.function or f"wikipedia:{settings.wikipedia}"
        with session.spec.at("record", "evidence"):
            if bool(settings.function) == bool(settings.wikipedia):
                raise GateError("evidence needs one source", "set wikipedia (a language) or function")
            if not settings.file.endswith(".jsonl"):
                raise GateError("evidence is recorded as JSON Lines", "end the name in .jsonl", keys=("file",))
            self.path = session.target(settings.file)

    def record(self) -> Progress:
        session, name = self.session, self.settings.file
        replies, anew = session.resume("evidence", name)
        earlier = recorded_rows(self.path, lambda row: isinstance(row.get("query"), str))
        lines = [] if anew else earlier
        done = {line["recorded"] for line in lines if "recorded" in line}
        queries = self.settings.queries or output_queries(session)
        wanted = {fingerprint(self.origin, self.settings.results, query): query for query in queries}
        if not wanted:
            raise session.spec.located(GateError("there is nothing to search for", "set queries"), "record", "evidence")
        pending = {key: query for key, query in wanted.items() if key not in done and key not in replies}
        progress = Progress("evidence", self.path, len(wanted) - len(pending), len(pending), len(pending))
        if session.flags.dry_run:
            return progress
        replies |= self._ask(pending, progress).replies if pending else {}
        if anew and progress.errors:
            return progress
        found = {key: replies[key] for key in wanted if key in replies and key not in done}
        if found:
            lines = [*lines, *self._new_lines(found, wanted, lines)]
            write_file(self.path, json_lines(lines, session.spec.settings.encoding_of("source")))
        session.finish(progress, name)
        if empty := [wanted[key] for key in found if not found[key]]:
            progress.note = f"{len(empty):,} found nothing, such as {show(empty[0])}"
        return progress

    def _new_lines(self, found: dict[str, Passages], queries: dict[str, str], lines: Passages) -> Iterator[Any]:
        seen = {spell([line.get("source"), line["text"]]) for line in lines if "text" in line}
        for key, passages in found.items():
            yield {"query": queries[key], "from": self.origin, "found": len(passages), "recorded": key}
            for passage in passages:
                if (identity := spell([passage["source"], passage["text"]])) not in seen:
                    seen.add(identity)
                    yield passage | {"query": queries[key]}

    def _ask(self, pending: dict[str, str], progress: Progress) -> Gathered:
        session, settings = self.session, self.settings
        search: Callable[[str, int], Passages]
        if settings.function:
            search = partial(_retrieve, session.function(settings.function, "evidence", "function"))
            concurrency = session.concurrency(is_own_code=True)
        else:
            if not session.flags.wikipedia_url:
                check_contact()
            default = f"https://{settings.wikipedia}.wikipedia.org/w/api.php"
            url = checked_url(session.flags.wikipedia_url or default, "--wikipedia-url")
            wikipedia = Wikipedia(url, session.flags.timeout, session.pacer())
            search = wikipedia.search if settings.queries else wikipedia.search_sentence
            # Wikimedia asks for one request at a time.
            concurrency = 1
        jobs = {key: (show(query), partial(search, query, settings.results)) for key, query in pending.items()}
        return session.gather(progress, settings.file, jobs, concurrency)


def _retrieve(function: Function, query: str, results: int) -> Passages:
    returned = function.value(query)
    if not isinstance(returned, list):
        problem = f"{function.reference} returned {show(returned)}"
        raise GateError(problem, "return a list of texts or of {text, source}; [] if there is none")
    return [_passage(item, function.reference) for item in returned[:results]]


def _passage(item: Any, reference: str) -> dict[str, Any]:
    fields = item if isinstance(item, dict) else {"text": item}
    if isinstance(fields.get("metadata"), dict):
        fields = fields["metadata"] | fields
    text = fields.get(text_key({key: value for key, value in fields.items() if value}))
    if not isinstance(text, str) or not text.strip():
        raise GateError(f"{reference} returned a passage without text: {show(item)}", "return {text, source}")
    origin = next((spell(fields[key]) for key in _ORIGIN_KEYS if fields.get(key) is not None), reference)
    return {"text": text.strip(), "source": origin, **({"title": fields["title"]} if "title" in fields else {})}
