"""Finding a claim's evidence in a source or a corpus of any size."""

from collections import OrderedDict
from collections.abc import Sequence

from aiqg_plus.claims.evidence import Evidence, language_of_text
from aiqg_plus.claims.search import PassageIndex, passage_spans
from aiqg_plus.claims.statements import EvidencePart, statements_of
from aiqg_plus.values.locale import Locale

_LONGEST_READ_WHOLE = 100_000
# Read into statements, a character takes about 75 bytes, and its share of the traces up to as many again.
_CHARACTERS_REMEMBERED = 600_000
_OVERHEAD = 200


class EvidenceFinder:
    """Small evidence is read whole, and large evidence is searched."""

    def __init__(self, parts: Sequence[EvidencePart], locale: Locale) -> None:
        self._held: Evidence | PassageIndex
        if sum(len(part.text) for part in parts) <= _LONGEST_READ_WHOLE:
            language = language_of_text(" ".join(part.text for part in parts))
            statements = [statement for part in parts for statement in statements_of(part, language, locale)]
            self._held = Evidence(statements, language, locale)
        else:
            self._held = PassageIndex(parts, locale)

    def evidence_for(self, claim: str) -> Evidence:
        return self._held if isinstance(self._held, Evidence) else self._held.evidence_for(claim)


class _RecentSources:
    """The rows of a log often share a source. The latest are kept, up to a bound that keeps memory flat."""

    def __init__(self) -> None:
        self._grounds: OrderedDict[tuple[str, Locale], EvidenceFinder] = OrderedDict()
        self._characters = 0

    def grounds_of(self, text: str, locale: Locale) -> EvidenceFinder:
        key = (text, locale)
        if grounds := self._grounds.get(key):
            self._grounds.move_to_end(key)
            return grounds
        spans = passage_spans(text) if len(text) > _LONGEST_READ_WHOLE else [(0, len(text))]
        grounds = self._grounds[key] = EvidenceFinder(
            [EvidencePart(text[start:end], start) for start, end in spans], locale
        )
        self._characters += len(text) + _OVERHEAD
        while self._characters > _CHARACTERS_REMEMBERED and len(self._grounds) > 1:
            self._characters -= len(self._grounds.popitem(last=False)[0][0]) + _OVERHEAD
        return grounds


grounds_of = _RecentSources().grounds_of
