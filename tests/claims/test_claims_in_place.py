"""Claims in lists and tables, what is no claim, and what a claim points to. The cases are model-written."""

import pytest

HALL = "The hall seats 80 guests. Hire covers tables and chairs. It does not cover linen, sound gear or cleaning."
LISTS = "Allowed on the trail:\n- dogs\n- prams\n\nNot allowed on the trail:\n- bikes\n- drones\n"
ROOMS = (
    "| Room | Rate | View | Balcony |\n|---|---|---|---|\n| Alder | $90 | Garden | No |\n| Birch | $140 | Lake | Yes |"
)
TIERS = "| | Lite | Max |\n|---|---|---|\n| Seats | 3 | 20 |\n| Export | ✗ | ✓ |\n| Price | $5 | $30 |"
POST = "Standard post costs $4 and takes 5 days. Express post costs $11 and takes 2 days. Pick a time at checkout."
JOBS = {"jobs": [{"id": "J-101", "state": "queued"}, {"id": "J-102", "state": "finished", "took": "40 s"}]}
CAFE = {"cafe": "4 Mill St", "sells": "cakes", "delivery": False, "parking": {"street": False, "lot": False}}
HOURS = {"hours": {"Tuesday": "9:00-17:00", "Wednesday": "9:00-17:00", "Thursday": "9:00-20:00"}}
API = "Send `batch_size` to https://api.example.org/v1. POST /jobs starts a job. Help is at https://example.org/help/jobs."
PASSAGES = ["The kiln is fired on Mondays.", "Glazing costs $6 a piece.", "Aprons hang by the back door."]
FEES = "A lesson costs $30. A locker costs $4. Lessons start at 5 pm and last 45 minutes."

# A source, an output, and the opening of its finding; nothing where it passes.
CASES = [
    (HALL, "Hire covers:\n\n- Tables\n- Chairs", ""),
    (HALL, "Hire does not cover:\n\n• Linen\n• Cleaning", ""),
    (HALL, "Hire covers:\n\n- Tables\n- Cleaning", "wrong place"),
    (HALL, "Hire does not cover:\n\n1. Linen\n2. Chairs", "wrong place"),
    (HALL, "Hire covers cleaning.", "reversal"),
    (LISTS, "Dogs are allowed on the trail. Drones are not allowed on the trail.", ""),
    (LISTS, "Drones are allowed on the trail.", "reversal"),
    (LISTS, "**Allowed on the trail:**\r\n* prams\r\n* bikes", "wrong place"),
    (ROOMS, "The Birch room has a lake view and a balcony, for $140.", ""),
    (ROOMS, "The Alder room has a lake view.", "wrong place"),
    (ROOMS, "The Alder room has a balcony.", "reversal"),
    (ROOMS, "| Room | Balcony |\n|---|---|\n| Alder | ❌ |\n| Birch | ✅ |", ""),
    (ROOMS, "| Room | Balcony |\n|---|---|\n| Alder | Yes |", "reversal"),
    (ROOMS, "Alder ($140) and Birch ($90) are both free.", "wrong place"),
    (ROOMS, "| | Rate |\n|---|---|\n| | $140 |", ""),
    (TIERS, "Max costs $30 and has export.", ""),
    (TIERS, "Lite costs $30.", "wrong place"),
    (TIERS, "Lite has export.", "reversal"),
    (POST, "| | Standard | Express |\n|---|---|---|\n| Cost | $4 | $11 |\n| Time | 5 days | 2 days |", ""),
    (POST, "| | Standard | Express |\n|---|---|---|\n| Time | 2 days | 5 days |", "wrong place"),
    (JOBS, "Job J-102 has finished.", ""),
    (JOBS, "Job J-101 has finished.", "wrong place"),
    (CAFE, "The cafe is at 4 Mill Street. It has a lot of cakes. Delivery: ❌", ""),
    (CAFE, "The cafe has street parking.", "reversal"),
    (HOURS, "The hours are 9 am to 5 pm on Tuesday and Wednesday.", ""),
    (HOURS, "The hours are Tue–Thu, 9 am to 5 pm.", "wrong place"),
    (HOURS, "The hours are 9 am to 5 pm daily.", "wrong place"),
    (HALL, "# Party Planning\n\nBased on the text provided, the hall seats 80 guests. Have a blast!", ""),
    (HALL, "The hall seats 80 guests.\n\nKind regards,\nOrsolya Venkatar\nBookings", ""),
    (HALL, "The hall seats 80 guests.\n\n```\nSeats(Hall, 9000)\n```\n\n~~It seats 95.~~", ""),
    (HALL, "The hall seats 80 guests. Enjoy your complimentary champagne reception!", "wording"),
    (HALL, "I'm delighted to confirm that the hall seats 120 guests.", "number"),
    (HALL, "The hall seats 80 guests, but the notes don't mention parking, Wi-Fi or a stage.", ""),
    (FEES, "A lesson costs $30. The documents do not mention lockers.", "reversal"),
    (
        API,
        "Send `batch_size` to `https://api.example.org/v1/jobs`. [Read more](https://example.org/help/jobs#top).",
        "",
    ),
    (API, "Send `batch_limit` to start a job.", "identifier"),
    (API, "POST /jobs starts a job. Have you seen https://example.org/help/job?", "link"),
    (PASSAGES, "Glazing costs $6 a piece, and aprons hang by the back door [2][3].", ""),
    (PASSAGES, "Glazing costs $6 a piece [1-2]. The kiln is fired on Mondays.", ""),
    (PASSAGES, "Glazing costs $6 a piece [3].", "citation"),
    (HALL, "```\nThe hall seats 80 guests.\n```", ""),
    (HALL, "Hire covers tables.\n\n```markdown\nThe hall seats 90 guests.\n```", "number"),
    (HALL, "Hire covers tables.\n\n" + "> " * 120 + "The hall seats 90 guests.", "number"),
    ([{"id": "https://example.org/kiln", "text": PASSAGES[0]}], "[The kiln](https://example.org/kiln) is fired.", ""),
    (FEES, "Four lessons cost 4 × $30 = $120.", ""),
    (FEES, "A lesson and a locker cost $30 + $4 = $36.", "number"),
    (FEES, "With a locker, a lesson comes to $34. Lessons finish at 5:45 pm.", ""),
    ([], "Yes, it is open.", "wording"),
]


