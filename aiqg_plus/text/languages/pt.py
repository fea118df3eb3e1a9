from aiqg_plus.text.languages.structure import Language, Negators

LANGUAGE = Language(
    "pt",
    "portuguese",
    lacks="*",
    negators=Negators(of_clauses="não"),
)
