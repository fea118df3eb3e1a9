from aiqg_plus.text.languages.structure import DateWords, Language, Negators

LANGUAGE = Language(
    "ja",
    "japanese",
    lacks="*",
    negators=Negators(trailing="ません ない なかった"),
    date_words=DateWords(year_signs="年", month_signs="月", day_signs="日"),
)
