from aiqg_plus.text.languages.structure import Language, Negators

LANGUAGE = Language(
    "nl",
    "dutch",
    lacks="*",
    negators=Negators(of_clauses="niet geen nooit"),
)
