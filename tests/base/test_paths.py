import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING
from aiqg_plus.base.paths import compile_path

DATA = {
    "shop": {"name": "Elm"},
    "rows": [{"sku": "A", "n": 2}, {"n": 9}],
    "a.b": 1,
    "7": "seven",
    "$ref": "r",
    "no": [],
}


@pytest.mark.parametrize(
    ("path", "matches"),
    [
        ("shop.name", [("shop.name", "Elm")]),
        ("rows.0.sku", [("rows.0.sku", "A")]),
        ("rows[0].sku", [("rows.0.sku", "A")]),
        ("rows[-1].n", [("rows.1.n", 9)]),
        ("rows.*.sku", [("rows.0.sku", "A"), ("rows.1.sku", MISSING)]),
        ("$.rows[*].sku", [("rows.0.sku", "A"), ("rows.1.sku", MISSING)]),
        ("no[*].x", [("no.*.x", MISSING)]),
        ("rows.5", [("rows.5", MISSING)]),
        ("shop.name.first", [("shop.name.first", MISSING)]),
        ("['a.b']", [("a.b", 1)]),
        ("7", [("7", "seven")]),
        ("$ref", [("$ref", "r")]),
        ("$.rows['0']", [("rows.0", MISSING)]),
        ("$.rows[?@.n > 5].n", [("rows.1.n", 9)]),
        ("$..sku", [("rows.0.sku", "A")]),
        ("$..price", [("$..price", MISSING)]),
        ("$", [("$", DATA)]),
    ],
)
def test_a_path_leads_to_its_places(path, matches):
    assert compile_path(path).select(DATA) == matches


KEYS = st.text("abc_", min_size=1, max_size=3)
JSON = st.recursive(
    st.integers(0, 9), lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3)
)


@given(JSON, st.lists(KEYS | st.integers(0, 2) | st.just("*"), min_size=1, max_size=4))
def test_our_walk_finds_what_the_jsonpath_library_finds(data, steps):
    dotted = compile_path(".".join(map(str, steps)))
    # Double quotes take the query past our own walk to the library.
    query = compile_path("$" + "".join(f'[ "{s}"]' if isinstance(s, str) and s != "*" else f"[ {s}]" for s in steps))
    assert [match for match in dotted.select(data) if match[1] is not MISSING] == [
        match for match in query.select(data) if match[1] is not MISSING
    ]


@given(st.text("$.[]*?'\"a0-@=() \\", max_size=12), JSON)
def test_any_text_is_a_path_or_a_clear_error(text, data):
    try:
        path = compile_path(text)
    except GateError as error:
        assert error.remedy
    else:
        assert path.select(data)


def test_an_optional_path_is_checked_where_present_and_warns_if_it_never_is(project):
    checks = {"regex": {"fields": {"po?": "^PO-", "rows.*.lot?": "^L"}}}
    run = project.judge(checks, {"po": "PO-1"}, {"po": None, "rows": []}, {"po": "X"})
    assert run.statuses == ["pass", "pass", "fail"]
    assert "no output has rows.*.lot?" in run.out
    assert project.judge(checks, {"po": "PO-1"}).code == 0
