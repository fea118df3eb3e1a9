import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.readers.json.parse import parse_json, unwrap_json, without_thinking

ANSWER = {"seats": 4}


def fault(parse, text):
    with pytest.raises(UnreadableOutput) as caught:
        parse(text)
    return caught.value


@pytest.mark.parametrize(
    ("text", "code", "at"),
    [
        ("", "empty", ""),
        (" \n", "empty", " "),
        ('{"a": [1, 2', "cut_off", "2"),
        ('{"a": "unfini', "cut_off", "i"),
        ('{"é": NaN}', "nan", "NaN"),
        ('{"a": -Infinity}', "nan", "Infinity"),
        ("NaN", "nan", "NaN"),
        ('{"a": "1e999", "b": 2e999}', "huge_number", "2e999"),
        ("[" + "9" * 400 + ".5]", "huge_number", "999"),
        ("[" + "9" * 5000 + "]", "huge_number", ""),
        ('{"ü": 1,\n "b": {"c": 1, "c": 2}}', "repeated_key", '"c": 2'),
        ('{"a": 1,\n}', "trailing_comma", ",\n"),
        ("{'a': 1}", "single_quotes", "'a"),
        ("['a', 'b']", "single_quotes", "'a"),
        ("{“a”: 1}", "curly_quotes", "“"),
        ('{"a": 1 // one\n}', "comment", "//"),
        ('// note\n{"a": 1}', "comment", "//"),
        ('{"a": True}', "python_literal", "True"),
        ("{a: 1}", "unquoted_key", "a:"),
        ('{"a": yes}', "bare_word", "yes"),
        ('{"a": [1, ...]}', "placeholder", "..."),
        ('{"a": 007}', "bad_number", "07"),
        ('{"a": "x\ny"}', "control_character", ""),
        ('{"a": "C:\\docs"}', "bad_escape", "docs"),
        ('{"a": "\\ud83d"}', "lone_surrogate", ""),
        ('{"a": "\ud83d"}', "lone_surrogate", "\ud83d"),
        ('{"a": "say "hi""}', "missing_comma", "hi"),
        ('{"a":\xa01}', "syntax", "\xa0"),
        ('{"a": 1}}', "syntax", "}"),
        ('{"a": 1}\n{"a": 2}', "several_values", '{"a": 2'),
        ("Nothing to report.", "no_json", "Nothing"),
        ("<think>hm</think> No idea.", "only_thinking", ""),
        ('```json\n{"a": 1,}\n```', "trailing_comma", ",}"),
    ],
)
def test_each_cause_is_named_at_its_place(text, code, at):
    error = fault(parse_json, text)
    assert (error.code, error.check) == (code, "json_parse")
    assert error.text[error.offset :].startswith(at)
    assert error.remedy


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('```json\n{"seats": 4}\n```', "fence"),
        ('Booked:\n~~~\n{"seats": 4}\n~~~', "fence"),
        ('Booked: {"seats": 4}', "prose"),
        ('{"seats": 4}\nSafe travels!', "prose"),
        ('[Booking] {"seats": 4}', "prose"),
        ('"Done", she said: {"seats": 4}', "prose"),
        ('<think>four?</think>{"seats": 4}', "thinking"),
        ('[THINK]four?[/THINK]{"seats": 4}', "thinking"),
    ],
)
def test_a_wrapping_fails_with_unwrap_as_its_remedy(text, code):
    error = fault(parse_json, text)
    assert error.code == code
    assert "unwrap" in error.remedy
    assert unwrap_json(text) == ANSWER


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_bytes_in_any_unicode_encoding(encoding):
    assert parse_json('{"city": "Łódź"}'.encode(encoding)) == {"city": "Łódź"}


@pytest.mark.parametrize("parse", [parse_json, unwrap_json])
def test_nesting_stops_at_the_limit(parse):
    assert parse("[" * 200 + "]" * 200)
    for text in ("[" * 201 + "]" * 201, '{"a":' * 100_000):
        with pytest.raises(GateError, match="200 levels"):
            parse(text)


