"""The quick ways to a value must never say what the value reader would not."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from aiqg_plus.checks.facts.mentions import AnswerText, says, stated_or_spelled
from aiqg_plus.checks.facts.shortcuts import plainly_stated, restated, usual_spellings
from aiqg_plus.values.leaf import parse_value
from aiqg_plus.values.locale import NO_LOCALE

VALUES = [
    "5",
    "1500",
    "49.90",
    "$49.90",
    "15%",
    "30 days",
    "March 14, 2026",
    "2026-03-14",
    "4:45",
    "a@example.org",
    "RX-204",
]
BEFORE = [
    "is ",
    "for ",
    "at ",
    "on ",
    "costs $",
    "about ",
    "minus ",
    "is -",
    "US ",
    "step ",
    "is 1,",
    "is 2 ",
    "\n",
    "[",
    "May ",
]
AFTER = [
    ".", ". Then", ", and", ".5", ", 6 or 7 million", "k", "%", " million", " percent", " pm", " euros", " a month",
    " and a half", " or the rest", " and cents", " for you", " each", " on top",
    " by post", " days", "-B", "]", ". Go 6. On",
]  # fmt: skip
TAILS = ["", " Bring a hundred.", " It took a dozen tries.", " Wait a day.", " You may go at noon.", " Half an hour."]


def readings(values):
    return [(value.kind, value.start, value.end, value.content, value.unit) for value in values]


def sentences(value):
    return st.tuples(*map(st.sampled_from, (["The fee "], BEFORE, [value], AFTER, TAILS))).map("".join)


cases = st.sampled_from(VALUES).flatmap(lambda value: st.tuples(st.just(value), sentences(value), sentences(value)))


@settings(max_examples=600)
@given(cases)
@example(("49.90", "The fee is $49.90 a month.", "It costs $49.90."))
def test_the_shortcuts_agree_with_the_reader(case):
    value, text, original = case
    values = stated_or_spelled(text, NO_LOCALE)
    wanted = parse_value(value, NO_LOCALE)
    if found := plainly_stated(AnswerText("$", text, NO_LOCALE), wanted, usual_spellings(wanted)):
        assert any(says(value, wanted) and value.start == found[0][0] for value in values)
    quick = restated(text, original, stated_or_spelled(original, NO_LOCALE))
    assert quick is None or readings(quick) == readings(values)


def test_the_shortcuts_are_taken_for_plain_answers():
    text, original = "We renew on March 14, 2026. It is $1,500.00 a year.", "Pay $1,500.00 by March 14, 2026."
    wanted = parse_value(1500, NO_LOCALE)
    assert plainly_stated(AnswerText("$", text, NO_LOCALE), wanted, usual_spellings(wanted))[1].text == "$1,500.00"
    assert [value.kind for value in restated(text, original, stated_or_spelled(original, NO_LOCALE))] == [
        "date",
        "money",
    ]
