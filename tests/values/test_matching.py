import pytest

from aiqg_plus.source import Source
from aiqg_plus.values.locale import NO_LOCALE
from aiqg_plus.values.matching import find_match, mentions_year
from aiqg_plus.values.prose import stated_values
from aiqg_plus.values.reader import read_values


@pytest.mark.parametrize(
    ("prose", "text", "holds"),
    [
        ("Ticket 7730 is open.", "Ticket TK-7730", True),
        ("Ticket 773 is open.", "Ticket TK-7730", False),
        ("Come on the 21st.", "Opens 2026-06-21", True),
        ("Bring 21 chairs.", "Opens 2026-06-21", False),
        ("Due 2 June 2033.", "Due 2 June.", False),
        ("Due 2 June 2033.", "Budget for 2033. Due 2 June.", True),
        ("Over 600 came.", "642 came.", True),
        ("Mehr als 600 kamen.", "642 kamen.", True),
        ("Over 600 came.", "588 came.", False),
        ("Nearly 600 came.", "588 came.", True),
        ("Over 600 came.", "942 came.", False),
        ("600 came.", "642 came.", False),
        ("About 2,000 came.", "It opened in 2019.", False),
        ("Orders over $50 ship free.", "Orders over $55 ship free.", False),
        ("It weighs about 40 kg.", "It costs $42.", False),
    ],
)
def test_a_source_and_a_list_of_values_give_one_answer(prose, text, holds):
    (stated,) = stated_values(prose, NO_LOCALE)
    values = read_values(text, NO_LOCALE)
    assert bool(find_match(stated, values, text, mentions_year(stated, values))) == holds
    assert bool(Source.from_value(text, NO_LOCALE, "", 0).find_value(stated)) == holds


@pytest.mark.parametrize(
    ("name", "text", "holds"),
    [
        ("Wales", "They moved to New South Wales last year.", False),
        ("Wales", "They moved to Wales last year.", True),
        ("Brightwell", "Sold by Brightwell Tools today.", True),
    ],
)
def test_part_of_another_name_is_not_that_name(name, text, holds):
    assert bool(Source.from_value(text, NO_LOCALE, "", 0).find(name)) == holds
