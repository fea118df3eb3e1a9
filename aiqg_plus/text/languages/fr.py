from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "fr",
    "french",
    letters="œ û î",
    clashes="seize sept cent cents neuf tiers quart quarts",
    grammar=structure.Grammar(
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
        prepositions="à en au",
        past="était étaient coûtait auparavant",
        present="maintenant actuellement désormais est sont",
        verbs_of_amounts="coûte coûtent",
        definite_articles="les",
    ),
    names=structure.Names(
        titles="mme mlle monsieur madame",
        particles="de di la",
        qualifiers="nouvelle nouveau haute basse",
        of_places="rue avenue boulevard",
        before_places="à en dans vers",
        before_short_places="de",
        before_people="bonjour appelle",
        roles="nom",
        is_called="est suis",
    ),
    cues=structure.Cues(
        before_prices="coûte prix montant tarif",
        after_prices="par",
        amounts_to="est",
        before_phones=r"téléphone|appele|portable|joindre|\b(?:mon|son|votre)_numéro",
        before_references="commande facture compte réservation",
    ),
    reversals=structure.Reversals(
        affirming=r"""\bn(?:e |['’])(\w+) pas\b => \1""",
        denying=r"""(?<= )est(?= ) => n'est pas
            (?<= )(sont|peut|sera)(?= ) => ne \1 pas""",
    ),
    negators=structure.Negators(
        of_clauses="pas jamais aucun aucune",
        of_nouns="sans au_lieu_de au_lieu_du",
        of_words="non",
        forms=r"(?:ne(?=\s)|n(?=['’]))(?=(?:[\s'’]+\w+){1,3}_(?:pas|plus|jamais|rien|aucune?|guère|ni)\b)",
        of_findings=r"(?:pas|absence)_d(?:e_signes?_de|['’]antécédents?_de)",
        idioms=r"""non_seulement|pas_(?:seulement|de_(?:problème|soucis?)|plus_(?:tard|de))|aucun_(?:problème|souci)
            |sans_(?:doute|problème|souci)|n['’](?:hésitez?|oubliez?)_pas|ne_vous_inquiétez_pas
            |(?:ne_|n['’])(?:dépass|exc[èé]d)\w+_pas""",
        answers="non",
        afterwards=r"n['’]est_pas_(?:le|la|votre|ton|ta|correcte?)\b",
        clues="ne n absence",
        fillers="est sont était été être sera ont pas plus jamais encore de d du une le",
        after_noun_phrases="est sont pour",
    ),
    padding=structure.Padding(
        absolutes="toujours jamais certainement absolument garanti totalement",
        yes="oui",
        no="non",
    ),
    contrasts=structure.Contrasts(
        denying="gratuit interdit exclu",
        alternatives="""deux trois quatre cinq six sept huit neuf dix, heure jour semaine mois an/année, printemps
            automne hiver, rouge jaune vert bleu noir blanc""",
        opposites="""accepter approuver/refuser rejeter, autoriser permis/interdit, augmenter hausse/diminuer baisser
            baisse, haut/bas, plus/moins, maximum/minimum, avant/après, ouvert ouvre/fermé ferme, inclus inclut/exclu
            exclut, gagner/perdre, acheter/vendre, vrai/faux, bon/mauvais, nord/sud, obligatoire/facultatif,
            confirmer/annuler, positif/négatif, arrivée/départ, rapide/lent, tôt/tard""",
        negative_prefixes="in im il ir dés dé",
    ),
    roles=structure.Roles(articles="le la les l", directed="à que", symmetric="avec"),
    calendar=structure.Calendar(
        short_months="2: fev",
    ),
    asides=structure.Asides(
        talk=r"""\b(?:désolé|navré|regrett|excus|merci|remerci|esp[èé]r|souhait|comprend?s|comprenons|recommand|conseill|invit(?:e|ons)_à
            |contact|hésit|veuillez|aider|ne_(?:mentionne|précise|dispose))"""
    ),
    replies=structure.Replies(
        courtesies=r"""(bonjour|bonsoir)(_\w+){0,2}
            |bien_sûr|avec_plaisir|de_rien|(je_suis_)?désolée?|malheureusement|pas_de_(problème|souci)|cordialement
            |merci(_beaucoup)?(_pour…)?|j_espère_que_cela…|n_hésitez_pas……|bonne_(journée|soirée)""",
        boilerplate="""en_tant_que_modèle_de_langage en_tant_qu'assistant_ia je_n'ai_pas_assez_d'informations
            je_n'ai_pas_suffisamment_d'informations""",
        boilerplate_clues="lang sist informa",
        passages="extrait",
        labels="étape etape",
        parts="mots phrases étapes",
        presenting="voici",
        lead_ins="résumé",
    ),
    numbers=structure.Numbers(
        cardinals="20: vingts; 70: septante; 80: huitante octante; 90: nonante",
        scales="2: cent cents",
        fractions="2: demi demie; 3: tiers; 4: quart quarts; 5: cinquiemes; 6: sixiemes; 8: huitiemes; 10: dixiemes",
        dozens="douzaine douzaines",
        articles="un une",
        points="virgule",
        leading_scales="mille cent",
    ),
    number_rules=structure.NumberRules(
        weak_homonyms="cent cents",
        look_alikes="très",
        scores="80: quatre_vingt quatre_vingts",
        room="10: dix; 20: soixante",
        joined="un une onze",
        fraction_endings="s",
    ),
    digits=structure.Digits(
        short_scales="9: Md Mds",
        minus="moins",
        before_signs="est",
        before_no_signs="au du plus ou",
        endings="er re e eme",
        bounds="over: plus_de au_moins; under: presque moins_de; about: environ",
        between="entre",
        ranges="a et",
        of_words="de",
        of_units="de d",
        with_cents="et",
        phone_labels="telephone",
        comparators=">: plus_de supérieur_à; ≥: au_moins; <: moins_de inférieur_à; ≤: au_plus au_maximum pas_plus_de",
    ),
    units=structure.Units(
        currencies="rupee: roupie roupies; cent: centime centimes; USD: dollars_americains",
        measures="""%: pourcent pourcents pourcentage pour_cents; year: annee annees; business-day: jour_ouvre
            jours_ouvres jours_ouvrables; bp: points_de_base""",
        per="par",
        each="chaque",
        periods="night: nuit; week: hebdomadaire; month: mensuel mensuels; year: an annuel annuels",
        in_words="en",
        declared_scales="3: milliers",
    ),
    date_words=structure.DateWords(
        day_endings="er",
        until="au et",
        around="le",
        named_hours="0: minuit",
        hours="heure heures",
        at_hours="a vers des",
        after_hours="-15: moins_le_quart; 15: et_quart; 30: et_demie",
        day_parts="0: du_matin; 12: de_l_apres_midi; 17: du_soir",
    ),
    answers=structure.Answers(
        labels="réponse(?:_finale|_correcte)?",
        lead_ins=r"réponse(?:_finale|_correcte)?_est(?:_donc)?\b",
        remarks="correcte",
        choices="option",
    ),
)
