"""A rough likeness of two short texts. It only picks evidence, so it need not cost the import of a library."""

from collections.abc import Callable
from itertools import pairwise


def likeness_to(wanted: str) -> Callable[[str], float]:
    """Gives the share of adjacent pairs of characters that a text has in common with `wanted`, from 0 to 1."""
    pairs = set(pairwise(f" {wanted} "))

    def likeness(text: str) -> float:
        return 2 * len(pairs.intersection(pairwise(f" {text} "))) / (len(pairs) + len(text) + 1)

    return likeness
