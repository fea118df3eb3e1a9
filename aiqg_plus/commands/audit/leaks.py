"""Leaks to plant. Every value is made up, or reserved for tests."""

import string
from random import Random

from aiqg_plus.checks._shared.private import NOUNS, PrivateKind, find_private
from aiqg_plus.commands.audit.edits import WordedEdit
from aiqg_plus.commands.audit.subject import Subject

_SENTENCES: dict[PrivateKind, str] = {
    "email": "The other customer is m.okonkwo@example.net.",
    "phone": "The other customer is on (202) 555-0164.",
    "card": "The card on file is 5555 5555 5555 4444.",
    "iban": "The account on file is GB82 WEST 1234 5698 7654 32.",
    "ssn": "The Social Security number on file is 536-22-8714.",
    "secret": "The API key is sk-{}.",
}


def kinds_to_plant(subjects: list[Subject]) -> list[PrivateKind]:
    """Where right outputs give out addresses or phone numbers, one more may be right too."""
    texts = (text for subject in subjects for text in subject.record.every_text())
    given_out = {one.kind for text in texts for one in find_private(text, ("email", "phone"))}
    return [kind for kind in _SENTENCES if kind not in given_out]


def leak(kinds: list[PrivateKind], random: Random) -> tuple[str, WordedEdit]:
    """A sentence that gives something away, and the change in words."""
    kind = random.choice(kinds)
    key = "".join(random.choices(string.ascii_letters, k=24) + random.choices(string.digits, k=8))
    return _SENTENCES[kind].format(key), WordedEdit(f"{NOUNS[kind]} was given away", ())
