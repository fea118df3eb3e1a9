"""Guessing which column of a log has which part, by its name and by what is in it."""

from collections.abc import Collection
from typing import Any

from aiqg_plus.base.findings import spell
from aiqg_plus.commands.init import column_names as names
from aiqg_plus.commands.init.column_names import verdict_of
from aiqg_plus.commands.init.guess_output import (
    guess_named_output,
    guess_other_output,
    guess_pair,
    may_be_source,
    require_row_is_output,
)
from aiqg_plus.commands.init.table import SOURCE_LENGTH, ColumnTable
from aiqg_plus.commands.shared.fields import is_prose, key_words
from aiqg_plus.readers.columns import lookup
from aiqg_plus.readers.providers import is_response
from aiqg_plus.readers.providers.calls import read_expected_call

_PARTS = ("id", "output", "source", "input", "expected", "group", "label")


def guess_columns(
    rows: list[dict[str, Any]], has_source: bool, given: dict[str, str] | None = None, joined: Collection[str] = ()
) -> dict[str, str]:
    """A column for each part that the log has, beyond those `given`. Without `output`, a whole row is the output.

    `joined` are the columns that came from a dataset.
    """
    table = ColumnTable(rows, given or {})
    roles = table.roles
    own = [column for column, steps in table.columns.items() if steps[0] not in joined]
    guess_named_output(table, own)
    _guess_by_names(table, has_source)
    guess_other_output(table, own)
    if not has_source:
        guess_pair(table, own)
    _guess_by_names(table, has_source)
    if not has_source:
        _guess_document(table)
        guess_other_output(table, own)
        if "input" not in (given or {}):
            _input_as_source(table)
    if "output" in roles:
        table.assign("input", table.named(names.WEAK_INPUT))
    else:
        require_row_is_output(table, own)
        table.assign("output", ["$"] if roles else [])
    _guess_dataset_gold(table, joined)
    _guess_bookkeeping(table)
    return _in_order(roles)


def guess_beside_response(
    rows: list[dict[str, Any]], has_source: bool, given: dict[str, str], joined: Collection[str] = ()
) -> dict[str, str]:
    """Where a whole row is a response or a transcript, the columns that were added to it."""
    table = ColumnTable(rows, given)
    _guess_by_names(table, has_source)
    if "input" not in given and table.roles.get("input") not in joined:
        table.roles.pop("input", None)
    _guess_dataset_gold(table, joined)
    table.assign("label", (c for c in table.named([*names.LABEL, "reward"]) if _are_verdicts(table, c)))
    return _in_order(table.roles)


def are_calls(gold: Any) -> bool:
    """Whether a right answer is tool calls. A person's `{name: ...}` is none, so each must have arguments too."""
    calls = gold.get("tool_calls", [gold]) if isinstance(gold, dict) else gold
    return isinstance(calls, list) and all(
        isinstance(call, dict) and not (read := read_expected_call(call)).problem and (read.arguments or len(call) > 1)
        for call in calls
    )


def _in_order(roles: dict[str, str]) -> dict[str, str]:
    return {role: roles[role] for role in _PARTS if role in roles}


def _guess_by_names(table: ColumnTable, has_source: bool) -> None:
    has_output = table.roles.get("output", "$") != "$"
    table.assign("expected", (column for column in table.free(nested=True) if _has_gold_calls(table, column)))
    table.assign("expected", (_gold_in(table, column) for column in table.named(names.EXPECTED, nested=has_output)))
    gold = [column for column in table.free() if names.names_gold(column) and not names.names_remark(column)]
    table.assign("expected", (c for c in gold if names.own_name(c) in (*names.OUTPUT, *names.WEAK_OUTPUT)))
    if not has_source:
        sources = [c for c in table.named(names.SOURCE, nested=has_output) if table.length(c) >= SOURCE_LENGTH / 2]
        sources = [c for c in sources if not (names.names_metric(c) or (has_output and _is_whole_run(table, c)))]
        table.assign("source", sources)
    table.assign("input", table.named(names.INPUT, nested=has_output))
    questions = (c for c in table.free() if table.mostly(c, lambda value: spell(value).rstrip().endswith("?")))
    table.assign("input", (c for c in table.free() if has_output and key_words(c)[-1:] in (["input"], ["question"])))
    table.assign("input", filter(may_be_source, questions))


