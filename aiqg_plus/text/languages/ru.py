from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "ru",
    "russian",
    grammar=structure.Grammar(
        stop_words="""а бы был была были было в во вы да для же за и из к как ли мы на не о он она они от по с у что это
            я""",
        and_words="и",
        or_words="или",
        but_words="но",
        verbs_of_amounts="составляет стоит",
    ),
    negators=structure.Negators(
        of_clauses="не нет нельзя никогда ні",
        idioms=r"не_(?:только|более|менее|больше|меньше|позднее|позже|ранее)",
    ),
)
