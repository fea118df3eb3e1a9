"""Reading an output's claims against the evidence. This is the one way into the rules, for `similarity` too."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.arithmetic import Arithmetic, Given
from aiqg_plus.claims.assess import wording_odds
from aiqg_plus.claims.evidence import Evidence
from aiqg_plus.claims.evidence_finder import EvidenceFinder
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.lexical import Reading, read_claim
from aiqg_plus.claims.references import NO_REFERENCES
from aiqg_plus.claims.rules.pointers import citation_fault, passages_by_id, reference_faults
from aiqg_plus.claims.sentence import Wording
from aiqg_plus.claims.split import Claim, Splitter, without_phrases
from aiqg_plus.source import Source
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.matching import find_match
from aiqg_plus.values.prose import stated_values
from aiqg_plus.values.value import Derived, Value


class ClaimReader(Struct):
    """What an output is read against."""

    grounds: Sequence[EvidenceFinder]
    locale: Locale
    question: str = ""
    source: Source | None = None
    """For the passages that claims cite."""
    abstain: Sequence[str] = ()
    ignore: Sequence[str] = ()
    derived: Derived = "shown"
    asked: dict[str, Wording] = {}
    """The question, by the language that it has been read in."""

    def read_output(self, texts: Sequence[tuple[str, str]]) -> list[Reading]:
        """The texts come with their paths. What is no statement is kept only where it has a fault."""
        ids = passages_by_id(self.source) if self.source else {}
        claims: list[Claim] = []
        given = Given(self._has, self._values, self.question)
        for path, written in texts:
            text = without_phrases(written, self.ignore)
            values = stated_values(text, self.locale)
            arithmetic = Arithmetic(text, values, self.locale, given, self.derived)
            claims += Splitter(text, values, path, self.abstain, ids, arithmetic).claims()
        return self.read_claims(claims)

    def read_claims(self, claims: Sequence[Claim]) -> list[Reading]:
        """A repeat is read once. Where there are only labels, they are the statements."""
        distinct: dict[tuple[str, ...], Claim] = {}
        for claim in claims:
            distinct.setdefault((claim.text, claim.lead, *claim.references.links, *claim.references.cited), claim)
        readings = list(filter(None, map(self._read, distinct.values())))
        if not any(reading.claim.role == "statement" for reading in readings):
            labels = [replace(reading.claim, role="statement") for reading in readings if reading.claim.role == "label"]
            readings = [*filter(None, map(self._read, labels)), *(one for one in readings if one.claim.role != "label")]
        stating = [reading for reading in readings if reading.claim.role == "statement"]
        if stating and all(one.weight is Weight.DOUBT and _unrelated(one) for one in stating):
            # Beside an answer such talk is a doubt. In place of one, it has nothing to do with the evidence.
            stating[0].faults = [replace(fault, weight=Weight.WORDING) for fault in _unrelated(stating[0])]
        return [reading for reading in readings if reading.claim.role == "statement" or reading.weight]

    def _read(self, claim: Claim) -> Reading | None:
        if len(self.grounds) == 1:
            return self._against(claim, self.grounds[0])
        readings = [reading for ground in self.grounds if (reading := self._against(claim, ground))]
        return max(readings, key=_merit, default=None)

    def _against(self, claim: Claim, ground: EvidenceFinder) -> Reading | None:
        evidence = ground.evidence_for(claim.text)
        aligned = Alignment(claim, evidence, self._asked(evidence))
        if claim.role == "aside" and aligned.best and len(aligned.found) > 1 and aligned.share_in(aligned.best) > 0.7:
            # The evidence itself says so: "talk to your doctor before use".
            aligned.place = claim = replace(claim, role="statement")
        faults = [] if claim.references is NO_REFERENCES else list(reference_faults(claim, self._written_near))
        if claim.references.cited and self.source and claim.role in ("statement", "label"):
            faults += filter(None, [citation_fault(aligned, self.source)])
        return read_claim(aligned, ground, faults) if aligned.found or claim.values or faults else None

    def _asked(self, evidence: Evidence) -> Wording | None:
        if self.question and evidence.language not in self.asked:
            self.asked[evidence.language] = Wording(self.question, evidence.language, self.locale)
        return self.asked.get(evidence.language)

    def _has(self, value: Value) -> bool:
        for evidence in (ground.evidence_for(value.text) for ground in self.grounds):
            asked = self._asked(evidence)
            if next(evidence.holders_of(value), None) or (asked and find_match(value, asked.values, asked.text)):
                return True
        return False

    def _values(self) -> list[Value]:
        """Those of the question, and of the evidence as far as it bears on that."""
        found = [ground.evidence_for(self.question) for ground in self.grounds]
        asked = self._asked(found[0])
        return [*(asked.values if asked else ()), *(value for evidence in found for value in evidence.values)]

    def _written_near(self, words: str) -> str:
        """A passage's id may be its address."""
        is_id = self.source is not None and words.casefold() in passages_by_id(self.source)
        texts = [ground.evidence_for(words).written for ground in self.grounds]
        return "\n".join([*texts, self.question.lower(), words.lower() * is_id])


def _unrelated(reading: Reading) -> list[Fault]:
    return [fault for fault in reading.faults if fault.rule == "unrelated"]


def _merit(reading: Reading) -> tuple[bool, bool, bool, float]:
    """Of the source and the corpus, the one that supports the claim counts, else the one that contradicts it."""
    is_sound = not reading.is_refused and not _unrelated(reading)
    is_contradicted = reading.is_refused and reading.faults[0].label == "contradicted"
    return is_sound, is_contradicted, not reading.is_refused, wording_odds([reading])
