"""Sentences that state nothing: abstentions, courtesies and questions."""

from collections.abc import Sequence

from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.phrases import SearchText, phrase_key
from aiqg_plus.text.sentences import sentences

# One pattern a line, matched against a clause's folded words, so "I'm" is "i m". A … is a few more words.
_COURTESIES = r"""
    (hi|hello|hey|dear|greetings|good (morning|afternoon|evening|day))( \w+){0,2}
    sure( thing)?|certainly|of course|absolutely|ok(ay)?|alright|great|got it|understood|well|unfortunately|however
    no (problem|worries)|you (re|are) (very )?welcome|my pleasure|(good)?bye|cheers|take care
    ((best|kind|warm) )?(regards|wishes)|sincerely|good luck|enjoy( your \w+)?
    have a (great|nice|good|wonderful|lovely) \w+
    ((that|this|what) (s |is )?an? )?(great|good|excellent|interesting) question
    (many )?thank(s| you)( (so|very) much| again)?( for…)?
    ((i|we) (m|am|re|are) )?(so |very |really )?(sorry( (for|about|to hear)…)?|afraid)
    ((i|we) apologi[sz]e|(my |our )?apologies)( for…)?
    ((i|we) )?hope (this|that|it) (\w+ )?(helps?|helped|answers|clarifies|(is|was) helpful)…
    ((i|we) (m|am|re|are|d be|would be|ll be) )?(happy|glad|here) (to|i could) (help|assist)…
    (please |just )?let (me|us) know( if (there (s|is|are)|this is|you are))?……
    (please )?(feel free|(do not|don t) hesitate) to (ask|reach|contact|let|get in touch|write|call)( if there is)?……
    (if|should) you (have|need)( any)?( other| more| further| additional)? (questions?|concerns|help|assistance)……
    (if|should) (you need|there (s|is)) (anything|more information|further information)……
    (hola|estimad[oa]|buen[oa]s (días|tardes|noches))( \w+){0,2}
    claro( que sí)?|por supuesto|de nada|con (mucho )?gusto|lo (siento|sentimos|lamento)|lamentablemente
    (muchas )?gracias( por…)?|espero (que esto|haber)…|no dudes? en…|(un )?saludos?( cordiales)?|no hay problema
    si (tienes?|necesitas?) (más|alguna|algo)…
    (hallo|guten (tag|morgen|abend))( \w+){0,2}
    gerne?( geschehen)?|natürlich|selbstverständlich|kein problem|leider|(es )?tut mir leid|entschuldigung
    (vielen dank|danke)( für…)?|ich hoffe|das hilft…|(mit freundlichen|viele) grüssen?
    (bonjour|bonsoir)( \w+){0,2}
    bien sûr|avec plaisir|de rien|(je suis )?désolée?|malheureusement|pas de (problème|souci)|cordialement
    merci( beaucoup)?( pour…)?|j espère que cela…|n hésitez pas……|bonne (journée|soirée)
"""
# Such a word makes a statement of a clause: "thanks for waiting and your refund was approved".
_statement = lazy_pattern(r"\d|\b(?:and|that) (?:\w+ ){0,3}(?:is|are|was|were|has|will)\b")
_courtesy = lazy_pattern(
    "|".join(_COURTESIES.strip().split("\n    ")).replace("(", "(?:").replace("…", r"(?: \w+){0,9}")
)
_BUT = ("but", "pero", "aber", "mais")
_clause_break = lazy_pattern(rf"(?i)[,;:!.—–]+|\s-\s|\b(?:{'|'.join(_BUT)})\b")
_goes_on_to_a_figure = lazy_pattern(r"(?is)\b(?:but|however|pero|aber|mais)\b.{0,200}?(?<![\[\d])\d")


def is_question(sentence: str) -> bool:
    return sentence.rstrip(" \t\r\n\"'”’»)*_!").endswith(("?", "？", "؟"))


def is_courtesy(sentence: str) -> bool:
    """Whether the sentence is only a greeting, thanks, an apology or an offer of more help."""
    if len(sentence) > 300:
        return False
    # Most sentences are told by their opening, without being cut into clauses.
    key = phrase_key(sentence) if sentence.isascii() else ""
    if key and not key.startswith(_BUT) and not _courtesy().match(key):
        return False
    clauses = filter(None, map(phrase_key, _clause_break().split(sentence)))
    return all(_courtesy().fullmatch(clause) and not _statement().search(clause) for clause in clauses)


def is_abstention(sentence: str, phrases: Sequence[str]) -> bool:
    """Whether the sentence has one of the phrases by which an output declines to answer.

    "I cannot say for sure, but it costs $9" answers after all.
    """
    spans = filter(None, map(SearchText(sentence).find, phrases))
    return any(not _goes_on_to_a_figure().search(sentence, end) for _, end in spans)


def abstains(text: str, phrases: Sequence[str]) -> bool:
    """Whether the text declines to answer, and otherwise has only courtesies and questions."""
    if not any(map(SearchText(text).find, phrases)):
        return False
    parts = [text[start:end] for start, end in sentences(text)]
    return all(is_abstention(part, phrases) or is_question(part) or is_courtesy(part) for part in parts)
