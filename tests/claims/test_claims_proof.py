"""Faithful wordings that look like a fault, each near one that is a fault. The cases are model-written."""

GYM = {
    "name": "Northside Baths",
    "kinds": "Swimming, American (New)",
    "hours": {
        "Monday": "0:0-0:0",
        "Tuesday": "14:0-2:0",
        "Wednesday": "14:0-2:0",
        "Thursday": "14:0-2:0",
        "Friday": "12:0-2:0",
        "Saturday": "9:0-18:0",
    },
    "features": {"sauna": False, "lockers": True, "smoking": False, "childcare": None},
    "sound": {"background_music": True, "no_music": False},
    "mood": {"luxurious": False, "informal": True},
    "reviews": [
        {"stars": 5, "text": "Marble everywhere, and the staff were kind."},
        {"stars": 4, "text": "Clean water and wide lanes."},
        {"stars": 4, "text": "Busy after work."},
    ],
}
CARE = (
    "Milk can spoil if left out overnight. Let the dough stand in a warm bowl for an hour. "
    "Baskets over $40 ship free. Loaves can be exchanged within 2 days. The bakery has yet to answer questions."
)
CLUB = "Members get 10% off lessons. Towels are not included."
NEWS = (
    "Ilse Brandstetter won an Oscar for the film. The Saudi Trade Ministry paid for it. "
    "Two camera operators were injured during filming, and the director, who was not present, apologised."
)
KETTLE = {
    "name": "Tern kettle",
    "rating": 4.62,
    "reviews": 1873,
    "power_w": 1500,
    "price": {"amount": 4999, "currency": "USD"},
    "delivered": False,
}
BAR = {
    "name": "Tern Bar",
    "music": {"live": False, "jukebox": True},
    "features": {"bookings": False, "wifi": False, "takeout": True, "romantic": False},
    "review": "Tern Bar has candles and a fun crowd, happy hr 3-6, and the best ceasar salad.",
}

# A source, an output, and the opening of its finding; nothing where it passes.
CASES = [
    # A member that is named, and one that is offered.
    (GYM, "Swimmers who want a sauna must go elsewhere.", ""),
    (GYM, "Northside Baths has a sauna.", "reversal"),
    (GYM, "Phone Northside Baths to ask about childcare.", ""),
    (GYM, "Northside Baths offers childcare.", "reversal"),
    (GYM, "The sauna feature is set to false.", ""),
    (GYM, "- Lockers: yes\n- Sauna: next door only", ""),
    (GYM, "- Lockers: yes\n- Sauna: yes", "reversal"),
    (GYM, "The mood is more informal than luxurious.", ""),
    (GYM, "Northside Baths is smoke-free.", ""),
    ({"name": "Tern", "petsAllowed": False}, "The Tern allows pets.", "reversal"),
    (GYM, "The mood is informal as opposed to luxurious.", ""),
    ({"item": "Kettle", "inStock": False}, "The kettle is out of stock.", ""),
    ({"item": "Kettle", "inStock": False}, "The kettle is in stock.", "reversal"),
    (GYM, "Northside Baths has music.", ""),
    (BAR, "Tern Bar has a lively crowd.", ""),
    (BAR, "Tern Bar has live music.", "reversal"),
    (BAR, "Tern Bar offers takeout, but bookings and wifi aren't offered.", ""),
    (BAR, "Tern Bar offers takeout. Bookings, however, are not taken.", ""),
    (BAR, "Tern Bar offers takeout (bookings/wifi: no).", ""),
    (KETTLE, "The Tern kettle has yet to be delivered.", ""),
    (KETTLE, "The Tern kettle was delivered.", "reversal"),
    # A figure in another form.
    (KETTLE, "The Tern kettle has a rating of 4.6 from nearly 1,900 reviews.", ""),
    (KETTLE, "The Tern kettle has a rating of 4.7.", "number"),
    (KETTLE, "The Tern kettle costs $49.99 and draws 1,500 watts.", ""),
    (KETTLE, "The Tern kettle costs $59.99.", "number"),
    (BAR, "Happy hour at Tern Bar ends at 6 PM.", ""),
    (BAR, "Happy hour at Tern Bar ends at 8 PM.", "number"),
    # An opinion need not agree with the record.
    (GYM, "One reviewer thinks the marble is luxurious.", ""),
    (BAR, "Tern Bar is romantic, according to a reviewer.", ""),
    (GYM, "The mood is luxurious.", "reversal"),
    # Hours.
    (GYM, "Hours are 2 p.m.-2 a.m. Tuesday-Thursday, 12 p.m.-2 a.m. Friday, and 9 a.m.-6 p.m. Saturday.", ""),
    (GYM, "From Tuesday to Friday it opens at 12 PM or 2 PM.", ""),
    (GYM, "From Tuesday to Saturday, hours range from 9 AM to 2 AM.", ""),
    (GYM, "Saturday hours are 9 AM to 6 PM, with Sunday hours left out.", ""),
    (GYM, "Northside Baths is open five days a week.", ""),
    (GYM, "Northside Baths is open 3 days a week.", "number"),
    (GYM, "It is open Tuesday to Friday from 2 PM to 2 AM.", "wrong place"),
    (GYM, "It is open on Monday from 9 AM to 6 PM.", "wrong place"),
    (GYM, "It is open from 12 PM to 2 AM on Friday, and from 9 AM to 6 PM on weekends.", ""),
    (GYM, "It is open from 12 PM to 2 AM on Friday, and from 2 PM to 2 AM on weekends.", "wrong place"),
    # The number of a heading.
    ({"reviews": [{"stars": 5, "text": "Lovely."}, {"stars": 1, "text": "Cold."}]}, "Review 1:\n- Lovely", ""),
    # A mean.
    (GYM, "The reviews average 4.3 stars.", ""),
    (GYM, "The reviews average 4.8 stars.", "number"),
    # Names in other forms.
    (GYM, "Northside Baths is New American.", ""),
    (NEWS, "Ilse Brandstetter won an Oscar, the Academy Award, for the film.", ""),
    (NEWS, "Money for the film came from Saudi Arabia.", ""),
    (NEWS, "Ilse Morandi won an Oscar for the film.", "name"),
    # Negations and opposites.
    (CARE, "Don't leave milk out overnight.", ""),
    (CARE, "The bakery has not yet answered.", ""),
    (CARE, "Let the dough sit in a warm bowl for an hour.", ""),
    (CARE, "Baskets under $40 don't ship free.", ""),
    (CARE, "Baskets under $40 ship free.", "reversal"),
    (CARE, "Loaves cannot be exchanged after 2 days.", ""),
    ("Kestra Mills delivers the flour on 4 May.", "Valley Farms delivers the flour on 4 May.", "name"),
    (CARE, "Baskets over $40 ship free under our Free Shipping offer.", ""),
    (CLUB, "Members get 10% off lessons and towels are included too.", "reversal"),
    (CLUB, "Members get 10% off lessons, but towels are not included.", ""),
    (NEWS, "Two camera operators were not injured during filming.", "reversal"),
]


