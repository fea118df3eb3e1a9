"""In each table, the span in question stands between ⟦ and ⟧."""

import pytest

from aiqg_plus.text.negation import is_negated, negations
from aiqg_plus.text.superseded import is_superseded

DIRECTLY = [
    "The bill is not ⟦paid⟧.",
    "It hasn’t yet been ⟦paid⟧.",
    "STATUS: NOT ⟦PAID⟧",
    "The bill is not\n⟦paid⟧.",
    "The bill is **not** ⟦paid⟧.",
    "The deposit is non-⟦refundable⟧.",
    "It is no longer ⟦available⟧.",
    "There is no ⟦breakfast⟧.",
    "A room without a ⟦balcony⟧.",
    "Neither Oslo nor ⟦Bergen⟧.",
    "We sent oak instead of ⟦pine⟧.",
    "⟦Parking⟧: no\nWifi: yes",
    '{"⟦Parking⟧": false, "Wifi": true}',
    "It is ⟦gluten⟧-free.",
    "La factura no está ⟦pagada⟧.",
    "Son 50, no ⟦74⟧.",
    "Die Rechnung ist noch nicht ⟦bezahlt⟧.",
    "Es gibt kein ⟦Frühstück⟧.",
    "La facture n’est pas ⟦payée⟧.",
    "Il n'est plus ⟦disponible⟧.",
    "No cuesta ⟦40 €⟧.",
    "The fare won't be ⟦$8⟧.",
    "The hall does not have ⟦300⟧ seats.",
    "The depot is no longer in ⟦Leeds⟧.",
    "The fair isn't on ⟦2 June⟧.",
    "Билет не стоит ⟦90 €⟧.",
    "Het is niet ⟦gratis⟧.",
    "票价不是⟦80元⟧。",
]
IN_THE_CLAUSE = [
    "You do not live in ⟦Porto⟧.",
    "I don't think your cat is ⟦Miso⟧.",
    "The pass never covers the late ⟦bus⟧.",
    "It does not cover flood, ⟦fire⟧ or theft.",
    "It does not cover flood, fire, or ⟦theft⟧.",
    "It won't cost $5 or ⟦$6⟧.",
    "You will not see Dr. ⟦Vale⟧.",
    "⟦Gold⟧ is not your plan.",
    "No vives en ⟦Sevilla⟧.",
    "Sales rose in 2019, but not in ⟦2020⟧.",
    "Sie wohnen nicht in ⟦Bonn⟧.",
    "Der Pass deckt die ⟦Fähre⟧ nicht.",
    "Vous n'habitez pas à ⟦Lyon⟧.",
]
NOT_NEGATED = [
    "Invoice No ⟦123⟧",
    "invoice no ⟦123⟧",
    "Order No ⟦ABC⟧",
    "Receipt no: ⟦A77⟧",
    "NO. 3 ⟦JALAN⟧ MAWAR",
    "NO 3 ⟦JALAN⟧ MAWAR",
    "No problem, it is ⟦paid⟧.",
    "No problem it is ⟦paid⟧.",
    "No, it is ⟦paid⟧.",
    "It is not only ⟦cheap⟧.",
    "Pay no later than ⟦5 May⟧.",
    "It costs no more than ⟦$5⟧.",
    "You are not on premium but on ⟦basic⟧.",
    "It is ⟦free⟧, with no minimum.",
    "With no contract the price is ⟦$40⟧.",
    "There is no fee for the ⟦gold⟧ plan.",
    "Total without tax ⟦$40⟧",
    "NO TAX ⟦45.00⟧",
    "GOODS ARE NOT RETURNABLE\n⟦TOTAL⟧ 9.00",
    "MEMBER: NO\n⟦CASH⟧",
    "You won't be charged until ⟦5 May⟧.",
    "Don't forget your visit on ⟦5 May⟧.",
    "Do not hesitate to call ⟦Ann⟧.",
    "If you don't have a card the fare is ⟦$3⟧.",
    "If it has not come, call ⟦Ann⟧ or Bo.",
    "We could not process your payment of ⟦$74⟧.",
    "It is not red. It is ⟦blue⟧.",
    "It is not red, it is ⟦blue⟧ or green.",
    "Order ⟦A-17⟧ has not shipped.",
    "The bill is ⟦not paid⟧.",
    "La facture n'est ⟦pas payée⟧.",
    "A knot in the ⟦rope⟧.",
    "The notable ⟦Notary⟧.",
    "Sin embargo vives en ⟦Sevilla⟧.",
    "No es rojo sino ⟦azul⟧.",
    "Nicht rot, sondern ⟦blau⟧.",
    "Le colis ne dépasse pas ⟦5 kg⟧.",
    "Не более ⟦5 кг⟧.",
    "行李不超过⟦20公斤⟧。",
    "予約は要りません ⟦500円⟧",
    "Il ne coûte que ⟦5 €⟧.",
    "N'hésitez pas à appeler ⟦Anne⟧.",
]


def negated(marked, **options):
    return is_negated(marked.replace("⟦", "").replace("⟧", ""), marked.index("⟦"), marked.index("⟧") - 1, **options)


@pytest.mark.parametrize("marked", DIRECTLY)
def test_negated_directly(marked):
    assert negated(marked) and negated(marked, reach=0)


@pytest.mark.parametrize("marked", IN_THE_CLAUSE)
def test_negated_further_on_in_the_clause(marked):
    assert negated(marked) and not negated(marked, reach=0)


@pytest.mark.parametrize("marked", NOT_NEGATED)
def test_not_negated(marked):
    assert not negated(marked) and not negated(marked, reach=0)


def test_a_word_cut_by_the_window_is_no_negator():
    assert not any(negated("casino" + " " * 2 + "a " * length + "⟦b⟧") for length in range(50, 70))


def test_each_negation_has_its_scope():
    text = "No worries! Dogs don't ride free, and there is no fee for bikes. Invoice No 7 is non-binding now."
    scopes = [(text[start:end], text[end:stop].strip(" -")) for start, end, stop in negations(text)]
    assert scopes == [("don't", "ride free"), ("no", "fee"), ("non", "binding")]


@pytest.mark.parametrize("amount", ["$12", "12 dollars", "USD 12"])
def test_a_known_amount_stands_however_it_is_written(amount):
    assert not negated(f"Lunch is not covered by the ⟦{amount}⟧.", is_amount=True)
    assert negated(f"The fare is not the ⟦{amount}⟧ that you saw.", is_amount=True)


def test_a_date_after_the_is_not_taken_for_known():
    assert negated("You are not booked on the ⟦14th⟧.")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It was 11 but is now 22.", True),
        ("It was 11, and currently it costs 22.", True),
        ("It used to be 11, but it is 22.", True),
        ("It was 11, which is 22 too many.", False),
        ("It was 11; the fare is now 22.", True),
        ("Era 11 pero ahora es 22.", True),
        ("The deposit was 11 and the rent is 22.", False),
        ("It is 11, and now 22.", False),
        ("It was 11 or 22.", False),
    ],
)
def test_a_value_of_the_past_gives_way_to_one_of_the_present(text, expected):
    old, new = text.index("11"), text.index("22")
    assert is_superseded(text, (old, old + 2), (new, new + 2)) == expected
