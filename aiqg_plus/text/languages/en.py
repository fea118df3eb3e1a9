from aiqg_plus.text.languages.structure import Grammar, Language, Negators, Numbers

LANGUAGE = Language(
    "en",
    "english",
    grammar=Grammar(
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
        conditions="if unless who when whether",
        abbreviations="mr ms mrs dr st",
        possessives="your our my his her their",
        copulas="is are was were",
        past="was were used_to previously formerly originally",
        present="now currently today presently nowadays is are",
        verbs_of_amounts="costs cost",
    ),
    negators=Negators(
        of_clauses="""no_longer not never neither nor none nobody nothing nowhere cannot unable hardly fail_to fails_to
            failed_to dont doesnt didnt isnt arent wasnt werent hasnt havent couldnt wouldnt shouldnt""",
        of_nouns="without instead_of rather_than",
        of_words="non",
        forms=r"\w*n['’ʼ´`]t",
        idioms=r"""(?:not|\w+n['’]t)_(?:only|just|merely|to_mention|hesitate|forget|forgotten|worry|exceed(?:ing)?
            |a_problem)|(?:not?|nothing)_(?:later|earlier|sooner|more|less|fewer|greater|longer|higher|lower)_than
            |no_(?:problems?|worries|doubt|wonder|matter)|never_(?:mind|forget)|nothing_but|none_other|can['’]t_wait
            |(?:whether_or|why|last_but|believe_it_or)_not|without_(?:a_)?(?:doubt|fail|delay)""",
        answers="no false none",
        suffixes="free",
        afterwards=r"""(?:is|was)(?:_not|n['’]t)_(?:(?:the|your|our|my|his|her|their)\s(?!only)|correct|right\b)
            |(?:is|was)_(?:wrong|incorrect)\b""",
        clues="t wrong incorrect",
        fillers="""a an the any be been being yet ever even currently fully actually really quite at all to get got
            considered number""",
        in_noun_phrases="a an the any of or nor your our their its his her me he has s",
        numbered_things="""invoice inv order receipt bill ref reference account acct tel phone fax serial item part reg
            gst vat tax id doc document ticket policy table room lot slip card case model batch po co company
            customer""",
    ),
    numbers=Numbers(
        bounds="""over: over more_than above at_least; under: nearly almost under less_than fewer_than; about: about
            around roughly approximately""",
        day_endings="st nd rd th",
    ),
)
