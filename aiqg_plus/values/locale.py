"""What a case's `locale` decides: the ties between readings of a number or a date in text."""

from functools import cache

from msgspec import Struct

from aiqg_plus.base.errors import GateError


class Locale(Struct, frozen=True, cache_hash=True):
    """The default is no locale: `1,234` is 1234, `1.234` is a decimal, and `03/04/2025` has two readings."""

    name: str = ""
    language: str = ""
    territory: str = ""
    decimal: str = "."
    space_groups: bool = False
    """A plain space groups digits: `1 234` is one number."""
    date_order: str = ""
    """`dmy`, `mdy` or `ymd`."""


NO_LOCALE = Locale()


@cache
def get_locale(name: str | None) -> Locale:
    """The locale called `de`, `de-DE` or `de_DE.UTF-8`."""
    if not name:
        return NO_LOCALE
    import babel
    from babel.core import get_global

    try:
        known = babel.Locale.parse(name.strip().replace("-", "_"))
    except (babel.UnknownLocaleError, ValueError, OSError):
        remedy = "write a language and a country, such as en_US, en_GB, de_DE, es_MX or fr_FR"
        raise GateError(f'unknown locale "{name}"', remedy, keys=("locale",)) from None
    symbols = known.number_symbols["latn"]
    pattern = known.date_formats["short"].pattern.lower()
    return Locale(
        name=str(known),
        language=known.language,
        territory=known.territory or get_global("likely_subtags").get(known.language, "").rpartition("_")[2],
        decimal="," if symbols["decimal"] == "," else ".",
        space_groups=symbols["group"].isspace(),
        date_order="".join(sorted("dmy", key=pattern.find)),
    )
