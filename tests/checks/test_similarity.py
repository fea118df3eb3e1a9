import pytest

from aiqg_plus.models.locations import DEFAULT_MODELS, locate_model
from tests.support.project import need, need_extra

# The reference, the answer, and the codes of the findings.
PAIRS = [
    ("The museum opens at 9 AM on weekdays.", "On weekdays, the MUSEUM opens at 09:00!", ""),
    ("The monthly rent is $1,450.", "You will pay $1450.00 each month.", ""),
    ("The boat sold for $1,234,567.", "The boat sold for $1.2M.", ""),
    ("Your visit is on 14 March 2026.", "Your visit is on March 14.", ""),
    ("You may bring two bags.", "You may bring 2 bags.", ""),
    ("Pick the colour of your neighbour's fence.", "Pick the color of your neighbor's fence.", ""),
    ("Bikes travel free.", "Hello! Thanks for asking. Bikes travel free. Let me know if you need more help.", ""),
    ("Your table is booked for Friday.", "No worries, your table is booked for Friday.", ""),
    ("The room is not available tonight.", "The room is unavailable tonight.", ""),
    ("The shop is closed on Sunday.", "The shop is not open on Sunday.", ""),
    ("Dogs are not allowed in the garden.", "No dogs are allowed in the garden.", ""),
    ("You cannot change the ticket.", "You can't change the ticket.", ""),
    ("Delivery is free on all orders.", "Delivery is free on all orders, with no minimum.", ""),
    ("The plan includes the pool and the gym.", "The plan includes the pool and the gym. Towels are not included.", ""),
    ("The bus leaves from the east gate.", "The bus leaves from the east gate, not the west gate.", ""),
    ("Adults pay $20 and children pay $10.", "Children pay $10 and adults pay $20.", ""),
    ("It is $20 for adults and $10 for children.", "It is $10 for children and $20 for adults.", ""),
    ("Ines paid Omar $50 for the tent.", "Omar was paid $50 by Ines for the tent.", ""),
    ("We ship to Oslo, Bergen and Tartu.", "We ship to Tartu, Oslo and Bergen.", ""),
    ("Lima is the capital of Peru.", "Peru's capital is Lima.", ""),
    ("The train runs from Bern to Graz.", "The train runs to Graz from Bern.", ""),
    ("Today Ines met Omar at the fair.", "Today Omar met Ines at the fair.", ""),
    ("The shop opens at 9:00 and closes at 17:00.", "The shop closes at 17:00 and opens at 9:00.", ""),
    ("Mix the flour and bake the loaf for 40 minutes.", "1. Mix the flour.\n2. Bake the loaf for 40 minutes [1].", ""),
    ("The large locker by the main door costs $15.", "The large locker by the main door costs $15 for 3 days.", ""),
    ("Entrega rápida en Cádiz.", "Entrega ra\u0301pida en Ca\u0301diz.", ""),
    ("El seguro no cubre el robo.", "El seguro no cubre nunca el robo.", ""),
    ("Die Karte gilt nicht am Sonntag.", "Am Sonntag gilt die Karte nicht.", ""),
    ("Магазин открыт каждый день.", "Каждый день магазин открыт.", ""),
    ("電車は九時に駅を出ます", "電車は九時に駅を出ます。", ""),
    ("Start a risk-free trial today.", "Start a trial with no risk today.", ""),
    ("Smoking is prohibited on the deck.", "There is no smoking on the deck.", ""),
    ("Your guide for the whole river trip today is Daniel.", "Your guide for the whole river trip today is Dan.", ""),
    ("The flat has one bath.", "The flat has 1 bath.", ""),
    ("The Tram Leaves From The East Gate", "The Tram Departs From The East Gate", ""),
    ("The flat has one large sunny room.", "The flat has two large sunny rooms.", "value"),
    ("The daily parking fee is $15.", "The daily parking fee is $15 or $51.", "value"),
    ("Yes, it is.", "yes it is", ""),
    ("👍", "👍", ""),
    ("👍", "👎", "score"),
    ("The museum opens early.", "Whisk the eggs.", "score"),
    ("The museum opens early.", "", "empty"),
    ("The museum opens early.", "Thanks for asking!", "score"),
    ("電車は駅を出ます", "庭で犬が遊んでいます", "score"),
    ("Refunds reach your bank card within 14 days.", "Refunds reach your bank card within 41 days.", "value"),
    ("Refunds reach your bank card within 14 days.", "Refunds reach your bank card within 14 weeks.", "value"),
    ("The guided harbour tour costs $30 a head.", "The guided harbour tour costs €30 a head.", "value"),
    ("Members get 15% off every spa visit.", "Members get $15 off every spa visit.", "value"),
    ("Each guest may bring two bags on board.", "Each guest may bring three bags on board.", "value"),
    ("Adults pay $20 and children pay $10.", "Adults pay $20 and children pay $20.", "value"),
    ("Send the signed claim form to a@example.org.", "Send the signed claim form to b@example.org.", "value"),
    ("The spring fair starts on 2 May 2026 in town.", "The spring fair starts on 2 June 2026 in town.", "value"),
    ("The night train to Graz leaves the main hall.", "The night train to Linz leaves the main hall.", "name"),
    ("Your parcel leaves our depot on Monday.", "Your parcel leaves our depot on Tuesday.", "name"),
    ("Ines paid Omar $50 for the tent.", "Omar paid Ines $50 for the tent.", "swapped"),
    ("The train runs from Bern to Graz.", "The train runs from Graz to Bern.", "swapped"),
    ("The train runs from Bern to Graz.", "The train runs to Bern from Graz.", "swapped"),
    ("Adults pay $20 and children pay $10.", "Adults pay $10 and children pay $20.", "swapped"),
    ("It is $20 for adults and $10 for children.", "It is $10 for adults and $20 for children.", "swapped"),
    ("The policy covers storm damage.", "The policy never covers storm damage.", "negation"),
    ("The policy covers storm damage.", "The policy does not include storm damage.", "negation"),
    ("Your card was not declined.", "Your card was declined.", "negation"),
    ("Tea is included, but cake is not included.", "Tea is not included, but cake is included.", "negation"),
    ("Dogs ride free. Bikes need no ticket.", "Dogs don’t ride free. Bikes need no ticket.", "negation"),
    ("The deposit is refundable.", "The deposit is non-refundable.", "negation"),
    ("Yes, dogs ride free on the tram.", "No, dogs ride free on the tram.", "negation"),
    ("You can return opened paint.", "You can return opened paint. You cannot return opened paint.", "negation"),
    ("La cena es con vino incluido.", "La cena es sin vino incluido.", "negation"),
    ("Die Karte gilt am Sonntag.", "Die Karte gilt am Sonntag nicht.", "negation"),
    ("Le billet couvre le vélo.", "Le billet ne couvre pas le vélo.", "negation"),
    ("Ticket sales rose during the summer season.", "Ticket sales fell during the summer season.", "opposite"),
    ("The corner room is available tonight.", "The corner room is unavailable tonight.", "opposite"),
    ("Rent is billed monthly to your card.", "Rent is billed yearly to your card.", "opposite"),
    ("The rooms at the back are quiet.", "The rooms at the back are noisy.", "opposite"),
    ("Riders must wear a helmet.", "Riders may wear a helmet.", "opposite"),
    ("The owner paid the builder.", "The builder paid the owner.", "swapped"),
    ("Магазин работает по субботам.", "Магазин не работает по субботам.", "negation"),
    ("De winkel is open op zondag.", "De winkel is niet open op zondag.", "negation"),
    ("商店周六开放。", "商店周六不开放。", "negation"),
    ("Shall I book the garden table for 7 PM?", "Shall I book the garden table for 8 PM?", "value"),
    ("Rent is billed monthly to your card.", "Rent is billed to your card each month.", ""),
    ("The owner paid the builder.", "The builder was paid by the owner.", ""),
    ("Granted", "Denied", "opposite"),
    ("Rents rose in May and wages fell.", "Rents dropped in May and wages increased.", "opposite opposite"),
    ("We will replace it.", "We will not replace it, as the seal was broken by the courier.", "negation"),
    ("Sorry, we cannot move your booking.", "Sorry, we can move your booking.", "negation"),
    ("Parcel PK-7731 has left the depot.", "Parcel 7731 has left the depot.", ""),
    ("The pool opens at 9 and shuts at 6.", "The pool opens at 9 and closes at 6.", ""),
    ("Take the tablet before the evening meal.", "Take the tablet after the evening meal.", "opposite"),
]


