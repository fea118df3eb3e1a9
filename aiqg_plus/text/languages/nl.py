from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "nl",
    "dutch",
    relatives="af fy",
    clashes="en als twee tien half door met dan hem over tot van ben want nee",
    grammar=structure.Grammar(
        stop_words="""aan al als ben bent bij dan dat de deze die dit door een en er geen had hebben hebt heeft hem het
            hij hoe hun ik in is je jij jouw kan kunnen kunt maar met mij mijn naar niet nog of om ons onze ook op te u
            uit uw van voor waar waren was wat we wel werd wij wordt worden zal ze zich zij zijn zo zou""",
        and_words="en",
        or_words="noch",
        but_words="maar echter",
        subordinators="omdat want tenzij hoewel totdat als",
        possessives="uw jouw",
        copulas="zijn",
        prepositions="op om",
        past="waren kostte voorheen",
        present="nu momenteel tegenwoordig zijn",
        verbs_of_amounts="kost kosten bedraagt duurt",
    ),
    names=structure.Names(titles="meneer mevrouw dhr mevr", of_places="straat plein"),
    cues=structure.Cues(
        before_phones=r"telefoon|\bbel(?:len)?\b|mobiel",
        before_prices="kost prijs bedrag totaal",
        before_references="bestelling factuur rekening",
    ),
    reversals=structure.Reversals(
        affirming=r"\sniet\b =>", denying=r"(?<= )(zijn|wordt|worden|kan|kunnen)(?= ) => \1 niet"
    ),
    negators=structure.Negators(
        of_clauses="niet niets geen nooit niemand nergens",
        of_nouns="zonder in_plaats_van",
        idioms=r"""niet_(?:alleen|(?:later|eerder|meer|minder)_dan)|geen_(?:probleem|zorgen|dank)|zonder_twijfel
            |(?:aarzel|vergeet)_niet""",
        answers="nee",
        afterwards=r"niet(?:_meer)?\s*(?:[.!,;]|$)",
        fillers="meer een het",
    ),
    padding=structure.Padding(absolutes="altijd nooit gegarandeerd absoluut", yes="ja", no="nee"),
    contrasts=structure.Contrasts(
        denying="gratis kosteloos verboden uitgesloten",
        alternatives="twee drie vier vijf zes zeven acht negen tien, uur dag week maand jaar",
        opposites="""goedgekeurd geaccepteerd/afgewezen geweigerd, toegestaan/verboden, stijgen gestegen/dalen gedaald,
            hoog hoger/laag lager, meer/minder, maximaal/minimaal, open geopend/gesloten dicht, inclusief/exclusief,
            kopen/verkopen, verplicht/optioneel, bevestigd/geannuleerd, positief/negatief""",
        negative_prefixes="on",
    ),
    asides=structure.Asides(
        talk=r"""\b(?:spijt|sorry|excuses|dank|bedankt|hoop|hopen|wens|begrijp|raad|raden|adviseer|contact|gerust|helpen
            |alstublieft|vermeldt?_(?:niet|geen)|niet_vermeld|geen_informatie)"""
    ),
    replies=structure.Replies(
        courtesies=r"""(hallo|hoi|beste|geachte|goede(morgen|middag|navond|ndag))(_\w+){0,2}
            |natuurlijk|uiteraard|zeker|graag_gedaan|geen_(probleem|dank)|helaas|(sorry|(onze_)?excuses)(_voor…)?
            |het_spijt_(me|mij|ons)|((hartelijk_)?(bedankt|dank)(_(u|je))?(_wel)?|dankjewel)(_voor…)?
            |(ik_hoop|hopelijk)(_dat)?(_helpt)?(_(dit|ik)…)?|aarzel_niet…|laat_het_(me|mij|ons)_(gerust_)?weten……
            |(met_)?vriendelijke_groet(en)?|(nog_een_)?fijne_dag(_verder)?|als_(u|je)_nog_(meer_|andere_)?vragen……""",
        passages="bron",
        labels="stap",
        parts="woorden zinnen",
        lead_ins="samenvatting",
    ),
    numbers=structure.Numbers(
        cardinals="1.5: anderhalf anderhalve",
        scales="2: honderd",
        fractions="2: half halve; 4: kwart",
        multiples="2: tweemaal; 3: driemaal",
        dozens="dozijn",
        articles="een",
        points="komma",
        leading_scales="honderd duizend",
    ),
    number_rules=structure.NumberRules(inner_scales="honderd duizend", halves="eneenhalf eneenhalve"),
    digits=structure.Digits(
        short_scales="9: mld",
        minus="min",
        bounds="over: meer_dan ruim minstens; under: bijna minder_dan; about: ongeveer",
        between="tussen",
        ranges="tot",
        comparators=">: meer_dan boven; ≥: minstens minimaal; <: minder_dan onder; ≤: maximaal hoogstens niet_meer_dan",
    ),
    units=structure.Units(
        currencies="cent: eurocent",
        measures="""%: procentpunt procentpunten; hour: uren; year: jaren jarig jarige; degree: graad graden;
            business-day: werkdag werkdagen; bp: basispunten; day: kalenderdagen daagse""",
        each="elke iedere",
        periods="day: dagelijks; night: nacht; week: wekelijks; month: maandelijks; year: jaarlijks",
        ages="oud",
        implied_by="year: leeftijd",
        declared_scales="3: duizenden",
    ),
    date_words=structure.DateWords(
        day_endings="e ste",
        until="tot tot_en_met t/m",
        around="op om",
        named_hours="0: middernacht",
        hours="uur",
        at_hours="om vanaf tot rond",
        before_hours="-30: half; -15: kwart_voor; 15: kwart_over",
        day_parts="0: s_ochtends s_morgens; 12: s_middags; 17: s_avonds s_nachts",
    ),
    answers=structure.Answers(
        labels="(?:eind)?antwoord", lead_ins=r"antwoord_is\b", remarks="juist correct", choices="optie"
    ),
)
