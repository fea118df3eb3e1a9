"""Drafting a case from real outputs."""

import os
from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import known_encoding
from aiqg_plus.base.findings import plural
from aiqg_plus.base.row import Row
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import STEM, Setup
from aiqg_plus.commands.init.column_names import verdict_of
from aiqg_plus.commands.init.given_files import HERE, Inputs, find_inputs, place
from aiqg_plus.commands.init.guess_locale import guess_locale
from aiqg_plus.commands.init.guess_reading import as_settings, guess_reading
from aiqg_plus.commands.init.kinds import keys_for_calls, propose_checks
from aiqg_plus.commands.init.proposal import Proposal
from aiqg_plus.commands.shared.fields import is_blank
from aiqg_plus.commands.shared.sample import Sample, sample_of
from aiqg_plus.commands.shared.scaffold import CASE_FILE, refuse_existing_case, write_case
from aiqg_plus.commands.shared.trial import source_of
from aiqg_plus.config.spec import read_spec
from aiqg_plus.config.write_yaml import yaml_text
from aiqg_plus.engine.conclude import CaseRun
from aiqg_plus.engine.plan import Selection
from aiqg_plus.engine.run_checks import CheckRunner
from aiqg_plus.engine.tasks import open_case, selected_plans
from aiqg_plus.readers.source_files import read_source
from aiqg_plus.report.escape import printable
from aiqg_plus.results.format import Result
from aiqg_plus.source import Source
from aiqg_plus.text.abstain import abstains
from aiqg_plus.text.phrases import SearchText

SAMPLE_SIZE = 500
_DONT_KNOW = (
    "I don't know",
    "I do not know",
    "unable to answer",
    "cannot answer",
    "can't answer",
    "could not find",
    "couldn't find",
    "weiß ich nicht",
    "ich weiß es nicht",
    "no lo sé",
    "je ne sais pas",
)
_READING = {
    "envelope": "The outputs are a provider's responses.",
    "dataset": "Each output is joined to its row of the dataset.",
    "source_from": "What the tools returned is the source.",
    "output_from": "The arguments of one tool's call are the output.",
    "unwrap": "Thinking tags, fences and prose around the JSON are set aside.",
    "abstain": "Some outputs decline to answer; many more would fail the case.",
    "columns": "Where a row keeps each part.",
}


class Draft(Struct):
    files: list[str]
    """What was written, within the case's folder."""
    guesses: list[tuple[str, str]]
    outputs: int
    """How many outputs were looked at."""
    is_sample: bool
    suspects: list[Result]
    """Those that the drafted case does not pass; with no `id`, what it finds across them."""
    known_bad: int
    """How many more fail, and are labelled bad."""
    unanswered: int
    """How many rows of the dataset have no output."""


def draft_case(
    folder: str,
    outputs: Sequence[str],
    sources: Sequence[str] = (),
    encoding: str | None = None,
    columns: dict[str, str] | None = None,
    dataset: str = "",
) -> Draft:
    """Write a case for these outputs into the folder. Each of `outputs` and `sources` is a file, folder or glob."""
    refuse_existing_case(folder)
    inputs = find_inputs(outputs, sources, dataset)
    placement = place(inputs, folder)
    keys: dict[str, Any] = {"outputs_glob": inputs.outputs[0]}
    keys |= guess_reading(inputs, known_encoding(encoding), columns or {})
    if placement.source_file:
        keys["source_file"] = placement.source_file
    sample = sample_of(HERE, inputs.outputs, as_settings(keys), SAMPLE_SIZE)
    if from_calls := keys_for_calls(_records(_sound_rows(sample), inputs, keys), keys):
        keys |= from_calls
        sample = sample_of(HERE, inputs.outputs, as_settings(keys), SAMPLE_SIZE)
    rows = _sound_rows(sample)
    texts = ((source.text if (source := source_of(r)) else "", r.text) for r in _records(rows[:300], inputs, keys))
    locale, evidence = guess_locale(texts)
    if locale:
        keys["locale"] = locale
    if abstain := _abstain(_records(rows, inputs, keys)):
        keys["abstain"] = abstain
    kind, proposal = propose_checks(_records(rows, inputs, keys))
    keys["outputs_glob"] = placement.outputs_glob
    if "dataset" in keys:
        keys["dataset"]["file"] = placement.dataset
    guesses = [("outputs", kind), *_reading_guesses(keys)]
    guesses += [("locale", f"{locale or 'none'}: {evidence}")] if evidence else []
    own_files = _renamed(proposal, folder, set(placement.copies))
    comments = _READING | {"locale": f"{evidence[:1].upper()}{evidence[1:]}."}
    text = _case_text(keys, comments, proposal, sample.kept)
    # A faulty gate.yml above the folder would stop the case, so it stops the draft before anything is written.
    read_spec(os.path.join(folder, CASE_FILE), text=text)
    written = write_case(folder, text, placement.copies | own_files)
    return Draft(written, guesses + proposal.guesses, sample.kept, not sample.is_whole, *_suspects(folder))