def codes(output):
    return " ".join(finding["code"] for finding in output["checks"][0]["findings"])


def test_pairs(project):
    run = project.judge_rows({"similarity": {}}, [{"expected": pair[0], "output": pair[1]} for pair in PAIRS])
    # A conflict may also pull the score under the threshold.
    got = [codes(output).removesuffix(" score") for output in run.outputs]
    assert [(*pair, found) for pair, found in zip(PAIRS, got, strict=True) if found != pair[2]] == []


def test_a_finding_shows_both_sides_and_the_score(project):
    run = project.judge({"similarity": {"reference": "The locker costs $15.", "threshold": 0}}, "The locker costs $51.")
    assert run.code == 1
    assert '"$51" stands where the reference has "$15"' in run.out
    assert run.checks[0]["score"] == 0.4
    assert run.checks[0]["details"] == {"precision": 0.4, "recall": 0.4}


def test_a_low_score_names_what_is_missing(project):
    run = project.judge({"similarity": {"reference": "Kayaks leave from Tartu."}}, "Kayaks are green.")
    assert 'missing: "Tartu", "leave"; added: "green"' in run.findings[0]["message"]


def test_synonyms_apply_to_both_texts_in_any_form(project):
    synonyms = {"costs": ["is priced at"], "bag": "suitcase", "case": ["suitcase"], "free": ["at no charge"]}
    rows = [
        {"expected": "A bag costs $5.", "output": "Suitcases is priced at $5."},
        {"expected": "A suitcase is priced at $5.", "output": "A case costs $5."},
        {"expected": "Bags travel free.", "output": "Bags travel at no charge."},
    ]
    run = project.judge_rows({"similarity": {"synonyms": synonyms, "threshold": 1}}, rows)
    assert run.statuses == ["pass"] * 3