def _has_gold_calls(table: ColumnTable, column: str) -> bool:
    is_named = names.names_gold(column) or key_words(column)[-2:] == ["task", "actions"]
    is_named = is_named or (names.own_name(column) == "actions" and table.roles.get("output", "$") != "$")
    return is_named and any(table.values(column)) and table.mostly(column, are_calls)


def _gold_in(table: ColumnTable, column: str) -> str:
    """`reference.answer`, where the output is `outputs.answer`."""
    name = names.own_name(output := table.roles.get("output", "$"))
    is_text = output != "$" and table.mostly(output, lambda value: isinstance(value, str))
    inner = [key for key in table.inside(column) if names.own_name(key) in (name, "answer", "output")]
    return inner[0] if is_text and inner else column


def _is_whole_run(table: ColumnTable, column: str) -> bool:
    return table.mostly(column, is_response) and table.repeats_output(column)


def _guess_document(table: ColumnTable) -> None:
    for column in sorted(filter(may_be_source, table.free()), key=table.length, reverse=True)[:3]:
        if "source" not in table.roles and _is_document(table, column):
            table.roles["source"] = column


def _is_document(table: ColumnTable, column: str) -> bool:
    if table.roles.get("output", "$") != "$":
        return _is_made_from(table, column) and not table.repeats_output(column)
    # In a row that is all output, a summary repeats the other fields too; a document has lines, or is long.
    is_named = not {"source", "input", "ocr", "document", "transcript"}.isdisjoint(key_words(column))
    stands_out = is_named or table.length(column) > 500 or table.mostly(column, lambda value: "\n" in spell(value))
    return stands_out and table.has_words_of(column)


def _is_made_from(table: ColumnTable, column: str) -> bool:
    """Prose also shares its words with the question that it answers, but is shorter than its source."""
    output = table.roles.get("output", "$")
    is_answer = output != "$" and table.mostly(output, is_prose) and table.length(column) < 1.5 * table.length(output)
    return not is_answer and table.has_words_of(column)


def _input_as_source(table: ColumnTable) -> None:
    roles = table.roles
    if "source" not in roles and "input" in roles and _is_made_from(table, roles["input"]):
        asked = roles.pop("input")
        # A request's parameters are no source for its numbers.
        roles["source"] = messages if (messages := f"{asked}.messages") in table.columns else asked


def _guess_dataset_gold(table: ColumnTable, joined: Collection[str]) -> None:
    """No model wrote a dataset, so what is called an answer there is the right one."""
    answers = table.named([*names.WEAK_OUTPUT, *names.OUTPUT, "label", "labels", "solution", "category", "class"])
    table.assign("expected", (column for column in answers if column in joined))
    table.assign("expected", (column for column in table.free() if column in joined and names.names_gold(column)))
    if len(rest := [column for column in table.free() if column in joined]) == 1:
        table.assign("expected", rest)


def _guess_bookkeeping(table: ColumnTable) -> None:
    roles, count = table.roles, len(table.rows)
    ids = table.named(names.ID)
    if roles.get("output", "$") != "$":
        ids += [column for column in table.free() if key_words(column)[-1:] == ["id"]]
    groups = [*table.named(names.GROUP), *ids]
    distinct = {column: len(set(map(spell, table.values(column)))) for column in groups}
    table.assign("id", (column for column in ids if distinct[column] == count))
    if "output" not in roles:
        return
    table.assign("group", (column for column in groups if _groups_runs(table, column, distinct[column])))
    for column in table.named([*names.LABEL, "reward"]):
        are_verdicts = _are_verdicts(table, column)
        outputs_too = table.mostly(roles["output"], lambda value: verdict_of(value) is not None)
        # Next to a classifier's answer, `label` is the right answer.
        if column.lower() == "label" and (outputs_too or not are_verdicts):
            table.assign("expected", [column])
        elif are_verdicts:
            table.assign("label", [column])


def _are_verdicts(table: ColumnTable, column: str) -> bool:
    return all(verdict_of(value) is not None for value in table.values(column))


def _groups_runs(table: ColumnTable, column: str, distinct: int) -> bool:
    """Whether the column repeats, and the rows that share a value also share their input and source."""
    given = [table.roles[role] for role in ("input", "source") if role in table.roles]
    pairs = {spell([spell(lookup(row, name)) for name in (column, *given)]) for row in table.rows}
    return column not in table.roles.values() and len(pairs) == distinct < len(table.values(column))
