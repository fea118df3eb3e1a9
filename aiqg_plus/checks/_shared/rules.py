"""Rules: the checks of a case, each bound to its compiled options."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.base.errors import GateError, Keys, nearest
from aiqg_plus.base.findings import show
from aiqg_plus.base.settings import Policy
from aiqg_plus.check_api.binding import BoundCheck, bind
from aiqg_plus.check_api.conditions import Condition
from aiqg_plus.check_api.convert import convert
from aiqg_plus.check_api.declare import Declaration
from aiqg_plus.check_api.from_row import needed_for_whole_case, references
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.check_api.traits import Traits
from aiqg_plus.checks.index import find_check

RESERVED_NAMES = ("json_parse", "reply", "abstain", "setup", "row", "baseline", "optional_paths", "unread_language")
_POLICY_KEYS = frozenset(Policy.__struct_fields__)
_DEFAULT_POLICY = Policy()


class Rule(Struct, frozen=True):
    name: str
    kind: str
    keys: Keys
    """Where it stands in the `checks` mapping."""
    policy: Policy
    declaration: Declaration
    options: Any
    run: BoundCheck
    """Gives `SKIPPED` where the condition does not hold."""
    condition: Condition | None = None
    options_of: Callable[[Record], Any] | None = None
    """The options with those of one row filled in."""
    has_own_rate: bool = False
    """Its conclusion decides in place of a pass rate."""


def rule_entries(checks: dict[str, Any]) -> Iterator[tuple[str, str, Keys, Any]]:
    """The name, type, keys and body of each rule. Unnamed runs of one check are `regex`, `regex#2` and so on."""
    for kind, bodies in checks.items():
        unnamed = 0
        for index, body in enumerate(bodies or [bodies] if isinstance(bodies, list) else [bodies]):
            name = body.get("name") if isinstance(body, dict) else None
            if name is None:
                unnamed += 1
                name = kind if unnamed == 1 else f"{kind}#{unnamed}"
            yield str(name), kind, (kind, index) if isinstance(bodies, list) else (kind,), body


@cache
def traits_of(kind: str) -> Traits:
    """A check has none where it is not installed, as may be so of one in a stored results file."""
    if kind not in RESERVED_NAMES:
        with suppress(GateError):
            return find_check(kind).traits
    return Traits()


def written_traits(checks: dict[str, Any]) -> Iterator[tuple[str, Traits, dict[str, Any]]]:
    """The name, traits and options as written of each rule, for a case that cannot be loaded yet."""
    for name, kind, _, body in rule_entries(checks):
        yield name, traits_of(kind), body if isinstance(body, dict) else {}


def build_rules(checks: dict[str, Any], setup: Setup) -> list[Rule]:
    """Compile a `checks` mapping. An error's `keys` start at that mapping."""
    rules: dict[str, Rule] = {}
    for name, kind, keys, body in rule_entries(checks):
        try:
            if name in rules or name in RESERVED_NAMES:
                raise GateError(f'the name "{name}" is taken', "give this check another name", keys=("name",))
            rules[name] = _build(name, kind, keys, body, setup)
        except GateError as error:
            error.keys = (*keys, *error.keys)
            if kind not in error.problem:
                error.problem = f"{kind}: {error.problem}"
            raise
    if not rules:
        raise GateError("there are no checks", "add one under checks; `gate checks` lists them")
    return list(rules.values())


def _build(name: str, kind: str, keys: Keys, body: Any, setup: Setup) -> Rule:
    if kind in _POLICY_KEYS:
        raise GateError(f"{kind} is an option of a check, not a check", "move it into each check that it is for")
    declaration = find_check(kind)
    if not (body is None or isinstance(body, dict)):
        option = next(iter(declaration.options_type.__struct_fields__), "option")
        remedy = f"name each option, as in {kind}: {{{option}: ...}}; `gate checks {kind}` lists them"
        raise GateError(f"the options must be a mapping, not {show(body)}", remedy)
    body = body or {}
    policy = _DEFAULT_POLICY
    if not _POLICY_KEYS.isdisjoint(body):
        written = {key: body[key] for key in body if key in _POLICY_KEYS}
        for place, _ in references(written):
            raise needed_for_whole_case(str(place[0]))
        policy = convert(written, Policy, setup)
        body = {key: body[key] for key in body if key not in _POLICY_KEYS}
    if policy.per:
        setup.row_paths.append(policy.per)
    if policy.turns == "all" and not setup.settings.envelope:
        raise GateError("turns: all needs conversations", "add envelope: auto to the case", keys=("turns",))
    condition = Condition(policy.when, setup) if policy.when else None
    try:
        bound = bind(declaration, body, setup, policy.turns, condition)
    except GateError as error:
        if error.code == "unknown_key" and len(error.keys) == 1:
            match = nearest(str(error.keys[0]), [*declaration.options_type.__struct_fields__, *sorted(_POLICY_KEYS)])
            error.remedy = f'did you mean "{match}"?' if match else error.remedy
        raise
    sets_own_rate = declaration.traits.sets_own_rate
    has_own_rate = bool(sets_own_rate and policy.min_pass_rate is None and sets_own_rate(bound.options))
    if has_own_rate:
        policy = replace(policy, min_pass_rate=0)
    run = condition.limit(bound.run) if condition else bound.run
    return Rule(name, kind, keys, policy, declaration, bound.options, run, condition, bound.options_of, has_own_rate)
