from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "es",
    "spanish",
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
        before_phones="tel[eé]fon|llam[ae]|móvil",
        before_references="pedido factura cuenta reserva",
    ),
    reversals=structure.Reversals(
        affirming=r"""\snunca\b =>
            \b[Nn]o (es|son|está|están|tienen?|pueden?|hay|fue|se)\b => \1""",
        denying=r"""(?<= )(son|está|están|tienen?|pueden?|fue|será)(?= ) => no \1""",
    ),
    negators=structure.Negators(
        of_clauses="nunca jamás jamas tampoco ni ningún ningun ninguno ninguna nadie nada",
        of_nouns="sin en_lugar_de en_vez_de",
        idioms=r"""sin_(?:embargo|duda|problemas?)|no_(?:s[oó]lo|solamente|obstante|dudes?|olvides?|m[aá]s_(?:de|tarde))
            |no_(?:hay_(?:ning[uú]n_)?problema|[st]e_(?:preocupe|olvide)s?)|de_nada""",
        answers="no",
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
        months="""1: enero; 2: febrero; 3: marzo; 4: abril; 5: mayo; 6: junio; 7: julio; 8: agosto; 9: septiembre
            setiembre; 10: octubre; 11: noviembre; 12: diciembre""",
        short_months="1: ene; 4: abr; 8: ago; 12: dic",
        also_words="ago",
        weekdays="lunes martes miercoles jueves viernes sabado domingo",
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
        cardinals="""0: cero; 1: uno un una; 2: dos; 3: tres; 4: cuatro; 5: cinco; 6: seis; 7: siete; 8: ocho; 9: nueve;
            10: diez; 11: once; 12: doce; 13: trece; 14: catorce; 15: quince; 16: dieciseis; 17: diecisiete; 18:
            dieciocho; 19: diecinueve; 20: veinte; 21: veintiuno veintiun veintiuna; 22: veintidos; 23: veintitres; 24:
            veinticuatro; 25: veinticinco; 26: veintiseis; 27: veintisiete; 28: veintiocho; 29: veintinueve; 30:
            treinta; 40: cuarenta; 50: cincuenta; 60: sesenta; 70: setenta; 80: ochenta; 90: noventa; 100: cien ciento;
            200: doscientos doscientas; 300: trescientos trescientas; 400: cuatrocientos cuatrocientas; 500: quinientos
            quinientas; 600: seiscientos seiscientas; 700: setecientos setecientas; 800: ochocientos ochocientas; 900:
            novecientos novecientas""",
        scales="3: mil; 6: millon millones; 9: millardo millardos; 12: billon billones",
        ordinals="""1: primero primer primera; 2: segundo segunda; 3: tercero tercer tercera; 4: cuarto cuarta; 5:
            quinto quinta""",
        fractions="""2: medio media; 3: tercio tercios; 4: cuarto cuartos; 5: quintos; 6: sextos; 8: octavos; 10:
            decimos""",
        dozens="docena docenas",
        articles="un una",
        points="coma punto",
        leading_scales="mil millon",
        homonyms="once quince dos mil tres media",
    ),
    number_rules=structure.NumberRules(weak_homonyms="once", joined="y", fraction_endings="s"),
    digits=structure.Digits(
        minus="menos",
        before_signs="es",
        before_no_signs="al lo o",
        bounds="over: más_de al_menos; under: casi menos_de; about: unos unas aproximadamente alrededor_de",
        ranges="a y",
        of_words="de",
        of_units="de",
        late_scales="mil",
        with_cents="con y",
        phone_labels="telefono movil",
    ),
    units=structure.Units(
        currencies="""$: dolar dolares; pound: libra libras; JPY: yenes; rupee: rupia rupias; franc: franco francos;
            RUB: rublos; cent: centavo centavos centimo centimos; penny: penique peniques; USD:
            dolares_estadounidenses""",
        measures="""%: porciento por_ciento por_cien; second: segundo segundos; minute: minuto minutos; hour: hora
            horas; day: dia dias; week: semana semanas; month: mes meses; year: ano anos; mg: miligramos; g: gramo
            gramos; oz: onzas; kg: kilogramo kilogramos; ton: tonelada toneladas; ml: mililitros; l: litro litros; mm:
            milimetros; m: metro metros; cm: centimetros; km: kilometro kilometros; inch: pulgadas; mile: millas;
            hectare: hectareas; calorie: calorias; degree: grado grados; m²: metros_cuadrados""",
    ),
    date_words=structure.DateWords(
        day_endings="ro",
        before_months="de",
        before_years="de del",
        until="al y",
        around="a las el",
        named_hours="0: medianoche; 12: mediodia",
        hours="horas",
    ),
)
