from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "hi",
    "hindi",
    negators=structure.Negators(trailing="नहीं"),
)
