from aiqg_plus.text.languages.structure import Language, Negators

LANGUAGE = Language(
    "ar",
    "arabic",
    lacks="*",
    negators=Negators(of_clauses="لا ليس لم لن"),
)
