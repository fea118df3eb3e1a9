from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "fr",
    "french",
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
        before_phones="téléphone|appele",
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
        idioms=r"""non_seulement|pas_(?:seulement|de_(?:problème|soucis?)|plus_(?:tard|de))|aucun_(?:problème|souci)
            |sans_(?:doute|problème|souci)|n['’](?:hésitez?|oubliez?)_pas|ne_vous_inquiétez_pas
            |(?:ne_|n['’])(?:dépass|exc[èé]d)\w+_pas""",
        answers="non",
        afterwards=r"n['’]est_pas_(?:le|la|votre|ton|ta|correcte?)\b",
        clues="ne n",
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
        months="""1: janvier; 2: fevrier; 3: mars; 4: avril; 5: mai; 6: juin; 7: juillet; 8: aout; 9: septembre; 10:
            octobre; 11: novembre; 12: decembre""",
        short_months="1: janv; 2: fevr fev; 4: avr; 7: juil",
        weekdays="lundi mardi mercredi jeudi vendredi samedi dimanche",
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
        cardinals="""0: zero; 1: un une; 2: deux; 3: trois; 4: quatre; 5: cinq; 6: six; 7: sept; 8: huit; 9: neuf; 10:
            dix; 11: onze; 12: douze; 13: treize; 14: quatorze; 15: quinze; 16: seize; 20: vingt vingts; 30: trente; 40:
            quarante; 50: cinquante; 60: soixante; 70: septante; 80: huitante octante; 90: nonante""",
        scales="2: cent cents; 3: mille; 6: million millions; 9: milliard milliards",
        ordinals="1: premier premiere; 2: deuxieme; 3: troisieme; 4: quatrieme; 5: cinquieme",
        fractions="2: demi demie; 3: tiers; 4: quart quarts; 5: cinquiemes; 6: sixiemes; 8: huitiemes; 10: dixiemes",
        dozens="douzaine douzaines",
        articles="un une",
        points="virgule",
        leading_scales="mille cent",
        homonyms="seize sept cent cents neuf tiers quart quarts",
    ),
    number_rules=structure.NumberRules(
        weak_homonyms="cent cents",
        look_alikes="très",
        own_scales="12: billion billions",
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
        ranges="a et",
        of_words="de",
        of_units="de d",
        with_cents="et",
        phone_labels="telephone",
    ),
    units=structure.Units(
        currencies="""rupee: roupie roupies; cent: centime centimes; USD: dollars_americains; CAD: dollars_canadiens;
            AUD: dollars_australiens; CHF: francs_suisses; GBP: livres_sterling""",
        measures="""%: pourcent pourcents pourcentage pour_cent pour_cents; second: seconde secondes; hour: heure
            heures; day: jour jours; week: semaine semaines; month: mois; year: ans annee annees; mg: milligrammes; g:
            gramme grammes; kg: kilogramme kilogrammes; inch: pouces; degree: degre degres; m²: metres_carres""",
    ),
    date_words=structure.DateWords(
        day_endings="er",
        until="au et",
        around="le",
        named_hours="0: minuit",
        hours="heures",
    ),
)
