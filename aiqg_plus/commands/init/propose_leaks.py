"""Choosing what `leaks` looks for in prose, and which addresses it allows."""

from collections import Counter
from typing import Any, get_args

from aiqg_plus.base.findings import spell
from aiqg_plus.checks._shared.private import PrivateKind, find_private
from aiqg_plus.commands.init.proposal import Proposal, nearly_all
from aiqg_plus.commands.shared.fields import Field
from aiqg_plus.commands.shared.trial import Trial

_ADDRESSES: tuple[PrivateKind, ...] = ("email", "phone")
"""The only kinds whose values are ever written into a case."""
_MAY_BE_PUBLIC: tuple[PrivateKind, ...] = (*_ADDRESSES, "iban")
_FEWEST_SHARERS = 3


def propose_leaks(proposal: Proposal, trial: Trial, prose: dict[str, Field]) -> None:
    """Other fields are left alone: an address may be just what was to be extracted."""
    for number, (path, field) in enumerate(prose.items(), 1):
        options: dict[str, Any] = {"field": path} if field.steps else {}
        if shared := _shared_addresses(field):
            options["allow"] = shared
            proposal.tell("allow", shared, "most outputs have these, so they are no leak")
        usual = [
            kind
            for kind in _MAY_BE_PUBLIC
            if not nearly_all(trial.passes("leaks", options | {"kinds": [kind]}, field.outputs))
        ]
        kinds = {"kinds": [kind for kind in get_args(PrivateKind) if kind not in usual]} if usual else {}
        proposal.add("leaks", options | kinds, "No contact details, account numbers or keys are given away.")
        if usual:
            name = "contacts" if number == 1 else f"contacts_{number}"
            rule = {"name": name, "severity": "warn", "kinds": usual} | options
            proposal.add("leaks", rule, "Kinds that several outputs have only warn. List the public ones in `allow`.")
            proposal.tell("leaks", list(usual), "several outputs have one, so these only warn")


def _shared_addresses(field: Field) -> list[str]:
    found = {(output, one.text) for output, text in field.found for one in find_private(spell(text), _ADDRESSES)}
    sharers = Counter(address for _, address in found)
    shared = [a for a, count in sharers.items() if count >= _FEWEST_SHARERS and 2 * count > len(field.outputs)]
    # The password in `user:password@host` reads as an address too.
    secrets = [one.text for text in field.spellings for one in find_private(text, ("secret", "card"))] if shared else []
    return sorted(a for a in shared if not any(secret in a or a in secret for secret in secrets))
