from aiqg_plus.text.languages.structure import Grammar, Language, Negators

LANGUAGE = Language(
    "fr",
    "french",
    grammar=Grammar(
        stop_words="""a ai as au aussi aux avec avez avoir avons c ce cela ces cet cette chez comme d dans de des donc
            dont du elle elles en est et il ils j je l la le les leur leurs lui m ma mais me mes moi mon n ne ni nos
            notre nous on ont ou où par pas pour qu que qui s sa se sera seront ses si soit sommes son sont suis sur t
            ta te tes toi ton très tu un une vos votre vous y à étaient était été êtes être""",
        and_words="et",
        or_words="ou ni",
        but_words="mais",
        subordinators="parce jusqu sauf quand avant",
        possessives="votre",
        copulas="est",
        past="était étaient coûtait auparavant",
        present="maintenant actuellement désormais est sont",
        verbs_of_amounts="coûte coûtent",
    ),
    negators=Negators(
        of_clauses="pas jamais aucun aucune",
        of_nouns="sans au_lieu_de au_lieu_du",
        of_words="non",
        forms=r"(?:ne(?=\s)|n(?=['’]))(?=(?:[\s'’]+\w+){1,3}_(?:pas|plus|jamais|rien|aucune?|guère|ni)\b)",
        idioms=r"""non_seulement|pas_(?:seulement|de_(?:problème|soucis?)|plus_(?:tard|de))|aucun_(?:problème|souci)
            |sans_(?:doute|problème|souci)|n['’](?:hésitez?|oubliez?)_pas|ne_vous_inquiétez_pas
            |(?:ne_|n['’])(?:dépass|exc[èé]d)\w+_pas""",
        answers="non",
        afterwards=r"n['’]est_pas_(?:le|la|votre|ton|ta|correcte?)\b",
        clues="ne n",
        fillers="est sont était été être sera ont pas plus jamais encore de d du une le",
        after_noun_phrases="est sont pour",
    ),
)
