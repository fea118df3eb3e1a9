"""`grounding` on worked answers, counts, labels and records."""

FILING = """Selected data (dollars in millions)

| | 2031 | 2030 | 2029 |
|---|---|---|---|
| Revenue | $6,240 | $5,500 | $5,110 |
| Operating loss | (312) | (405) | (96) |
| Inventory | 780 | 715 | 690 |
"""
SHOP = (
    "A pass costs $45 per month and a locker $18. Members get 20% off. Tax is 8%. A towel costs $73. Swim 50 minutes."
)

# A source, answers that pass, and answers that fail.
WORKED = [
    (
        FILING,
        [
            r"\[ \frac{6{,}240 - 5{,}500}{5{,}500} \times 100 = \frac{740}{5{,}500} \times 100 \approx 13.45\% \]",
            "Revenue rose **13.5%**, or $740 million.\n\n($6,240 − $5,500) / $5,500\n= 0.1345",
            r"Growth = $\frac{\text{New} - \text{Old}}{\text{Old}} \times 100$, so (6,240 - 5,500) / 5,500 × 100 = 13%",
            "6,240 + 5,500 + 5,110 = 16,850, and 16,850 / 3 = 5,616.67. The three-year average is $5.62 billion.",
            "The loss changed by (312) − (405) = 93, that is $93 million.",
            "-312 - (-405) = 93",
            "Revenue grew in the 2 years from 2029 to 2031.",
            r"\( (6240 / 5110)^{1/2} - 1 \approx 10.5\% \)",
            "365 × ((780 + 715) / 2) ÷ 6,240 = 43.72 days",
            "It is 12.5% of revenue (780 ÷ 6,240), against 715/5500 = 13%: 12.5% − 13% = −0.5 percentage points.",
            "Subtracting $5,500 million from $6,240 million gives $740 million.",
            "In $ millions, FY31 revenue was $6,240, as the 10-K says. Rounded to 2 decimal places.",
        ],
        [
            r"\[ \frac{6{,}240 - 5{,}500}{5{,}500} \times 100 \approx 13.54\% \]",
            "(6,240 − 5,500) / 5,500 = 0.1345, so revenue rose 14.5%.",
            "6,240 − 5,500 = 780",
            "6,240 − 5,500 = $740 billion",
            "740 / 5,500 = 13.45%",
            "780 / 6,240 = 0.125%",
            "715 − 780 = 65",
            "Revenue rose by $740 million.",
            "Revenue was $6,240.",
            "Revenue grew for 6 years up to 2031.",
        ],
    ),
    (
        SHOP,
        [
            "$45 + $18 = $63, and $63 × 1.08 = $68.04.",
            "20% of $45 is $9, so you pay $45 - $9 = $36.",
            "$45 − 20% = $36",
            "A year costs $540 (12 × $45).",
            "$45 per month x 12 months = $540",
            "Pass ($45) + locker ($18) = $63",
            "$45 plus $18 equals $63.",
            "Pass + towel = $73",
            "50 minutes + 50 minutes = 1 hour 40 minutes",
        ],
        [
            "$45 + $18 = $73",
            "It comes to $73 ($45 + $18).",
            "$45.00 plus $18.00 equals $73.00.",
            "$45 + $19 = $64",
            "$45 + $18 = €63",
            "$45 × 7 = $315",
            "Prices run $45-$18, so $27.",
        ],
    ),
    ("2 adults + 1 child = $45\nAges 18-25 = 40%", ["2 adults + 1 child = $45", "18-25 = 40%"], []),
    ("Solve 6s - 4 = 116. Dimes: 7, at 0.10.", ["6s - 4 = 116", "0.10 * 7 = 0.7000000000000001"], []),
    (
        "Take two tablets with water. Three nurses and five doctors are on call.",
        ["Take two tablets.", "One of the nurses has four tips.", "At least two doctors are on call."],
        ["Take seven tablets.", "Take one tablet.", "Five nurses are on call."],
    ),
]