def test_any_of_a_rows_references_will_do(project):
    rows = [{"expected": ["Bikes ride free.", "Cycles cost nothing."], "output": "Cycles cost nothing"}]
    assert project.judge_rows({"similarity": {}}, rows).code == 0


def test_every_item_of_a_wildcard_is_compared(project):
    checks = {"similarity": {"field": "tries.*", "reference": "Bikes ride free."}}
    run = project.judge(checks, {"tries": ["Bikes ride free", "Soup is hot"]}, {"tries": None})
    assert [(finding["code"], finding["path"]) for finding in run.findings] == [
        ("score", "tries.1"),
        ("missing", "tries.*"),
    ]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({}, "no reference"),
        ({"reference": " "}, "blank"),
        ({"reference": "a b", "threshold": 65}, "threshold"),
        ({"reference": "a b", "synonyms": {"fee": ["?"]}}, "synonyms"),
        ({"reference": "a b", "model": "mine"}, "method: embedding"),
        ({"reference": "a b", "method": "embedding", "model": "nobody/nothing"}, "embedding"),
    ],
)
def test_bad_options_are_errors_with_their_line(project, options, said):
    run = project.judge({"similarity": options}, "a b")
    assert run.code == 2 and said in run.said and "case.yml:" in run.said


def test_embedding_accepts_a_paraphrase_and_still_sees_conflicts(project):
    need_extra("embedding")
    need(locate_model(DEFAULT_MODELS["embedding"]), "run: gate models embedding")
    reference = "You can get your money back within 30 days of buying."
    padding = "The weather in the hills was mild and the goats were calm. " * 60
    answers = [
        "Purchases are refundable for 30 days.",
        "The goats are calm today.",
        "You can get your money back within 90 days of buying.",
        "You cannot get your money back within 30 days of buying.",
        f"{reference} " * 20 + padding * 3,
        "",
    ]
    checks = {"similarity": [{"reference": reference, "method": "embedding"}, {"reference": reference}]}
    run = project.judge_rows(checks, [{"output": answer} for answer in answers])
    assert [codes(output) for output in run.outputs] == ["", "score", "value", "negation", "score", "empty"]
    assert run.outputs[0]["checks"][1]["status"] == "fail"


def test_run_never_fetches_the_model(project):
    project.write(
        {"case.yml": {"outputs_glob": "a.txt", "checks": {"similarity": {"reference": "a", "method": "embedding"}}}}
    )
    project.write({"a.txt": "a"})
    run = project.run(env={"GATE_MODELS": str(project.path / "models")})
    assert run.code == 2 and "embedding" in run.said
    assert not (project.path / "models").exists()
