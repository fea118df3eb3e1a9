import pytest

from aiqg_plus.text.names import find_names, is_that_name, names_of_kind


def spelled(text, spans):
    return [text[start:end] for start, end in spans]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("We met Nora Vale in Porto on Monday.", ["Nora Vale", "Porto"]),
        ("Nora Vale signed. Parcels ship in March.", ["Nora Vale"]),
        ("Ask Dr. Okafor or Zoë O'Hara's aide.", ["Okafor", "Zoë O'Hara"]),
        ("It went to Ludwig van Dam and Ann Vale-Smith at NASA.", ["Ludwig van Dam", "Ann Vale-Smith", "NASA"]),
        ("Мы встретили Анну в Казани.", ["Анну", "Казани"]),
        ("Nora Vale", ["Nora Vale"]),
        ("## Shipping and Return Rules\nWe ship from Leeds.", ["Leeds"]),
        ("**Next Steps**\n- Delivery Window: ask Omar.\n2. **Late Fees:** none", ["Omar"]),
        ("PLEASE RETURN THE PARCEL.", []),
        ("Write to Kim@example.org about RX204. Don't wait.", []),
    ],
)
def test_names(text, names):
    assert spelled(text, find_names(text)) == names


def test_a_lexicon_decides_where_capitals_tell_nothing():
    is_name = {"berlin", "omar"}.__contains__
    german, english = "Die Rechnung kommt aus Berlin.", "Omar paid. Choose Leeds."
    assert spelled(german, find_names(german, "german", is_name)) == ["Berlin"]
    assert spelled(english, find_names(english, "english", is_name)) == ["Omar", "Leeds"]


def test_people_and_places():
    text = "Your guide is Omar. Meet Ms Vale in Lisbon or Porto, at Union Bank."
    assert spelled(text, names_of_kind(text, "person")) == ["Omar", "Vale"]
    assert spelled(text, names_of_kind(text, "location")) == ["Lisbon", "Porto"]


@pytest.mark.parametrize(
    ("text", "name", "as_any_name", "as_a_place"),
    [
        ("You live in West Virginia.", "Virginia", False, False),
        ("South Sudan is next.", "Sudan", False, False),
        ("Il vit en Nouvelle-Zélande.", "Zélande", False, False),
        ("We drove west. Virginia was next.", "Virginia", True, True),
        ("It is the new York office.", "York", True, True),
        ("You live in Porto Alegre.", "Porto", True, False),
        ("You live in Port Elizabeth.", "Elizabeth", True, False),
        ("You land at Lisbon Airport.", "Lisbon", True, True),
        ("Choose Lisbon.", "Lisbon", True, True),
        ("Sie wohnen in der Stadt Bonn.", "Bonn", True, True),
        ("# Your Lisbon Trip", "Lisbon", True, True),
    ],
)
def test_part_of_a_longer_name(text, name, as_any_name, as_a_place):
    span = text.index(name), text.index(name) + len(name)
    assert (is_that_name(text, span, name), is_that_name(text, span, name, is_place=True)) == (as_any_name, as_a_place)
