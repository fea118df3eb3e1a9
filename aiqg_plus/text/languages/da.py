from aiqg_plus.text.languages.structure import Language, Negators

LANGUAGE = Language(
    "da",
    "danish",
    lacks="*",
    negators=Negators(of_clauses="ikke"),
)
