from aiqg_plus.text.languages.structure import Language, Negators

LANGUAGE = Language(
    "vi",
    "vietnamese",
    lacks="*",
    negators=Negators(of_clauses="không"),
)
