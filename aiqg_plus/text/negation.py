"""Negation, scoped to its clause, in English, Spanish, German and French."""

import re
from collections.abc import Iterable, Iterator

from aiqg_plus.text.normalize import ASCII_LETTERS, Span, lazy_pattern
from aiqg_plus.text.phrases import occurrences
from aiqg_plus.text.stems import ANY_STOP_WORD, STOP_WORDS, word_set

_WINDOW = 120
_LONGEST_LEAD = 22
"""How far before its clue a negator or an idiom can begin: "vergessen Sie bitte nicht"."""

# These negate a noun phrase and no more: "with no contract the price is $40" negates no price.
_OF_NOUNS = r"without|instead\s+of|rather\s+than|sin|en\s+(?:lugar|vez)\s+de|ohne|(?:an)?statt|sans|au\s+lieu\s+d[eu]"
_OF_CLAUSES = r"""no\s+longer|not|never|neither|nor|none|nobody|nothing|nowhere|cannot|unable|hardly
    |\w*n['’ʼ´`]t
    |(?:do|does|did|is|are|was|were|has|have|could|would|should)nt|fail(?:s|ed)?\s+to
    |nunca|jam[aá]s|tampoco|ni|ning[uú]n[oa]?|nadie|nada
    |nicht|nichts|nie|niemals|niemand|weder|kein(?:e[mnrs]?|esfalls)?
    |(?:ne(?=\s)|n(?=['’]))(?=(?:[\s'’]+\w+){1,3}\s+(?:pas|plus|jamais|rien|aucune?|guère|ni)\b)|pas|jamais|aucune?"""
# Turns of phrase that hold a negator and deny nothing.
_IDIOMS = r"""(?:not|\w+n['’]t)\s+(?:only|just|merely|to\s+mention|hesitate|forget|forgotten|worry|exceed(?:ing)?
    |a\s+problem)
    |(?:not?|nothing)\s+(?:later|earlier|sooner|more|less|fewer|greater|longer|higher|lower)\s+than
    |no\s+(?:problems?|worries|doubt|wonder|matter)|never\s+(?:mind|forget)|nothing\s+but|none\s+other
    |(?:whether\s+or|why|last\s+but|believe\s+it\s+or)\s+not|can['’]t\s+wait|without\s+(?:a\s+)?(?:doubt|fail|delay)
    |sin\s+(?:embargo|duda|problemas?)|no\s+(?:s[oó]lo|solamente|obstante|dudes?|olvides?|m[aá]s\s+(?:de|tarde))
    |no\s+(?:hay\s+(?:ning[uú]n\s+)?problema|[st]e\s+(?:preocupe|olvide)s?)|de\s+nada
    |nicht\s+(?:nur|vergessen|(?:später|früher|mehr|weniger)\s+als)|kein\s+problem|keine\s+sorge
    |(?:vergessen|zögern)\s+sie\s+(?:bitte\s+)?nicht|vergiss\s+nicht
    |non\s+seulement|pas\s+(?:seulement|de\s+(?:problème|soucis?)|plus\s+(?:tard|de))|sans\s+(?:doute|problème|souci)
    |n['’](?:hésitez?|oubliez?)\s+pas|ne\s+vous\s+inquiétez\s+pas|aucun\s+(?:problème|souci)"""
