from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "ja",
    "japanese",
    negators=structure.Negators(trailing="ません ない なかった"),
    date_words=structure.DateWords(year_signs="年", month_signs="月", day_signs="日"),
)
