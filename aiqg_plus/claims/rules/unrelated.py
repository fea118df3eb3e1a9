"""A claim on which the evidence has nothing."""

import re
import unicodedata
from operator import countOf

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.sentence import LONGEST_QUOTED
from aiqg_plus.claims.traces import Found
from aiqg_plus.claims.wordnet import WordKind
from aiqg_plus.text.asides import makes_offer
from aiqg_plus.text.languages import pattern_of, words_of

_MANY_THINGS = 4
_MANY_TERMS = 6


def unrelated(aligned: Alignment, unknown: set[str]) -> Fault | None:
    """`unknown` are the terms that the evidence has nothing like. Talk that reports no fact is only a doubt."""
    whole = (0, len(aligned.claim.text))
    if not aligned.evidence.statements:
        return Fault("unrelated", "unsupported", "nothing was retrieved", whole)
    if not _is_unrelated(aligned, unknown):
        return None
    problem = f"nothing in the evidence is like {aligned.claim.says(whole, LONGEST_QUOTED)}"
    weight = Weight.WORDING if _reports_fact(aligned, unknown) else Weight.DOUBT
    return Fault("unrelated", "unsupported", problem, whole, aligned.best, weight=weight)


def _reports_fact(aligned: Alignment, unknown: set[str]) -> bool:
    """No list has every pleasantry, so a fact is told by its form: it offers something, or is about things.

    The more a sentence is addressed to the reader, the more new things it must name.
    """
    claim = aligned.claim
    text, is_item = claim.text.strip(), aligned.place.place != "sentence"
    if makes_offer(text):
        return True
    if text.endswith(("!", "！")) or unicodedata.category(text[-1]) == "So":
        least = _MANY_THINGS
    elif claim.language != "english":
        # Only English has a lexicon that tells things from notions.
        talk = re.search(pattern_of("asides.talk", claim.language), text.lower(), re.VERBOSE)
        return len(unknown) >= _MANY_TERMS and not talk
    elif _is_command(aligned) or not words_of("asides.advising").isdisjoint(claim.folded):
        least = _MANY_THINGS
    elif aligned.evidence.is_data:
        # An overview of data sums it up in words of its own.
        least = 3
    elif _is_comment(aligned):
        least = 1 if is_item or len(unknown) >= _MANY_TERMS else 3
    else:
        least = 0 if is_item or len(unknown) >= _MANY_TERMS - 1 else 2
    return claim.language == "english" and sum(aligned.entry(term).kind <= WordKind.THING for term in unknown) >= least


def _is_command(aligned: Alignment) -> bool:
    """Whether a sentence opens with the bare form of a verb."""
    term, word = aligned.claim.stems[0], aligned.claim.folded[0]
    is_verb = aligned.entry(term).kind in (WordKind.ACTION, WordKind.STATE)
    return aligned.place.place == "sentence" and is_verb and word[:-1] in term and word[-1] != "s"


def _is_comment(aligned: Alignment) -> bool:
    """Whether it goes on from what was said before, or speaks to the reader."""
    claim = aligned.claim
    is_fragment = claim.text.strip()[0].islower() and aligned.place.excerpt.start > 0
    is_personal = not words_of("asides.persons").isdisjoint(claim.folded)
    return is_fragment or is_personal or claim.folded[0] in words_of("asides.pointing")


def _is_unrelated(aligned: Alignment, unknown: set[str]) -> bool:
    """Whether most of its terms are new, and no statement has more than one or two of the rest."""
    # A value that the evidence lacks has a rule of its own.
    shared = countOf(aligned.found.values(), Found.ALIGNED) + len(aligned.values)
    if shared > 2:
        return False
    size, new = len(aligned.found) + len(aligned.values), len(unknown)
    lacking = len(aligned.lacking) - countOf(aligned.lacking.values(), Found.ASKED)
    if aligned.evidence.is_data:
        # Putting data into words takes words that it lacks.
        return shared <= 1 and new >= max(4, 0.8 * size)
    if (shared <= 1 and new >= max(3, 0.6 * size)) or (shared <= 2 and lacking >= max(5, 0.8 * size)):
        return True
    if aligned.place.place == "item":
        return not aligned.claim.text.endswith(".") and shared <= 1 and new >= 2 and lacking >= max(3, 0.6 * size)
    has_thing = any(aligned.entry(term).kind <= WordKind.THING for term in unknown)
    return new >= 2 and size <= 4 and size - lacking <= 1 and (has_thing or new == size) and not aligned.values
