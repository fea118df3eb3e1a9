from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "zh",
    "chinese",
    negators=structure.Negators(
        of_clauses="不 没 沒 未 无 無",
        idioms=r"[无無][料线線]|未[来來]|不(?:[仅僅但过過]|超[过過]|[少多低高][于於])",
        fillers="是 再是 有",
    ),
    date_words=structure.DateWords(year_signs="年", month_signs="月", day_signs="日"),
)
