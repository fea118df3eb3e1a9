from aiqg_plus.text.languages.structure import Calendar, Language, Negators

LANGUAGE = Language(
    "id",
    "indonesian",
    lacks="*",
    negators=Negators(of_clauses="tidak bukan"),
    calendar=Calendar(
        months="""1: januari; 2: februari; 3: maret mac; 4: april; 5: mei; 6: juni; 7: juli; 8: agustus ogos; 9:
            september; 10: oktober; 11: november; 12: desember""",
        short_months="8: agu; 12: des",
        also_words="des mac mei",
    ),
)
