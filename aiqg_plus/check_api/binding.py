"""Binding a check to its options: once for the case, or for each row where options come from it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from inspect import CO_VARKEYWORDS
from types import FunctionType
from typing import Any

import msgspec
from msgspec.structs import asdict

from aiqg_plus.base.errors import GateError, Keys
from aiqg_plus.base.findings import Outcome
from aiqg_plus.check_api.conditions import Condition
from aiqg_plus.check_api.convert import convert
from aiqg_plus.check_api.declare import Declaration
from aiqg_plus.check_api.from_row import FROM, RowOptions, references
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup

BoundCheck = Callable[[Record], Outcome]

_ROW_OPTIONS_KEPT = 64


class Bound(msgspec.Struct, frozen=True):
    options: Any
    """Those that come from the row are placeholders here."""
    run: BoundCheck
    options_of: Callable[[Record], Any]
    """All the options, for one row."""


def bind(
    declaration: Declaration,
    body: dict[str, Any],
    setup: Setup,
    turns: str | None = None,
    condition: Condition | None = None,
) -> Bound:
    """A check's validated options, and its function with them filled in."""
    options_type, rest = declaration.options_type, declaration.rest
    if rest:
        named = {key: body[key] for key in options_type.__struct_fields__ if key in body and key != rest}
        body = {**named, rest: {key: value for key, value in body.items() if key not in named}}
    if FROM in repr(body) and (found := _own_references(declaration, body)):
        row_options = RowOptions(options_type, body, found, setup)
        by_row = _ByRow(declaration, row_options, setup, turns, condition)
        if declaration.secrets:
            setup.secret_finders.append(by_row.secrets)
        return Bound(row_options.shared, lambda record: by_row.bound(record)[1](record), lambda r: by_row.bound(r)[0])
    options = convert(body, options_type, setup)
    run = _runner(declaration, options, setup, turns)
    if secrets := declaration.secrets:
        setup.secret_finders.append(lambda record, text: secrets(text, record, options))
    return Bound(options, run, lambda record: options)


def _own_references(declaration: Declaration, body: dict[str, Any]) -> list[tuple[Keys, str]]:
    """Not those of a function or check inside this one, which is bound in its turn."""
    inner = {declaration.rest, declaration.traits.nested_key}
    return [(keys, column) for keys, column in references(body) if inner.isdisjoint(keys)]


class _ByRow:
    def __init__(
        self,
        declaration: Declaration,
        options: RowOptions,
        setup: Setup,
        turns: str | None,
        condition: Condition | None,
    ) -> None:
        self._declaration = declaration
        self._options = options
        self._setup = setup
        self._turns = turns
        self._condition = condition
        self._bound_to = lru_cache(maxsize=_ROW_OPTIONS_KEPT)(self._bind)

    def bound(self, record: Record) -> tuple[Any, BoundCheck]:
        values = self._options.values(record)
        try:
            return self._bound_to(msgspec.json.encode(values), record.setup)
        except GateError as error:
            raise self._options.located(error, record) from None

    def secrets(self, record: Record, text: str) -> Iterable[tuple[int, int]]:
        assert self._declaration.secrets
        try:
            options, _ = self.bound(record)
        except GateError:
            # Nothing tells which parts of this output are secret, so all of it is.
            if (self._condition is None or self._condition.may_hold(record)) and text in record.every_text():
                return [(0, len(text))]
            options = self._without_row
        return [] if options is None else self._declaration.secrets(text, record, options)

    @cached_property
    def _without_row(self) -> Any:
        """The case file may itself have a secret, in a part of the options that needs no row."""
        with suppress(GateError):
            setup = self._setup.for_one_row()
            options = convert(self._options.written_in_full(), self._declaration.options_type, setup)
            _runner(self._declaration, options, setup, self._turns)
            return options
        return None

    def _bind(self, values: bytes, setup: Setup) -> tuple[Any, BoundCheck]:
        setup = setup.for_one_row()
        options = self._options.compiled(msgspec.json.decode(values), setup)
        return options, _runner(self._declaration, options, setup, self._turns)


def _runner(declaration: Declaration, options: Any, setup: Setup, turns: str | None) -> BoundCheck:
    """Validate the options, and give the function that judges a record's turns with them."""
    if declaration.validate:
        declaration.validate(setup, options)
    run = _filled_in(declaration, options)
    if not setup.settings.envelope:
        return run
    from aiqg_plus.check_api.turns import forbidding, in_every_turn

    traits = declaration.traits
    if turns == "all" and traits.forbids is not True:
        run = in_every_turn(run, traits.lacks)
    bans = traits.forbids(options) if callable(traits.forbids) else options if traits.forbids else None
    return run if bans is None else forbidding(run, _filled_in(declaration, bans), every_turn=turns != "last")


def _filled_in(declaration: Declaration, options: Any) -> BoundCheck:
    arguments = asdict(options)
    if declaration.rest:
        arguments |= arguments.pop(declaration.rest)
    function = declaration.function
    if (getattr(function, "__module__", None) or "").startswith("aiqg_plus."):
        return _with_options(function, arguments)
    from aiqg_plus.check_api.usercode import run_user_check

    return partial(run_user_check, declaration.name, partial(function, **arguments))


def _with_options(function: Any, options: dict[str, Any]) -> BoundCheck:
    """`partial` passes the options anew for each output, so where possible they become the defaults of a copy."""
    code = function.__code__
    if code.co_argcount != 1 or code.co_kwonlyargcount != len(options) or code.co_flags & CO_VARKEYWORDS:
        return partial(function, **options)
    copy = FunctionType(code, function.__globals__, closure=function.__closure__)
    copy.__kwdefaults__ = options
    return copy
