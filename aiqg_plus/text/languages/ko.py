from aiqg_plus.text.languages.structure import Language, Negators

LANGUAGE = Language(
    "ko",
    "korean",
    lacks="*",
    negators=Negators(of_clauses="못", trailing="않 없"),
)
