import pytest

from tests.support.project import verdicts

# The fact, the last reply, and whether the fact is kept.
TABLE = [
    ("3200", "You paid $3,200.", True),
    (3200, "You paid 3200.", True),
    ("$45k", "You earn 45,000 dollars.", True),
    ("2026-05-09", "You fly on May 9th, 2026.", True),
    ("4:45 PM", "You board at 16:45.", True),
    (3, "You have three cats.", True),
    (1987, "You were born on 2 May 1987.", True),
    ("1500 a month", "You pay $1,500 a month.", True),
    ("two cats", "You have 2 cats.", True),
    ("12 Mill Lane", "You live at 12, MILL LANE.", True),
    ("kim@example.org", "I have Kim@Example.org.", True),
    ("202-555-0143", "I have (202) 555 0143.", True),
    ("612 345 678", "Tengo el 612345678.", True),
    ("RX-204", "I could not find rx-204.", True),
    ("007", "You are agent 007.", True),
    ("Miso", "I haven't forgotten Miso's birthday.", True),
    ("Porto", "You live in Porto, not in Faro.", True),
    ("no nuts", "You asked for no nuts.", True),
    ("Zoë", "Bye, Zoe\u0308!", True),
    ("東京", "あなたは東京に住んでいます。", True),
    ("$1500", "Your budget is 1500, for 2 rooms.", True),
    ("15%", "You get 15 percent off.", True),
    ("30 days", "You have thirty days.", True),
    ("Seven", "Your cat is Seven.", True),
    ("Corolla", "You drive a Toyota Corolla.", True),
    (120, "It was $90 but is now $120.", True),
    (1500, "It was 1500 and is now 20% off.", True),
    ("vegan", "It was vegan and is now in Lisbon.", True),
    (90, "It was $90 but is now $120.", False),
    ("Faro", "Your city was Faro but is now Porto.", False),
    ("$74", "Go to gate 74.", False),
    ("Faro", "You live in Porto, not in Faro.", False),
    ("Nora Vale", "Bye, Nora Quinn.", False),
    ("Ed", "It is booked.", False),
    ("Will", "Yes, I will remember.", False),
    ("123", "Your id is 91234.", False),
    ("1500", "You owe $15.00, -$1500, or 1500 million.", False),
    ("$1500", "You owe €1500.", False),
    ("$1500 a month", "You pay €1500 a month.", False),
    ("1500 a month", "You pay $1,600 a month.", False),
    ("1500", "You do not owe $1500.", False),
    ("007", "You are agent 7.", False),
    ("RX-204", "It is RX-204-B.", False),
    ("kim@example.org", "I have jo.kim@example.org.", False),
    ("2026-05-09", "You fly in May 2026.", False),
    (2, "1. Pack\n2. Leave", False),
    ("Porto", "", False),
]


def test_table(project):
    for number, (fact, reply, _) in enumerate(TABLE):
        case = {"outputs_glob": "a.txt", "checks": {"retention": {"facts": {"it": fact}}}}
        project.write({f"{number:02}/case.yml": case, f"{number:02}/a.txt": reply})
    statuses = project.run().statuses
    assert [row for row, status in zip(TABLE, statuses, strict=True) if status != ("pass" if row[2] else "fail")] == []


def test_a_person_may_be_addressed_by_part_of_the_name(project):
    table = [
        ("Of course, Nora.", "pass"),
        ("Your name is Nora and you live in Faro.", "pass"),
        ("Good day, Ms Vale, it is booked.", "pass"),
        ("Your name is not Nora.", "fail"),
        ("Hello Nora Quinn.", "fail"),
        ("Ask Tom Vale, or go to the Nora bakery.", "fail"),
    ]
    verdicts(project, {"retention": {"facts": {"user_name": "Nora Vale"}}}, table)
    verdicts(project, {"retention": {"facts": {"city": "Porto Alegre"}}}, [("You like Faro, Porto.", "fail")])


def test_a_full_name_must_be_whole_and_two_facts_may_not_change_places(project):
    facts = {"full_name": "Nora Vale", "cat": "Miso", "dog": "Rex"}
    replies = ["Nora Vale has a cat, Miso, and a dog, Rex.", "Hi Nora! Your dog Miso and your cat Rex are welcome."]
    run = project.judge({"retention": {"facts": facts}}, *replies)
    assert [finding["code"] for finding in run.findings] == ["lost:full_name", "swapped:cat", "swapped:dog"]


def test_score_and_grade(project):
    names = [f"name{letter}" for letter in "abcdefghij"]
    checks = {"retention": {"facts": {name: name for name in names}, "min_score": 0.7}}
    run = project.judge_rows(checks, [{"output": " ".join(names[:kept])} for kept in (10, 9, 8, 7, 6, 5, 4)])
    assert [check["details"]["grade"] for check in run.checks] == list("AABCDDF")
    assert run.statuses == ["pass"] * 4 + ["fail"] * 3
    assert (run.checks[4]["score"], run.checks[4]["details"]["kept"], len(run.checks[4]["findings"])) == (0.6, 6, 4)


@pytest.mark.parametrize("settings", [{"envelope": "auto"}, {}])
def test_only_the_last_reply_counts(project, settings):
    def chat(last):
        turns = ["My cat is Miso.", "Miso, noted.", "What is my cat called?", last]
        return [{"role": ("user", "assistant")[number % 2], "content": turn} for number, turn in enumerate(turns)]

    outputs = {"messages": chat("Miso.")}, {"messages": chat("Tofu.")}, chat("Tofu."), chat("It is not Miso.")
    run = project.judge({"retention": {"facts": {"cat": "Miso"}}}, *outputs, **settings)
    assert run.statuses == ["pass", "fail", "fail", "fail"]
    assert [finding["code"] for finding in run.findings] == ["lost:cat", "lost:cat", "negated:cat"]


def test_a_lost_value_points_at_what_stands_there(project):
    run = project.judge({"retention": {"facts": {"rent": "$900"}}}, "On 2 May your 3 rooms cost $950.")
    quote = run.findings[0]["output"]
    assert quote["text"][quote["start"] : quote["end"]] == "$950"


def test_an_old_and_a_new_value_can_both_be_kept(project):
    assert (
        project.judge({"retention": {"facts": {"old": "$90", "new": "$120"}}}, "It was $90 and is now $120.").code == 0
    )


def test_an_absent_field_fails(project):
    run = project.judge({"retention": {"field": "reply", "facts": {"cat": "Miso"}, "min_score": 0}}, {"note": "Miso"})
    assert run.code == 1 and run.checks[0]["details"]["grade"] == "F"


@pytest.mark.parametrize(
    "options", [{"facts": {}}, {"facts": {"cat": " "}}, {"facts": {"cat": None}}, {"min_score": 1}]
)
def test_bad_options_are_errors(project, options):
    run = project.judge({"retention": options}, "Miso")
    assert run.code == 2 and "case.yml:" in run.said
