"""Sentences that state nothing: abstentions, courtesies and questions."""

import re
from collections.abc import Sequence

from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.phrases import SearchText, phrase_key
from aiqg_plus.text.sentences import sentences

# Matched against a clause's folded words, so "I'm" is "i m". An open end takes a few words and no digit.
_FEW_WORDS = r"(?:[ ][^\W\d]+){0,9}"
_COURTESY = rf"""(?:hi|hello|hey|dear|greetings|good[ ](?:morning|afternoon|evening|day)|hola|estimad[oa]|hallo
    |buen[oa]s[ ](?:días|tardes|noches)|guten[ ](?:tag|morgen|abend)|bonjour|bonsoir)(?:[ ][^\W\d]+){{0,2}}
    |sure(?:[ ]thing)?|certainly|of[ ]course|absolutely|ok(?:ay)?|alright|great|got[ ]it|understood|well|unfortunately
    |no[ ](?:problem|worries)|you[ ](?:re|are)[ ](?:very[ ])?welcome|my[ ]pleasure|(?:good)?bye|cheers|take[ ]care
    |(?:best|kind|warm)[ ](?:regards|wishes)|regards|sincerely|good[ ]luck|enjoy(?:[ ]your[ ]\w+)?
    |(?:(?:that|this|what)[ ](?:s[ ]|is[ ])?an?[ ])?(?:great|good|excellent|interesting)[ ]question
    |(?:many[ ])?thank(?:s|[ ]you)(?:[ ](?:so|very)[ ]much|[ ]again)?(?:[ ]for{_FEW_WORDS})?
    |(?:i[ ](?:m|am)[ ]|we[ ](?:re|are)[ ])?(?:so[ ]|very[ ]
    |really[ ])?(?:sorry(?:[ ](?:for|about|to[ ]hear){_FEW_WORDS})?|afraid)
    |(?:(?:i|we)[ ]apologi[sz]e|(?:my[ ]|our[ ])?apologies)(?:[ ]for{_FEW_WORDS})?
    |(?:(?:i|we)[ ])?hope[ ](?:this|that|it)[ ](?:\w+[ ])?(?:helps?|helped|answers|clarifies
    |(?:is|was)[ ]helpful){_FEW_WORDS}
    |(?:(?:i|we)[ ](?:m|am|re|are|d[ ]be|would[ ]be|ll[ ]be)[ ])?(?:happy|glad|here)[ ](?:to|i[ ]could)[ ](?:help
    |assist){_FEW_WORDS}
    |(?:please[ ]|just[ ])?(?:let[ ](?:me|us)[ ]know|feel[ ]free[ ]to
    |(?:do[ ]not|don[ ]t)[ ]hesitate[ ]to){_FEW_WORDS}{_FEW_WORDS}
    |(?:if|should)[ ](?:you[ ](?:have|need)|there[ ](?:s|is))[ ](?:any\w*|more|further|other){_FEW_WORDS}{_FEW_WORDS}
    |have[ ]a[ ](?:great|nice|good|wonderful|lovely)[ ]\w+
    |claro(?:[ ]que[ ]sí)?|por[ ]supuesto|de[ ]nada|con[ ](?:mucho[ ])?gusto|lo[ ](?:siento|sentimos|lamento)
    |lamentablemente
    |(?:muchas[ ])?gracias(?:[ ]por{_FEW_WORDS})?|espero[ ](?:que[ ]esto|haber){_FEW_WORDS}|no[ ]dudes?[ ]en{_FEW_WORDS}
    |(?:un[ ])?saludos?(?:[ ]cordiales)?|no[ ]hay[ ]problema
    |si[ ](?:tienes?|necesitas?)[ ](?:más|alguna|algo){_FEW_WORDS}
    |gerne?(?:[ ]geschehen)?|natürlich|selbstverständlich|kein[ ]problem|leider|(?:es[ ])?tut[ ]mir[ ]leid
    |entschuldigung
    |(?:vielen[ ]dank|danke)(?:[ ]für{_FEW_WORDS})?|ich[ ]hoffe|das[ ]hilft{_FEW_WORDS}
    |(?:mit[ ]freundlichen|viele)[ ]grüssen?
    |bien[ ]sûr|avec[ ]plaisir|de[ ]rien|(?:je[ ]suis[ ])?désolée?|malheureusement|pas[ ]de[ ](?:problème|souci)
    |cordialement
    |merci(?:[ ]beaucoup)?(?:[ ]pour{_FEW_WORDS})?|j[ ]espère[ ]que[ ]cela{_FEW_WORDS}
    |n[ ]hésitez[ ]pas{_FEW_WORDS}{_FEW_WORDS}
    |bonne[ ](?:journée|soirée)"""
_courtesy = lazy_pattern(_COURTESY, re.VERBOSE)
_clause_break = lazy_pattern(r"[,;:!.—–]+|\s-\s|\b(?:but|pero|aber|mais)\b", re.IGNORECASE)


def is_question(sentence: str) -> bool:
    return sentence.rstrip(" \t\r\n\"'”’»)*_!").endswith(("?", "？", "؟"))


def is_courtesy(sentence: str) -> bool:
    """Whether the sentence is only a greeting, thanks, an apology or an offer of more help."""
    if len(sentence) > 300:
        return False
    return all(_courtesy().fullmatch(key) for clause in _clause_break().split(sentence) if (key := phrase_key(clause)))


def is_abstention(sentence: str, phrases: Sequence[str]) -> bool:
    """Whether the sentence has one of the phrases by which an output declines to answer."""
    searched = SearchText(sentence)
    return any(phrase in searched for phrase in phrases)


def abstains(text: str, phrases: Sequence[str]) -> bool:
    """Whether the text declines to answer, and otherwise has only courtesies and questions."""
    if not is_abstention(text, phrases):
        return False
    parts = [text[start:end] for start, end in sentences(text)]
    return all(is_abstention(part, phrases) or is_question(part) or is_courtesy(part) for part in parts)
