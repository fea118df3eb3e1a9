"""`@check`: a plain function's keyword parameters are its options, declared nowhere else."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, get_type_hints, overload

import msgspec

from aiqg_plus.base.findings import Count, CountKey, Outcome
from aiqg_plus.base.keys import Options
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.check_api.traits import Traits

if TYPE_CHECKING:
    from aiqg_plus.check_api.output import Record

CheckFunction = TypeVar("CheckFunction", bound=Callable[..., Outcome])

Validate = Callable[[Setup, Any], None]
"""Sees all the options as the case loads, and raises `GateError` (with `keys=("option",)`) if they cannot work."""

Conclude = Callable[[Iterable[Count], Any], Outcome | None]
"""Judges the whole case from its outcomes' `counts`, which come sorted by key. None: nothing to say."""

Secrets = Callable[[str, "Record", Any], Iterable[tuple[int, int]]]
"""The spans of a text that no report may show."""

Unreadable = Callable[["Record", Any], Sequence[CountKey]]
"""The `counts` of an output that cannot be read, so that `conclude` can take it for a miss."""


class Declaration(msgspec.Struct, dict=True, eq=False):
    """A check's function and hooks. Each hook gets the options last, as a struct."""

    function: Callable[..., Outcome]
    validate: Validate | None = None
    conclude: Conclude | None = None
    secrets: Secrets | None = None
    unreadable: Unreadable | None = None
    whole_case: bool = False
    traits: Traits = Traits()

    @property
    def name(self) -> str:
        return getattr(self.function, "__name__", type(self.function).__name__)

    @property
    def summary(self) -> str:
        return " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())

    @cached_property
    def _parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.function).parameters.values())[1:]

    @cached_property
    def rest(self) -> str | None:
        """The name of a `**` parameter. The option of that name holds all the keys that no other one takes."""
        return next((each.name for each in self._parameters if each.kind is each.VAR_KEYWORD), None)

    @cached_property
    def options_type(self) -> type[msgspec.Struct]:
        hints = get_type_hints(self.function, include_extras=True)
        fields: list[Any] = [
            (each.name, hints.get(each.name, Any), msgspec.NODEFAULT if each.default is each.empty else each.default)
            for each in self._parameters
            if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD)
        ]
        fields += [(self.rest, dict[str, Any], {})] if self.rest else []
        return msgspec.defstruct(self.name, fields, bases=(Options,), kw_only=True)


def declaration_of(function: Callable[..., Outcome]) -> Declaration:
    """A function's declaration; one without `@check` has no hooks."""
    declared: Declaration | None = getattr(function, "declaration", None)
    return declared or Declaration(function)


@overload
def check(function: CheckFunction, /) -> CheckFunction: ...
@overload
def check(
    *,
    validate: Validate | None = None,
    conclude: Conclude | None = None,
    secrets: Secrets | None = None,
    unreadable: Unreadable | None = None,
    whole_case: bool = False,
    **traits: Any,
) -> Callable[[CheckFunction], CheckFunction]: ...
def check(function: Any = None, /, **hooks: Any) -> Any:
    """Declare `function(record, *, options...) -> Outcome` a check. It stays an ordinary function.

    With `whole_case`, the verdict is `conclude`'s alone, and the check has no result for each output.
    The other keywords are the fields of `Traits`.
    """
    traits = Traits(**{name: hooks.pop(name) for name in Traits.__struct_fields__ if name in hooks})

    def declare(function: Any) -> Any:
        function.declaration = Declaration(function, **hooks, traits=traits)
        return function

    return declare if function is None else declare(function)
