"""Precision, recall and F1, for a set's items and for a class's answers."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from aiqg_plus.base.findings import Figure, Finding, percent


class Hits(Struct):
    """How many were right, of those given and of those expected. A share of none is 0, as in scikit-learn."""

    right: int = 0
    given: int = 0
    expected: int = 0

    def add(self, right: int, given: int, expected: int) -> None:
        self.right += right
        self.given += given
        self.expected += expected

    @property
    def precision(self) -> float:
        return self.right / (self.given or 1)

    @property
    def recall(self) -> float:
        return self.right / (self.expected or 1)

    @property
    def f1(self) -> float:
        """Where nothing was expected and nothing given, nothing is wrong."""
        return 2 * self.right / (self.given + self.expected) if self.given or self.expected else 1.0

    def figures(self, table: str, row: str) -> Iterator[Figure]:
        yield Figure("precision", self.right, self.given, table, row)
        yield Figure("recall", self.right, self.expected, table, row)
        yield Figure("F1", 2 * self.right, self.given + self.expected, table, row)

    @staticmethod
    def details(by_name: Mapping[str, "Hits"]) -> dict[str, dict[str, float]]:
        """For the results file."""
        return {
            score: {name: round(getattr(hits, score), 4) for name, hits in by_name.items()}
            for score in ("precision", "recall", "f1")
        }


def shortfall(score: str, of: str, share: float, required: float, counted: str, path: str, option: str) -> Finding:
    """The finding for a rate over the case that is under its minimum."""
    message = f"the {score} of {of} is {percent(share)}, required {required * 100:g}%: {counted}"
    return Finding(score.lower(), message, path, option, measure=1 - share)
