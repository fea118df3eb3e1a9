"""The building blocks with which the keys of a case file are declared."""

from typing import Annotated

from msgspec import Meta, Struct

Share = Annotated[float, Meta(ge=0, le=1)]
Text = Annotated[str, Meta(min_length=1)]


def doc(description: str) -> Meta:
    """Describe an option: `Annotated[int, doc("...")]`."""
    return Meta(description=description)


class Options(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """The base of every mapping in a case file."""
