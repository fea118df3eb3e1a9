from collections.abc import Iterable
from typing import Annotated, Any, Self

from aiqg_plus.base.findings import Count, Outcome
from aiqg_plus.base.keys import doc
from aiqg_plus.check_api.binding import Bound, bind
from aiqg_plus.check_api.declare import Declaration, check, declaration_of
from aiqg_plus.check_api.options import OptionType, as_text
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.check_api.usercode import load_function, user_code


class UserFunction(OptionType):
    bound: Bound

    def __init__(self, reference: str, declaration: Declaration) -> None:
        self.reference = reference
        self.declaration = declaration

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        if callable(value):
            declaration = declaration_of(value)
            return cls(declaration.name, declaration)
        reference = as_text(value, "FILE.py:function")
        return cls(reference, declaration_of(load_function(reference, setup)))


def _validate(setup: Setup, options: Any) -> None:
    function: UserFunction = options.function
    with user_code(function.reference):
        function.bound = bind(function.declaration, options.own_options, setup)


def _conclude(counts: Iterable[Count], options: Any) -> Outcome | None:
    function: UserFunction = options.function
    with user_code(function.reference):
        return function.declaration.conclude(counts, function.bound.options) if function.declaration.conclude else None


def _forbids(options: Any) -> Any:
    return options if options.function.declaration.traits.forbids is True else None


@check(validate=_validate, conclude=_conclude, forbids=_forbids)
def python(
    record: Record,
    *,
    function: Annotated[UserFunction, doc("`FILE.py:name`. Every other key is an option of that function.")],
    **own_options: Any,
) -> Outcome:
    """Your own function finds nothing wrong."""
    return function.bound.run(record)
