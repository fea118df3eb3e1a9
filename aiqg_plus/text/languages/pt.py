from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "pt",
    "portuguese",
    negators=structure.Negators(of_clauses="não"),
)