@pytest.mark.parametrize(
    "text",
    [
        '```JSON\r\n{"seats": 4}\r\n```\r\n',
        '```json {"seats": 4}```',
        '```json{"seats": 4}```',
        'Here: ```json\n{"seats": 4}```',
        '````json\n{"seats": 4}\n````',
        '```json\n{"seats": 4}',
        '{"seats": 4}\n```',
        '  ```json title="booking"\n  {"seats": 4}\n  ```',
        '```\njson\n{"seats": 4}\n```',
        '```python\n{"seats": 4}\n```',
        '`{"seats": 4}`',
        '<answer>{"seats": 4}</answer>',
        '```json\n{"seats": 2}\n```\nOr rather\n```json\n{"seats": 4}\n```',
        '```json\n{"seats": 4}\n```\nThen:\n```\nferry book --now\n```',
        '{"seats": 4}\nUse it so:\n```js\nsend({"seats": 2})\n```',
        '{"seats": 2} No, wait. {"seats": 4}',
        '{"seats": 2,} No, wait. {"seats": 4}',
        '{"seats": 2\nLet me try again:\n{"seats": 4}',
        '{"seats": 4} as the timetable [2] says.\n- [ ] pay',
        '{"seats": 4} follows the form {"seats": <number>} or {seats: n}.',
        '{"seats": 4} See [the fares](fares.html) and [[Ferries]].',
        'Between [1, 5) and a lone { or ", it is {"seats": 4}',
        'Maybe {"seats": 2}</think>{"seats": 4}',
        '<thinking>{"seats": 2}</thinking>\n{"seats": 4}\n<THINK>{"seats": 3}</THINK>',
        '{"seats": 4}\n<think>or {"seats": 2}',
        'With no `<think>` tag: {"seats": 4}',
        '\ufeff{"seats": 4}',
    ],
)
def test_unwrap_finds_the_answer(text):
    assert unwrap_json(text) == ANSWER


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('Sure: {"legs": [{"seats": 4}, {"seats":', "cut_off"),
        ('Sure: [{"seats": 4}, {"seats": 2', "cut_off"),
        ('Sure: {"trip": {"seats": 4},}', "trailing_comma"),
        ('Sure: {trip: {"seats": 4}}', "unquoted_key"),
        ("Sure: {'trip': [1, 2]}", "single_quotes"),
        ('Sure: {"ok": maybe, "trip": {"seats": 4}}', "bare_word"),
        ('Sure: [yes, {"seats": 4}]', "bare_word"),
        ('Sure: {"trip" {"seats": 4}}', "syntax"),
        ('Draft {"seats": 4}, final {"seats": 2,}', "trailing_comma"),
        ('Draft {"seats": 4}, final {"seats": ', "cut_off"),
        ('Draft {"seats": 4}, final {"seats": two}', "bare_word"),
        ('Draft {"seats": 4}, final {seats: 2}', "unquoted_key"),
        ('```json\n{"seats": 4}\n```\n```json\n{"seats": NaN}\n```', "nan"),
        ('{"seats": 4}\n```json\n```', "empty"),
        ('<think>{"seats": 4}</think>', "only_thinking"),
        ('<think>so far {"seats": 4}', "only_thinking"),
        ("I would rather not [sorry].", "no_json"),
        ("", "empty"),
    ],
)
def test_unwrap_repairs_nothing_and_takes_no_part_for_the_whole(text, code):
    error = fault(unwrap_json, text)
    assert (error.code, error.text) == (code, text)


def test_unwrap_takes_a_scalar_only_where_it_stands_alone():
    assert [unwrap_json(text) for text in ("<think>hm</think> 42", "```json\ntrue\n```", "Pick: [3]")] == [
        42,
        True,
        [3],
    ]
    assert fault(unwrap_json, "It is 42.").code == "no_json"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (" 3 < 4 ", " 3 < 4 "),
        ("<think>a</think>\nFour seats.", "Four seats."),
        ("a </think> Four seats.", "Four seats."),
        ("Four <reasoning>a</think>b</reasoning>seats.", "Four seats."),
        ("<think>never ends", ""),
        ('{"tag": "</think>"}', '{"tag": "</think>"}'),
    ],
)
def test_without_thinking(text, answer):
    assert without_thinking(text) == answer


AWKWARD = ["```", "```json", "</think>", "<think>", "{", "}", "[", "]", '"', "\\", "\n", " ", "é", ",", ":", "~~~"]
strings = st.lists(st.sampled_from(AWKWARD), max_size=5).map("".join)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | strings,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(strings, inner, max_size=3),
    max_leaves=8,
)
WRAPPINGS = [
    "@",
    "Here it is: @ Enjoy {it}.",
    "```json\n@\n```",
    'Like {"a": 0}:\n```\n@```\nNot {"a": 1}.',
    '<think>```json\n{"a": 0}\n```</think>\n@',
    '{"a": 0}</think>Result:\n```json\n@\n```\n```sh\nls {"a": 1}\n```',
]


@given(st.dictionaries(strings, values, max_size=3), st.sampled_from(WRAPPINGS), st.sampled_from([None, 2]))
def test_any_object_survives_any_wrapping(value, wrapping, indent):
    assert unwrap_json(wrapping.replace("@", json.dumps(value, indent=indent))) == value


@given(st.dictionaries(strings, values, min_size=1, max_size=3), st.data())
def test_an_object_that_is_cut_off_never_passes(value, data):
    text = json.dumps(value)
    fault(unwrap_json, "Here: " + text[: data.draw(st.integers(1, len(text) - 1))])


@given(st.lists(st.sampled_from([*AWKWARD, "1", "e999", "-", "'", "a", "\ud800", "\r", "."]), max_size=12).map("".join))
def test_any_text_parses_or_gets_a_cause(text):
    for parse in (parse_json, unwrap_json):
        try:
            parse(text)
        except UnreadableOutput as error:
            assert error.problem and 0 <= error.offset <= len(error.text)