_negator = lazy_pattern(
    rf"\b(?=[abcdefhijklmnoprstuvwz])(?:(?P<idiom>{_IDIOMS})|(?P<noun>{_OF_NOUNS})|{_OF_CLAUSES}|(?P<no>no)|(?P<non>non))\b",
    re.IGNORECASE | re.VERBOSE,
)
# "No" that stands for "number", or that answers a question.
_no_as_label = lazy_pattern(r"[ \t]*(?:[.,:;#!)/=]|[-–—]\s|$|\r?\n)|-?\s*[A-Za-z/-]{0,8}\d")
_numbered_thing = lazy_pattern(
    r"\b(?:invoice|inv|order|receipt|bill|ref|reference|account|acct|tel|phone|fax|serial|item|part|reg|gst|vat|tax|"
    r"id|doc|document|ticket|policy|table|room|lot|slip|card|case|model|batch|po|co|company|customer)\.?\s+$",
    re.IGNORECASE,
)
_clause_end = lazy_pattern(
    r"""[;!?()\[\]{}|…—。，；！？\t]|[,:](?!\d)|(?<!\d)[,:]|\s[-–]+\s|--|[ ]{3}|\r?\n
    |(?<!\bmr)(?<!\bms)(?<!\bdr)(?<!\bst)(?<!\bmrs)\.(?![^\s"'”’*_])
    |\b(?:but|and|however|although|though|because|since|until|till|unless|so|while|whereas|instead|except|than|if|when
    |which|who|where|before|after|without|pero|sino|y|aunque|porque|hasta|salvo|cuando|antes|aber|sondern|und|weil|denn
    |bis|wenn|mais|et|parce|jusqu|sauf|quand|avant)\b""",
    re.IGNORECASE | re.VERBOSE,
)
# "flood, fire or theft": the commas of a list do not end the clause.
_list_goes_on = lazy_pattern(
    r"(?i)(?:,\s+(?:(?:an?|the|your)\s)?[\w$€£%-]+(?:\s[\w%-]+(?=,))?){1,6}?,?\s+(?:or|nor|ni|o|oder|noch|ou)\s"
)
_side_clause = lazy_pattern(r"\b(?:if|unless|who|when|whether)\s+(?:\w+\s+){0,3}$", re.IGNORECASE)
_label_denied = lazy_pattern(
    r"""(?i)["'”’*_]*(?:-free\b| *[:=?] *["'*]*(?:no|false|none|nein|non)["'*]* *(?:[,;}\r\n]|\.?$|\.\s+(?!\d)))"""
)
_denial_after = lazy_pattern(
    r"""["'”’*_]*\s+(?:(?:is|was)(?:\s+not|n['’]t)\s+(?:(?:the|your|our|my|his|her|their)\s(?!only)|correct|right\b)
    |(?:is|was)\s+(?:wrong|incorrect)\b|no\s+(?:es|era)\s+(?:el|la|su|tu|correct[oa])\b
    |(?:ist|war)\s+nicht\s+(?:der|die|das|ihre?|deine?|richtig|korrekt)\b|nicht(?:\s+mehr)?\s*(?:[.!,;]|$)
    |n['’]est\s+pas\s+(?:le|la|votre|ton|ta|correcte?)\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_past = lazy_pattern(r"(?i)\b(?:was|were|used to \w+|previously|formerly|originally)(?: (?:on|at|in))? $")
_now = lazy_pattern(
    r"(?i)[^.!?\n]{0,40}(?:\. )?(?:\w+['’ ]){0,2}\bnow(?: (?:it|they|is|are|it['’]s|costs?|only|just|on|at|in))* "
)
_word = lazy_pattern(r"[^\W_]+(?:[.,:]\d+)*")

# The ASCII part of every word that the patterns above need: "t" is from "n't", "jam" from "jamás".
_CLUES = frozenset(
    b"""hardly no not t never neither nor none nobody nothing nowhere cannot unable without instead rather non free
        false wrong incorrect dont doesnt didnt isnt arent wasnt werent hasnt havent couldnt wouldnt shouldnt fail
        fails failed sin lugar vez nunca jam jamas tampoco ni ning ningun ninguno ninguna nadie nada nicht nichts nie
        niemals niemand weder nein ohne statt anstatt kein keine keinem keinen keiner keines keinesfalls ne n pas
        jamais aucun aucune sans lieu""".split()
)
_CLUE_WORDS = frozenset(clue.decode() for clue in _CLUES)

# Words that may stand between a negator and the very thing that it negates.
_FILLERS = word_set(
    """a an the any be been being yet ever even currently fully actually really quite at all to get got considered
    number es está están fue fueron ha han sido sea será ser se todavía aún un una el la mehr noch ganz ein eine der
    die das est sont était été être sera ont pas plus jamais encore de d du une le"""
)
_ASCII_FILLERS = frozenset(" ".join(_FILLERS).encode("ascii", "replace").translate(ASCII_LETTERS).split()) - _CLUES
_NEGATOR_ENDS = _CLUES | {b"longer", b"than", b"of", b"s", b"u"}
_POSSESSIVES = word_set("your our my his her their su tu ihre ihren deine votre")
_COPULAS = word_set("is are was were es sea ist est")
# After these, "no" is Spanish.
_VERBS_OF_AMOUNTS = word_set("cuesta cuestan vale valen paga pagas debe debes cobra cobramos tiene tienes tarda dura")
_NOT_CONTENT = ANY_STOP_WORD | _FILLERS
_ENDS_NOUN_PHRASE = STOP_WORDS["english"] - word_set("a an the any of or nor your our their its his her me he has s")
_NOUN_NEGATOR_ENDS = _ENDS_NOUN_PHRASE | word_set("es son por para ist sind für est sont pour")


def is_negated(text: str, start: int, end: int, reach: int = 3) -> bool:
    """Whether the text denies `text[start:end]`. See `negation_of`."""
    return negation_of(text, start, end, reach) is not None


def negation_of(text: str, start: int, end: int, reach: int = 3) -> Span | None:
    """The span of the words that deny `text[start:end]`, in its clause and with at most `reach` content words between.

    With a `reach` of 0 only the thing itself is denied: "not yet paid", but not "we could not call Ann". A span that
    has a negation of its own is never denied.
    """
    first = start - _WINDOW if start > _WINDOW else 0
    stop = text.rfind(". ", first, start)
    if stop > 3 and text[stop - 3 : stop].islower():
        first = stop
    if not may_negate(text[first : end + 24]):
        return None
    if label := _label_denied().match(text, end, end + 60):
        return label.span()
    if not reach and not _may_follow_negator(text[first:start]):
        return None
    found = None
    for negator in _negators(text, first, end):
        if negator.end() > start:
            return None
        found = negator
    if found and _reaches(text, found, start, reach):
        return found.span()
    after = _denial_after().match(text, end, end + 60) if reach else None
    return after.span() if after else None


def is_superseded(text: str, old: Span, new: Span) -> bool:
    """Whether the text says that one thing has replaced another: "it was $90 but is now $120"."""
    is_past = _past().search(text, max(0, old[0] - 24), old[0])
    return bool(is_past and _now().fullmatch(text, old[1], min(new[0], old[1] + 80)))


def may_negate(text: str) -> bool:
    """A quick test that is true of any text with a negation, and of few others."""
    return not _CLUES.isdisjoint(text.encode("ascii", "replace").translate(ASCII_LETTERS).split())


def has_clue(words: Iterable[str]) -> bool:
    """`may_negate` for a text that is already cut into runs of ASCII letters and digits, in lower case."""
    return not _CLUE_WORDS.isdisjoint(words)


def _may_follow_negator(before: str) -> bool:
    words = reversed(before.encode("ascii", "replace").translate(ASCII_LETTERS).split())
    return next((word for word in words if word not in _ASCII_FILLERS), b"") in _NEGATOR_ENDS


def negations(text: str) -> Iterator[tuple[int, int, int]]:
    """Each negation: where its word starts and ends, and where its scope ends."""
    for negator in _negators(text, 0, len(text)):
        start, end = negator.span()
        stop = _scope_end(text, end, min(len(text), end + _WINDOW))
        for word in _word().finditer(text, end, stop):
            if negator["non"]:
                stop = word.end()
                break
            if word[0].lower() in _scope_enders(negator):
                stop = word.start()
                break
        yield start, end, stop


def _negators(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """The negators that begin in `start:end`. The pattern is slow, so it is tried only around the clues."""
    letters = b" " + text[start : end + _LONGEST_LEAD].encode("ascii", "replace").translate(ASCII_LETTERS) + b" "
    clues: list[int] = []
    for clue in _CLUES.intersection(letters.split()):
        clues += occurrences(letters, b" " + clue + b" ")
    position = start
    for at in sorted(clues):
        at += start
        while position <= at:
            match = _negator().search(text, max(position, at - _LONGEST_LEAD), at + 60)
            if match is None or match.start() > at or match.start() >= end:
                break
            position = match.end()
            if not match["idiom"] and not (match["no"] and _is_label(text, *match.span())):
                yield match


def _is_label(text: str, start: int, end: int) -> bool:
    before = text[max(0, start - 12) : start]
    if text[start] == "n" and before.endswith((", ", " y ", " is ", " are ")) and text[end : end + 1] == " ":
        return False
    if _no_as_label().match(text, end, end + 16):
        return True
    return text[start] == "N" and _numbered_thing().search(before) is not None


def _scope_enders(negator: re.Match[str]) -> frozenset[str]:
    # Spanish "no" negates a verb, so only English words end its scope.
    return _NOUN_NEGATOR_ENDS if negator["noun"] else _ENDS_NOUN_PHRASE if negator["no"] else frozenset()


def _scope_end(text: str, start: int, limit: int) -> int:
    """Where the clause that goes on at `start` ends, `limit` at the latest."""
    list_end = 0
    # A little past the limit, since what ends a clause depends on what follows it.
    for mark in _clause_end().finditer(text, start, limit + 2):
        at = mark.start()
        if at >= limit:
            break
        if mark[0] == ",":
            if at >= list_end and (items := _list_goes_on().match(text, at, at + _WINDOW)):
                list_end = items.end()
            if at < list_end:
                continue
        if mark[0][-1] != "\n" or not _is_wrapped(text, at, mark.end()):
            return at
    return limit


def _is_wrapped(text: str, start: int, end: int) -> bool:
    """Whether a line break falls inside a sentence, as opposed to between the lines of a form or a list."""
    last = text[max(0, start - 20) : start].rstrip(" ").rpartition(" ")[2].replace("’", "'")
    following = text[end : end + 20].lstrip(" ")
    if not (last.islower() and following[:1].strip()) or following[0] in "-*•":
        return False
    return last in _NOT_CONTENT or last == "never" or (following[0].islower() and ":" not in following)


def _reaches(text: str, negator: re.Match[str], start: int, reach: int) -> bool:
    if _scope_end(text, negator.end(), start) < start:
        return False
    gap = text[negator.end() : start]
    between = _word().findall(gap.lower())
    if negator["non"]:
        return not between
    if not reach:
        return _FILLERS.issuperset(between)
    if not _scope_enders(negator).isdisjoint(between):
        return False
    content = sum(word not in _NOT_CONTENT for word in between)
    if (negator["noun"] or negator["no"]) and content == len(between) and not text[start].isalpha():
        # "without tax $40" states the amount.
        return not between or between[0] in _VERBS_OF_AMOUNTS
    if _side_clause().search(text, max(0, negator.start() - 40), negator.start()):
        return content <= min(reach, 1) and "," not in gap
    if content and between[-1] == "the" and text[start] in "$€£":
        return False
    return content <= reach + gap.count(",") * 2 and not _is_taken_for_granted(between)


def _is_taken_for_granted(between: list[str]) -> bool:
    """In "we could not take your payment of $74" and "I have not seen your dog Pip" the amount and the name stand."""
    owner = next((at for at, word in enumerate(between) if word in _POSSESSIVES), 0)
    verb, thing = between[:owner], between[owner + 1 :]
    return not (_NOT_CONTENT.issuperset(verb) or _NOT_CONTENT.issuperset(thing)) and _COPULAS.isdisjoint(thing)