def _sound_rows(sample: Sample) -> list[Row]:
    """Those that can be read, and that no label calls bad."""
    rows = sample.rows
    faulty = [row for row in rows if row.problem]
    if 2 * len(faulty) > len(rows):
        problem = faulty[0].problem
        assert problem
        remedy = problem.remedy
        if problem.code == "encoding":
            remedy = "save it as UTF-8, or name its code page such as --encoding cp1252"
        count = f"{len(faulty):,} of {plural(len(rows), 'output')} cannot be read, " if len(rows) > 1 else ""
        line = problem.line if isinstance(problem, GateError) else faulty[0].line
        raise GateError(f"{count}{'the first because ' * bool(count)}{problem.problem}", remedy, faulty[0].file, line)
    sound = [row for row in rows if not row.problem and verdict_of(row.label) is not False]
    if any(not is_blank(row.output) or (row.reply and row.reply.tool_calls) for row in sound):
        return sound
    raise GateError(
        "there is nothing to draft from: every output is empty, or labelled bad",
        "name outputs that are right, or mostly so",
    )


def _records(rows: list[Row], inputs: Inputs, keys: dict[str, Any]) -> list[Record]:
    setup = Setup(as_settings(keys), HERE)

    @cache
    def source(partner: str) -> Source | None:
        paths = [partner] if partner else inputs.sources
        if not paths:
            return None
        found = Source.from_files([(path, read_source(path, keys.get("encoding"))) for path in paths], setup.locale)
        if found.is_blank:
            raise GateError("the source is blank", "put in the text that the outputs were made from", paths[0])
        return found

    return [Record(row, setup, source(inputs.partners.get(os.path.normpath(row.file), ""))) for row in rows]


def _abstain(records: list[Record]) -> dict[str, Any] | None:
    """Where a few answers from a source only say that they do not know, twice their share is allowed."""
    texts = [record.text for record in records if record.row.is_text and record.setup.has_source]
    declined = [text for text in texts if abstains(text, _DONT_KNOW)]
    if not 2 <= len(declined) <= len(records) / 4:
        return None
    phrases = [phrase for phrase in _DONT_KNOW if any(phrase in SearchText(text) for text in declined)]
    return {"phrases": phrases, "max_rate": max(round(2 * len(declined) / len(records), 2), 0.05)}


def _reading_guesses(keys: dict[str, Any]) -> list[tuple[str, str]]:
    said = [key for key in _READING if key in keys.keys() - {"columns", "dataset"}]
    guesses = [(key, _READING[key][0].lower() + _READING[key][1:-1]) for key in said]
    if dataset := keys.get("dataset"):
        guesses.append(("dataset", f"{dataset['file']}, joined by its column {dataset['key']}"))
    if columns := keys.get("columns"):
        guesses.append(("columns", ", ".join(f"{part}: {column}" for part, column in columns.items())))
    if source := keys.get("source_file"):
        shared = "one for each output" if STEM in source else "shared by all outputs"
        guesses.append(("source", f"{source if isinstance(source, str) else ', '.join(source)}, {shared}"))
    return guesses


def _renamed(proposal: Proposal, folder: str, taken: set[str]) -> dict[str, str]:
    """The draft's own files, under other names where the user has such a file already."""
    files = {}
    for name, text in proposal.files.items():
        free = f"drafted.{name}" if name in taken or os.path.lexists(os.path.join(folder, name)) else name
        files[free] = text
        for options in (options for rules in proposal.checks.values() for options in rules):
            options.update({key: free for key in ("schema_file", "schemas") if options.get(key) == name})
    return files


def _case_text(keys: dict[str, Any], comments: dict[str, str], proposal: Proposal, outputs: int) -> str:
    text = f"# Drafted from {plural(outputs, 'output')}. Read it over; `gate audit` then shows what it would miss.\n"
    for key, value in keys.items():
        text += (f"# {comments[key]}\n" if key in comments else "") + yaml_text({key: value})
    text += "checks:\n"
    for kind, rules in proposal.checks.items():
        text += "".join(f"  # {printable(comment)}\n" for comment in proposal.comments[kind])
        text += yaml_text({kind: rules if len(rules) > 1 else rules[0]}, indent=2)
    return text


def _suspects(folder: str) -> tuple[list[Result], int, int]:
    """Run the case as it was written, on the outputs that it was drafted from."""
    (plan,) = selected_plans([os.path.join(folder, CASE_FILE)], Selection())
    case = open_case(plan)
    sample = sample_of(case.folder, plan.names, case.settings, SAMPLE_SIZE)
    run = CaseRun(CheckRunner(case, plan.name), plan.has_logs, partial=not sample.is_whole)
    results = run.add(run.runner.judge_rows(sample.rows)).results + run.close().results
    bad = {row.id for row in sample.rows if verdict_of(row.label) is False}
    suspects = [result for result in results if result.status != "pass" and result.id not in bad]
    answered = {row.joined.number for row in sample.rows if row.joined}
    unanswered = case.dataset.size - len(answered) if case.dataset and sample.is_whole else 0
    return suspects, sum(result.status == "fail" and result.id in bad for result in results), unanswered
