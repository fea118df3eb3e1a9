from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "es",
    "spanish",
    letters="ñ ¿ ¡",
    relatives="ca gl",
    clashes="once quince dos mil tres media",
    grammar=structure.Grammar(
        stop_words="""a al algo como con cual cuando de del donde e el ella ellas ellos en era eran es esa esas ese eso
            esos esta estaba estamos estar estas este esto estos estoy está están fue fueron ha haber había han has hay
            he hemos la las le les lo los me mi mis muy ni no nos nosotros nuestra nuestras nuestro nuestros o os para
            pero por porque que quien qué se sea ser será serán si sido sino somos son soy su sus también te ti tu tus
            tú u un una unas uno unos usted ustedes y ya yo él""",
        and_words="y",
        or_words="o ni",
        but_words="pero sino",
        subordinators="aunque porque hasta salvo cuando antes",
        possessives="su tu",
        copulas="es sea está",
        prepositions="en",
        past="era eran costaba antes anteriormente",
        present="ahora actualmente hoy es son",
        verbs_of_amounts="cuesta cuestan vale valen paga pagas debe debes cobra cobramos tiene tienes tarda dura",
        definite_articles="los las",
    ),
    names=structure.Names(
        titles="sr sra srta señor señora don doña",
        particles="de del la da",
        qualifiers="nueva nuevo baja alta",
        of_places="calle avenida plaza",
        before_places="en desde hacia",
        before_short_places="de a",
        before_people="hola llama llamo",
        roles="nombre",
        is_called="es soy",
    ),
    cues=structure.Cues(
        before_prices="cuesta precio importe saldo tarifa",
        after_prices="por al",
        amounts_to="es son",
        before_phones=r"tel[eé]fon|ll[aá]m[ae]|móvil|celular|\b(?:mi|su|tu)_número",
        before_references="pedido factura cuenta reserva",
    ),
    reversals=structure.Reversals(
        affirming=r"""\snunca\b =>
            \b[Nn]o (es|son|está|están|tienen?|pueden?|hay|fue|se)\b => \1""",
        denying=r"""(?<= )(son|está|están|tienen?|pueden?|fue|será)(?= ) => no \1""",
    ),
    negators=structure.Negators(
        of_clauses="no nunca jamás jamas tampoco ni ningún ningun ninguno ninguna nadie nada",
        of_nouns="sin en_lugar_de en_vez_de",
        of_findings="niega|sin_(?:antecedentes|signos)_de",
        idioms=r"""sin_(?:embargo|duda|problemas?)|no_(?:s[oó]lo|solamente|obstante|dudes?|olvides?|m[aá]s_(?:de|tarde))
            |no_(?:hay_(?:ning[uú]n_)?problema|[st]e_(?:preocupe|olvide)s?)|de_nada""",
        answers="no",
        clues="niega",
        afterwards=r"no_(?:es|era)_(?:el|la|su|tu|correct[oa])\b",
        fillers="es está están fue fueron ha han sido sea será ser se todavía aún un una el la",
        after_noun_phrases="es son por para",
    ),
    padding=structure.Padding(
        absolutes="siempre nunca definitivamente garantizado absolutamente totalmente",
        yes="sí",
        no="no",
    ),
    contrasts=structure.Contrasts(
        denying="gratis gratuito excluye prohibido",
        alternatives="""dos tres cuatro cinco seis siete ocho nueve diez, hora día semana mes año, primavera verano
            otoño invierno, rojo amarillo verde azul negro blanco""",
        opposites="""aceptar aprobar aprobado/rechazar denegar, permitir/prohibir, aumentar subir/disminuir bajar
            reducir, alto/bajo, más/menos, máximo/mínimo, antes/después, abrir abierto/cerrar cerrado, incluir
            incluye/excluir excluye, ganar/perder, comprar/vender, verdadero/falso, bueno/malo, mejor/peor, barato/caro,
            norte/sur, mayor/menor, obligatorio/opcional, confirmar/cancelar, positivo/negativo, llegada/salida,
            rápido/lento""",
        negative_prefixes="in im i des",
    ),
    roles=structure.Roles(articles="el la los las un una", directed="a que", symmetric="con"),
    calendar=structure.Calendar(
        months="9: setiembre",
        also_words="ago",
    ),
    asides=structure.Asides(
        talk=r"""\b(?:lament|disculp|perd[oó]n|gracias|agrade[cz]|espero|esperamos|dese(?:o|amos)\b|entiendo|entendemos
            |comprend|recom(?:iendo|endamos)|sug(?:iero|erimos)|contact|consult|ayudar|dudes?\b|por_favor|disfrut
            |(?:lo|le)_s(?:iento|entimos)|no_(?:se_)?(?:menciona|indica|especifica|dice|tengo|dispongo))"""
    ),
    replies=structure.Replies(
        courtesies=r"""(hola|estimad[oa]|buen[oa]s_(días|tardes|noches))(_\w+){0,2}
            |claro(_que_sí)?|por_supuesto|de_nada|con_(mucho_)?gusto|lo_(siento|sentimos|lamento)|lamentablemente
            |(muchas_)?gracias(_por…)?|espero_(que_esto|haber)…|no_dudes?_en…|(un_)?saludos?(_cordiales)?|no_hay_problema
            |si_(tienes?|necesitas?)_(más|alguna|algo)…""",
        boilerplate="""como_modelo_de_lenguaje como_un_modelo_de_lenguaje como_asistente_de_ia como_un_asistente_de_ia
            no_tengo_suficiente_información no_tengo_información_suficiente""",
        boilerplate_clues="lenguaje sist informa",
        passages="pasaje fuente documento",
        labels="paso",
        parts="palabras frases oraciones puntos pasos",
        presenting="aquí aqui",
        lead_ins="resumen",
    ),
    numbers=structure.Numbers(
        cardinals="100: ciento",
        scales="9: millardo millardos",
        fractions="""2: medio media; 3: tercio tercios; 4: cuarto cuartos; 5: quintos; 6: sextos; 8: octavos; 10:
            decimos""",
        dozens="docena docenas",
        articles="un una",
        points="coma punto",
        leading_scales="mil millon",
    ),
    number_rules=structure.NumberRules(weak_homonyms="once", joined="y", fraction_endings="s"),
    digits=structure.Digits(
        minus="menos",
        before_signs="es",
        before_no_signs="al lo o",
        bounds="over: más_de al_menos; under: casi menos_de; about: unos unas aproximadamente alrededor_de",
        between="entre",
        ranges="a y",
        of_words="de",
        of_units="de",
        late_scales="mil",
        with_cents="con y",
        phone_labels="telefono movil",
        comparators=">: más_de superior_a; ≥: al_menos como_mínimo; <: menos_de inferior_a; ≤: como_máximo no_más_de",
    ),
    units=structure.Units(
        currencies="""$: dolar dolares; pound: libra libras; JPY: yenes; rupee: rupia rupias; franc: franco francos;
            RUB: rublos; cent: centavo centavos centimo centimos; penny: penique peniques""",
        measures="""%: porciento por_cien; calorie: calorias; business-day: dia_habil dias_habiles dias_laborables; bp:
            puntos_basicos""",
        per="por al",
        each="cada",
        periods="""day: diario diarios diaria diarias; night: noche; week: semanal semanales; month: mensual mensuales;
            year: anual anuales""",
        in_words="en",
        ages="de_edad",
        implied_by="year: edad",
        declared_scales="3: miles",
    ),
    date_words=structure.DateWords(
        day_endings="ro",
        before_months="de",
        before_years="de del",
        until="al y",
        around="a las el",
        named_hours="0: medianoche; 12: mediodia",
        hours="horas",
        at_hours="las la",
        after_hours="-15: menos_cuarto; 15: y_cuarto; 30: y_media",
        day_parts="0: de_la_manana de_la_madrugada; 12: de_la_tarde; 17: de_la_noche",
    ),
    answers=structure.Answers(
        labels="respuesta(?:_final|_correcta)?",
        lead_ins=r"(?:respuesta|opción)(?:_final|_correcta)?_es\b",
        remarks="correcta",
        choices="opción la_opción",
    ),
)
