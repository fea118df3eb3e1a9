from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "en",
    "english",
    grammar=structure.Grammar(
        stop_words="""a about again all also am an and any are aren't as at be because been being both but by can can't
            cannot could couldn't d did didn't do does doesn't doing don't each either for from had hadn't has hasn't
            have haven't having he her here hers herself him himself his how however i if in into is isn't it its itself
            just ll m may me might must my myself neither no nor not of on onto or our ours per re s shall she should
            shouldn't so some such than that the their theirs them themselves then there these they this those to too
            upon us ve very via was wasn't we were weren't what when where whether which while who whom whose why will
            with won't would wouldn't yet you your yours yourself""",
        and_words="and",
        or_words="or nor",
        but_words="but however whereas",
        subordinators="""although though because since until till unless so while instead except than if when which who
            where before after without""",
        relatives="that",
        conditions="if unless who when whether",
        abbreviations="mr ms mrs dr st",
        possessives="your our my his her their",
        copulas="is are was were be",
        prepositions="in on at",
        past="was were used_to previously formerly originally",
        present="now currently today presently nowadays is are",
        verbs_of_amounts="costs cost have",
        transfers="""pay: paid; refund: refunded; charge: charged; receive: received; send: sent; spend: spent; bill:
            billed; credit: credited; transfer: transferred; deposit: deposited; repay: repaid; reimburse: reimbursed;
            approve: approved; deliver: delivered; ship: shipped; sell: sold; buy: bought; raise: raised""",
        definite_articles="the",
        irregular_forms="""begin began begun, break broke broken, bring brought, build built, buy bought, catch caught,
            child children, choose chose chosen, come came, draw drew drawn, drive drove driven, eat ate eaten, fall
            fell fallen, feel felt, find found, fly flew flown, foot feet, forget forgot forgotten, get got gotten, give
            gave given, go went gone goes, grow grew grown, hold held, keep kept, know knew known, lead led, lose lost,
            make made, man men, mean meant, meet met, pay paid, person people, rise rose risen, run ran, say said, see
            saw seen, sell sold, send sent, speak spoke spoken, spend spent, stand stood, steal stole stolen, take took
            taken, teach taught, tell told, think thought, understand understood, win won, withdraw withdrew withdrawn,
            woman women, write wrote written""",
        changed="moved rescheduled postponed delayed pushed brought changed corrected updated extended",
        changed_from="from",
        changed_to="to until",
        plural_endings="s es",
    ),
    names=structure.Names(
        titles="mr mrs ms miss dr prof sir",
        particles="al bin",
        never="""please call contact meet visit yes welcome sorry see try write email today tomorrow without whereas
            unless until amid despite against anyone anybody anything everyone everybody everything someone somebody
            something whoever whatever whenever whichever else per versus wow hmm hey yep nope um uh ah jr rep sen gov
            inc ltd llc co corp am pm ok tv tvs diy faq ceo lol suite""",
        everyday="""will may mark bill rose grace hope pat sue rob art jack june april dawn frank ray chase drew max
            penny grant faith nice bath reading mobile split turkey china cork joy chuck don guy nick hunter""",
        qualifiers="new north south east west northern southern eastern western upper lower",
        of_places="""street st road rd avenue ave lane drive boulevard square park bridge station airport clinic
            hospital center centre hotel building tower city county island lake river bay beach harbour harbor pier
            plaza central downtown greater""",
        of_organisations="""inc ltd llc corp company bank group team support service services plan card account
            department university school policy order number insurance office branch store""",
        of_screens="""profile profiles settings preferences dashboard portal menu panel console interface permissions
            management admin login guide manual agreement directory""",
        before_places="in at near",
        before_short_places="from to",
        before_people="dear hi hello thanks ask called named by with",
        roles="name agent guide manager doctor driver advisor adviser contact host owner i",
        of_people="user username customer client guest caller patient person partner wife husband friend",
        is_called="is am m",
        legal_forms="inc: incorporated; ltd: limited; corp: corporation; co: company",
    ),
    cues=structure.Cues(
        before_prices="""cost costs price prices priced total fee fees pay paid owe owes amount balance charge charged
            refund refunded deposit fare salary budget rent income""",
        after_prices="a an per each in for and or but plus on to with today",
        amounts_to="is was be comes_to",
        before_phones=r"phone|mobile|whatsapp|hotline|helpline|landline|\bcall|\b(?:tel|cell|ring|dial|sms|fax)\b"
        r"|\b(?:reach|text)\w*(?=_(?:me|us|her|him|them)\b|(?:_\w+){0,3}_(?:at|on)\b)|\btext(?=\s$)|\bcontact"
        r"|(?:\b(?:my|your|his|her|our|their|home|work|direct)|\w's)_number\b|direct_line",
        before_references="""order invoice ticket case account reference ref id booking policy tracking serial part sku
            isbn confirmation transaction model item claim""",
        in_references="number no code id is was",
        at_signs="at",
        dots="dot",
        before_emails=r"(?:e-?mail|address)(?:_is|:)|(?:write|mail|e-?mail(?:_\w+)?)_to|(?-i:E-?mail)",
        before_ssns=r"\bssn|social_security",
        before_keys=r"(?:(?:api|access|secret|private|auth|account)\W?[\x5f]?key|secret|password|passwd|bearer|\bbasic"
        r"|(?:\b|(?:api|access|auth|bot|refresh|session)[\x5f]?)token)[*`]*(?:_is)?",
        one="one",
        before_pronoun="no the this that which any every each",
        after_pronoun="moment another more thing",
    ),
    reversals=structure.Reversals(
        affirming=r"""\b([Cc])an(?:not|['’]t)\b => \1an
            \b([Ww])on['’]t\b => \1ill
            (?<=\w)n['’]t\b| (?:not(?! only)|never)\b =>""",
        denying=r"""(?<= )(is|are|was|were|will|can|must|should|would)(?= ) => \1 not
            (?<= )(has|have|had)(?= (?:been|\w+ed)\b) => \1 not
            \b(?P<subject>\w+)(?= [a-z]{3,}ed\b) => \1 never""",
    ),
    negators=structure.Negators(
        of_clauses="""no_longer not never neither nor none nobody nothing nowhere cannot unable hardly fail_to fails_to
            failed_to dont doesnt didnt isnt arent wasnt werent hasnt havent couldnt wouldnt shouldnt""",
        of_nouns="no without instead_of rather_than",
        of_words="non",
        of_findings=r"""(?:denies|(?:(?<=patient\s)|(?<=pt\s))denied|denied(?=_any\b))(?!_(?:that|the|having|being)\b)(?:_any)?
            (?:_(?:a_)?history_of)?(?=_(?-i:[a-z]|[A-Z]{2}))|negative_for|(?:no|without)_(?:(?:a|any|known|prior|previous|past|family
            |personal|medical)_){0,3}(?:history|hx|evidence|signs?|symptoms?)_of|no_known""",
        ends_of_findings="denies denied for known",
        forms=r"\w*n['’ʼ´`]t",
        idioms=r"""(?:not|\w+n['’]t)_(?:only|just|merely|to_mention|hesitate|forget|forgotten|worry|exceed(?:ing)?
            |a_problem)|(?:not?|nothing)_(?:later|earlier|sooner|more|less|fewer|greater|longer|higher|lower)_than
            |no_(?:problems?|worries|doubt|wonder|matter)|never_(?:mind|forget)|nothing_but|none_other|can['’]t_wait
            |(?:whether_or|why|last_but|believe_it_or)_not|without_(?:a_)?(?:doubt|fail|delay)""",
        answers="no false none",
        suffixes="free",
        afterwards=r"""(?:is|was)(?:_not|n['’]t)_(?:(?:the|your|our|my|his|her|their)\s(?!only)|correct|right\b)
            |(?:is|was)_(?:wrong|incorrect)\b|(?:is|was|were|has_been)_ruled_out\b""",
        clues="t wrong incorrect denies denied negative ruled",
        fillers="""a an the any be been being yet ever even currently fully actually really quite at all to get got
            considered number""",
        in_noun_phrases="a an the any of or nor your our their its his her me he has s",
        numbered_things="""invoice inv order receipt bill ref reference account acct tel phone fax serial item part reg
            gst vat tax id doc document ticket policy table room lot slip card case model batch po co company
            customer""",
        in_labels="for to",
    ),
    padding=structure.Padding(
        weak_words="""along among amongst around became become becomes else even ever get gets got let like many much
            never non now oh often one ones other others own quite rather really several since still though although
            through throughout thus toward towards various well within yeah yes don doesn didn isn wasn aren t""",
        framing="""addition answer article author concise conclusion context conversation data detail document example
            excerpt fact furthermore information instance overall overview passage please question reference regarding
            sentence source step summarize summary text word argue call cite claim consider describe discuss emphasize
            explain explore express feedback focus highlight indicate mention note refer reflect report say showcase
            state suggest after another before between despite due during meanwhile moreover regardless therefore until
            appear aspect come comprise concern contain different diverse ensure experience feature include including
            involve issue item know known like make multiple numerous offer option provide range receive remain suitable
            take think type use varied variety way json""",
        framing_as_spelt="""according additionally based basically briefly following given lastly eventually finally
            further able generally important mainly mixed particular particularly potential primarily significant
            specifically typically usually follow follows""",
        hedges=r"""yeah|yep|oh|wow|hmm|but(?=[ ]i\b)|i[ ](?:do[ ])?(?:know|think|believe|guess)(?:[ ]that)?
            |(?:yes|no|well|me[ ]too|(?:that|it)\W+s[ ](?:so[ ]|really[ ])?(?:right|true|correct|awesome|cool|great
            |interesting)|i\W*a?m[ ]not[ ](?:sure|certain)|i[ ](?:do[ ]not|don\W*t)[ ](?:know|think[ ]so))
            (?=[ ]?[,.!]|[ ]but)""",
        question_openers="""who what when where why which how if is are was were do does did have has can could shall
            should will would may right ok okay""",
        absolutes="""always never definitely certainly absolutely undoubtedly unquestionably undeniably indisputably
            obviously clearly guaranteed guarantee guarantees proven proves completely totally entirely perfectly
            everyone everybody nobody impossible""",
        yes="yes",
        no="no",
    ),
    contrasts=structure.Contrasts(
        denying="""lack refuse deny reject decline fail failure ban forbid forbidden prohibit prevent avoid stop exclude
            except miss absent absence free unable hardly rarely barely little few unless until against doubt cancel
            impossible zero nobody unknown unclear unsure unlikely unavailable dislike struggle instead exempt waive
            yet off optional disable unspecified unlisted skip""",
        refusing="exclude refuse deny reject ban forbid forbidden prohibit lack",
        supposing="if why whether maybe unless",
        unsaid="information details mention mentioned specified specify listed stated noted",
        having="""offer provide has have had having include feature available availability accept take allow permit
            support accommodate boast serve with come get enjoy equipped amenities enable active activate""",
        reporting="""review reviewer customer guest patron diner visitor feedback praise complain buyer
            user""",
        quoting="say says said mention mentioned claim claims claimed believe believes think thinks told wrote",
        attributing="according_to",
        switched_on="yes true on",
        blank="false null blank silent empty",
        for_now="yet longer anymore immediately",
        averages="average averages averaging averaged avg mean",
        alternatives="""two three four five six seven eight nine ten noon midnight, first second third fourth fifth
            sixth last, minute hour/hourly day/daily night/nightly week/weekly month/monthly quarter/quarterly
            year/yearly/annual, spring summer autumn/fall winter, morning afternoon evening, breakfast lunch
            dinner/supper, north/northern south/southern east/eastern west/western, half double/twice triple, gold
            silver bronze, red orange yellow green blue purple pink brown black white grey/gray, hundred thousand
            million billion trillion, mother/mom/mum father/dad son daughter brother sister husband wife uncle aunt
            grandmother grandfather""",
        small_swaps="""all some, all most, all few, all many, every some, every most, both one, must may, must can, must
            might, may must, will may, will might, will could, is may, he she, she he, his her, her his, him her, her
            him, to from, from to, for against, against for, on off, off on, always often, always sometimes, always
            usually, within after, after within""",
        tentative="""if unless when whenever once until whether because might may could would should will ll expected
            than less unlike compared versus vs instead upgrade out_of opposed_to yet_to""",
        exceptions="unless only except until otherwise",
        beyond="after before beyond outside past more less fewer longer later earlier than again twice both",
        turns="despite although though while because so yet",
        allowing="may can allow permit include cover accept support eligible offer available",
        universals="all any every always everyone anyone",
        restrictions="only if unless except over under above below",
        opposites="""accept approve grant/reject deny decline refuse, allow permit/forbid prohibit ban disallow,
            increase rise raise grow gain climb/decrease fall drop reduce decline shrink, high higher highest/low lower
            lowest, more/less fewer, most/least, maximum/minimum, above over/below under, before/after, early
            earlier/late later, open/close shut, start begin/end stop finish, include/exclude, enable/disable, win/lose,
            profit gain/loss, buy/sell, succeed success successful pass/fail failure, true/false, correct/wrong,
            good/bad, better/worse, best/worst, improve/worsen, positive/negative, safe/dangerous, cheap
            cheaper/expensive, fast faster quick/slow slower, large larger big bigger/small smaller, long longer/short
            shorter, hot/cold, warm/cool, strong/weak, old older/young younger, first/last, north northern/south
            southern, east eastern/west western, left/right, inside indoor/outside outdoor, arrive arrival/depart
            departure, import/export, add/remove, credit/debit, deposit/withdraw withdrawal, upgrade/downgrade,
            upload/download, online/offline, public/private, required mandatory compulsory/optional voluntary,
            confirm/cancel, present/absent, full/empty, alive/dead, guilty/innocent, support/oppose, love/hate,
            easy/difficult, temporary/permanent, internal/external, majority/minority, major/minor, weekday/weekend,
            morning/evening, always/rarely, rich/poor, wet/dry, benign/malignant, hire/fire, lend/borrow, male/female,
            encrypt/decrypt, surplus/deficit, paid/unpaid, known/unknown, praise commend laud appreciate
            recommend/complain criticize criticise, quiet/noisy loud""",
        negative_prefixes="un in im il ir dis non de",
        not_negative="""inform income incoming indeed inside insight install instance intake intend intense input invest
            invoice invaluable inflammable inhabit increase inbox inland inborn inbound indoor infield inline inpatient
            import impact impose impress improve impart implant imprint imprison discover discount display dispose
            disclose discard discourse dissolve disease dispatch dismiss distribute displace until unless unit universe
            depart design detail defend define delay deliver demand deserve despite detour device devote decrease
            decline debate default defeat define delight denote depend deport deposit depress describe determine delimit
            decry defer""",
    ),
    roles=structure.Roles(
        articles="a an the s",
        auxiliaries="is are was were be been being has have had will",
        agent_markers="by",
        directed="to than before after over into",
        symmetric="""nor with as vs versus v like also meet meets met marry marries married near next beside alongside
            joined joins plus equals border borders between called named known including play plays played face faces
            faced against said says similar equal close adjacent related connected""",
        same_names="""us: united_states u_s usa america american americans the_us;
            uk: united_kingdom u_k uk britain british""",
        name_endings="ian ians an ans ese ish er ers ic i is",
        adjective_endings="ian ians ean eans can cans ese ish nch ic i",
        out_of="out_of out_of_a_possible",
        word_endings="ly ing ed ness tion able out",
        quarters="q1: first_quarter; q2: second_quarter; q3: third_quarter; q4: fourth_quarter",
    ),
    calendar=structure.Calendar(
        also_words="may march mar sept",
        runs_of_days="""0123456: daily every_day everyday days_a_week; 01234: weekdays weekday; 56: weekends weekend""",
        varying="""closed most vary varies varying varied generally typically usually around about approximately between
            extended later earlier longer shorter roughly happy brunch lunch dinner breakfast or depending
            early late range ranges ranging longest""",
        short_weekdays="mon tue tues wed thu thur thurs fri sat sun",
    ),
    replies=structure.Replies(
        courtesies=r"""(hi|hello|hey|dear|greetings|good_(morning|afternoon|evening|day))(_\w+){0,2}
            |sure(_thing)?|certainly|of_course|absolutely|ok(ay)?|alright|great|got_it|understood|well|unfortunately|however
            |no_(problem|worries)|you_(re|are)_(very_)?welcome|my_pleasure|(good)?bye|cheers|take_care
            |((best|kind|warm)_)?(regards|wishes)|sincerely|good_luck|enjoy(_your_\w+)?
            |have_a_(great|nice|good|wonderful|lovely)_\w+
            |((that|this|what)_(s_|is_)?an?_)?(great|good|excellent|interesting)_question
            |(many_)?thank(s|_you)(_(so|very)_much|_again)?(_for…)?
            |((i|we)_(m|am|re|are)_)?(so_|very_|really_)?(sorry(_(for|about|to_hear)…)?|afraid)
            |((i|we)_apologi[sz]e|(my_|our_)?apologies)(_for…)?
            |((i|we)_)?hope_(this|that|it)_(\w+_)?(helps?|helped|answers|clarifies|(is|was)_helpful)…
            |((i|we)_(m|am|re|are|d_be|would_be|ll_be)_)?(happy|glad|here)_(to|i_could)_(help|assist)…
            |(please_|just_)?let_(me|us)_know(_if_(there_(s|is|are)|this_is|you_are))?……
            |(please_)?(feel_free|(do_not|don_t)_hesitate)_to_(ask|reach|contact|let|get_in_touch|write|call)(_if_there_is)?……
            |(if|should)_you_(have|need)(_any)?(_other|_more|_further|_additional)?_(questions?|concerns|help|assistance)……
            |(if|should)_(you_need|there_(s|is))_(anything|more_information|further_information)……""",
        boilerplate="""as_an_ai_language_model as_a_language_model as_a_large_language_model as_an_ai_assistant
            i_don't_have_enough_information i_do_not_have_enough_information i_cannot_assist_with
            i_can't_assist_with as_an_ai,_i as_an_ai_i as_an_ai,_my as_an_ai,_it's as_an_ai,_it_is as_an_ai_model,_i
            as_an_ai_system,_i as_an_ai_chatbot,_i i'm_just_an_ai i_am_just_an_ai i'm_only_an_ai i_am_only_an_ai
            i'm_an_ai_and i_am_an_ai_and i'm_an_ai,_so i_am_an_ai,_so as_an_artificial_intelligence,_i
            as_a_text-based_ai i'm_a_text-based_ai i'm_a_language_model i_am_a_language_model i'm_just_a_language_model
            i'm_a_large_language_model i_am_a_large_language_model i'm_an_ai_language_model i_am_an_ai_language_model
            my_knowledge_cutoff my_knowledge_cut-off my_last_knowledge_update my_training_data my_training_cutoff
            my_training_cut-off my_last_training_update as_of_my_last_update i_don't_have_personal_opinions
            i_do_not_have_personal_opinions i_don't_have_real-time i_do_not_have_real-time
            i_don't_have_access_to_real-time i_do_not_have_access_to_real-time i_can't_browse_the_internet
            i_cannot_browse_the_internet i_don't_have_the_ability_to_browse""",
        boilerplate_clues="lang sist informa _ai artificial knowledge training update opinions real brows",
        passages="passage source document doc context excerpt snippet chunk",
        not_citations="sic x redacted inaudible emphasis note todo",
        labels="step reference citation footnote",
        headings="option tip method reason example part point question answer fact",
        measuring="in",
        parts="""word words sentence sentences paragraph paragraphs bullet bullets point points line lines character
            characters step steps tip tips reason reasons way ways takeaway takeaways highlight highlights option
            options example examples idea ideas things facts suggestions""",
        presenting="here_is here_are here's here’s",
        lead_ins="""below following summary summarise summarize summarises summarizes summarised summarized overview
            answer response""",
        word_counts=r"word_count\W{1,4}[0-9]+|[(\[](?:\w+_)?[0-9]+_words[)\]]\W*\Z",
        statements=r"@|\b(?:and|that)_(?:\w+_){0,3}(?:is|are|was|were|has|will)\b",
    ),
    asides=structure.Asides(
        cues="""i we me us my our you your please let here sorry thanks thank hope glad happy enjoy luck congratulations
            welcome advice worry contact ask consult speak talk reach sounds frustrating stressful annoying upsetting
            disappointing worrying confusing overview summary response answer wishing""",
        silence_cues="""mention mentioned specified stated listed detailed indicated noted addressed
            discussed say specify state explain spell indicate describe discuss detail details address tell clarify
            indication reference""",
        openings=r"""(?:i|we)(?:_(?:m|am|re|are|d|would|ll|will|can|could|do|be|so|very|also|just|\w+ly))*
                _(?:sorry|afraid|understand|know|see|hear|hope|wish|appreciate|apologi[sz]e|imagine|look_forward|love
                |happy|glad|pleased|delighted|thrilled|excited|here|help|assist|thank|value|get_it)
            |i(?:_(?:d|would|ll|will|can|could|also|just|\w+ly))+_(?:check|look|walk|explain|compare|go|take|try|find
                |connect|put|point|pass|draft|show|summari[sz]e|work|do|need|give_you_more)
            |i_(?:can_t|cannot|couldn_t|could_not|won_t_be_able|(?:m|am|was)_(?:not|unable|only|just|an)|wasn_t
                |don_t|do_not|(?:can_)?only)
            |(?:(?:please|just|do|always|kindly|simply|be_sure_to|feel_free_to|make_sure_to
                |(?:i|we)(?:_d|_would)?(?:_\w+ly)?_(?:recommend|suggest|advise|encourage)(?:_that)?(?:_you)?(?:_to)?
                |you(?:_(?:can|could|may|might|should|ll|d|will|always|also|want_to|wish_to|need_to|have_to))+
                |(?:it|that)(?:_(?:s|is|may|might|would|be|well|always|\w+ly))+_(?:best|worth|wise|a_good_idea)(?:_to)?
                |(?:your|the)_(?:best|safest)_(?:bet|option|step|thing)_is(?:_to)?)_)*
                (?:(?:contact|ask|consult|seek)(?:ing)?_(?:a|an|your|our|the|us|them|with|customer|support|\w+_advice)
                |(?:check|confirm|speak|talk)(?:ing)?(?:_\w+){0,2}_(?:with|to)_(?:a|an|your|our|the|us|them|someone)
                |reach(?:ing)?_out|get(?:ting)?_in_touch|(?:see|call)(?:ing)?_(?:a_doctor|your|us|our)|double.check\w*
                |run(?:ning)?_(?:this|it|that)_(?:past|by)|(?:read|learn|find_out)_more|(?:refer_to|see|visit)_our
                |(?:asking|checking|contacting|confirming)(?=\W*$))
            |(?:your|our|a|an|the)(?:_\w+){1,3}?_(?:can|could|will|would|should|is|are)(?:_\w+){0,4}?
                _(?:advise|help|assist|confirm|tell|guide|walk|talk|point)(?=_(?:you|with|further|this|that)\b|\W*$)
            |(?:\w+_){1,7}?(?:is|s|be|been|sounds?|feels?)(?:_(?:so|very|such|a|an|always|\w+ly))*
                _(?:frustrating|stressful|annoying|upsetting|worrying|understandable|never_fun|no_fun)
            |(?:that|this)_(?:sounds|must_(?:be|have_been|feel))|what_an?(?=.*!)
            |(?:this|that|it)_(?:isn_t|is_not|s_not)_(?:\w+_){0,3}advice|as_an_ai
            |enjoy|have_an?_(?:\w+_){1,3}?\w+(?=!)|(?:good|best_of)_luck|wishing|congrat\w+|welcome|all_the_best
            |hope|hopefully|glad|happy(?=_to|.*!)|(?:so_)?sorry|thanks|thank_you|(?:don_t|do_not|no_need_to)_worry
            |let_(?:s|me|us)|here_(?:s|is|are)(?=_(?:a|an|the|some|how|what|your)\b)|here_(?:they|it|you)
            |(?:this|the|my)_(?:\w+_)?(?:overview|summary|response|answer)_(?:is|was|has|reflects|uses|covers)""",
        joiners="and but so though however also then otherwise oh unfortunately sadly meanwhile again note or",
        dependents="if for in_case in_the_meantime once when whenever should since as based according to",
        conversation="""able absolutely advice afraid ahead alas amazing answer anything anytime apology appreciate
            ask assist assistance awesome bad bear best bet breakdown brief bye care catch certainly chat cheers
            choice clarify clear concern confirm confusion correct course day definitely delay depends derive detail
            difficult disappoint done doubt easy essential exactly excellent exclusively external fair fantastic feel
            fine fix frustrate frustration fun gist glad go good great happen happy hassle hear help helpful hmm hope
            idea inconvenience indeed info journey key know later look lovely luck main maybe mind more need news
            next nice nope objective oh okay oops ouch patience perfect perhaps point possibly pretty probably
            problem quick quickly ready relevant relief reply request rest right rundown safe see set short simple
            solely soon sorry sort stay step strictly stress structured supplied sure takeaway talk tell thank thing
            time tip tough travel trip trouble try ugh unclear understand unfortunately unsure useful wait want
            welcome wish wonderful worry worth yep yikes""",
        persons="i we me us you your",
        advising="""i me my let please hope wish might could should perhaps maybe probably worth best recommend suggest
            advise consider try sure careful if good great nice handy easy useful helpful ideal perfect pretty plenty
            often usually generally typically most short basically essentially""",
        pointing="that this it these those there which so",
        examples="e.g. for_example for_instance such_as say",
        announcing=r"""to_(?:say|report|confirm|announce|share|(?:tell|inform)_you|let_you_know)(?:_that)?(?=_\w+_\w+_\w)
            |(?:can_confirm|i_m_afraid|(?:i|we)_(?:can_)?see)(?:_that)?(?=_(?:the|your|our|we|it|all|there)\b)""",
        offers=r"""(?<!feel[ ])free|complimentary|guaranteed?|unlimited|discount\w*|voucher|waived?|upgraded?|bonus
            |on_the_house|refunded|credited""",
        sources="""source sources passage passages document documents documentation docs doc context text texts article
            articles excerpt excerpts snippet snippets data json information info material materials notes results
            records faq leaflet manual handbook guide report knowledge_base""",
        silences=r"""SOURCE(?:_\w+){0,4}?_(?:do|does|did)(?:n_t|_not)(?:_\w+ly)?_(?:cover|include|contain|provide|give
                |list|offer|have|show)
            |(?:(?:do|does|did)(?:n_t|_not)|never)(?:_\w+ly)?_(?:say|mention|specify|state|spell_out|indicate|explain
                |describe|discuss|detail|address|tell|clarify|go_into)
            |SOURCE(?:_\w+){0,3}?_(?:(?:is|are)_silent|(?:says?|has|have|contains?)_nothing)
            |no_(?:\w+_){0,2}?(?:information|mention|details|indication|reference)
            |(?:no|nothing_in_the|none_of_the)_(?:\w+_)?SOURCE
            |i_(?:don_t|do_not|couldn_t|could_not|can_t|cannot|didn_t|did_not|wasn_t_able_to|was_unable_to)
                _(?:have|find|see)""",
        unmentioned=r"""(?:not|\w+n_t)(?:_\w+ly)?_(?:detailed|indicated|noted|mentioned|specified|stated
                |addressed|discussed|listed
                |(?:provided|given|included|covered|available|present|found)(?=_(?:in|by)_the_(?:\w+_)?SOURCE))""",
        particulars="""who whom what when where why which how whether if specific exact precise particular further other
            additional more complete full detailed step value number amount date time reason""",
        sign_offs="regards best sincerely thanks cheers wishes warmly yours",
    ),
    numbers=structure.Numbers(
        cardinals="1: a an",
        scales="2: hundred; 5: lakh lakhs; 6: millions; 7: crore crores; 9: billions; 12: trillions",
        ordinals="100: hundredth",
        fractions="""2: half halves; 3: third thirds; 4: quarter quarters fourths; 5: fifth fifths; 6: sixths; 7:
            sevenths; 8: eighths; 9: ninths; 10: tenth tenths""",
        multiples="2: twice; 3: thrice",
        dozens="dozen dozens",
        articles="a an",
        points="point",
        leading_scales="hundred thousand dozen",
    ),
    number_rules=structure.NumberRules(
        mere_articles="a an",
        slang_scales="6: mil",
        centuries="nineteen twenty",
        fraction_endings="s",
    ),
    digits=structure.Digits(
        short_scales="3: k K; 6: M m MM mm mn Mn mln; 9: B b bn Bn BN bln; 12: T tn trn",
        money_scales="m mm MM b T",
        minus="minus negative",
        before_signs="is was are were be of to at",
        before_no_signs="plus or tested test",
        endings="st nd rd th x",
        bounds="""over: over more_than above at_least; under: nearly almost under less_than fewer_than; about: about
            around roughly approximately""",
        comparators=""">: over above more_than greater_than higher_than exceeding exceeds in_excess_of; ≥: at_least
            no_less_than not_less_than minimum_of; <: under below less_than fewer_than lower_than; ≤: at_most up_to
            within no_more_than not_more_than maximum_of""",
        later_comparators="""≥: or_more or_higher or_above or_over or_older and_above and_over; ≤: or_less or_fewer
            or_lower""",
        exactly="exactly precisely",
        signs="+: positive pos; -: negative neg",
        operators="+: plus; -: minus; ×: times multiplied_by x of; /: divided_by; =: equals equal_to",
        results="is gives yields makes comes_to results_in which_is which_gives which_equals or",
        falls="""loss losses lost deficit decrease decreased decline declined fell fall drop dropped down lower less
            reduction reduced shrank negative outflow outflows used spent paid cost costs expense expenses expenditure
            expenditures capex purchases payments repurchases repurchased repaid charge charges debit withdrawal
            discount refund credit owe owes overdrawn below""",
        outgoings="""tax taxes depreciation amortization amortisation impairment impairments dividends provision
            provisions writedown writedowns wages salaries spending repayments buybacks""",
        before_outgoings="before after pre post net excluding including profit earnings",
        precision="decimal decimals significant",
        fiscal_years="fy",
        between="between",
        ranges="to and or",
        of_words="of",
        with_cents="and",
        rates="times once twice",
        idioms="one_day one_second",
        prefixes="""mid pre post early late top under over sub age aged about around circa no qty x than to and or the
            of minus plus year day week page fy""",
        phone_labels="tel phone telephone mobile fax whatsapp",
        operations="""add adding added subtract subtracting subtracted multiply multiplying multiplied divide dividing
            divided summing""",
        changes="""change changed difference increase increased rise rose growth grew gain up higher more decrease
            decreased decline declined fall fell drop dropped reduction down lower less""",
        before_bases="from vs versus than compared_to compared_with",
    ),
    units=structure.Units(
        currencies="""$: dollar dollars bucks; pound: pound pounds; GBP: sterling quid pounds_sterling; JPY: yen yens;
            CNY: yuan renminbi; rupee: rupee rupees; peso: peso pesos; franc: franc francs; krona: krona kronor krone
            kroner; MYR: ringgit; IDR: rupiah; THB: baht; RUB: ruble rubles rouble roubles; PLN: zloty; BRL: reais; TRY:
            lira; BTC: bitcoin bitcoins; cent: cent cents; penny: penny pence""",
        measures="""%: pct percentage; second: sec secs; minute: mins; hour: hr hrs; week: wk wks; year: yr yrs; lb: lb
            lbs; oz: oz; kg: kgs kilo kilos; ton: ton tons; gallon: gal; tsp: tsp teaspoon teaspoons; tbsp: tbsp
            tablespoon tablespoons; cup: cup cups; km: kms; foot: ft; yard: yd; mile: mi; mph: mph miles_an_hour; km/h:
            kph; m²: sqm; IU: iu; °C: celsius centigrade; °F: fahrenheit; fl-oz: fl_oz fluid_ounces; business-day:
            business_day business_days working_day working_days trading_days workdays; bp: bp bps basis_point
            basis_points; ft²: sqft sq_ft sq_feet; m²: sq_m; %: percentage_point percentage_points pp; decade: decade
            decades; unit: units; byte: byte bytes; µs: microseconds; ns: nanoseconds""",
        qualifiers="business working calendar consecutive full more additional metric",
        per="per",
        each="a an each every",
        periods="""hour: hourly; day: daily; night: night nightly; week: weekly; month: monthly mo; quarter: quarter
            quarterly; year: yearly annual annually annum""",
        short_periods="year: p.a. p.a pa p/a; month: p.m. p.m pm p/m pcm p.c.m.; week: p.w. pw p/w",
        per_item="eps dps share_price stock_price",
        share_counts="basic diluted",
        once="one-time one_time one-off once in_total lifetime",
        plans="plan plans subscription subscriptions membership memberships tier tiers license licence",
        billing="billing interval period frequency cycle",
        hints="""inch: in; °C: C; cup: c; °F: f F; day: d; week: w; month: mo mos; year: y yo anniversary birthday;
            minute: m; %: pc pts""",
        implied_by="""year: age aged ages; %: rate margin ratio yield growth share apr apy interest discount tax vat
            probability humidity; degree: temperature temp; mmHg: bp pressure; calorie: energy""",
        in_words="in",
        excepting="except excluding unless",
        ages="old olds of_age",
        declared_scales="3: thousands",
    ),
    date_words=structure.DateWords(
        day_endings="st nd rd th",
        before_days="the",
        before_months="of day_of",
        before_years="of in",
        until="to and or through",
        around="t at on the utc",
        named_hours="0: midnight; 12: noon midday",
        full_hour="o_clock oclock",
        at_hours="at by until till from around about before after since",
        before_hours="-15: quarter_to a_quarter_to; 15: quarter_past a_quarter_past; 30: half_past",
        past_hours="past minutes_past",
        day_parts="0: in_the_morning; 12: in_the_afternoon in_the_evening; 17: at_night tonight",
        zones="""-4 -5: eastern eastern_time; -5 -6: central_time; -6 -7: mountain_time; -7 -8: pacific pacific_time;
            -5: eastern_standard_time; -4: eastern_daylight_time; -8: pacific_standard_time; -7:
            pacific_daylight_time""",
        hours="h",
    ),
    answers=structure.Answers(
        labels="answers? | (?:final|correct|best)_(?:option|choice) | final_(?:result|label|verdict)",
        lead_ins=r"""(?:answers?(?:_to_[^.:\n]{1,60}?)? | (?:final|correct|best|right)_(?:option|choice))
            (?:_(?:here|then|therefore))?_(?:is|are|(?:would|should|must|will)_be)(?:_(?:therefore|thus|indeed))?\b""",
        remarks="correct right valid consistent reasonable verified confirmed the_same as_follows",
        choices="option choice",
        reasons="because since",
        rejected="wrong incorrect",
    ),
)
