"""`grounding` on right digits with another meaning, and on right values in another form."""

import pytest

from aiqg_plus import Checker

# A source, outputs that pass, and outputs that fail.
ANYWHERE = [
    ({"fee_cents": 2450}, ["$24.50", "2450 cents", "2450"], ["$2,450", "2450 USD"]),
    ("Fare (pence): 340", ["£3.40"], ["£340"]),
    ("It will cost between $20 and $24 billion in all.", ["$20 billion", "$24 billion"], ["$20", "$24"]),
    ("It will cost from $20 to $24 billion in all.", ["$20 billion"], ["$20"]),
    ("Es kostet zwischen 20 und 24 Millionen Euro.", ["20 Millionen Euro"], ["20 Euro"]),
    ("Fines are between $500 and $2 million.", ["$500"], ["$500 million"]),
    ("A ticket is $2 and $3 million was raised.", ["$2"], []),
    ("Fee: $3,000/month", ["$3,000 pcm", "$3,000 p.m.", "$3,000"], ["$3,000 p.a.", "$3,000 pa", "$3,000 per annum"]),
    ("Rent is £950.00 pcm plus bills.", ["£950 per month", "£950.00"], ["£950 a week", "£950.00 pw", "£950.00 p.a."]),
    ("Interest is 4% p.a. on £30k pa.", ["4% per year", "4%", "£30,000 a year"], ["4% per month", "£30,000 p/m"]),
    ("(Millions)\n2016\nSales\n$\n4,210\nCosts\n(1,300)", ["$4,210 million", "2016"], ["$2,016 million"]),
    ("(in millions)\n2016\n2015\nSales\n410\n380", ["$410 million"], ["$2,016 million", "$2,015 million"]),
    ("(in millions)\nSales | 4210\nCosts | 2016", ["$2,016 million"], []),
    ("Mix them in a ratio of 45:30.", ["45:30"], ["30:45"]),
    ("Albumin 4.2 g/dL", ["42 g/L", "42 mg/mL", "4200 mg/dL"], ["4.2 g/L", "420 g/L", "42 g/kg", "42 mmol/L", "42 g"]),
    ("Give 5 mg/kg/day.", ["5 mcg/g/day"], ["5 mcg/g/week", "5 mg/g/day"]),
    ("Miete 2.500,00 € pro Monat", ["€ 2.500"], ["€ 2.050", "€ 2.50"]),
]
FIELDS = [("(in millions)\nSales | 612", ["$612", "612"], [])]
PROSE = [
    (
        "The council received 3,170 letters.",
        ["The council received over 3,000 letters.", "The council received at least 3,170 letters."],
        ["The council received more than 3,170 letters."],
    ),
    ("Exactly 340 people came.", ["340 people came."], ["The turnout was over 340.", "Fewer than 340 came."]),
    ("3,170 people ran in the race.", ["Over 3,000 people ran."], ["More than 3,170 people ran."]),
    ("The plan costs $15. Cancel within 14 days.", ["The plan is $15."], ["The plan is $15 per month."]),
    ("All plans are monthly.\nBasic is $15.", ["The Basic plan is $15 per month."], []),
    ("Rent is $900. A double room is $120.", ["It is $900 a month.", "It is $120 a night."], []),
    ("The job pays $65,000. A membership is $99 for 30 days.", ["$65,000 a year", "Membership is $99 a month."], []),
    ("Der Tarif kostet 15 €.", ["Der Tarif kostet 15 € pro Monat."], []),
    ("There is a one-time setup fee of $15." + " More text." * 20 + " Plans are monthly.", [], ["$15 a month"]),
    ("Wash it for $15 once the car is here. Prices are monthly.", ["$15 a month"], []),
    ({"price": 15, "billing_interval": "year"}, ["It is $15 a year."], ["It is $15 a month."]),
    (
        "Ana did not pay $40.00, and we have not refunded her $25.",
        ["Ana owes $40.00.", "Ana says she paid $40.", "Ana never paid $40.", "Once she has paid $40, it ships."],
        ["Ana paid $40.00.", "Ana paid the $40 on Monday.", "We refunded $25."],
    ),
    ("Ana did not pay $40 until May. Bo did not pay $25. Cy paid $25.", ["Ana paid $40.", "Cy paid $25."], []),
    *(
        (statement, ["It earned $3.15 a share on $740 million."], ["It earned $3.15 million."])
        for statement in (
            "(in millions)\nSales  740\nNet income per share\n  Basic  $3.15\n  Diluted  $3.10",
            "(in millions, except per share data)\nSales\n740\nEarnings per share\nBasic\n3.20\nDiluted\n3.15",
            "| ($m) | Sales | EPS |\n|---|---|---|\n| 2024 | 740 | 3.15 |",
            "In millions of dollars\nSales 740\nClosing share price 3.15",
            {"unit": "USD millions", "sales": 740, "eps": 3.15},
        )
    ),
    ("(in millions)\nEarnings per share\nBasic\n3.20\nAverage shares\nBasic\n41.25", ["41.25 million shares"], []),
    ("It is $180 a year. A towel is $15.", ["The plan is $180 / 12 = $15 per month."], []),
    ("Free delivery from $1,299.", ["Free delivery over $1,299."], []),
    ("You can upload 2,048 files.", ["You can upload fewer than 2,048 files."], []),
    ("Sales topped 3,170 units.", ["Sales were more than 3,170 units."], []),
    ("The limit is 4,096 tokens.", ["More than 4,096 tokens is over the limit.", "Stay under 4,096 tokens."], []),
    ("The ratio of cats to dogs is 45:30.", ["The ratio of dogs to cats is 30:45."], ["Cats to dogs is 30:45."]),
    (
        "€ million\nIncome taxes | −187\nDepreciation | (64)",
        ["It had taxes of €187 million.", "Depreciation was €64 million."],
        ["Profit before tax was €187 million.", "Sales were €187 million.", "It had taxes of €178 million."],
    ),
    ("(€m)\nIncome taxes | (187)", ["It had taxes of €187 million."], []),
]


@pytest.mark.parametrize(("option", "table"), [("fields", ANYWHERE + FIELDS), ("numbers_in", ANYWHERE + PROSE)])
def test_a_value_is_compared_by_what_it_means(option, table):
    checker = Checker({"grounding": {option: ["value"]}})
    wrong = [
        (source, output)
        for source, passing, failing in table
        for output in passing + failing
        if bool(checker.check({"value": output}, source=source)) != (output in passing)
    ]
    assert wrong == []


def test_a_told_result_that_may_also_be_a_time_of_day_is_compared_as_a_number(project):
    output = "Add 15 and 15 minutes, so it is 1h. Turn it 13 times."
    run = project.judge({"grounding": {"numbers_in": ["$"]}}, output, source="Boil for 15 minutes.")
    assert (run.code, run.findings[-1]["message"]) == (1, "13 is not in the source")
