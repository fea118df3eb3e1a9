"""A rough likeness of two short texts. It only picks evidence, so it need not cost the import of a library."""


def likeness(first: str, second: str) -> float:
    """The share of adjacent pairs of characters that the two have in common, from 0 to 1."""
    ones, others = (set(zip(f" {text}", f"{text} ", strict=True)) for text in (first, second))
    return 2 * len(ones & others) / (len(ones) + len(others))
