from aiqg_plus.text.languages.structure import DateWords, Language, Negators

LANGUAGE = Language(
    "ko",
    "korean",
    lacks="*",
    negators=Negators(of_clauses="못", trailing="않 없"),
    date_words=DateWords(year_signs="년", month_signs="월", day_signs="일"),
)
