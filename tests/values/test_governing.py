"""Units, rates and scales, beside a source's number or over it: what each source grounds, and what it must not."""

import pytest

from aiqg_plus.source import Source
from aiqg_plus.values.locale import NO_LOCALE
from aiqg_plus.values.prose import stated_values

STATEMENT = """Dunmore Mills
(in thousands of euros, except per share data)

|                    |   2031 |   2030 |
|--------------------|-------:|-------:|
| Sales              | 84,310 | 79,055 |
| Net loss           | (1,204) | (866) |
| Earnings per share |   0.37 |   0.29 |
| Margin (%)         |   11.2 |   10.9 |

A late fee of €25 applies to each of the invoices that we send out."""

# A source, prose that it grounds, and prose that it does not.
BESIDE = [
    ("7. Term\nIt runs for three (3) years.\nPage 12", ["3 years", "36 months"], ["7 years", "12 months", "3 months"]),
    ("It ends after ninety (90)\ndays.", ["90 days"], ["3 months", "90 business days"]),
    ("Allow 5 to 7 working days.", ["5 business days", "5-7 business days"], ["5 days", "7 days", "5 weeks"]),
    ("3. Allow 5-7 days.", ["5 to 7 days", "5–7 days", "5"], ["3-7 days"]),
    ("Take 5, 10 or 20 mg.", ["5 mg", "10 mg", "0.02 g"], ["5 ml", "15 mg"]),
    ("Of 84, 31% flowered.", ["31%"], ["84%"]),
    ("Room 30 has a 12 kg safe.", ["12,000 g", "12 kilograms"], ["30 kg", "12 lb", "1,200 g"]),
    ("We need 6 or more years, or 2 extra weeks.", ["6 years", "14 days"], ["6 months", "2 years"]),
    ("It takes 9 days for members and 12 for guests.", ["12 days"], ["12 weeks"]),
    ("Ida Voss, 61, won. Children aged 8 ride free.", ["a 61-year-old", "8 years old", "61 years"], ["62 years old"]),
    ('A 27" screen. Bake at 350 F.', ["27 inches", "350°F"], ["27 cm", "350°C"]),
    ("Open 24/7.", ["24 hours", "7 days a week"], ["24 days"]),
    ("Keep it at 20°C.", ["68°F"], ["20°F", "70°F"]),
    ("Rates rose 50 basis points.", ["0.5%", "50 bps", "0.50 percentage points"], ["50%", "5%"]),
    ("The walk takes 2 hours 15 minutes.", ["135 minutes", "2.25 hours"], ["215 minutes", "2.15 hours"]),
    ("It takes 90 minutes.", ["an hour and a half", "1 hour 30 minutes"], ["1 hour 20 minutes"]),
    ("Rent is $900/mo.", ["$900 a month", "$900 monthly", "$900"], ["$900 per week", "$900 annually"]),
    ("Rent of Nine Hundred Dollars ($900) per month.", ["$900 a month"], ["$900 a year"]),
    ("BP 130/85. Rain in mm: 21, 24, 33", ["130/85 mmHg", "33 mm"], ["85 mm"]),
    ("The monthly fee is $12.", ["$12 per month"], ["$12 per year"]),
    ("$8 per user per month, billed annually", ["$8/month"], ["$8 per user per year"]),
    ("Up to 600 requests per minute.", ["600 requests a minute", "600"], ["600 requests per hour"]),
    ("Give 15 mg/kg/day.", ["15 mg/kg", "15 mg per kg per day"], ["15 mg", "15 mg/kg/hour", "15 mg/L"]),
    ("It goes 80 km per hour.", ["80 km/h"], ["80 mph", "80 km"]),
    ("eGFR >60", [">60", "above 60", "≥ 60"], ["<60", "below 60"]),
    ("Orders over $70 ship free.", ["Orders under $70 do not.", ">$70"], ["<$70"]),
    ("It costs $2-4 billion.", ["$2 billion", "$2 to $4 billion"], ["$2", "$2 million"]),
    ("About 3×10⁸ of them.", ["3e8", "300 million", r"\(3 \times 10^{8}\)"], ["3×10⁵", "3", "10"]),
    ("Rated 3/5 by 4 guests.", ["3/5", "4 guests"], ["4/5"]),
    ("KRAS+ and HER2-negative", ["HER2-", "HER2 negative"], ["HER2+", "HER2-positive"]),
    ("Net: -43.5 million", ["a loss of $43.5 million"], ["a profit of $43.5 million"]),
    ("It rose 12.09%.", ["about 12%", "roughly 12.1%"], ["12%", "about 13%"]),
]
OVER = [
    ("Part\tMass (g)\tLength [mm]\nBolt\t14\t60", ["14 g", "6 cm"], ["60 g", "14 mm", "14 kg"]),
    ("part,mass_g,length_mm\nBolt,14,600\nNut,3,8", ["14 g", "600 mm"], ["8 g"]),
    ("Stock,,\nPart,Mass (g),Price\nBolt,14,2.50\n\nNut,3,8.20\n,,", ["14 g", "3 g"], ["8.2 g"]),
    ("PART;MASS (G)\nBOLT;14", ["14 g"], ["14 kg"]),
    ("Part, Mass (g), Price\nBolt, 14, 2.50", ["14 g"], ["2.5 g"]),
    ("Part    Mass (g)   Length (mm)\nBolt    14         60\nPin                25", ["25 mm", "14 g"], ["25 g"]),
    ("<table><tr><th>Mass (g)<th>Qty<tr><td>14<td>60</table>", ["14 g"], ["60 g"]),
    ("| Test | Result | Unit |\n|--|--|--|\n| Urea | 6 | mmol/L |\n| Iron | 90 | µg/dL |", ["6 mmol/L"], ["90 mmol/L"]),
    ("| Plan | Price per month |\n|--|--|\n| Annual | $9 |", ["$9 a month"], ["$9 a year"]),
    ("| Item | Price (€) |\n|--|--|\n| Mug | 11 |", ["€11", "11"], ["$11"]),
    ("## Sizes (cm)\nWidth: 40\nDepth: 35\n\n## Stock\nLeft: 12", ["40 cm", "35 cm"], ["12 cm"]),
    ("Notice in days: 45\nSeats: 6", ["45 days"], ["6 days"]),
    ({"timeoutMs": 2500, "retries": 4, "discount_pct": 15}, ["2.5 seconds", "15%"], ["4 ms", "4%", "2500 seconds"]),
    ({"size_cm": {"width": 18, "height": 24}, "stock": 70}, ["18 cm", "24 cm"], ["70 cm"]),
    ({"dose": {"value": 40, "unit": "mg"}}, ["40 mg"], ["40 ml"]),
    ({"warranty_months": None, "stock": 6}, ["6"], ["6 months"]),
    ({"tax_rate": 0.07, "interest_rate": 4.5}, ["7%", "4.5%"], ["0.07%"]),
    ({"monthly_price": 19}, ["$19 per month"], ["$19 per year"]),
    ([["Town", "Rain (mm)"], ["Ayr", 92], ["Hull", 61]], ["61 mm"], ["61 cm"]),
]
SCALED = [
    (
        STATEMENT,
        ["€84.31 million", "€84.3M", "84,310", "€79,055 thousand", "-€1.2 million", "€0.37", "11.2%", "€25"],
        ["€84,310", "$84.31 million", "€84.31 billion", "€370", "€11,200"],
    ),
    ("$m        2031    2030\nSales      910     870", ["$910 million", "about $0.9 billion"], ["$910", "$910k"]),
    ("(Millions)\n2031\n2030\nCapex\n$\n(1,577)\n$\n1,373", ["$1,577 million", "$1.37 billion"], ["$1,577"]),
    ("| | Sales (£'000) | Price (£) |\n|--|--|--|\n| Tea | 450 | 3 |", ["£450,000", "£3"], ["£450", "£3,000"]),
    ("| Sales | 450 | 410 |\n| Costs | 300 | 290 |\n\nAmounts are in millions.", ["$450 million"], ["$450 billion"]),
    ("Umsatz (in Mio. €)\n| | 2031 |\n|--|--|\n| Nord | 412,5 |", ["412,5 Mio. €"], ["412,5 €", "412,5 Mrd. €"]),
    ("（单位：百万元）\n| 项目 | 2031 |\n|--|--|\n| 收入 | 3,150 |", ["31.5亿元"], ["3,150元"]),
    ("Sales ($bn): 4.2\nStaff: 900", ["$4.2 billion"], ["$4.20", "900 billion"]),
    ("It is used in millions of homes.\nPrice: $40", ["$40"], ["$40 million"]),
    ({"refund_cents": 1999, "items": 3}, ["$19.99", "1,999 cents"], ["$1,999", "$0.03"]),
    ({"revenue_usd_m": 72, "depth_m": 30}, ["$72 million", "30 m"], ["$72", "30 million"]),
]
MARKED_UP = [
    ("Now **19** kg, was ~~25 kg~~.", ["19 kg", "*19* kg"], ["19 g", "25 kg"]),
    ('<p style="width:640px"><del>$60</del> &pound;45<!-- cost 31 --></p>', ["£45"], ["$45", "$60", "31", "640"]),
    ("<p>It was <s>only $60.00 until May</s></p>", [], ["$60.00"]),
    ("<order><qty>14</qty></order> 80&nbsp;m<sup>2</sup>", ["14", "80 m²"], ["80 m", "2"]),
    (r"The fee is $\$1{,}250$, or \(12.5\%\).", ["$1,250", "12.5%"], ["250", "€1,250"]),
]