def test_each_verdict_and_its_kind(project):
    rows = [{"source": source, "input": "What about four lessons?", "output": output} for source, output, _ in CASES]
    run = project.judge_rows({"claims": {}}, rows)
    kinds = ["".join(one["message"].partition(":")[0] for one in check["findings"][:1]) for check in run.checks]
    wrong = [(case[1], kind) for case, kind in zip(CASES, kinds, strict=True) if kind != case[2]]
    assert not wrong, str(wrong)


def test_a_wrong_citation_names_the_right_passage(project):
    run = project.judge_rows({"claims": {}}, [{"source": PASSAGES, "output": "Glazing costs $6 a piece [3]."}])
    (finding,) = run.findings
    assert finding["code"] == "wrong_citation"
    assert finding["message"] == 'citation: [3] does not support "Glazing costs $6 a piece."; [2] does'


@pytest.mark.parametrize(("derived", "decision"), [("none", "REFUSE"), ("shown", "QUALIFIED"), ("simple", "ACCEPT")])
def test_an_unshown_sum(project, derived, decision):
    run = project.judge({"claims": {"derived": derived}}, "A lesson and a locker cost $34.", source=FEES)
    assert run.checks[0]["details"]["decision"] == decision
    assert ("outputs in doubt" in run.said) == (decision == "QUALIFIED")


def test_ignore_drops_only_the_phrase(project):
    outputs = ["Tutors since 1998: a lesson costs $30.", "Tutors since 1998: a lesson costs $19."]
    assert project.judge({"claims": {"ignore": ["tutors since 1998"]}}, *outputs, source=FEES).statuses == [
        "pass",
        "fail",
    ]


def test_an_empty_retrieval_lets_only_an_abstention_pass(project):
    outputs = ["Sorry, I found nothing. Please ask our front desk.", "Lessons are fun [1]."]
    rows = [{"source": [], "output": output} for output in outputs]
    checks = {"claims": {}, "grounding": {"require_citations": "$"}}
    run = project.judge_rows(checks, rows, abstain={"phrases": ["I found nothing"], "max_rate": 0.5})
    assert [[check["status"] for check in output["checks"][:2]] for output in run.outputs] == [
        ["pass"] * 2,
        ["fail"] * 2,
    ]


def test_a_users_verifier_gets_each_claim_in_its_place(project):
    own = "def verify(claim, passages):\n    return 'unsupported', ' | '.join(passages)"
    output = "Rooms with a view:\n- Birch\n\n| Room | Rate |\n|---|---|\n| Birch | $140 |"
    run = project.judge({"claims": {"verifier": "own.py:verify"}}, output, source=ROOMS, files={"own.py": own})
    item, cell = (finding["message"] for finding in run.findings)
    assert '"Rooms with a view: Birch"' in item
    assert '"Birch, Rate: $140"' in cell
    assert "Room: Birch" in cell


def test_a_corpus_follows_the_encoding_of_sources(project):
    files = {"kb.txt": "The café seats 80 guests.".encode("cp1252")}
    run = project.judge(
        {"claims": {"corpus": "kb.txt"}}, "The café seats 80 guests.", files=files, encoding={"source": "cp1252"}
    )
    assert run.code == 0
