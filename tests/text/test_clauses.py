import pytest

from aiqg_plus.text.clauses import ALL_CONJUNCTIONS, CONTRASTS, MARKS_ONLY, STATEMENTS, clauses


@pytest.mark.parametrize(
    ("text", "at", "expected"),
    [
        ("Dr. Vale paid 1,200.50 at 9:30; we left", MARKS_ONLY, ["Dr. Vale paid 1,200.50 at 9:30", "we left"]),
        ("It is in the\nshed\nColour: red", MARKS_ONLY, ["It is in the\nshed", "Colour", "red"]),
        ("tea and cake but no jam", CONTRASTS, ["tea and cake", "no jam"]),
        ("tea and cake or jam", STATEMENTS, ["tea", "cake or jam"]),
        ("Tee oder Saft", ALL_CONJUNCTIONS, ["Tee", "Saft"]),
        ("有茶，没有咖啡。", MARKS_ONLY, ["有茶", "没有咖啡"]),
    ],
)
def test_clauses(text, at, expected):
    assert [text[start:end].strip() for start, end in clauses(text, at)] == expected
