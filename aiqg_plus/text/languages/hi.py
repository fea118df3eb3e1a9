from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "hi",
    "hindi",
    letters="\u0900-\u097f",
    relatives="mr ne",
    grammar=structure.Grammar(
        stop_words="""आप आपका आपकी आपके इस उस एक और का कि की के को गई गया जा जाता जाती तो था थी थे ने पर भी में मैं यह या लिए
            वह से हम ही हूँ है हैं हो""",
        and_words="और तथा",
        or_words="या",
        but_words="लेकिन परंतु किंतु",
        subordinators="क्योंकि अगर यदि जबकि",
    ),
    reversals=structure.Reversals(affirming=r"\sनहीं =>"),
    cues=structure.Cues(before_phones="फ़ोन|फोन|मोबाइल|कॉल"),
    negators=structure.Negators(
        of_clauses="मत",
        of_nouns="बिना",
        trailing="नहीं नही",
        idioms=r"(?:बात|समस्या|(?:अधिक|ज़्यादा|कम))_नहीं|ही_नहीं",
        answers="नहीं",
        afterwards=r"नहीं",
    ),
    padding=structure.Padding(absolutes="हमेशा", yes="हाँ हां", no="नहीं"),
    asides=structure.Asides(talk="खेद|क्षमा|माफ|धन्यवाद|उम्मीद|आशा|शुभकामना|समझ|सलाह|संपर्क|कृपया|मदद|उल्लेख_नहीं"),
    replies=structure.Replies(
        courtesies=r"""(नमस्ते|नमस्कार|प्रिय)(_\S+){0,2}|ज़रूर|जरूर|बिल्कुल|कोई_बात_नहीं|दुर्भाग्य_से|सादर|आपका_स्वागत_है
            |(\S+_){0,8}(धन्यवाद|शुक्रिया)|(\S+_){0,6}(खेद_है|क्षमा_करें)|आपका_दिन_शुभ_हो
            |(मुझे_)?(आशा|उम्मीद)_है(_\S+){0,6}_(मदद|सहायता|उपयोगी|मददगार)(_\S+){0,3}
            |(अगर|यदि)_(\S+_){0,5}(प्रश्न|सवाल)(_\S+){0,9}|(तो_)?(कृपया_)?(बेझिझक_)?(पूछें|बताएं|बताएँ)"""
    ),
    numbers=structure.Numbers(
        cardinals="1.5: डेढ; 2.5: ढाई; 6: छः; 15: पंद्रह", scales="2: सौ", articles="एक", leading_scales="सौ हजार"
    ),
    digits=structure.Digits(bounds="about: लगभग करीब", ranges="से"),
    units=structure.Units(
        currencies="rupee: रु रुपया रुपये रुपए रुपयों; $: डॉलर",
        measures="""%: फीसदी; minute: मिनटों; hour: घंटों; day: दिनों; week: हफ्ता हफ्ते हफ्तों; month: माह महीनों; year: साल
            सालों वर्षों; kg: किलो किग्रा; km: किमी; cm: सेमी; degree: डिग्री; business-day: कार्य_दिवस कार्य_दिवसों""",
        per="प्रति",
        each="हर",
        periods="day: प्रतिदिन; month: मासिक प्रतिमाह; year: सालाना वार्षिक",
    ),
    calendar=structure.Calendar(months="9: सितम्बर; 10: अक्तूबर; 11: नवम्बर; 12: दिसम्बर"),
    date_words=structure.DateWords(
        until="से",
        around="को",
        full_hour="बजे",
        before_hours="-15: पौने; 15: सवा; 30: साढे",
        day_parts="0: सुबह; 10: दोपहर; 12: शाम शाम_को; 17: रात रात_को",
    ),
    answers=structure.Answers(labels="उत्तर", lead_ins="उत्तर_है", choices="विकल्प"),
    number_rules=structure.NumberRules(
        fractions_before="-0.25: पौने; 0.25: सवा; 0.5: साढे",
    ),
)
