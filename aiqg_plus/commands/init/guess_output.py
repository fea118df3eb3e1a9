"""Guessing which column of a log is the output, and asking where that cannot be told."""

import shlex

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import spell
from aiqg_plus.checks.tool_calls.find import calls_in_json
from aiqg_plus.commands.init import column_names as names
from aiqg_plus.commands.init.table import ColumnTable
from aiqg_plus.commands.shared.fields import is_citations, is_prose, is_volatile, key_words
from aiqg_plus.readers.columns import Cells
from aiqg_plus.readers.providers import is_response

_CANDIDATES_NAMED = 8


def guess_named_output(table: ColumnTable, own: list[str]) -> None:
    """By a name that leaves no doubt, or by being a provider's response. `own` are the columns of the log itself."""
    if "output" in table.roles:
        return
    calls = [column for column in table.named(names.CALLS) if column in own]
    table.assign(
        "output", (c for c in calls if 4 * sum(map(bool, map(calls_in_json, table.values(c)))) >= len(table.rows))
    )
    if "output" in table.roles:
        return
    named = [c for c in table.named(names.OUTPUT) if c in own and not (names.names_gold(c) or names.names_metric(c))]
    responses = (column for column in table.free() if column in own and table.mostly(column, is_response))
    if column := next(iter(named), "") or next(responses, ""):
        _choose(table, column, own)


def guess_other_output(table: ColumnTable, own: list[str]) -> None:
    """In a row that has an input, a source or a score: by a word in its name, or by being all that is left."""
    if "output" in table.roles or not (table.roles or table.named(names.WEAK_INPUT) or _has_metrics(table)):
        return
    bookkeeping = table.named([*names.ID, *names.GROUP, *names.LABEL, "meta", "metadata", "usage", "model"])
    rest = [c for c in table.free() if c in own and c not in bookkeeping and not names.names_metric(c)]
    rest = [column for column in rest if not is_volatile(names.own_name(column))]
    objects = [column for column in rest if table.mostly(column, lambda value: isinstance(value, dict))]
    worded = [column for column in rest if names.names_output(column) and not _are_numbers(table, column)]
    found = [c for c in worded if names.names_prediction(c)] + [c for c in table.named(names.WEAK_OUTPUT) if c in rest]
    if not (table.roles or table.named(names.WEAK_INPUT)) and len(rest) > 1:
        # With nothing that was asked, `summary` may be one of the output's own fields.
        return
    if table.roles:
        found += [column for column in worded if table.mostly(column, is_prose) or len(rest) <= 3]
        found += rest if len(rest) == 1 else objects if len(rest) <= 3 and len(objects) == 1 else []
    if found := [column for column in found if not names.names_gold(column)]:
        _choose(table, found[0], own)


def guess_pair(table: ColumnTable, own: list[str]) -> None:
    """Whatever they are called, an object or an answer next to the text that has its values."""
    if "output" in table.roles:
        return
    texts = [column for column in table.free() if may_be_source(column) and "description" not in key_words(column)]
    texts = [column for column in texts if table.mostly(column, lambda value: isinstance(value, str))]
    sources = [table.roles[role] for role in ("source", "input") if role in table.roles]
    for source in sources or sorted(texts, key=table.length, reverse=True)[:3]:
        for column in (column for column in table.free() if column in own and not names.names_metric(column)):
            is_named = names.names_output(column)
            is_object = table.mostly(column, lambda value: isinstance(value, dict) and len(value) > 1)
            # Other fields from the same text would show that the whole row is the output.
            others = (other for other in table.free() if other not in (column, source))
            is_made = column != source and (is_named or is_object) and table.has_words_of(source, column)
            if is_made and (is_named or not any(table.has_words_of(source, other) for other in others)):
                table.assign("source", [] if sources else [source])
                _choose(table, column, own)
                return


def may_be_source(column: str) -> bool:
    """An answer, whether the model's or the right one, is no source. Nor is what a judge said of it."""
    return not (names.names_output(column) or names.names_remark(column) or names.names_gold(column))