# Reports as they are taken from PDFs.
TOKENIZED = """results by segment are as follows .
( in millions ) | june 302031 | june 302030
freight | $ 8160 | $ 7500
storage | 1230 | 1410
write-downs | ( 64 ) | -38 ( 38 )
"""
SHARES = """| | 2031 | 2030 |
|---|---|---|
| Sales | 100.0% ( 100.0 % ) | 100.0% ( 100.0 % ) |
| Materials | 48.6 | 47.2 |
| Wages | 21.4 | 22.9 |
| Stores | 85 | 80 |
"""
ONE_CELL_A_LINE = "Statutory\n25.0 \n%\nLocal levies\n3.6 \nSites\n41\nAverage size\n7.5\n"
PER_SHARE = "(in thousands, except per share data)\nSales | 7,100 | 6,900\nProfit | 950 | 910\nEPS | 2.35 | 2.25"

REPORTS = [
    (
        TOKENIZED,
        [
            "On June 30, 2031 write-downs were -$64 million.",
            "Freight grew from $7,500 million to $8,160 million. That is an increase of $660 million, or 8.8%.",
            "Storage was $180 million lower ($1,230 million vs. $1,410 million).",
            "Freight rose from $7,500 million to $8,160 million, up $660 million. 660 / 7,500 = 8.8%",
            "- Freight: $8,160 million\n- Storage: $1,230 million\n\nAdding these gives $9,390 million.",
            "Divide 1,230 by 8,160 to get 0.1507. Multiply by 100 to get 15.07%.",
            "| | $M |\n|--|--|\n| Freight | 8,160 |\n| Write-downs | (64) |\n| Net | 8,096 |\n\nSo $8,096 million.",
            "| | 2031 | 2030 | Change |\n|--|--|--|--|\n| Storage | 1,230 | 1,410 | -180 |",
            "$8,160 million / 1,000 = $8.16 billion",
            "8,160 − 7,500 = 660, or about 8.8%.",
            "8,160 / 7,500 = 1.088, so 8.8% growth.",
            "1,230 / 8,160 = 15.07% and 1,410 / 7,500 = 18.80%: 3.73 pp or 373 basis points apart.",
            "1,230 / 8,160 × 100% = 15.073...%, so the answer is 15.07.",
            "Cover = 8,160 / 1,230\nCover ≈ 6.634, which is above 1.",
            "8,160 : 1,230 = 6.63:1",
            "|-38| / 1,410 = 2.7%",
            "Change = 2031 freight − 2030 freight = 8,160 − 7,500 = 660",
        ],
        [
            "On June 29, 2031 write-downs were -$64 million.",
            "Freight grew from $7,500 million to $8,160 million, an increase of 8.1%.",
            "Freight grew from $7,500 million to $8,160 million, an increase of $660 billion.",
            "Freight grew from $7,400 million to $8,160 million, an increase of $760 million.",
            "Storage rose by $180 million, from $1,410 million to $1,230 million.",
            "Freight was $8,160 million and storage $1,230 million, in all $9,390 million.",
            "| | $M |\n|--|--|\n| Freight | 8,160 |\n| Storage | 1,230 |\n| Total | 9,490 |",
            "$8,160 million / 1,000 = $8.61 billion",
            "(8,160 − 7,500) / 7,500 = 0.088, so 8.1%.",
            "Freight = 8,160 − 660\nFreight = 1,230",
            "8,160 : 1,230 = 6.9:1",
            "0.008 × 1,230 = 9.84",
            "1,230 / 8,160 = 0.15. The answer is 1.",
        ],
    ),
    (
        SHARES,
        ["Wages were 21.4%.", "(48.6 + 47.2) / 2 = 95.8 / 2 = 47.9%", "Wages fell 150 bps, from 22.9% to 21.4%."],
        ["Stores were 85%.", "(48.6 + 47.2) / 2 = 95.8 / 2 = 49.7%"],
    ),
    (ONE_CELL_A_LINE, ["Levies add 3.6%."], ["Sites are 41%.", "Size is 7.5%."]),
    (PER_SHARE + "\nDebt | 400 | 420", ["EPS was $2.35.", "Profit was $0.95 million."], ["EPS was $2.35 thousand."]),
    ("(square feet in millions) | Owned\nPlants | 12.4", ["12.4 million square feet"], ["12.4 million acres"]),
    (
        "| | 2031 £m | 2030 £m |\n|--|--|--|\n| Fees | 52 | 47 |\nRent was £4m in each of 2029, 2030 and 2031.",
        [
            "Fees were £0.05 billion.",
            "Fees were £52 million.",
            "In 2029, 2030 and 2031: £4m × 3 = £12m",
            "47 / 52 × 100 ≈ 0.9039 × 100 = 90.39%",
        ],
        ["Fees were £52.", "In 2030 and 2031: £4m × 3 = £12m"],
    ),
    ("| | 2031 $ million |\n|--|--|\n| Fees | 52 |", ["In 2031 fees were $52 million."], []),
    ("We open in December and close in May.", ["1. We open in December.\n2. We close in May\n3. That is all."], []),
    ("40 red, 24 blue", ["40:24 = 5:3", "Step 1 : 40 + 24 = 64"], ["40:24 = 5:4"]),
    (
        "Parcels over $60.00 travel free, otherwise postage is $4.00.",
        ["Parcels above $60 travel free.", "Parcels under $60 need postage.", "Parcels under $60 do not travel free."],
        ["Parcels under $60 travel free.", "Parcels below $60.00 travel free."],
    ),
    ("The fee is $700 per year.", ["The annual fee is $700."], ["The monthly fee is $700."]),
    ("Neutrophils 3.1 x10^9/L, B12 410 pg/mL", ["3.1×10⁹/L", "410 pg/mL"], ["3.1×10⁶/L", "410 ng/mL", "410 pmol/L"]),
    ("Un délai de 12 jours ouvrés.", ["12 jours ouvrés"], ["12 jours", "12 jours calendaires"]),
    ("Costa 30 € al mese.", ["30 € mensili"], ["30 € all'anno"]),
    ("会费每月200元。", ["200元/月"], ["每年200元", "200元/年"]),
    ("Der Umsatz beträgt 4,1 Mrd. €.", ["Der Umsatz lag bei 4.100 Mio. € und ist gut."], []),
]
FIELDS = [
    ("2031-05-06T09:40:00+03:00", ["2031-05-06T06:40:00Z"], ["2031-05-06T09:40:00-03:00"]),
    ("Kaution: 2.400,00 €", ["2.400 €"], ["2,40 €"]),
]


