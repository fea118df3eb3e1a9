from aiqg_plus.text.languages.structure import Grammar, Language, Negators

LANGUAGE = Language(
    "ru",
    "russian",
    lacks="""grammar: subordinators conditions abbreviations possessives copulas prepositions past present
        definite_articles irregular_forms; names: *; cues: *; reversals: *; negators: of_nouns of_words trailing forms
        answers suffixes afterwards clues fillers in_noun_phrases after_noun_phrases numbered_things; numbers: *;
        number_rules: *; digits: *; units: *; date_words: *; calendar: *; replies: *; padding: *; contrasts: *; roles:
        *""",
    grammar=Grammar(
        stop_words="""а бы был была были было в во вы да для же за и из к как ли мы на не о он она они от по с у что это
            я""",
        and_words="и",
        or_words="или",
        but_words="но",
        verbs_of_amounts="составляет стоит",
    ),
    negators=Negators(
        of_clauses="не нет нельзя никогда ні",
        idioms=r"не_(?:только|более|менее|больше|меньше|позднее|позже|ранее)",
    ),
)
