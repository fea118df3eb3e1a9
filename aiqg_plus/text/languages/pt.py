from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "pt",
    "portuguese",
    letters="ã õ",
    relatives="gl",
    clashes="e ou se mas um dos tres mil doze dez sete cem cento nove marco set out com ser era eu",
    grammar=structure.Grammar(
        stop_words="""a ao aos as à às até com como da das de do dos e ela elas ele eles em entre era essa esse esta
            este está estão eu foi foram há isso isto já lhe mais mas me meu minha muito na nas no nos nossa nosso não
            o onde os ou para pela pelo por porque qual que quem se ser será seu seus sua suas são também tem têm um uma
            você vocês é""",
        and_words="e",
        or_words="ou nem",
        but_words="mas porém",
        subordinators="embora porque até quando",
        possessives="seu sua",
        copulas="é são está",
        prepositions="em",
        past="eram custava anteriormente",
        present="agora atualmente hoje é são",
        verbs_of_amounts="custa custam demora",
    ),
    names=structure.Names(titles="senhor senhora", particles="das", of_places="rua praça", before_places="em"),
    cues=structure.Cues(
        before_phones=r"telemóvel|\bligue|\bligar",
        before_prices="custa preço taxa",
        before_references="fatura conta encomenda",
    ),
    reversals=structure.Reversals(
        affirming=r"\b[Nn]ão (\w+) => \1", denying=r"(?<= )(são|estão|podem?|foi)(?= ) => não \1"
    ),
    negators=structure.Negators(
        of_clauses="não nao nunca jamais nem nenhum nenhuma ninguém nada",
        of_nouns="sem em_vez_de",
        of_findings="nega|sem_(?:história|histórico|sinais)_de",
        idioms=r"""não_(?:só|apenas|hesite|se_(?:preocupe|esqueça)|há_problema|mais_(?:de|que))|de_nada
            |sem_(?:dúvida|problemas?)""",
        answers="não",
        clues="nega",
        fillers="é são está estão foi foram há ser ainda mais uma",
    ),
    padding=structure.Padding(absolutes="sempre nunca garantido totalmente", yes="sim", no="não"),
    contrasts=structure.Contrasts(
        denying="grátis gratuito proibido exclui",
        alternatives="dois três quatro cinco seis sete oito nove dez, hora dia semana mês ano",
        opposites="""aceitar aprovado/recusar rejeitar, permitido/proibido, aumentar subir/diminuir baixar reduzir,
            mais/menos, máximo/mínimo, antes/depois, aberto/fechado, incluir inclui/excluir exclui, comprar/vender,
            obrigatório/opcional, confirmar/cancelar, positivo/negativo""",
        negative_prefixes="in im i des",
    ),
    asides=structure.Asides(
        talk=r"""\b(?:lament|sinto|desculp|obrigad|agrade[cç]|espero|esperamos|desej|entendo|entendemos|compreend|recomend
            |sug(?:iro|erimos)|conta[c]?t|consult|ajudar|hesit|por_favor|não_(?:menciona|indica|especifica|tenho))"""
    ),
    replies=structure.Replies(
        courtesies=r"""(olá|oi|prezad[oa]|bom_dia|boa_(tarde|noite))(_\w+){0,2}
            |claro(_que_sim)?|com_(certeza|prazer)|de_nada|sem_problemas?|infelizmente|(lamento|lamentamos|desculpe)…
            |sinto_muito|(muito_)?obrigad[oa](_(por|pel[oa])…)?|espero_(ter_ajudado|que_(isso|isto))…|não_hesite_em…
            |(fico|estou|estamos)_(à|ao_seu)_dispo\w+…|atenciosamente|(com_os_melhores_)?cumprimentos
            |tenha_um_(bom|ótimo)_dia|(se|caso)_(tiver|tenha|precisar|precise)_(de_)?(mais|alguma|algo|outras?)……""",
        passages="fonte trecho",
        labels="passo etapa",
        parts="palavras",
        lead_ins="resumo",
    ),
    numbers=structure.Numbers(
        cardinals="14: quatorze; 16: dezasseis; 17: dezassete; 19: dezanove; 100: cento",
        fractions="2: meio meia; 3: terco tercos; 4: quarto quartos; 5: quintos",
        dozens="duzia duzias",
        articles="um uma",
        points="virgula",
        leading_scales="mil",
    ),
    number_rules=structure.NumberRules(joined="e", fraction_endings="s"),
    digits=structure.Digits(
        short_scales="9: bi",
        money_scales="bi",
        minus="menos",
        before_signs="é",
        before_no_signs="pelo ao ou",
        bounds="over: mais_de pelo_menos; under: quase menos_de; about: cerca_de aproximadamente",
        between="entre",
        ranges="a ate",
        of_words="de",
        of_units="de",
        comparators=""">: mais_de acima_de superior_a; ≥: pelo_menos no_mínimo; <: menos_de abaixo_de; ≤: no_máximo
            não_mais_de""",
    ),
    units=structure.Units(
        currencies="BRL: reais; JPY: iene ienes",
        measures="kg: quilo quilos; business-day: dia_util dias_uteis; bp: pontos_base; %: pontos_percentuais",
        per="por ao",
        each="cada",
        periods="day: diario diarios; night: noite; month: mensal mensais; year: anual anuais",
        in_words="em",
        ages="de_idade",
        implied_by="year: idade",
        declared_scales="3: milhares",
    ),
    date_words=structure.DateWords(
        before_months="de",
        before_years="de",
        until="a até às",
        around="em dia feira as",
        named_hours="0: meia_noite; 12: meio_dia",
        at_hours="as das pelas",
        after_hours="15: e_um_quarto; 30: e_meia",
        day_parts="0: da_manha da_madrugada; 12: da_tarde; 17: da_noite",
        zones="-3: horario_de_brasilia",
    ),
    answers=structure.Answers(
        labels="resposta(?:_final|_correta)?",
        lead_ins=r"(?:resposta|alternativa)(?:_final|_correta)?_é\b",
        remarks="correta",
        choices="opção alternativa",
    ),
)
