from aiqg_plus.text.languages.structure import Language, Negators

LANGUAGE = Language(
    "sv",
    "swedish",
    lacks="*",
    negators=Negators(of_clauses="inte"),
)
