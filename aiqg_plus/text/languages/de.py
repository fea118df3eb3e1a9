from aiqg_plus.text.languages.structure import Grammar, Language, Negators

LANGUAGE = Language(
    "de",
    "german",
    grammar=Grammar(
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
        past="war waren kostete früher bisher",
        present="jetzt nun aktuell derzeit heute ist sind",
        verbs_of_amounts="kostet kosten",
    ),
    negators=Negators(
        of_clauses="nicht nichts nie niemals niemand weder kein keine keinem keinen keiner keines keinesfalls",
        of_nouns="ohne statt anstatt",
        idioms=r"""nicht_(?:nur|vergessen|(?:später|früher|mehr|weniger)_als)|kein_problem|keine_sorge
            |(?:vergessen|zögern)_sie_(?:bitte_)?nicht|vergiss_nicht""",
        answers="nein",
        afterwards=r"""(?:ist|war)_nicht_(?:der|die|das|ihre?|deine?|richtig|korrekt)\b
            |nicht(?:_mehr)?\s*(?:[.!,;]|$)""",
        fillers="mehr noch ganz ein eine der die das",
        after_noun_phrases="ist sind für",
    ),
)
