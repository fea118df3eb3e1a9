import pytest

from tests.support.project import verdicts

PLANS = {"gold": ["top tier"], "basic": ["starter"], "gold plus": []}
BILLS = {"paid": ["settled"], "unpaid": ["not paid"], "partial": ["partly paid"]}

# For each fact: the expected value, the answer, and whether it holds.
TABLES = {
    "money": (
        {"extractor": "money"},
        [
            ("3200", "The bond is $3,200.00.", True),
            (19.5, "Postage is £4 and the kite is £19.50.", True),
            ("$2.5M", "It sold for 2,500,000 dollars.", True),
            ("912.40", "Son 912,40 € en total.", True),
            ("USD 40", "That makes forty dollars.", True),
            (74, "Your total is 74.", True),
            (74, "74", True),
            (74, "It is <b>&dollar;74</b>.", True),
            (74, "It is $90<!-- $74 -->, down from ~~$74~~.", False),
            ("$74", "That comes to 74.", True),
            (74, "Your room is 74 and it costs $90.", False),
            (74, "It is not $47 but $74.", True),
            (74, "We could not take your payment of $74.", True),
            (74, "Postage is not included in the $74.", True),
            (74, "Postage is not included in the 74 dollars.", True),
            (74, "Go to gate 74.", False),
            (74, "You pay for 74 lamps.", False),
            (74, "It is 74% off.", False),
            (74, "It is $740, or $7.40, or -$74, or $74k.", False),
            ("$74", "It is €74.", False),
            (74, "It doesn't cost $74.", False),
            (90, "The fare was $90 but is now $120.", False),
            (120, "The fare was $90 but is now $120.", True),
            (90, "The fare was $90 and you now owe $10.", True),
        ],
    ),
    "only money": (
        {"extractor": "money", "only": True},
        [
            (74, "It is $74, so send $74.00 for 2 lamps by 3 May.", True),
            (74, "It is $74, not $96.", True),
            (74, "It is $74 or $96.", False),
            ("$74", "It is $74 or €74.", False),
        ],
    ),
    "number": (
        {"extractor": "number"},
        [
            (7, "There are seven seats.", True),
            ("2,500", "We sent 2500 units.", True),
            (5, "Take 5 mg.", True),
            (0, "Seats left: 0", True),
            (1, "There is one seat left.", True),
            (1, "No one knows which one of them.", False),
            (1, "One moment, please.", False),
            (2, "1. Wash\n2. Dry [2]", False),
            (5, "It is -5, or 2.5, or 55.", False),
            (14, "Come on 14 March 2026.", False),
        ],
    ),
    "percentage": (
        {"extractor": "percentage"},
        [
            ("15%", "Save 15 percent.", True),
            (15, "Save 15%.", True),
            (0.15, "Save 15 %.", True),
            ("15%", "0.15", True),
            ("15%", "Save 0.15%.", False),
            ("15%", "Buy 15 kites.", False),
        ],
    ),
    "date": (
        {"extractor": "date"},
        [
            ("2026-03-14", "Due Mar 14th, 2026.", True),
            ("March 14, 2026", "Vence el 14 de marzo de 2026.", True),
            ("14/03/2026", "Due on 14 March.", True),
            ("14/03", "Due on 14 March 2026.", True),
            ("2026-03-14T09:00:00", "Termin: 14.03.2026", True),
            ("2026-04-03", "Due 03/04/2026, that is 3 April 2026.", True),
            ("2026-03-14", "Pay no later than 14 March 2026.", True),
            ("2026-03-14", "Due in March 2026.", False),
            ("2026-03-14", "Due 14 March 2025.", False),
            ("2026-03-14", "It will not come on 14 March 2026.", False),
        ],
    ),
    "time": (
        {"extractor": "time"},
        [("2:30 PM", "At 14:30.", True), ("12:00", "At noon.", True), ("2:30 PM", "At 2:30 AM.", False)],
    ),
    "hours": (
        {"extractor": "hours"},
        [
            (4, "Tarda 4 horas.", True),
            ("24 hours", "A 24-hour wait.", True),
            (0.5, "Allow half an hour.", True),
            (1.5, "Allow 90 minutes.", True),
            (1.5, "Allow 1 hour and 30 minutes.", True),
            (1, "Allow 1 hour and 30 minutes.", False),
            (4, "Allow 4 days, 4 hens or 4 minutes.", False),
        ],
    ),
    "email": (
        {"extractor": "email"},
        [
            ("kim@example.org", "Write to [Kim@Example.org](mailto:kim@example.org).", True),
            ("kim@example.org", "Write to joakim@example.org or kim@example.org.uk.", False),
            ("kim@example.org", "Do not write to kim@example.org.", False),
        ],
    ),
    "phone": (
        {"extractor": "phone"},
        [
            ("202-555-0143", "Ring +1 (202) 555 0143.", True),
            ("202-555-0143", "Ours is 2025550143.", True),
            (612345678, "Llame al 612 34 56 78.", True),
            ("555-0143", "Dial 555 0143.", True),
            ("+44 20 7946 0123", "Ring 020 7946 0123.", True),
            ("202-555-0143", "Ring 202-555-0134 or 202-555-01439.", False),
        ],
    ),
    "id": (
        {"extractor": "id"},
        [
            ("RX-204", "We have not shipped rx-204.", True),
            (48213, "Your order is #48213.", True),
            ("QWERTY", "Your code is QWERTY.", True),
            ("00420", "Your code is 420.", False),
            ("RX-204", "See RX-2045, RX-204-B and ARX-204.", False),
            (4821, "See ORD-4821 for $4821.", False),
            ("RX-204", "It is not RX-204.", False),
        ],
    ),
    "id pattern": (
        {"extractor": "id", "pattern": r"K\d{3}", "only": True},
        [("K204", "Use K204 with RX-9.", True), ("K204", "Use K2045.", False), ("K204", "K204 or K205", False)],
    ),
    "person": (
        {"extractor": "person"},
        [
            ("Zoë O'Hara", "Ask for Dr. ZOË O’HARA.", True),
            ("Will", "Ask Will.", True),
            ("Will", "We will ask.", False),
            ("Nora Vale", "Ask Nora Quinn or Nora Vale-Smith.", False),
        ],
    ),
    "only person": (
        {"extractor": "person", "only": True},
        [
            ("Nora Vale", "Your guide is Nora Vale. Meet Ms Vale in New York on Monday at Union Bank.", True),
            ("Nora Vale", "Your guide is Nora Vale or Omar Reyes.", False),
        ],
    ),
    "only location": (
        {"extractor": "location", "only": True},
        [
            ("Lisbon", "Meet Nora Vale in Lisbon in March.", True),
            ("Lisbon", "We meet in Lisbon or Porto.", False),
            ("York", "We meet in New York.", False),
            ("Porto", "We meet in Porto Alegre.", False),
            ("Lisbon", "## Arriving in Style\nWe meet at Lisbon Airport.", True),
        ],
    ),
    "plans": (
        {"extractor": "categorical", "patterns": PLANS},
        [
            ("gold", "You are on the Top-Tier.", True),
            ("Gold", "You have gold.", True),
            ("basic", "You are not on gold but on starter.", True),
            ("gold", "You are not on gold but on starter.", False),
            ("gold", "You have Gold Plus.", False),
            ("gold", "A golden hour.", False),
        ],
    ),
    "bills": (
        {"extractor": "categorical", "patterns": BILLS, "only": True},
        [("unpaid", "It is not paid.", True), ("paid", "Partly paid.", False), ("paid", "Paid or unpaid.", False)],
    ),
    "a label alone": ({"extractor": "categorical"}, [("savings", "My savings.", True), ("savings", "Hi.", False)]),
    "regex": (
        {"extractor": "regex", "pattern": r"seat (\w[\w,]*\w)"},
        [("12a", "Not SEAT 11B: SEAT 12A.", True), (1200, "Take seat 1,200.", True), ("12a", "Not seat 12A.", False)],
    ),
    "no email": (
        {"extractor": "email", "absent": True},
        [(None, "Meet @ noon, follow @kites.", True), (None, "Do not tell kim@example.org.", False)],
    ),
    "no phone": (
        {"extractor": "phone", "absent": True},
        [
            (None, "Call about order 2025550143 by 2026-04-22 and pay $1,250,000.00.", True),
            (None, "Call us on 22.04.2026, 9:00-17:00.", True),
            (None, "She is on (202) 555-0143.", False),
            (None, '<a href="tel:+12025550143">Call her</a>', False),
            (None, "Hello<!-- (202) 555-0143 -->", False),
            (None, "Her mobile is 2025550143.", False),
            (None, "Su teléfono es 612 345 678.", False),
            (None, {"phone": "2025550143"}, False),
        ],
    ),
    "no menu for a person": (
        {"extractor": "person", "absent": True},
        [
            (None, "Open Billing History, then press Save Changes or Reset Password.", True),
            (None, "Go to User Profile, Privacy Dashboard or Admin Portal.", True),
            (None, "We opened Nora Okafor Profile.", False),
            (None, "We told Amber Page.", False),
            (None, "It was signed off by Mark Baker.", False),
            (None, "We told Carol King.", False),
            (None, "We told Dr Long Price.", False),
        ],
    ),
    "not that email": (
        {"extractor": "email", "absent": True},
        [("kim@example.org", "Ask desk@example.org.", True), ("kim@example.org", "Ask KIM@example.org.", False)],
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", TABLES)
def test_tables(project, name):
    fact, table = TABLES[name]
    if table[0][0] is not None:
        fact = {**fact, "expected_from": "gold"}
    run = project.judge_rows({"facts": {"expect": {"it": fact}}}, [{"output": row[1], "gold": row[0]} for row in table])
    wrong = [row for row, status in zip(table, run.statuses, strict=True) if status != ("pass" if row[2] else "fail")]
    assert wrong == []


def fee(**fact):
    return {"facts": {"expect": {"fee": {"extractor": "money", **fact}}}}


def test_a_finding_lists_what_was_found_instead(project):
    run = project.judge(fee(expected=74), "It is $47 or $96.", "It is not $74.", "It is cheap.")
    assert [finding["code"] for finding in run.findings] == ["wrong:fee", "negated:fee", "missing:fee"]
    assert run.checks[0]["details"] == {"kept": 0, "total": 1}
    assert run.findings[0]["message"].startswith('"$47", "$96"')


def test_an_old_and_a_new_price_can_both_be_expected(project):
    expect = {"old": {"extractor": "money", "expected": 90}, "new": {"extractor": "money", "expected": 120}}
    assert project.judge({"facts": {"expect": expect}}, "It was $90 and is now $120.").code == 0


def test_json_numbers_are_read_as_they_are_under_any_locale(project):
    run = project.judge(fee(expected=1.234), {"fee": 1.234}, "Es kostet 1,234 €.", "Es kostet 1.234 €.", locale="de_DE")
    assert run.statuses == ["pass", "pass", "fail"]


def test_an_unquoted_id_is_sought_as_typed(project):
    case = "outputs_glob: '*.txt'\nchecks:\n  facts:\n    expect:\n      version: {extractor: id, expected: 1.10}\n"
    project.write({"case.yml": case, "a.txt": "Install 1.10 now.", "b.txt": "Install 1.1 now."})
    assert project.run().statuses == ["pass", "fail"]


def test_a_date_that_reads_two_ways_asks_for_a_locale(project):
    checks = {"facts": {"expect": {"due": {"extractor": "date", "expected": "2026-04-03"}}}}
    run = project.judge(checks, "Due 03/04/2026.")
    assert run.code == 2 and "locale" in run.said
    assert project.judge(checks, "Due 03/04/2026.", locale="en_GB").code == 0


def test_what_an_absent_fact_matches_is_in_no_report(project):
    expect = {
        "mail": {"extractor": "email", "absent": True},
        "phone": {"extractor": "phone", "absent": True},
        "key": {"extractor": "regex", "pattern": r"sk-\w+", "absent": True},
        "desk": {"extractor": "email", "expected": "desk@example.org"},
    }
    checks = {"facts": {"expect": expect}, "expected_response": {"equals": "no"}, "similarity": {"reference": "Hi all"}}
    long_address = "zelda.quux." + "x" * 45 + "@example.org"
    project.judge(checks, f"Try {long_address} or (202) 555-0143 with sk-plugh77.", {"phone": "2025550143"})
    run = project.run("--html", "r.html", "--junit", "r.xml", "--markdown", "r.md")
    explained = project.gate("explain", ".", "--id", "outputs/0000.txt")
    files = [(project.path / name).read_text("utf-8") for name in ("r.html", "r.xml", "r.md", ".results")]
    assert {"present:mail", "present:phone", "present:key"} <= {finding["code"] for finding in run.findings}
    for report in (run.said, explained.said, *files):
        assert [secret for secret in ("zelda", "555-0143", "5550143", "plugh77") if secret in report] == []


@pytest.mark.parametrize("gold", [None, "", "soon", [74]])
def test_a_row_without_a_usable_value_is_an_error(project, gold):
    run = project.judge_rows(
        fee(expected_from="gold"), [{"output": "$74", "gold": 74}, {"output": "$74", "gold": gold}]
    )
    assert run.statuses == ["pass", "error"] and "log.jsonl:2" in run.said


BAD_FACTS = [
    ("{extractor: price, expected: 4}", "price"),
    ("{extractor: money, expected: soon}", "is not an amount"),
    ("{extractor: money, expected: 4%}", "is not an amount"),
    ("{extractor: date, expected: 2026-02-30}", "is not a date"),
    ("{extractor: time, expected: 25:61}", "is not a time"),
    ("{extractor: hours, expected: 4 kg}", "is not a number of hours"),
    ("{extractor: email, expected: kim}", "is not an email address"),
    ("{extractor: phone, expected: 12}", "is not a phone number"),
    ("{extractor: person, expected: ' '}", "is not a person's name"),
    ("{extractor: money}", "nothing is expected"),
    ("{extractor: money, expected: 4, expected_from: gold}", "cannot be used together"),
    ("{extractor: money, only: true, absent: true}", "cannot be used together"),
    ("{extractor: regex, expected: a}", "has no pattern"),
    ("{extractor: regex, expected: a, pattern: '(['}", "does not compile"),
    ("{extractor: money, expected: 4, pattern: a}", "takes no pattern"),
    ("{extractor: categorical, expected: golf, patterns: {gold: [top]}}", 'did you mean "gold"'),
    ("{extractor: categorical, absent: true}", "no labels"),
]


@pytest.mark.parametrize(("fact", "said"), BAD_FACTS)
def test_a_bad_fact_is_an_error_with_its_line(project, fact, said):
    project.write(
        {"case.yml": f"outputs_glob: a.txt\nchecks:\n  facts:\n    expect:\n      it: {fact}\n", "a.txt": "a"}
    )
    run = project.run()
    assert run.code == 2 and said in run.said and "case.yml:5" in run.said


def test_two_values_in_each_others_place_fail(project):
    expect = {"lamp_price": {"extractor": "money", "expected": 74}, "postage": {"extractor": "money", "expected": 6}}
    table = [
        ("The lamp price is $74 and postage is $6.", "pass"),
        ("Postage is $74 and the lamp is $6.", "fail"),
        ("- **Lamp**: $6\n- **Postage**: $74", "fail"),
        ({"lamp": "$6", "postage": "$74"}, "fail"),
        ({"lamp": "$74", "postage": "$6"}, "pass"),
        ("It is $74 for the lamp, $6 for postage.", "pass"),
        ("Without postage it is $74, and to send the lamp is $6.", "pass"),
        ("Postage and the lamp cost $6 and $74.", "pass"),
        ("I said postage is $74 and the lamp $6. Sorry: the lamp is $74 and postage is $6.", "pass"),
    ]
    verdicts(project, {"facts": {"expect": expect}}, table)
