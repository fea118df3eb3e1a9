from aiqg_plus.text.languages.structure import Language, Negators

LANGUAGE = Language(
    "he",
    "hebrew",
    lacks="*",
    negators=Negators(of_clauses="לא אין"),
)