def require_row_is_output(table: ColumnTable, own: list[str]) -> None:
    """No column was found to be the output. That is right only for a row of extracted fields."""
    free = [column for column in table.free() if column in own and not names.names_remark(column)]
    prose = [column for column in free if table.mostly(column, is_prose)]
    if _has_metrics(table) and not (prose or table.roles):
        remedy = "name the file with each sample's output; if these scores are the model's, add --column 'output=$'"
        raise GateError("this looks like an evaluation's scores, without the outputs", remedy)
    is_asked = "source" not in table.roles and any(table.roles.get(role) in own for role in ("input", "expected"))
    is_sheet = isinstance(table.rows[0], Cells) and prose and "source" not in table.roles
    are_answers = len(prose) > 1 and (table.roles or sum(map(names.names_output, prose)) > 1)
    has_only_answers = are_answers and all(c in prose or names.own_name(c) in names.ID for c in free)
    if is_asked or is_sheet or has_only_answers or _has_metrics(table) or table.roles.get("expected") in own:
        raise _asking("no column is plainly the output", prose or free)


def _choose(table: ColumnTable, column: str, own: list[str]) -> None:
    """Make the column the output, or the answer inside it, unless another has as good a claim."""
    column = _answer_in(table, column)
    table.roles["output"] = column
    rivals = [other for other in table.free() if other in own and _is_rival(table, column, other)]
    if names.names_prediction(column):
        # Next to `prediction` or `generated_summary`, a bare `answer` or `summary` is the right one.
        table.assign("expected", table.named(names.EXPECTED))
        plain = [c for c in table.named([*names.WEAK_OUTPUT, "actual_label", "true", "y_true"]) if c in own]
        table.assign("expected", plain)
        rivals = [other for other in rivals if other not in plain]
    if rivals:
        raise _asking("several columns may be the output, and a case checks one", [column, *rivals])


def _is_rival(table: ColumnTable, column: str, other: str) -> bool:
    if not names.names_output(other) or "raw" in key_words(other) or table.values(other) == table.values(column):
        return False
    return _kind(table, other) == _kind(table, column)


def _kind(table: ColumnTable, column: str) -> str:
    if table.mostly(column, lambda value: isinstance(value, dict | list)):
        return "JSON"
    if table.mostly(column, lambda value: names.verdict_of(value) is not None):
        return "verdict"
    return "number" if _are_numbers(table, column) else "text"


def _answer_in(table: ColumnTable, column: str) -> str:
    """`outputs.answer`, where the rest of `outputs` is what the application kept with the answer."""
    inner = [] if table.mostly(column, is_response) else table.inside(column)
    if len(models := [key for key in inner if names.names_model(key)]) == len(inner) > 1:
        raise _asking("several columns may be the output, and a case checks one", models)
    answers = [key for key in inner if names.own_name(key) in (*names.OUTPUT, *names.WEAK_OUTPUT, "text", "content")]
    kept = [key for key in inner if names.own_name(key) in (*names.SOURCE, *names.INPUT) or names.names_metric(key)]
    rest = [names.own_name(key) for key in inner if key not in answers + kept]
    is_wrapper = names.own_name(column) == "outputs" or any(table.length(k) > 40 or names.names_metric(k) for k in kept)
    if (
        len(answers) == 1
        and is_wrapper
        and all(is_volatile(n) or is_citations(n) or names.names_remark(n) for n in rest)
    ):
        return answers[0]
    return column


def _are_numbers(table: ColumnTable, column: str) -> bool:
    return table.mostly(column, lambda value: spell(value).replace(".", "", 1).lstrip("-").isdecimal())


def _has_metrics(table: ColumnTable) -> bool:
    return any(names.names_metric(column) and _are_numbers(table, column) for column in table.free(nested=True))


def _asking(problem: str, candidates: list[str]) -> GateError:
    if not candidates:
        return GateError("no column has a model's output", "name a log of outputs; inputs and gold go in --dataset")
    listed = ", ".join(candidates[:_CANDIDATES_NAMED])
    flag = shlex.quote(f"output={candidates[0]}")
    return GateError(f"{problem}: {listed}", f"choose with --column {flag}, or --column 'output=$' for the whole row")
