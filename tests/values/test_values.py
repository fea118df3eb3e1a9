"""Comparing two leaves as values, and saying how a value was read."""

import pytest

from aiqg_plus.base.errors import GateError
from aiqg_plus.values.leaf import parse_value, same_value
from aiqg_plus.values.locale import NO_LOCALE, get_locale
from aiqg_plus.values.prose import stated_values
from aiqg_plus.values.value import describe

SAME = [
    (1500, "$1,500.00"),
    ("15%", 0.15),
    ("100%", 1.0),
    ("14 March 2025", "2025-03-14"),
    ("2025-03-14T14:30:00", "March 14, 2025 at 2:30 PM"),
    ("03/04/2025", "3/4/2025"),
    ("ORD-17", "ord-17"),
    ("(202) 555-0143", "+1 202 555 0143"),
    ("Oak & Elm, Ltd.", "OAK & ELM LTD"),
    ("two boxes at $5", "2 boxes at USD 5"),
    ("two weeks", "14 days"),
    ("25 basis points", "0.25%"),
    ("$15/mo", "15 dollars per month"),
    ("<5", "less than 5"),
    (r"\frac{1}{4}", 0.25),
    (r"$45{,}000$", 45000),
    ("2×10⁵", 200000),
    ("Oak and Elm L.L.C.", "Oak &amp; Elm LLC"),
    ("GB 222 3333 44", "GB222333344"),
    ("2031-05-04T18:30:00+02:00", "2031-05-04T16:30:00Z"),
    (True, "True"),
    (None, None),
]
DIFFERENT = [
    ("$300", "€300"),
    ("$1.2M", 1234567),
    ("March 2025", "2025-03-14"),
    ("2025-03-14", "2025-03-14T14:30"),
    ("2:30", "14:30"),
    ("00420", "420"),
    ("200%", 2),
    ("fee of $5", "fee of €5"),
    ("down -5.5 today", "down 5.5 today"),
    ("007", '"-007'),
    ("30 days", "1 month"),
    ("$15 per month", "$15 per year"),
    ("8 mg/dL", "8 mg"),
    ("<5", 5),
    ("≥5", ">5"),
    ("HER2+", "HER2-"),
    ("ER+", "ER-"),
    (r"\frac{3}{5}", 3),
    ("18:30-05:00", "18:30+05:00"),
    ("Oak Inc.", "Oak Ltd."),
    ("A+", "A-"),
    ("C++", "C"),
    ("paid", "not paid"),
    ("?", "!"),
    (True, 1),
    (None, ""),
    (0, ""),
]


@pytest.mark.parametrize(("pairs", "verdict"), [(SAME, True), (DIFFERENT, False)])
def test_same_value(pairs, verdict):
    both_ways = [*pairs, *(pair[::-1] for pair in pairs)]
    assert [pair for pair in both_ways if same_value(*pair, NO_LOCALE) is not verdict] == []


def test_a_tolerance_is_absolute_and_decimal():
    assert same_value("$10.30", 10.2, NO_LOCALE, tolerance=0.1)
    assert not same_value("$10.31", 10.2, NO_LOCALE, tolerance=0.1)


def test_a_locale_is_asked_for_only_where_it_decides():
    with pytest.raises(GateError, match="03/04/2025"):
        same_value("2025-04-03", "03/04/2025", NO_LOCALE)
    assert same_value("2025-04-03", "03/04/2025", get_locale("en-GB"))
    assert not same_value("2025-05-03", "03/04/2025", NO_LOCALE)


@pytest.mark.parametrize("name", ["de", "de-DE", "de_DE.UTF-8"])
def test_spellings_of_a_locale(name):
    assert parse_value("1.250", get_locale(name)).content == 1250


@pytest.mark.parametrize(
    ("text", "description"),
    [
        ("1.234,50 €", "the amount 1234.5 EUR"),
        ("(45.00)", "the number 45 or -45"),
        ("19 Feb", "the date ????-02-19"),
        ("03/04/25", "the date 2025-04-03 or 2025-03-04"),
        ("2:30 pm", "the time 14:30"),
        ("+44 20 7946 0958", "the phone number +44 2079460958"),
    ],
)
def test_describe(text, description):
    assert describe(parse_value(text, NO_LOCALE)) == description


def test_small_spelled_numbers_are_kept_on_request():
    assert stated_values("two bags", NO_LOCALE) == []
    assert [value.content for value in stated_values("two bags", NO_LOCALE, small_words=True)] == [2]
