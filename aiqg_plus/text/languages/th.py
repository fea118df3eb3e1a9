from aiqg_plus.text.languages.structure import Language, Negators

LANGUAGE = Language(
    "th",
    "thai",
    lacks="*",
    negators=Negators(of_clauses="ไม่"),
)
