from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "nl",
    "dutch",
    negators=structure.Negators(of_clauses="niet geen nooit"),
)
