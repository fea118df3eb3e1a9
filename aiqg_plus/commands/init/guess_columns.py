"""Guessing which column of a log holds what, by its name and by what is in it."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Any

from aiqg_plus.base.findings import MISSING, spell
from aiqg_plus.check_api.output import leaves
from aiqg_plus.checks.tool_calls.find import calls_in_json
from aiqg_plus.commands.shared.fields import key_words, path_text
from aiqg_plus.readers.columns import lookup
from aiqg_plus.readers.json.parse import embedded
from aiqg_plus.readers.providers import is_response, read_response

# The likeliest name first.
_NAMES = {
    "expected": """expected expected_output expected_answer expected_response expected_calls expected_tool_calls
        expected_label gold gold_answer gold_label ground_truth reference reference_answer ideal target truth
        true_label correct_answer""",
    "output": """output actual_output model_output llm_output response model_response llm_response completion
        prediction predicted predicted_label pred generation generated extraction extracted reply outputs""",
    "source": """source source_text context contexts retrieved_contexts retrieval_context passages documents document
        docs doc chunks ocr ocr_text transcript article""",
    "input": """input question prompt query user_input request instruction user_message user_query user_prompt
        inputs""",
    "id": "id request_id custom_id row_id record_id example_id sample_id trace_id run_id uuid uid case_id test_id",
    "group": "group group_id prompt_id input_id question_id",
    "label": "label reviewed_ok is_correct correct ok passed human_label verdict approved",
}
# Beside a source or an input these are the output. Alone, they are fields of it.
_WEAK_OUTPUTS = ("answer", "result", "summary", "actual", "translation", "assistant")
# Within a longer name, such as `gpt_summary`, these mark the output if another column holds what it says.
_OUTPUT_WORDS = {*_NAMES["output"].split(), *_WEAK_OUTPUTS, "antwort", "zusammenfassung", "respuesta", "resumen"}
_OUTPUT_WORDS |= {"réponse", "résumé"}
_WRITTEN_WORDS = {*_OUTPUT_WORDS, "description", "reasoning", "explanation", "rationale", "reason"}
_WEAK_INPUTS = ("text", "message", "body", "ticket", "content")
_VERDICTS = {
    word: is_good
    for is_good, words in (
        (True, "1 1.0 true yes y pass passed ok good correct right accept accepted approved valid"),
        (False, "0 0.0 false no n fail failed bad incorrect wrong reject rejected invalid"),
    )
    for word in words.split()
}
_SOURCE_LENGTH = 40
_PARTS = ("id", "output", "source", "input", "expected", "group", "label")


def verdict_of(label: Any) -> bool | None:
    """Whether a label calls its output good. None where it is no verdict."""
    return _VERDICTS.get(spell(label).strip().lower())


class _Table:
    def __init__(self, rows: list[dict[str, Any]], given: dict[str, str]) -> None:
        self.rows = rows
        self.top = self._common([(key,) for key in row] for row in rows)
        self.nested = self._common(
            [(key, inner) for key, value in row.items() if isinstance(value, dict) for inner in value] for row in rows
        )
        self.roles = dict(given)

    def _common(self, keys: Iterable[list[tuple[str, ...]]]) -> dict[str, tuple[str, ...]]:
        counts = Counter(key for own in keys for key in own)
        common = [key for key, count in counts.items() if 2 * count > len(self.rows)]
        return {name: key for key in common if (name := key[0] if len(key) == 1 else path_text(key))}

    def values(self, column: str) -> list[Any]:
        found = (lookup(row, column) for row in self.rows)
        return [embedded(value) for value in found if value is not MISSING and value not in (None, "")]

    def free(self) -> list[str]:
        return [column for column in self.top if column not in self.roles.values()]

    def named(self, names: Iterable[str], nested: bool = False) -> list[str]:
        """The free columns with one of these names. What is inside the output is no column."""
        spelled = {"_".join(key_words(column)): column for column in self.free()}
        if nested:
            output = self.roles.get("output")
            inner = {"_".join(key_words(key[1])): name for name, key in self.nested.items() if key[0] != output}
            spelled = inner | spelled
        found = [spelled[name] for name in names if name in spelled and spelled[name] not in self.roles.values()]
        return [column for column in found if self.values(column)]

    def assign(self, role: str, candidates: Iterable[str]) -> None:
        if role not in self.roles and (column := next(iter(candidates), None)) is not None:
            self.roles[role] = column

    def length(self, column: str) -> float:
        values = self.values(column)
        return sum(len(spell(value)) for value in values) / max(len(values), 1)

    def holds_output(self, column: str, output: str = "") -> bool:
        """Whether the column is a text in which the output's own values or words are mostly found."""
        found = total = 0
        output = output or self.roles.get("output", "$")
        for row in self.rows:
            text = spell(lookup(row, column)).casefold()
            rest = {key: row[key] for key in row if key != column} if output == "$" else _said(lookup(row, output))
            for _, leaf in islice(leaves(rest), 50):
                for word in re.findall(r"\w{3,}", spell(leaf).casefold())[:50]:
                    found += word in text
                    total += 1
        return self.length(column) >= _SOURCE_LENGTH and total >= 2 * len(self.rows) and 2 * found >= total


def _said(output: Any) -> Any:
    """What the model wrote, out of its response and parsed."""
    output = embedded(output)
    if not isinstance(output, str) and is_response(output):
        return [embedded(entry.reply.text) for entry in read_response(output)]
    return output