def _wrong(project, checks, table, output=lambda answer: answer):
    cases = [
        (source, answer, status)
        for source, right, wrong in table
        for answers, status in ((right, "pass"), (wrong, "fail"))
        for answer in answers
    ]
    run = project.judge_rows(checks, [{"source": source, "output": output(answer)} for source, answer, _ in cases])
    return [case[:2] for case, status in zip(cases, run.statuses, strict=True) if status != case[2]]


def test_shown_working_is_recomputed(project):
    assert _wrong(project, {"grounding": {"numbers_in": ["$"]}}, WORKED) == []


def test_reports_and_working_in_words(project):
    assert _wrong(project, {"grounding": {"numbers_in": ["$"]}}, REPORTS) == []


def test_a_field_keeps_its_zone_and_its_thousands(project):
    assert _wrong(project, {"grounding": {"fields": ["v"]}}, FIELDS, lambda value: {"v": value}) == []


def test_a_wrong_result_is_shown_with_the_right_one(project):
    run = project.judge_rows({"grounding": {"numbers_in": ["$"]}}, [{"source": SHOP, "output": "$45 + $18 = **$73**"}])
    assert "$73 is not the result of its calculation, which comes to $63" in run.out


def test_derived_simple_allows_one_unshown_step(project):
    table = [
        (
            FILING,
            ["Revenue rose by $740 million, or 13.5%.", "Inventory is 12.5% of it."],
            ["It rose by $750 million."],
        ),
        (
            SHOP,
            ["Both cost $63.", "You save $9.", "With tax it is $48.60."],
            ["All three cost $136.", "It takes 63 days."],
        ),
    ]
    assert _wrong(project, {"grounding": {"numbers_in": ["$"], "derived": "simple"}}, table) == []


def test_derived_none_allows_no_working(project):
    table = [(SHOP, ["A pass is $45."], ["$45 + $18 = $63", "$45 + $18 = $73"])]
    assert _wrong(project, {"grounding": {"numbers_in": ["$"], "derived": "none"}}, table) == []


