"""Names that the evidence lacks."""

from collections.abc import Iterator
from itertools import product

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.sentence import Wording, calendar_place
from aiqg_plus.claims.statements import Statement
from aiqg_plus.claims.traces import Found
from aiqg_plus.claims.wordnet import WordKind
from aiqg_plus.text.languages import any_of, words_of
from aiqg_plus.text.names import follows_title, is_that_name
from aiqg_plus.text.normalize import Span, lazy_pattern

_MOST_NAMES = 12
_LONG_NAME = 9
_adjective = lazy_pattern(any_of("roles.adjective_endings") + "$")
_double = lazy_pattern(r"-[^\W\da-z]")
_derived = lazy_pattern(any_of("roles.name_endings") + "$")


def name_faults(aligned: Alignment, names: list[int]) -> Iterator[Fault]:
    claim = aligned.claim
    if all(claim.terms[at] in aligned.evidence.postings for at in names):
        return
    for run in _runs(aligned, names):
        lacking = [at for at in run if _is_lacking(aligned, at)]
        if not lacking or _is_abbreviated(aligned, run):
            continue
        opens_with_it = run[0] == 1 and claim.text[: claim.starts[1]] == claim.spelling(0).capitalize() + " "
        is_noun = aligned.entry(claim.terms[0]).kind <= WordKind.NOTION and not calendar_place(
            claim.terms[run[0]], claim.language
        )
        if opens_with_it and is_noun and claim.terms[0] in aligned.lacking and run[0] in lacking:
            run, lacking = [0, *run], [0, *lacking]
        span = claim.span(run[0], run[-1])
        problem = f"{claim.text[slice(*span)]} is not in the evidence"
        yield Fault("name", "unsupported", problem, span, aligned.best, weight=_weight(aligned, run, lacking))


def _weight(aligned: Alignment, run: list[int], lacking: list[int]) -> Weight:
    """Capitals also mark headings, acronyms and adjectives, and a name may be given in full from common knowledge."""
    claim = aligned.claim
    proper = [at for at in lacking if _is_proper(aligned, at)]
    if calendar_place(claim.terms[run[0]], claim.language) and len(run) == 1:
        return Weight.CERTAIN if _replaces_day(aligned, run[0]) else Weight.HINT
    if claim.starts[run[-1]] < aligned.place.topic_end or (aligned.place.role == "label" and claim.text.istitle()):
        return Weight.CERTAIN if len(proper) > 1 else Weight.HINT
    if len(lacking) < len(run) and _replaces_part(aligned, run, lacking):
        return Weight.CERTAIN
    if len(lacking) == 1 and len(run) > 1:
        return Weight.DOUBT
    if follows_title(claim.text, claim.starts[run[0]]):
        return Weight.CERTAIN
    if not proper:
        return Weight.WORDING if _stands_for_name(aligned, run) or _is_all_that_is_new(aligned, run) else Weight.DOUBT
    return Weight.DOUBT if len(run) == 1 and _may_be_plain_opening(aligned, run[0]) else Weight.CERTAIN


def _may_be_plain_opening(aligned: Alignment, at: int) -> bool:
    """An unknown word that opens an item or an exclamation is as likely a rare verb or a greeting."""
    claim = aligned.claim
    if claim.text[: claim.starts[at]].strip(" (\"'“") or aligned.entry(claim.terms[at]).kind is not WordKind.UNKNOWN:
        return False
    return aligned.place.place == "item" or len(claim.terms) == 2 or claim.text.endswith("!")


def _replaces_day(aligned: Alignment, at: int) -> bool:
    """Whether the statement that the claim restates has just one day or month of that kind, which the claim lacks."""
    claim, best = aligned.claim, aligned.best
    own = calendar_place(claim.terms[at], claim.language)
    if own is None or best is None or claim.negations or best.negations:
        return False
    if aligned.share_in(best) < 0.5 and not any(held and held[0] is best for held in aligned.holders.values()):
        return False
    others = [term for term in best.terms if (place := calendar_place(term, claim.language)) and place[0] == own[0]]
    return len(others) == 1 and others[0] not in claim.term_set and not aligned.evidence.is_data


def _stands_for_name(aligned: Alignment, run: list[int]) -> bool:
    """Whether, inside a sentence that restates a statement, the word is where that has a name which the claim lacks."""
    claim, best = aligned.claim, aligned.best
    if best is None or not run[0] or best.is_record or aligned.share_in(best) < 0.6 or len(best.names) != 1:
        return False
    return claim.spelling(run[0]).istitle() and claim.term_set.isdisjoint(best.terms_in(*best.names[0]))


def _is_all_that_is_new(aligned: Alignment, run: list[int]) -> bool:
    """Whether everyday words in capitals, such as `Summit Builders`, are the subject of a fact of the evidence."""
    claim = aligned.claim
    own = {claim.terms[at] for at in run}
    if run[0] or len(run) < 2 or aligned.evidence.is_data or len(claim.term_set - own) < 3:
        return False
    return own == set(aligned.lacking) and all(claim.spelling(at).istitle() for at in run)


def _is_proper(aligned: Alignment, at: int) -> bool:
    """Whether the word can be nothing but a name: no everyday word, acronym, or adjective such as French."""
    claim = aligned.claim
    spelling, entry = claim.spelling(at), aligned.entry(claim.terms[at])
    start, end = claim.span(at, at)
    is_part = claim.text[end : end + 1] == "-" or claim.text[:start].endswith(("'s ", "’s ", "("))
    if (
        len(spelling) < 3 + 4 * is_part
        or sum(map(str.isupper, spelling)) > len(spelling) / 2
        or entry.kind > WordKind.NAME
    ):
        return False
    return not (entry.kind is WordKind.NAME and _adjective().search(claim.word(at)))


