from aiqg_plus.text.languages.structure import Language, Negators

LANGUAGE = Language(
    "id",
    "indonesian",
    lacks="*",
    negators=Negators(of_clauses="tidak bukan"),
)