def test_near_takes_the_value_that_belongs_to_the_label(project):
    table = [
        ("Net 50.00   Tax 9.50   Total 59.50", [59.5], [50, 9.5]),
        ("Total: 59.50 Paid: 60.00", [59.5], [60]),
        ("Total incl. Tax 59.50 (was 70.00)", [59.5], [70]),
        ("TOTAL 2 items 59.50", [59.5], []),
        ("Total:      Tax: 9.50", [], [9.5]),
        ("Total\nTax: 9.50", [], [9.5]),
        ("Total\n\n59.50\n60.00", [59.5], [60]),
        ("59.50 Total\n9.50 Tax", [59.5], [9.5]),
        ("Net Tax Total\n50.00 9.50 59.50", [59.5], [50, 9.5]),
        ("Tax     Total     Paid\n        59.50     60.00", [59.5], [60]),
        ("| Net | Total |\n|--|--|\n| 50.00 | 59.50 |\n| 10.00 | 11.90 |", [59.5, 11.9], [50, 10]),
        ("| | May | June |\n|--|--|--|\n| Tax | 9 | 8 |\n| Total | 59 | 48 |", [59, 48], [9, 8]),
        ("net,total\n50,59\n10,12", [59], [50]),
        ("<table><tr><th>Net</th><th>Total</th></tr>\n<tr><td>50</td>\n<td>59</td></tr></table>", [59], [50]),
        ({"tax": 9.5, "total": 59.5}, [59.5], [9.5]),
    ]
    checks = {"grounding": {"near": {"total": ["Total"], "tax?": ["Tax"]}}}
    assert _wrong(project, checks, table, lambda total: {"total": total}) == []


def test_near_takes_a_text_up_to_the_next_label(project):
    table = [
        ("Buyer: Ida Voss    Seller: Tom Reed", ["Ida Voss"], ["Tom Reed"]),
        ("Seller: Tom Reed Buyer: Ida Voss", ["Ida Voss"], ["Tom Reed"]),
        ("Buyer       Seller\nIda Voss    Tom Reed", ["Ida Voss"], ["Tom Reed"]),
        ("Buyer:\nIda Voss\nTom Reed", ["Ida Voss"], ["Tom Reed"]),
        ("| Buyer | Ida Voss |\n| Seller | Tom Reed |", ["Ida Voss"], ["Tom Reed"]),
        ("| Buyer | Ida Voss |\n|--|--|\n| Seller | Tom Reed |", ["Ida Voss"], ["Tom Reed"]),
    ]
    checks = {"grounding": {"near": {"buyer": ["Buyer"], "seller?": ["Seller"]}}}
    assert _wrong(project, checks, table, lambda buyer: {"buyer": buyer}) == []


def test_together_wants_one_line_or_one_record(project):
    right, wrong = [("rope", 12.5), ("Hook", "$4")], [("rope", 4), ("hook", 12.5), ("oar", 4), ("rope", None)]
    sources = [
        "Rope 12.50\nHook 4.00\nRope 7.00",
        "Rope: 12.50\nHook: 4.00",
        "Item: Rope\nPrice: 12.50\nItem: Hook\nPrice: 4.00",
        "<table><tr><td>Rope</td>\n<td>12.50</td></tr>\n<tr><td>Hook</td>\n<td>4.00</td></tr></table>",
        "<table><tr><td>Rope</td><td>12.50</td></tr><tr><td>Hook</td><td>4.00</td></tr></table>",
        {"lines": [{"name": "Rope", "price": {"net": 12.5}}, {"name": "Hook", "price": {"net": 4}}]},
        {"a": {"name": "Rope", "price": 12.5}, "b": {"name": "Hook", "price": 4}},
        {"Rope": 12.5, "Hook": 4},
        ["Rope 12.50", "Hook 4.00"],
    ]
    checks = {"grounding": {"together": {"lines": ["item", "amount"]}}}

    def output(line):
        return {"lines": [{"item": line[0], "amount": line[1]}]}

    for source in sources:
        assert _wrong(project, checks, [(source, right, wrong)], output) == [], source


def test_an_empty_retrieval_grounds_nothing(project):
    table = [([], ["I could not find that."], ["It costs $45."])]
    assert _wrong(project, {"grounding": {"numbers_in": ["$"]}}, table) == []