def guess_columns(rows: list[dict[str, Any]], has_source: bool, given: dict[str, str] | None = None) -> dict[str, str]:
    """A column for each part that the log has, beyond those `given`. Without `output`, a whole row is the output."""
    table = _Table(rows, given or {})
    roles, names = table.roles, {role: text.split() for role, text in _NAMES.items()}
    calls = table.named(("tool_calls", "function_calls", "tools_called"))
    table.assign("output", (c for c in calls if 4 * sum(bool(calls_in_json(v)) for v in table.values(c)) >= len(rows)))
    table.assign("output", table.named(names["output"]))
    table.assign("output", (column for column in table.free() if _mostly(map(is_response, table.values(column)))))
    table.assign("expected", table.named(names["expected"]))
    if "pred" in roles.get("output", "").lower():
        table.assign("expected", table.named(("actual", "actual_label", "true", "y_true")))
    if not has_source:
        sources = table.named(names["source"], nested="output" in roles)
        table.assign("source", (column for column in sources if table.length(column) >= _SOURCE_LENGTH / 2))
    table.assign("input", table.named(names["input"], nested="output" in roles))
    if roles or table.named(_WEAK_INPUTS):
        _guess_output(table)
    if not has_source:
        _guess_pair(table)
        by_length = sorted(table.free(), key=table.length, reverse=True)[:3]
        table.assign("source", (column for column in by_length if _is_document(table, column)))
        _guess_output(table)
        if "source" not in roles and "input" in roles.keys() - (given or {}) and table.holds_output(roles["input"]):
            asked = roles.pop("input")
            # A request's parameters are no source for its numbers.
            roles["source"] = messages if (messages := f"{asked}.messages") in table.nested else asked
    if "output" in roles:
        table.assign("input", table.named(_WEAK_INPUTS))
    elif roles:
        roles["output"] = "$"
    _guess_bookkeeping(table, names)
    return {role: roles[role] for role in _PARTS if role in roles}


def guess_beside_response(rows: list[dict[str, Any]], given: dict[str, str]) -> dict[str, str]:
    """Where a whole row is a response or a transcript, the columns that were added to it."""
    table = _Table(rows, given)
    table.assign("expected", table.named(_NAMES["expected"].split()))
    return table.roles


def _guess_pair(table: _Table) -> None:
    """Whatever they are called, an object or an answer beside the text that holds its values."""
    if "output" in table.roles:
        return
    texts = [column for column in table.free() if _WRITTEN_WORDS.isdisjoint(key_words(column))]
    texts = [column for column in texts if _mostly(isinstance(value, str) for value in table.values(column))]
    sources = [table.roles[role] for role in ("source", "input") if role in table.roles]
    for source in sources or sorted(texts, key=table.length, reverse=True)[:3]:
        for column in table.free():
            is_named = not _OUTPUT_WORDS.isdisjoint(key_words(column))
            is_object = _mostly(isinstance(value, dict) and len(value) > 1 for value in table.values(column))
            # Other fields from the same text would show that the whole row is the output.
            others = (other for other in table.free() if other not in (column, source))
            is_made = column != source and (is_named or is_object) and table.holds_output(source, column)
            if is_made and (is_named or not any(table.holds_output(source, other) for other in others)):
                table.roles |= {"output": column} | ({} if sources else {"source": source})
                return


def _guess_output(table: _Table) -> None:
    if "output" in table.roles or not (table.roles or table.named(_WEAK_INPUTS)):
        return
    weak = table.named(_WEAK_OUTPUTS)
    objects = [column for column in table.free() if _mostly(isinstance(v, dict) for v in table.values(column))]
    bookkeeping = table.named(f"{_NAMES['id']} {_NAMES['group']} {_NAMES['label']} meta metadata usage".split())
    rest = [column for column in table.free() if column not in bookkeeping]
    table.assign("output", weak)
    if table.roles and (len(rest) == 1 or (len(rest) <= 3 and len(set(objects) & set(rest)) == 1)):
        table.assign("output", [column for column in rest if column in objects] or rest)


def _is_document(table: _Table, column: str) -> bool:
    # In a row that is all output, a summary repeats the other fields too; a document has lines, or is long.
    values = table.values(column)
    is_named = not {"source", "input", "ocr", "document", "transcript"}.isdisjoint(key_words(column))
    stands_out = (
        is_named or "output" in table.roles or table.length(column) > 500 or _mostly("\n" in spell(v) for v in values)
    )
    return stands_out and table.holds_output(column)


def _guess_bookkeeping(table: _Table, names: dict[str, list[str]]) -> None:
    roles, count = table.roles, len(table.rows)
    ids = table.named(names["id"])
    if roles.get("output", "$") != "$":
        ids += [column for column in table.free() if key_words(column)[-1:] == ["id"]]
    distinct = {column: len(set(map(spell, table.values(column)))) for column in [*ids, *table.named(names["group"])]}
    table.assign("id", (column for column in ids if distinct[column] == count))
    if "output" not in roles:
        return
    table.assign("group", (c for c in [*table.named(names["group"]), *ids] if _groups_runs(table, c, distinct[c])))
    for column in table.named(names["label"]):
        are_verdicts = all(verdict_of(value) is not None for value in table.values(column))
        outputs_too = _mostly(verdict_of(value) is not None for value in table.values(roles["output"]))
        # Beside a classifier's answer, `label` is the right answer.
        if column.lower() == "label" and (outputs_too or not are_verdicts):
            table.assign("expected", [column])
        elif are_verdicts:
            table.assign("label", [column])


def _groups_runs(table: _Table, column: str, distinct: int) -> bool:
    """Whether the column repeats, and the rows that share a value also share their input and source."""
    given = [table.roles[role] for role in ("input", "source") if role in table.roles]
    pairs = {spell([spell(lookup(row, name)) for name in (column, *given)]) for row in table.rows}
    return column not in table.roles.values() and len(pairs) == distinct < len(table.values(column))


def _mostly(answers: Iterable[bool]) -> bool:
    given = list(answers)
    return 2 * sum(given) > len(given)
