"""Links and identifiers that the evidence lacks, citations of the wrong passage, and a silence that is none."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.sentence import LONGEST_QUOTED, Wording, listed_terms
from aiqg_plus.claims.split import Claim
from aiqg_plus.claims.statements import Statement
from aiqg_plus.source import Passage, Source
from aiqg_plus.text.asides import silence_in
from aiqg_plus.text.clauses import clauses
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.normalize import lazy_pattern

_LITERALS = frozenset(("true", "false", "null", "none", "nil"))
_scheme = lazy_pattern(r"^(?:https?://|mailto:)?(?:www\.)?")


def reference_faults(claim: Claim, written_near: Callable[[str], str]) -> Iterator[Fault]:
    """`written_near` gives the evidence and the question as they are written, in lower case, for a thing to find."""
    whole = (0, len(claim.text))
    for link in claim.references.links:
        if not _has_link(link, written_near(link)):
            yield Fault("link", "unsupported", f"{link} is not in the evidence", whole)
    for name in claim.references.identifiers:
        written = written_near(name)
        # A path or an attribute may be put together from parts that the evidence names.
        pieces = [piece for piece in re.split("[./]", name.lower()) if piece]
        if name.lower() not in _LITERALS and not _has_word(name.lower(), written):
            weight = Weight.DOUBT if all(_has_word(piece, written) for piece in pieces) else Weight.CERTAIN
            yield Fault("identifier", "unsupported", f"`{name}` is not in the evidence", whole, weight=weight)


def _has_word(word: str, written: str) -> bool:
    return word in written and re.search(rf"(?<!\w){re.escape(word)}(?!\w|-\w)", written) is not None


def _has_link(link: str, written: str) -> bool:
    """As it is, less a query or a fragment; or as an address and a path that the evidence gives apart."""
    address = _scheme().sub("", re.split("[#?]", link.lower())[0]).rstrip("/")
    cuts = [at for at, mark in enumerate(address) if mark == "/"]
    ends = r"(?=/?(?![\w/-]|\.\w))"
    return _has_word(address, written) or any(
        address[:at] in written
        and re.search(re.escape(address[:at]) + ends, written)
        and re.search(rf"(?<![\w/]){re.escape(address[at:])}{ends}", written)
        for at in cuts
    )


def citation_fault(aligned: Alignment, source: Source) -> Fault | None:
    """A clause that a passage states, while those that the sentence cites have little of it."""
    claim = aligned.claim
    names = list(dict.fromkeys(aligned.place.references.cited))
    cited = _terms_cited(names, source, claim)
    if cited is None:
        return None
    stated = {claim.terms[at] for at in aligned.in_values}.union(aligned.found)
    spans = [(0, len(claim.text)), *clauses(claim.text)]
    for number, span in enumerate(spans if len(spans) > 2 else spans[:1]):
        terms = {aligned.stand_ins.get(term, term) for term in stated.intersection(claim.terms_in(*span))}
        held = {term for term in terms if term in cited or not cited.isdisjoint(aligned.entry(term).synonyms)}
        for statement in aligned.evidence.rank(sorted(terms), 1):
            shared = terms & statement.term_set
            if not statement.term_set <= cited and _is_better(shared, held, terms, is_part=bool(number)):
                listed = ", ".join(f"[{name}]" for name in names)
                problem = f"{listed} does not support {claim.says(span, LONGEST_QUOTED)}{_instead(statement, source)}"
                return Fault("citation", "unsupported", problem, span, statement)
    return None


def _is_better(shared: set[str], cited: set[str], terms: set[str], is_part: bool) -> bool:
    """Whether a statement has clearly more of the terms than the cited passages. One clause may be mere background."""
    there, here = _weigh(shared), _weigh(cited)
    if there < 0.5 * _weigh(terms):
        return False
    if is_part:
        return there >= max(3 * here, 4) and sum(map(str.isalpha, shared)) > 1
    return there >= here + 2 and here <= 0.6 * there


def _weigh(terms: set[str]) -> int:
    return len(terms) + sum(map(str.isdigit, terms))


def passages_by_id(source: Source) -> dict[str, list[Passage]]:
    """The ids are in lower case. Pieces of one document may share its id."""
    if ("passages",) not in source.memo:
        by_id: dict[str, list[Passage]] = {}
        for passage in source.passages:
            by_id.setdefault(passage.id.strip().casefold(), []).append(passage)
        source.remember(("passages",), by_id)
    found: dict[str, list[Passage]] = source.memo["passages",]
    return found


def _terms_cited(names: Sequence[str], source: Source, claim: Wording) -> set[str] | None:
    """None where a name is no passage's, since the prompt may have numbered them in another way."""
    terms: set[str] = set()
    for name in names:
        if name not in passages_by_id(source):
            return None
        for passage in passages_by_id(source)[name]:
            # A passage's other members, such as its title, stand around its text, up to a blank line.
            start = source.text.rfind("\n\n", 0, passage.start) + 1
            end = source.text.find("\n\n", passage.start + len(passage.text))
            terms |= Wording(source.text[start : end if end > 0 else None], claim.language, claim.locale).term_set
    return terms


def _instead(statement: Statement, source: Source) -> str:
    if statement.part.file:
        return "; the corpus does"
    position = statement.part.start + statement.excerpt.start
    at = bisect_right(source.passages, position, key=lambda passage: passage.start)
    return f"; [{source.passages[max(0, at - 1)].id}] does"


def silence_fault(aligned: Alignment) -> Fault | None:
    """The claim says that the source does not mention a topic, and one statement has all of it."""
    claim = aligned.claim
    words = silence_in(claim.text)
    if words is None or not words_of("asides.particulars").isdisjoint(claim.folded):
        return None
    idle = listed_terms("asides.sources", claim.language) | listed_terms("asides.conversation", claim.language)
    after, before = claim.terms_in(words[1], len(claim.text)), claim.terms_in(0, words[0])
    topic = {term for term in after if term in aligned.found} - idle or {
        term for term in before if term in aligned.found
    } - idle
    holders = [
        holder
        for holder in aligned.evidence.holding(topic)
        if not (holder.is_record or holder.negations or "?" in holder.text)
    ]
    if not holders:
        return None
    # A topic may be named and still not be explained. A figure beside it is something said of it.
    is_said = any(not value.implied for value in holders[0].values) and len(topic) >= len(holders[0].term_set) / 4
    problem = f"{claim.says((0, len(claim.text)))} is stated, and the evidence speaks of it"
    weight = Weight.CERTAIN if is_said or len(topic) >= 0.6 * len(holders[0].term_set) else Weight.DOUBT
    return Fault("silence", "contradicted", problem, words, holders[0], weight=weight)