@pytest.mark.parametrize("table", [BESIDE, OVER, SCALED, MARKED_UP], ids=["beside", "over", "scaled", "marked up"])
def test_a_source_grounds_a_value_whole(table):
    wrong = []
    for content, right, others in table:
        source = Source.from_value(content, NO_LOCALE, "", 0)
        for prose in (*right, *others):
            values = stated_values(prose, NO_LOCALE)
            holds = bool(values) and (not source.doubtful([], [prose]) or all(map(source.find_value, values)))
            if holds != (prose in right):
                wrong.append((content, prose))
    assert wrong == []


FIELDS = [
    (STATEMENT, [84310, "84,310", "€84,310", 84310000, -1204], [84, "84,310 kg"]),
    ("The pack weighs 5 kg.", [5, "5000 g"], ["5 g"]),
    ("Fee: $15", ["$15"], ["$15 per month"]),
    ("CRP < 5. Age 18 or older. Ferritin 90.", ["<5", "under 5", "≥18"], [">5", "over 5", ">90"]),
    ("ER+, PR-, HER2 negative", ["ER+", "PR-", "HER2-", "HER2"], ["ER-", "PR+", "HER2+"]),
    ("Allow 5 to 7 days.", ["5-7 days"], ["5-8 days"]),
    (
        "Pike &amp; Oar, L.L.C., and Fenn Cor-\nporation",
        ["Pike and Oar LLC", "Fenn Corp."],
        ["Fenn Inc.", "Pike or Oar"],
    ),
    ("Tarn and Daughters Ltd", ["Tarn & Daughters Limited"], ["Tarn & Daughters LLP"]),
    ("IBAN FR76 3000 6000 0112 3456 7890 189", ["FR7630006000011234567890189"], ["FR763000600001123456789018"]),
    ("VAT DE123456789, card 4000 0566 5566 5556", ["DE 123 456 789", "4000056655665556"], ["DE 123 456 780"]),
    (
        '<a href="https://shop.test/a" title="Vole">Wren</a> <a href="mailto:jo@shop.test">Mail</a><!-- Stoat -->',
        ["Wren", "https://shop.test/a", "jo@shop.test"],
        ["Vole", "Stoat"],
    ),
]


def test_a_source_grounds_a_field_whole():
    assert [
        (content, leaf)
        for content, right, others in FIELDS
        for leaf in (*right, *others)
        if bool(Source.from_value(content, NO_LOCALE, "", 0).find(leaf)) != (leaf in right)
    ] == []
