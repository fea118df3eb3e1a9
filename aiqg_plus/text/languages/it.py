from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "it",
    "italian",
    letters="ì ò",
    clashes="""e ma mai se due tre sei otto nove venti sette cento mila prima primo gen mag lug set
        come era ad ed chi ai non""",
    grammar=structure.Grammar(
        stop_words="""a abbiamo ad agli ai al alla alle anche che chi ci come con cui da dal dalla degli dei del della
            delle di dove e ed era essere gli ha hanno ho i il in la le lei lo loro ma mi mia mio molto nei nel nella
            noi non nostra nostro o per perché più può quale quello questa questo se si sono stata stato su sua sul
            sulla suo ti tua tuo un una uno voi è""",
        and_words="e",
        or_words="oppure né",
        but_words="ma però tuttavia",
        subordinators="perché finché sebbene quando",
        possessives="suo tuo tua",
        copulas="è sono",
        prepositions="nel alle",
        past="erano costava precedentemente",
        present="adesso attualmente oggi è sono",
        verbs_of_amounts="costano ammonta",
    ),
    names=structure.Names(titles="sig signor signora dott", particles="della", of_places="piazza viale"),
    cues=structure.Cues(
        before_phones=r"chiama|cellulare",
        before_prices="prezzo importo totale",
        before_references="ordine fattura prenotazione",
    ),
    reversals=structure.Reversals(
        affirming=r"\b[Nn]on (è|sono|può|possono|ha|hanno|si)\b => \1",
        denying=r"(?<= )(è|sono|può|possono)(?= ) => non \1",
    ),
    negators=structure.Negators(
        of_clauses="non mai nessun nessuno nessuna niente nulla né nemmeno neanche",
        of_nouns="senza invece_di",
        of_findings="nega",
        idioms=r"""non_(?:solo|esit\w+|dimentic\w+|(?:si|ti)_preoccup\w+|c['’]è_problema|appena|oltre|più_di)
            |nessun_problema|senza_(?:dubbio|problemi)|di_(?:niente|nulla)""",
        clues="nega",
        fillers="è sono stato stata essere più ancora il",
    ),
    padding=structure.Padding(absolutes="sempre garantito assolutamente", yes="sì", no="no"),
    contrasts=structure.Contrasts(
        denying="gratis gratuito vietato escluso",
        alternatives="due tre quattro cinque sei sette otto nove dieci, ora giorno settimana mese anno",
        opposites="""accettare approvato/rifiutare respinto, consentito/vietato, aumentare/diminuire ridurre, più/meno,
            massimo/minimo, prima/dopo, aperto/chiuso, incluso include/escluso esclude, comprare/vendere,
            obbligatorio/facoltativo, confermare/annullare, positivo/negativo""",
        negative_prefixes="in im ir dis",
    ),
    asides=structure.Asides(
        talk=r"""\b(?:dispiace|spiacent|scus|grazie|ringrazi|sper(?:o|iamo)|augur|capisco|comprend(?:o|iamo)|consigli|contatt
            |aiutar|esit[ai]|preg(?:o|hiamo)|non_(?:menziona|indica|specifica|ho))"""
    ),
    replies=structure.Replies(
        courtesies=r"""(ciao|salve|gentile|buongiorno|buonasera)(_\w+){0,2}
            |cert(o|amente)|prego|di_(nulla|niente)|nessun_problema|con_piacere|purtroppo|(mi|ci)_(di)?spiace(_per…)?
            |(molte_)?grazie(_mille)?(_(per|di)…)?|spero_(di_esser\w*|che_questo)…|non_esit(i|are|ate)_a…
            |(resto|rimango|restiamo|sono)_a_(sua_|tua_)?disposizione…|((cordiali|distinti)_)?saluti
            |buona_(giornata|serata)|se_(ha|hai|avete)_(altre|ulteriori|bisogno)……|fammi_sapere……""",
        passages="fonte",
        labels="passo passaggio",
        parts="parole frasi",
        presenting="ecco",
        lead_ins="riassunto",
    ),
    numbers=structure.Numbers(
        scales="2: cento; 3: mille",
        fractions="2: mezzo mezza; 3: terzo terzi; 4: quarto quarti; 5: quinti",
        dozens="dozzina dozzine",
        articles="un una uno",
        points="virgola",
        leading_scales="cento mille",
    ),
    number_rules=structure.NumberRules(
        inner_scales="cento mila mille", elisions="centoott: centott; centouno: centuno", fraction_endings="i"
    ),
    digits=structure.Digits(
        short_scales="9: mld Mld",
        minus="meno",
        before_signs="è",
        bounds="over: oltre più_di almeno; under: meno_di; about: circa",
        between="tra fra",
        ranges="a",
        of_words="di",
        of_units="di",
        comparators=""">: più_di oltre superiore_a; ≥: almeno; <: meno_di inferiore_a; ≤: al_massimo fino_a non_oltre
            non_più_di""",
    ),
    units=structure.Units(
        currencies="$: dollaro dollari; GBP: sterlina sterline; franc: franchi; cent: centesimo centesimi",
        measures="""%: per_cento punti_percentuali; kg: chilo chili; ton: tonnellata tonnellate; m²: mq metri_quadri;
            business-day: giorno_lavorativo giorni_lavorativi; bp: punti_base""",
        per="al all alla",
        each="ogni",
        periods="night: notte; month: mensile mensili; year: annuo annui annuali",
        implied_by="year: eta",
        declared_scales="3: migliaia",
    ),
    date_words=structure.DateWords(
        before_years="del",
        until="al alle",
        around="il alle ore",
        named_hours="0: mezzanotte; 12: mezzogiorno",
        at_hours="alle dalle ore",
        after_hours="-15: meno_un_quarto; 15: e_un_quarto; 30: e_mezza e_mezzo",
        day_parts="0: del_mattino di_mattina; 12: del_pomeriggio di_pomeriggio; 17: di_sera della_sera di_notte",
    ),
    answers=structure.Answers(
        labels="risposta(?:_finale|_corretta)?",
        lead_ins=r"risposta(?:_finale|_corretta)?_è\b",
        remarks="corretta",
        choices="opzione",
    ),
)
