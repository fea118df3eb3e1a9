from aiqg_plus.text.languages.structure import Language, Negators

LANGUAGE = Language(
    "tr",
    "turkish",
    lacks="*",
    negators=Negators(trailing="değil"),
)
