from aiqg_plus.text.languages.structure import Language, Negators

LANGUAGE = Language(
    "el",
    "greek",
    lacks="*",
    negators=Negators(of_clauses="δεν"),
)