def _replaces_part(aligned: Alignment, run: list[int], lacking: list[int]) -> bool:
    """`Ines Moreau`, where the evidence has `Ines` only as `Ines Varga`."""
    claim = aligned.claim
    for at, step in product(lacking, (-1, 1)):
        if at + step not in run or at + step in lacking or not claim.spelling(at).istitle():
            continue
        # "Saudi" and "Indian" begin many names.
        if aligned.entry(claim.terms[at + step]).kind is WordKind.NAME and _adjective().search(claim.word(at + step)):
            continue
        for holder in aligned.evidence.holding({claim.terms[at + step]})[:_MOST_NAMES]:
            known = holder.terms.index(claim.terms[at + step])
            other = known - step
            if 0 <= other < len(holder.terms) and holder.terms[other] not in claim.term_set:
                start, end = holder.span(*sorted((known, other)))
                is_name = any(left <= start and end <= right for left, right in holder.names)
                if is_name and (_is_proper(aligned, at) or aligned.entry(holder.terms[other]).kind <= WordKind.NAME):
                    return True
    return False


def namesake(aligned: Alignment, statement: Statement) -> Fault | None:
    """`Virginia` where the evidence has only `West Virginia`, or the other way round."""
    claim, evidence = aligned.claim, aligned.evidence
    qualifiers = words_of("names.qualifiers")
    if statement.is_record or (
        qualifiers.isdisjoint(claim.folded)
        and qualifiers.isdisjoint(statement.folded)
        and not _double().search(claim.text + statement.text)
    ):
        return None
    for own, held in product(claim.names[:_MOST_NAMES], statement.names[:_MOST_NAMES]):
        name, other = claim.text[slice(*own)], statement.text[slice(*held)]
        if name == other or not (_is_another(claim, own, other) or _is_another(statement, held, name)):
            continue
        holders = evidence.holding(set(claim.terms_in(*own)))
        if not any(holder.text[slice(*span)] == name for holder in holders for span in holder.names):
            problem = f"{claim.says(own)} is stated, and the evidence has {statement.says(held)}"
            is_sure = aligned.share_in(statement) >= 0.8 and aligned.is_close(statement) and " " in name + other
            weight = Weight.WORDING if is_sure else Weight.HINT
            return Fault("other name", "contradicted", problem, own, statement, held, weight)
    return None


def _is_another(wording: Wording, span: Span, name: str) -> bool:
    """Whether the name at this span has the shorter `name` in it, and means something else."""
    start = wording.text.find(name, *span)
    return start >= 0 and not is_that_name(wording.text, (start, start + len(name)), name)


def _runs(aligned: Alignment, names: list[int]) -> Iterator[list[int]]:
    run: list[int] = []
    for at in names:
        if run and not aligned.claim.are_adjacent(run[-1], at):
            yield run
            run = []
        run.append(at)
    if run:
        yield run


def _is_lacking(aligned: Alignment, at: int) -> bool:
    claim = aligned.claim
    term = claim.terms[at]
    if term in aligned.evidence.postings or aligned.found[term] is Found.ASKED:
        return False
    if aligned.found[term] is Found.REWORDED and term not in aligned.stand_ins:
        return False
    entry = aligned.entry(term)
    # Korean and Korea are one name, but Mr Brown is not Mr Chocolate.
    if entry.kind is WordKind.NAME and not aligned.evidence.postings.keys().isdisjoint(entry.synonyms):
        return False
    word = claim.word(at)
    run = aligned.evidence.word_run
    if any(f" {form} " in run for form in (word, word.removesuffix("s"), word + "s")):
        return False
    root = _derived().sub("", word)
    return not (len(root) >= 4 and root != word and f" {root}" in run) and not _is_spelt_otherwise(aligned, at)


def _is_spelt_otherwise(aligned: Alignment, at: int) -> bool:
    """Whether the evidence has the word cut short (`Ave`, `Dr`), in full (`Thursday` for `Thu`), or with a typo."""
    from rapidfuzz.distance import OSA

    claim = aligned.claim
    word = claim.word(at)
    if claim.language == "english" and word in words_of("calendar.short_weekdays"):
        return True
    own = claim.terms[at]
    if len(own) >= _LONG_NAME and any(OSA.distance(own, other) <= 1 for other in aligned.evidence.postings):
        return True
    near = set(claim.terms[max(0, at - 1) : at + 2])
    for statement in dict.fromkeys(aligned.evidence.rank(sorted(near), 3) + aligned.window):
        for there, term in enumerate(statement.terms):
            other = statement.word(there)
            if other[0] != word[0] or term in claim.term_set or not statement.spelling(there)[0].isupper():
                continue
            is_placed = not near.isdisjoint(statement.terms[max(0, there - 1) : there + 2])
            letters = iter(word)
            if is_placed and 2 <= len(other) <= min(4, len(word) - 2) and all(letter in letters for letter in other):
                return True
            if min(len(word), len(other)) >= 6 and OSA.distance(word, other) <= 1 + (len(word) > 9):
                return True
    return False


def _is_abbreviated(aligned: Alignment, run: list[int]) -> bool:
    """Whether the evidence has the name's initials, or the name is the initials of words there."""
    claim, evidence = aligned.claim, aligned.evidence
    parts = [claim.word(at) for at in run]
    for start in range(len(parts) - 1):
        for end in range(start + 2, min(len(parts), start + 5) + 1):
            initials = [part[0].upper() for part in parts[start:end]]
            if any("".join(initials) in s.text or ".".join(initials) in s.text for s in evidence.statements):
                return True
    capitals = [part for at, part in zip(run, parts, strict=True) if claim.spelling(at).isupper()]
    return any(part in evidence.initials for part in capitals if len(part) > 1)
