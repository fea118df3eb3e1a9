"""Faults in the calls of an agent."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import Any

from msgspec.structs import replace

from aiqg_plus.base.errors import GateError, Keys
from aiqg_plus.base.row import ToolCall
from aiqg_plus.checks._shared.matchers import Matcher
from aiqg_plus.checks._shared.rules import Rule
from aiqg_plus.checks.tool_calls.options import ToolName
from aiqg_plus.commands.audit.edits import WordedEdit
from aiqg_plus.commands.audit.outcomes import CallFault
from aiqg_plus.commands.audit.subject import Subject, places_in, replaced
from aiqg_plus.commands.shared.fields import is_blank, is_prose, is_volatile, name_of

ChangedCalls = tuple[CallFault, list[ToolCall], WordedEdit]
"""A kind of fault, all the calls as they then are, and the change in words."""


class CallPlanter:
    def __init__(self, subjects: list[Subject], rules: list[Rule]) -> None:
        self._rules = rules
        free = {subject.calls[at].name for subject in subjects for at in subject.free_calls}
        self._samples = {call.name: call for subject in subjects for call in subject.calls if call.name not in free}
        """A real call of each tool that the agent may not use as it likes."""

    def changes(self, subject: Subject, other_value: Callable[[Any], Any], random: Random) -> Iterator[ChangedCalls]:
        """`other_value` gives a wrong value in place of a right one, or None."""
        calls = subject.calls
        made = {call.name for call in calls}
        others = [call for name, call in sorted(self._samples.items()) if name not in made]
        turn = calls[-1].turn if calls else len(subject.row.reply.turns) - 1 if subject.row.reply else 0
        if forbidden := self._forbidden(subject):
            name = random.choice(forbidden)
            yield "forbidden_call", [*calls, ToolCall(name, {}, turn=turn)], WordedEdit("{} was called too", (name,))
        bound = [at for at in range(len(calls)) if at not in subject.free_calls]
        if others := others or [replace(calls[at], name=f"{calls[at].name}_all") for at in bound]:
            other = random.choice(others)
            yield "extra_call", [*calls, replace(other, turn=turn)], WordedEdit("{} was called too", (other.name,))
        if bound:
            at = random.choice(bound)
            for kind, instead, edit in _in_call(calls[at], other.name, subject.gold_arguments.get(at), other_value):
                yield kind, [*calls[:at], *instead, *calls[at + 1 :]], edit

    def _forbidden(self, subject: Subject) -> list[str]:
        """A name for each tool or glob that the case forbids for this output."""
        names: list[str] = []
        for rule in self._rules:
            if rule.options_of and (rule.condition is None or rule.condition.may_hold(subject.record)):
                with suppress(GateError):
                    tools = getattr(rule.options_of(subject.record), "forbid", ())
                    globs = [tool for tool in tools if type(tool) is ToolName] if type(tools) is tuple else []
                    names += [name for tool in globs if tool.matches(name := re.sub(r"[*?]", "x", tool.text))]
        return names


def _in_call(call: ToolCall, other_tool: str, gold: Any, other_value: Callable[[Any], Any]) -> Iterator[ChangedCalls]:
    yield "missing_call", [], WordedEdit("the call of {} was dropped", (call.name,))
    yield "repeated_call", [call, call], WordedEdit("{} was called twice", (call.name,))
    yield (
        "wrong_tool",
        [replace(call, name=other_tool)],
        WordedEdit("{} was called in place of {}", (other_tool, call.name)),
    )
    for keys, value in list(places_in(call.arguments))[1:20]:
        is_fact = not (isinstance(value, dict | list) or is_blank(value) or is_prose(value))
        new = other_value(value) if is_fact and not is_volatile(name_of(keys)) else None
        if new is not None and not _may_be(gold, keys, new):
            wrong = replace(call, arguments=replaced(call.arguments, keys, new))
            yield "wrong_argument", [wrong], WordedEdit("the argument {} became {} in {}", (value, new, call.name))


def _may_be(gold: Any, keys: Keys, new: Any) -> bool:
    """Whether a matcher of the gold, such as `$any`, makes this value as right as the recorded one."""
    if type(gold) is Matcher:
        if gold.choices is not None:
            return any(_may_be(choice, keys, new) for choice in gold.choices)
        return gold.pattern is None or gold.pattern.search(str(new)) is not None
    if not keys:
        return bool(gold == new)
    children = dict(enumerate(gold)) if isinstance(gold, list) else gold
    return isinstance(children, dict) and keys[0] in children and _may_be(children[keys[0]], keys[1:], new)
