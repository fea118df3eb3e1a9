"""What little is read in the languages that have no file: their negators, and Indonesian and Korean dates."""

from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "",
    "others",
    negators=structure.Negators(
        of_clauses="لا ليس لم لن ikke inte δεν לא אין tidak bukan 못 ไม่ không",
        trailing="않 없 değil",
    ),
    calendar=structure.Calendar(
        months="3: maret mac; 8: agustus ogos; 12: desember",
        short_months="8: agu; 12: des",
        also_words="des mac",
    ),
    date_words=structure.DateWords(year_signs="년", month_signs="월", day_signs="일"),
)
