import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiqg_plus.text.markup import as_seen, blank_markup, struck_span
from aiqg_plus.text.tables import tables

SEEN = {
    "**Total:** *nine* `kg` __net__": "Total: nine kg net",
    "Tom &amp; Jo&#39;s <b>caf&eacute;</b><!-- draft -->": "Tom & Jo's café",
    '<span style="display: none">old</span>m<sup>3</sup>': "m³",
    r"\(\frac{a + b}{2} \times 100\% \approx \mathbf{7{,}500}\)": "⟮⟮a + b⟯/⟮2⟯⟯ × 100% ≈ 7,500",
    r"$\$8 \text{ million}$ and $\dfrac34$": "$8 million and 3⁄4",
}
NO_MARKUP = [
    "3*4*5",
    "a_b_c and __init",
    "card ****4242",
    "$5 or $10, $5-$10",
    "a<b and c>d",
    "<qty>5</qty>",
    r"C:\new\2",
]


def test_markup_is_read_as_it_is_seen():
    assert {text: as_seen(text).text for text in SEEN} == SEEN


def test_what_only_looks_like_markup_stays():
    assert [as_seen(text).text for text in NO_MARKUP] == NO_MARKUP


@given(st.lists(st.sampled_from([*SEEN, *"*_`<>{}\\$&; \n1a", "<b>", r"\frac{", "}{"]), max_size=12).map("".join))
def test_every_seen_character_leads_back_into_the_text(text):
    seen = as_seen(text)
    spans = [seen.span(at, at + 1) for at in range(len(seen.text))]
    assert spans == sorted(spans)
    assert all(0 <= start < end <= len(text) for start, end in spans)
    assert len(blank_markup(text)) == len(text)


@pytest.mark.parametrize(
    "old", ["~~9~~", "<del>was 9</del>", "<S>9</S>", '<i style="text-decoration:line-through">9</i>']
)
def test_struck_out_text_ends_with_its_markup(old):
    text = f"{old} 7"
    assert struck_span(text, text.index("9"))
    assert not struck_span(text, text.index("7"))


@pytest.mark.parametrize(
    "text",
    [
        "Sizes:\n\n| Part | Mass |\n|:--|--:|\n| Bolt | 14 |\n\nThat is all, thanks.",
        "Part | Mass\nBolt | 14",
        "Part\tMass\r\nBolt\t14\r\n",
        "Part;Mass\nBolt;14",
        "Part     Mass\n----     ----\nBolt       14",
        "<table><tr><th>Part</th><th>Mass</th></tr><tr><td>Bolt</td><td>14</td></tr></table>",
    ],
)
def test_a_table_is_found_in_any_layout(text):
    (table,) = tables(text)
    cells = [[text[start:end] for start, end in row] for row in (*table.header, *table.rows)]
    assert (cells, len(table.header)) == ([["Part", "Mass"], ["Bolt", "14"]], 1)


def test_prose_is_no_table():
    assert tables("It has 1,200 rooms, all new.\nIt has 3,400 beds, all old.") == []