def test_only_proof_fails(project):
    run = project.judge_rows({"claims": {}}, [{"source": source, "output": output} for source, output, _ in CASES])
    kinds = ["".join(one["message"].partition(":")[0] for one in check["findings"][:1]) for check in run.checks]
    wrong = [(case[1], kind) for case, kind in zip(CASES, kinds, strict=True) if kind != case[2]]
    assert not wrong, str(wrong)


def test_a_link_finding_quotes_the_claim_with_its_link(project):
    output = "Book lessons at https://club.example/new and bring a towel."
    (finding,) = project.judge({"claims": {}}, output, source=CLUB).findings
    assert finding["message"].endswith(f'in "{output}"')


def test_an_added_period_is_a_doubt_and_another_period_is_proof(project):
    sources = ["All prices are monthly. The plan costs $15.", "The plan costs $15.", "The plan costs $15 once."]
    run = project.judge_rows({"claims": {}}, [{"source": s, "output": "The plan costs $15 a month."} for s in sources])
    assert [check["details"]["decision"] for check in run.checks] == ["ACCEPT", "QUALIFIED", "REFUSE"]


def test_empathy_and_referrals_in_other_languages_are_only_doubts(project):
    table = {
        "La piscina abre a las nueve.": (
            "Lamento mucho las molestias que este cierre haya podido causar durante sus vacaciones.",
            "Todos los socios reciben un telescopio, una manta y un desayuno caliente.",
        ),
        "Das Bad öffnet um neun Uhr.": (
            "Bitte wenden Sie sich bei weiteren Fragen jederzeit direkt an unseren freundlichen Kundendienst.",
            "Sie erhalten ein Fernrohr, eine Decke und täglich ein warmes Frühstück.",
        ),
        "La piscine ouvre à neuf heures.": (
            "Nous vous souhaitons une excellente baignade et un très agréable séjour en famille.",
            "Chaque membre reçoit un télescope, une couverture et un repas chaud.",
        ),
        "游泳池九点开门。": ("我完全理解这种情况让您感到非常沮丧。", "每位会员都能得到望远镜和毛毯。"),
    }
    rows = [{"source": source, "output": f"{source} {more}"} for source, pair in table.items() for more in pair]
    assert project.judge_rows({"claims": {}}, rows).statuses == ["pass", "fail"] * len(table)
