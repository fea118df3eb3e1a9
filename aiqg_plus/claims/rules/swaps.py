"""A claim that keeps the words of a statement and changes one for its opposite, or for another of its kind."""

from collections.abc import Iterator
from functools import cache

from aiqg_plus.claims.align import Alignment, Gap
from aiqg_plus.claims.evidence import Statement
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.sentence import Wording, terms_of
from aiqg_plus.text.normalize import Span
from aiqg_plus.text.stems import word_set

# Of each kind, only one can be meant. A slash joins two words for the same thing.
_KINDS = {
    "english": """monday tuesday wednesday thursday friday saturday sunday,
        january february march april june july august september october november december,
        two three four five six seven eight nine ten noon midnight, first second third fourth fifth sixth last,
        minute hour/hourly day/daily night/nightly week/weekly month/monthly quarter/quarterly year/yearly/annual,
        spring summer autumn/fall winter, morning afternoon evening, breakfast lunch dinner/supper,
        north/northern south/southern east/eastern west/western, half double/twice triple, gold silver bronze,
        red orange yellow green blue purple pink brown black white grey/gray, hundred thousand million billion trillion,
        mother/mom/mum father/dad son daughter brother sister husband wife uncle aunt grandmother grandfather""",
    "spanish": """lunes martes miércoles jueves viernes sábado domingo, dos tres cuatro cinco seis siete ocho nueve
        diez, enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre, hora día
        semana mes año, primavera verano otoño invierno, rojo amarillo verde azul negro blanco""",
    "german": """montag dienstag mittwoch donnerstag freitag samstag/sonnabend sonntag,
        januar februar märz april mai juni juli august september oktober november dezember,
        zwei drei vier fünf sechs sieben acht neun zehn, stunde tag woche monat jahr, frühling sommer herbst winter,
        rot gelb grün blau schwarz weiss""",
    "french": """lundi mardi mercredi jeudi vendredi samedi dimanche, deux trois quatre cinq six sept huit neuf dix,
        janvier février mars avril mai juin juillet août septembre octobre novembre décembre,
        heure jour semaine mois an/année, printemps automne hiver, rouge jaune vert bleu noir blanc""",
}
# Stop words that change the sense when the claim has the first where the evidence has the second.
_SMALL_WORDS = """all some, all most, all few, all many, every some, every most, both one, must may, must can, must
    might, may must, will may, will might, will could, is may, he she, she he, his her, her his, him her, her him, to
    from, from to, for against, against for, on off, off on, always often, always sometimes, always usually, within
    after, after within"""
_UNIVERSALS = word_set("all any every always everyone anyone")
_CONDITIONS = word_set("only if unless except over under above below")


@cache
def _kinds(language: str) -> dict[str, tuple[int, int]]:
    """For each term, its kind and which of that kind it is."""
    return {
        terms_of(language)[word]: (kind, which)
        for kind, members in enumerate(_KINDS.get(language, "").split(","))
        for which, words in enumerate(members.split())
        for word in words.split("/")
    }


@cache
def _small_words() -> dict[str, set[str]]:
    table: dict[str, set[str]] = {}
    for own, other in map(str.split, _SMALL_WORDS.split(",")):
        table.setdefault(own, set()).add(other)
    return table


def are_alternatives(term: str, other: str, language: str) -> bool:
    kinds = _kinds(language)
    return term in kinds and other in kinds and kinds[term][0] == kinds[other][0] and kinds[term] != kinds[other]


def excluding_terms(aligned: Alignment, statement: Statement) -> set[str]:
    """The claim's terms that may exclude one of the statement's. Few do, and only their gaps need be looked at."""
    held, kinds = statement.term_set, _kinds(statement.language)
    return {
        term
        for term in aligned.claim.term_set - held
        if term in kinds or not held.isdisjoint(aligned.entry(term).opposites)
    }


def swap_in(aligned: Alignment, statement: Statement, gap: Gap) -> Fault | None:
    """A term of the gap that excludes the one in its place."""
    claim = aligned.claim
    others = [there for there in range(gap.start, gap.end) if statement.terms[there] not in claim.term_set]
    for at in range(gap.first, gap.last + 1) if others else ():
        term = claim.terms[at]
        if at in aligned.in_values:
            continue
        contrary = aligned.entry(term).opposites
        for there in others:
            other = statement.terms[there]
            is_excluded = other in contrary or are_alternatives(term, other, claim.language)
            if is_excluded and _is_denied(claim, term) == _is_denied(statement, other):
                rule = "opposite" if other in contrary else _rule_for_alternative(term, claim.language)
                return swapped(rule, claim, claim.span(at, at), statement, statement.span(there, there))
    return None


def _rule_for_alternative(term: str, language: str) -> str:
    return "other day or month" if _kinds(language)[term][0] < 2 else "alternative"


def exchanged_markers(claim: Wording, statement: Statement) -> Fault | None:
    """`to A from B`, where the statement has `from A to B`."""
    own, held = _markers(claim), _markers(statement)
    changed = {
        (marker, held[term][0]): term
        for term, (marker, _) in own.items()
        if term in held and held[term][0] in _small_words()[marker]
    }
    for markers, term in changed.items():
        if markers[::-1] in changed:
            return swapped("roles", claim, own[term][1], statement, held[term][1])
    return None


def _markers(wording: Wording) -> dict[str, tuple[str, Span]]:
    """For each term that occurs once, after one of the small words: that word, and the span of the two."""
    return {
        term: (marker, (wording.words[place - 1][1], wording.words[place][2]))
        for term, place in zip(wording.terms, wording.places, strict=True)
        if place and (marker := wording.folded[place - 1]) in _small_words() and wording.terms.count(term) == 1
    }


def small_word_swaps(claim: Wording, statement: Statement) -> Iterator[Fault]:
    """`all` for `some`, `must` for `may` or `she` for `he`, between the same words."""
    table = _small_words()
    if (table.keys() & claim.folded).issubset(statement.folded):
        return
    own, held = ["", *claim.folded, ""], ["", *statement.folded, ""]
    for at, word in enumerate(own):
        if word in table and word not in held:
            for there, other in enumerate(held):
                if other in table[word] and own[at - 1] == held[there - 1] and own[at + 1] == held[there + 1]:
                    yield swapped(
                        "small word", claim, claim.words[at - 1][1:], statement, statement.words[there - 1][1:]
                    )


def widened(claim: Wording, statement: Statement) -> Fault | None:
    """`all` or `always`, where the statement has a condition that the claim leaves out."""
    if _UNIVERSALS.isdisjoint(claim.folded) or not _UNIVERSALS.isdisjoint(statement.folded):
        return None
    if _CONDITIONS.intersection(statement.folded) <= set(claim.folded):
        return None
    span = next((start, end) for word, start, end in claim.words if word in _UNIVERSALS)
    problem = f"{claim.says(span)} is stated, and the evidence sets a condition"
    return Fault("widened", "unsupported", problem, span, statement, weight=Weight.WORDING)


def swapped(rule: str, claim: Wording, span: Span, statement: Statement, against: Span) -> Fault:
    problem = f"{claim.says(span)} is stated, and the evidence has {statement.says(against)}"
    return Fault(rule, "contradicted", problem, span, statement, against)


def _is_denied(wording: Wording, term: str) -> bool:
    return any(term in negation.terms[:2] for negation in wording.negations)
