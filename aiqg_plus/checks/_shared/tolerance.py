"""How far a number may be from the right one."""

from decimal import Decimal, InvalidOperation
from typing import Any, ClassVar, Self

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import show, spell
from aiqg_plus.check_api.options import OptionType
from aiqg_plus.check_api.setup import Setup


class Tolerance(OptionType):
    """An amount such as `0.01`, or a share of the right value such as `1%`."""

    schema: ClassVar[dict[str, Any]] = {"type": ["number", "string"], "minimum": 0}

    def __init__(self, size: Decimal, is_relative: bool = False) -> None:
        self.size = size
        self.is_relative = is_relative

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        text = spell(value).strip()
        try:
            size = Decimal(text.removesuffix("%"))
        except InvalidOperation:
            size = Decimal("NaN")
        if not size.is_finite() or size < 0:
            raise GateError(f"tolerance cannot be {show(value)}", "write an amount such as 0.01, or a share such as 1%")
        return cls(size, text.endswith("%"))

    def around(self, right: Decimal) -> Decimal:
        return abs(right) * self.size / 100 if self.is_relative else self.size
