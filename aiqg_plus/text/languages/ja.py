from aiqg_plus.text.languages.structure import Language, Negators

LANGUAGE = Language(
    "ja",
    "japanese",
    lacks="*",
    negators=Negators(trailing="ません ない なかった"),
)
