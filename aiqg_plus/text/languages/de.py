from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "de",
    "german",
    letters="ß ä ö",
    clashes="elf null",
    grammar=structure.Grammar(
        stop_words="""aber als am an auch auf aus bei beim bin bist da das dass dein deine dem den denn der des dich die
            dies diese diesem diesen dieser dieses dir doch du durch ein eine einem einen einer eines er es für habe
            haben hat hatte hatten ich ihm ihn ihnen ihr ihre ihrem ihren ihrer im in ins ist kann kein keine keinen
            können man mein meine mich mir mit nicht noch ob oder schon sehr sein seine sich sie sind so sondern um und
            uns unser unsere vom von war waren was weil wenn wer werden wie wir wird wo worden wurde wurden zu zum
            zur""",
        and_words="und",
        or_words="oder noch",
        but_words="aber sondern",
        subordinators="weil denn bis wenn",
        possessives="ihre ihren deine",
        copulas="ist",
        prepositions="in im am um",
        past="war waren kostete früher bisher",
        present="jetzt nun aktuell derzeit heute ist sind",
        verbs_of_amounts="kostet kosten",
        definite_articles="die den",
    ),
    names=structure.Names(
        titles="herr herrn frau",
        particles="van von der den",
        qualifiers="neu nord süd ost west",
        of_places="strasse platz",
        of_organisations="gmbh",
        before_places="in nach aus bei",
        before_people="hallo heisse heisst",
        roles="name",
        is_called="ist bin",
        capital_nouns="yes",
    ),
    cues=structure.Cues(
        before_prices="kostet preis betrag summe gebühr",
        after_prices="pro",
        amounts_to="ist beträgt",
        before_phones=r"telefon|anrufen|rufnummer|handy|\brufen|erreich|\b(?:meine|seine|ihre|unsere)_nummer",
        before_references="bestellung rechnung konto buchung",
    ),
    reversals=structure.Reversals(
        affirming=r"""\snicht\b =>""",
        denying=r"""(?<= )(ist|sind|wird|werden|wurden?|kann|können)(?= ) => \1 nicht""",
    ),
    negators=structure.Negators(
        of_clauses="nicht nichts nie niemals niemand weder kein keine keinem keinen keiner keines keinesfalls",
        of_nouns="ohne statt anstatt",
        idioms=r"""nicht_(?:nur|vergessen|(?:später|früher|mehr|weniger)_als)|kein_problem|keine_sorge
            |(?:vergessen|zögern)_sie_(?:bitte_)?nicht|vergiss_nicht""",
        of_findings="verneint|kein_(?:hinweis|anhalt)_(?:auf|für)",
        answers="nein",
        clues="verneint",
        afterwards=r"""(?:ist|war)_nicht_(?:der|die|das|ihre?|deine?|richtig|korrekt)\b
            |nicht(?:_mehr)?\s*(?:[.!,;]|$)""",
        fillers="mehr noch ganz ein eine der die das",
        after_noun_phrases="ist sind für",
    ),
    padding=structure.Padding(absolutes="immer niemals definitiv garantiert zweifellos", yes="ja", no="nein"),
    contrasts=structure.Contrasts(
        denying="kostenlos verboten",
        alternatives="""zwei drei vier fünf sechs sieben acht neun zehn, stunde tag woche monat jahr, frühling sommer
            herbst winter, rot gelb grün blau schwarz weiss""",
        opposites="""genehmigt angenommen akzeptiert/abgelehnt, erlaubt/verboten, steigen steigt gestiegen/sinken sinkt
            gesunken, hoch höher/niedrig, mehr/weniger, maximal/minimal, vor/nach, geöffnet offen öffnet/geschlossen
            schliesst, inklusive/exklusive, gewinn/verlust, kaufen/verkaufen, richtig wahr/falsch, gut/schlecht, billig
            günstig/teuer, norden/süden, bestätigt/storniert, positiv/negativ, ankunft/abfahrt, schnell/langsam,
            früh/spät""",
        negative_prefixes="un in de",
    ),
    roles=structure.Roles(articles="der die das den dem", directed="nach als", symmetric="mit"),
    calendar=structure.Calendar(
        short_months="3: mrz",
    ),
    asides=structure.Asides(
        talk=r"""\b(?:leid\b|bedau|entschuldig|dank|hoffen?\b|wünsche|verstehe|empfehle|bitte\b|wenden_sie|kontaktier|helfen
            |gerne?\b|erwähnt|keine_(?:angaben|informationen)|nicht_angegeben)"""
    ),
    replies=structure.Replies(
        courtesies=r"""(hallo|guten_(tag|morgen|abend))(_\w+){0,2}
            |gerne?(_geschehen)?|natürlich|selbstverständlich|kein_problem|leider|(es_)?tut_mir_leid|entschuldigung
            |(vielen_dank|danke)(_für…)?|ich_hoffe|das_hilft…|(mit_freundlichen|viele)_grüssen?""",
        boilerplate="""als_sprachmodell als_ki-sprachmodell als_ki-assistent ich_habe_nicht_genug_informationen
            ich_habe_nicht_genügend_informationen""",
        boilerplate_clues="sprachmodell sist informa",
        passages="quelle dokument",
        labels="schritt",
        parts="wörter wörtern worter wortern worten sätze sätzen satze satzen punkte punkten schritte schritten",
        presenting="hier",
        lead_ins="zusammenfassung",
    ),
    numbers=structure.Numbers(
        cardinals="1.5: anderthalb; 2: zwo",
        scales="2: hundert",
        fractions="""2: halb halbe halben halbes; 3: drittel; 4: viertel; 5: funftel; 6: sechstel; 8: achtel; 10:
            zehntel""",
        multiples="2: zweimal; 3: dreimal",
        dozens="dutzend",
        articles="ein eine einen einem einer eines",
        points="komma",
        leading_scales="hundert tausend",
    ),
    number_rules=structure.NumberRules(
        inner_scales="hundert tausend",
        halves="einhalb undeinhalb",
        fraction_endings="tel",
    ),
    digits=structure.Digits(
        short_scales="3: Tsd; 6: Mio mio; 9: Mrd",
        dotted_scales="Tsd Mio Mrd",
        minus="minus",
        before_signs="ist war bei",
        bounds="over: über mehr_als mindestens; under: fast knapp weniger_als; about: etwa rund ungefähr",
        between="zwischen",
        ranges="bis und",
        with_cents="und",
        prefixes="nr",
        phone_labels="telefon",
        comparators=">: über mehr_als; ≥: mindestens; <: unter weniger_als; ≤: höchstens maximal bis_zu nicht_mehr_als",
    ),
    units=structure.Units(
        currencies="pound: pfund; rupee: rupien; franc: franken; krona: kronen; RUB: rubel",
        measures="""%: prozentpunkt prozentpunkte; hour: std stundige stundigen stundiger stundiges; day: tagen
            kalendertage kalendertagen tagige tagigen tagiger tagiges; business-day: werktag werktage werktagen
            arbeitstag arbeitstage arbeitstagen; bp: basispunkte; month: monaten monatige monatigen monatiger monatiges;
            year: jahren jahrige jahrigen jahriger jahriges; l: litern; m: metern; km: kilometern; calorie: kalorien;
            week: wochige wochigen wochiger wochiges""",
        per="pro je",
        each="im am",
        periods="hour: stundlich; day: taglich; night: nacht; week: wochentlich; month: monatlich mtl; year: jahrlich",
        ages="alt",
        implied_by="year: alter",
        declared_scales="3: tausend tsd",
    ),
    date_words=structure.DateWords(
        until="bis und",
        around="um am den",
        named_hours="0: mitternacht",
        clock="uhr",
        at_hours="um ab bis gegen",
        before_hours="-30: halb; -15: viertel_vor; 15: viertel_nach",
        past_hours="nach",
        day_parts="0: morgens vormittags; 10: mittags; 12: nachmittags; 17: abends nachts",
        zones="1: mez; 2: mesz",
        after_other_am=r"[0-9]+\._|\w*(?:[tT]ag|woch|bend|orgen|nde)\b",
    ),
    answers=structure.Answers(
        labels="(?:end)?antwort",
        lead_ins=r"antwort_(?:ist|lautet)(?:_also)?\b",
        remarks="richtig korrekt",
        choices="option",
    ),
)
