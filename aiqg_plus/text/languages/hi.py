from aiqg_plus.text.languages.structure import Language, Negators

LANGUAGE = Language(
    "hi",
    "hindi",
    lacks="*",
    negators=Negators(trailing="नहीं"),
)
