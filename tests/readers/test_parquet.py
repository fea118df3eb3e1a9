import datetime
import decimal
import io
from importlib.util import find_spec
from unittest import mock

import pytest

from aiqg_plus.readers import byte_stream
from tests.support.project import need
from tests.support.reading import rows_of, verdict

COLUMNS = {"id": "id", "output": "reply"}


@pytest.fixture
def arrow():
    need(find_spec("pyarrow"), "needs the parquet extra")
    import pyarrow.parquet

    return pyarrow


def saved(arrow, columns, **options):
    file = io.BytesIO()
    arrow.parquet.write_table(arrow.table(columns), file, **options)
    return file.getvalue()


def test_each_type_is_read_as_json_would_hold_it(tmp_path, arrow):
    columns = {
        "text": ["Café\n\u2028"],
        "bytes": ["Café".encode()],
        "passages": [[{"id": 1, "text": "a"}]],
        "map": arrow.array([[("k", 1)]], arrow.map_(arrow.string(), arrow.int8())),
        "label": arrow.array(["bug"]).dictionary_encode(),
        "total": [decimal.Decimal("12.50")],
        "day": [datetime.date(2026, 5, 1)],
        "at": arrow.array([1_000_000_001], arrow.timestamp("ns")),
        "score": [float("nan")],
    }
    (row,) = rows_of(tmp_path, "log.parquet", saved(arrow, columns))
    expected = ["Café\n\u2028", "Café", [{"id": 1, "text": "a"}], {"k": 1}, "bug", 12.5, "2026-05-01"]
    assert list(row.output.values()) == [*expected, "1970-01-01T00:00:01", None]


@pytest.mark.parametrize("group", [7, 1000])
def test_every_row_keeps_its_number_whatever_the_row_groups(tmp_path, arrow, group):
    data = saved(arrow, {"id": list(range(1, 501)), "reply": ["a"] * 499 + [None]}, row_group_size=group)
    with mock.patch.object(byte_stream, "PIECE_BYTES", 100):
        rows = rows_of(tmp_path, "log.parquet", data, COLUMNS)
    assert [(row.id, row.line) for row in rows] == [(str(number), number) for number in range(1, 501)]
    assert verdict(rows[-1]) == "no_output"


def test_a_file_that_cannot_be_read_says_why(tmp_path, arrow):
    data = saved(arrow, {"id": [1], "reply": ["a"]})
    for name, content, said in [
        ("log.parquet", data[:-20], "cannot be read as Parquet"),
        ("log.parquet", data[:4] + bytes(40) + data[44:], "cannot be read"),
        ("log.parquet", saved(arrow, {"id": []}), "no rows"),
        ("log.pq", data, "end its name in .parquet"),
    ]:
        assert said in str(rows_of(tmp_path, name, content, COLUMNS)[-1].problem)


def test_a_parquet_log_is_judged_and_its_rows_are_placed(project, arrow):
    data = saved(arrow, {"id": [1, 2], "reply": ["75 EUR", "57 EUR"], "contexts": [["Deposit:\n75 EUR"]] * 2})
    settings = {"outputs_glob": "log.parquet", "columns": {**COLUMNS, "source": "contexts"}}
    run = project.judge({"grounding": {"numbers_in": ["$"]}}, files={"log.parquet": data}, **settings)
    assert (run.statuses, "log.parquet:2" in run.out) == (["pass", "fail"], True)
