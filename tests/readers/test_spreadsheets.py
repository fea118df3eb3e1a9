"""No row of a spreadsheet is lost or read under the wrong name."""

import pytest

from aiqg_plus.base.errors import GateError
from aiqg_plus.readers.csv.python_cells import as_json_text
from aiqg_plus.readers.json.parse import embedded
from tests.support.reading import rows_of, verdict

COLUMNS = {"id": "key", "output": "reply"}
TABLE = "key,reply,gold,note\nx,Yes,Yes,\ny,No,No,late\n"


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("a,Sorry,Yes,\nb,Sorry,No,\n" + TABLE, 1),
        ("Week 19\na,Sorry,Yes,\n" + TABLE, 2),
        ("a,,Yes,late\n" + TABLE, 1),
        ("key,answer,gold,note\na,Sorry,Yes,\n" + TABLE, 1),
        ("key,answer,gold,note\na,Sorry,Yes,\n\n" + TABLE, 1),
        ("a,Sorry\n" + TABLE + "z,Maybe\n", 1),
        ("a,Sorry\n" * 6 + TABLE, 1),
        ("a,Sorry\nkey,reply\nx,Yes\n", 1),
        ("key,answer\na,Sorry\n\nkey,reply\nx,Yes\n", 1),
    ],
)
def test_data_above_the_header_is_an_error_and_the_rows_below_are_judged(tmp_path, content, line):
    first, second, *_ = rows_of(tmp_path, "log.csv", content, COLUMNS)
    assert (verdict(first), verdict(second)) == (f"error at {line}", "Yes")
    assert "above the header" in first.problem.problem


def test_a_lone_column_that_was_sorted_with_its_header_is_an_error(tmp_path):
    assert verdict(rows_of(tmp_path, "log.csv", "Apologies\nreply\nYes\n", {"output": "reply"})[0]) == "error at 1"


@pytest.mark.parametrize(
    "above",
    [
        "Review,,,\nExported,2026-05-01,,\n",
        "Review\nExported,2026-05-01\nBy,ops\n\n",
        "Ticket,,Review,\n",
        ",Model,,Reviewer\n",
        "Ticket,Ticket,Review,Review\n",
    ],
)
@pytest.mark.parametrize("columns", [COLUMNS, None])
def test_a_title_or_a_row_of_group_names_is_passed_over(tmp_path, above, columns):
    table = TABLE if columns or "Exported,2026-05-01," not in above else "\n" + TABLE
    rows = rows_of(tmp_path, "log.csv", above + table, columns)
    assert [(row.problem, row.cells["reply"]) for row in rows] == [(None, "Yes"), (None, "No")]


def test_an_empty_last_column_does_not_hide_the_separator(tmp_path):
    assert rows_of(tmp_path, "log.csv", "kind,text\nbug,\nask,\n")[0].output == {"kind": "bug", "text": ""}


def test_a_name_that_is_merged_down_over_two_header_rows_is_found(tmp_path):
    rows = rows_of(tmp_path, "log.csv", "key,Model,,Review\n,reply,cost,gold\nx,Yes,3,Yes\n", COLUMNS)
    assert [(row.id, row.line, verdict(row)) for row in rows] == [("x", 3, "Yes")]


@pytest.mark.parametrize(
    "second", ["gold,key,reply,note", "Note,Reply,Gold,Key", "key,gold,reply", "key,gold,answer,note", "n,key,reply"]
)
def test_a_second_header_with_other_columns_is_an_error(tmp_path, second):
    rows = rows_of(tmp_path, "log.csv", f"{TABLE}{second}\nz,Yes,Sorry\n", COLUMNS)
    assert (verdict(rows[2]), "second header" in rows[2].problem.problem) == ("error at 4", True)


def test_the_same_header_again_and_labels_that_equal_a_name_are_no_error(tmp_path):
    table = ',key,reply,gold\n0,a,reply,reply\n\ufeff,"Key",reply,gold\n0,b,gold,reply\n'
    assert list(map(verdict, rows_of(tmp_path, "log.csv", table, COLUMNS))) == ["reply", "gold"]


def test_stray_quotes_in_tsv_never_merge_rows_unseen(tmp_path):
    table = 'key\treply\na\t"Fine\nb\tSorry\nc\tIt is 15"\nd\t"def f():\n\treturn 1"\n'
    merged, code = rows_of(tmp_path, "log.tsv", table, COLUMNS)
    assert isinstance(merged.problem, GateError)
    assert (merged.line, "3 lines" in merged.problem.problem, code.output) == (2, True, "def f():\n\treturn 1")


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        (
            r"""['Deposit:\n75', "it's", 'a\xa0b', 'C:\\x', 'None']""",
            ["Deposit:\n75", "it's", "a\xa0b", "C:\\x", "None"],
        ),
        ("['one' 'two'\n 'three']", ["one", "two", "three"]),
        ("[{'id': 1, 'text': 'a', 'ok': True, 'score': nan}]", [{"id": 1, "text": "a", "ok": True, "score": None}]),
        ("{'model': None}", {"model": None}),
        ("['a' 'b' ... 'z']", None),
        ("['tis the season]", None),
        ("[__import__('os')]", None),
        (r"['\x']", None),
        ("[" * 5000 + "'a'" + "]" * 5000, None),
    ],
    ids=range(9),
)
def test_what_python_or_numpy_printed(cell, value):
    assert embedded(as_json_text(cell)) == (value or cell)


def test_a_python_list_is_read_in_every_column_but_the_output(tmp_path):
    table = "reply,contexts,gold\n['a'],\"['one', 'two']\",\"[\"\"it's\"\", 'b']\"\n"
    (row,) = rows_of(tmp_path, "log.csv", table, {"output": "Reply", "source": "contexts", "expected": "gold"})
    assert (row.output, row.source, row.expected) == ("['a']", ["one", "two"], ["it's", "b"])
