from aiqg_plus.text.languages.structure import Grammar, Language, Negators

LANGUAGE = Language(
    "es",
    "spanish",
    grammar=Grammar(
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
        copulas="es sea",
        past="era eran costaba antes anteriormente",
        present="ahora actualmente hoy es son",
        verbs_of_amounts="cuesta cuestan vale valen paga pagas debe debes cobra cobramos tiene tienes tarda dura",
    ),
    negators=Negators(
        of_clauses="nunca jamás jamas tampoco ni ningún ningun ninguno ninguna nadie nada",
        of_nouns="sin en_lugar_de en_vez_de",
        idioms=r"""sin_(?:embargo|duda|problemas?)|no_(?:s[oó]lo|solamente|obstante|dudes?|olvides?|m[aá]s_(?:de|tarde))
            |no_(?:hay_(?:ning[uú]n_)?problema|[st]e_(?:preocupe|olvide)s?)|de_nada""",
        answers="no",
        afterwards=r"no_(?:es|era)_(?:el|la|su|tu|correct[oa])\b",
        fillers="es está están fue fueron ha han sido sea será ser se todavía aún un una el la",
        after_noun_phrases="es son por para",
    ),
)
