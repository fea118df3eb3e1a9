import csv
import gzip
import io
import json
import re
import subprocess
import sys
from unittest import mock

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from aiqg_plus.base.findings import MISSING
from aiqg_plus.readers import byte_stream
from aiqg_plus.readers.columns import cell
from aiqg_plus.readers.csv import tables
from tests.support.reading import rows_of, verdict

COLUMNS = {"id": "key", "output": "reply"}
ROWS = [{"key": "a", "reply": "Café, 4 €"}, {"key": "b", "reply": "two\u2028lines"}]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
TABLE = 'key,reply\na,"Café, 4 €"\nb,two\u2028lines\n'
NEEDS_TITLE = {"required_fields": {"fields": ["title"]}}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("log.jsonl", LINES),
        ("log.NDJSON", "\ufeff" + LINES.replace("\n", "\r\n \r\n")),
        ("log.jsonl", LINES.replace("\n", "\r")),
        ("log.jsonl", LINES.replace("\n", "\n\ufeff")),
        ("log.jsonl", LINES.rstrip().encode("utf-16")),
        ("log.jsonl.gz", LINES.encode("utf-16-be")),
        ("log.json", LINES),
        ("app.log", LINES),
        ("log.json", json.dumps(ROWS)),
        ("log.jsonl", json.dumps(ROWS, indent=1)),
        ("log.json.gz", json.dumps(ROWS, indent=2, ensure_ascii=False).encode("utf-16")),
        ("log.csv", TABLE),
        ("log.csv.gz", "\ufeff" + TABLE.replace("\n", "\r\n")),
        ("log.csv", TABLE.replace("\n", "\r")),
        ("log.csv", TABLE.replace("\n", "\r\r\n")),
        ("log.csv", TABLE.encode("utf-16")),
        ("log.csv", "sep=;\nkey;reply\na;Café, 4 €\nb;two\u2028lines"),
        ("log.csv", "Ferry export, May;;\n;;\n KEY ;Reply;\na;Café, 4 €;\n;;\nb;two\u2028lines;\n"),
        ("log.csv", "Exported:,2026-05-01\nBy:,ops\n" + TABLE),
        ("log.csv", "Exported,2026-05-01\n\n" + TABLE),
        ("log.csv", 'key, reply\na, "Café, 4 €"\nkey,reply\nb, two\u2028lines \n'),
        ("log.csv", ',key,reply,note\n0,a,"Café, 4 €"\n1,b,two\u2028lines,5" nail\n'),
        ("log.csv", "reply|key\nCafé, 4 €|a\ntwo\u2028lines|b\n"),
        ("log.tsv", "key\treply\na\tCafé, 4 €\nb\ttwo\u2028lines\n"),
    ],
)
def test_a_log_reads_the_same_however_it_was_saved(tmp_path, name, content):
    rows = rows_of(tmp_path, name, content, COLUMNS)
    assert [{"key": row.id, "reply": verdict(row)} for row in rows] == ROWS


@pytest.mark.parametrize("name", ["log.csv", "log.jsonl"])
def test_a_code_page_is_read_when_named_and_refused_when_not(tmp_path, name):
    content = (TABLE if name == "log.csv" else LINES).replace("\u2028", " ").encode("cp1252")
    assert rows_of(tmp_path, name, content, COLUMNS, encoding="cp1252")[0].output == "Café, 4 €"
    first, second = rows_of(tmp_path, name, content, COLUMNS)
    assert "encoding: {outputs: cp1252}" in first.problem.remedy
    assert second.output == "two lines"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('{"key": "x", "reply": 0}', 0),
        ('{"key": "x", "reply": ""}', ""),
        ('{"key": "x"}', "no_output"),
        ('{"key": "x", "reply": null}', "no_output"),
        ('{"key": "x", "reply": {"n": NaN}}', "nan"),
        ('{"key": "x", "reply": [1e999]}', "huge_number"),
        ('{"key": "x", "reply": {"n": 1, "n": 2}}', "repeated_key"),
        ('{"key": "x", "reply": "half \\ud83d"}', "lone_surrogate"),
        ('{"key": "x", "reply": "a", "reply": "b"}', "error at 2"),
        ('{"key": "x", "reply": "a", "cost": NaN}', "error at 2"),
        ('{"key": "x", "reply": NaN, "oops"}', "error at 2"),
        ('{"key": "x", "reply": "cut', "error at 2"),
        ('{"key": "x", "reply": 1}{"key": "y", "reply": 2}', "error at 2"),
        ('{"key": " ", "reply": 1}', "error at 2"),
        ('{"key": "x", "reply": ' + "[" * 300 + "]" * 300 + "}", "error at 2"),
        ("INFO starting", "error at 2"),
    ],
)
def test_one_bad_row_leaves_its_neighbours_alone(tmp_path, line, expected):
    sound = '{"key": "ok", "reply": "fine"}\n'
    rows = rows_of(tmp_path, "log.jsonl", f"{sound}{line}\n{sound}", COLUMNS)
    assert list(map(verdict, rows)) == ["fine", expected, "fine"]
    assert rows[1].id == ("log.jsonl:2" if expected == "error at 2" else "x")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("a,one,two\nb,fine\n", ["error at 2", "fine"]),
        ('a,"one\n\ntwo"\nb,one,two\n', ["one\n\ntwo", "error at 5"]),
        ('a,"one" two\nb,fine\n', ["error at 2", "fine"]),
        ('a,fine\nb,"never closed\nc,swallowed\n', ["fine", "error at 3"]),
        ("a,\nb\nc,0\n", ["no_output", "no_output", "0"]),
        ("a," + "x" * 200_000, ["x" * 200_000]),
        ("", ["error at 0"]),
    ],
    ids=range(7),
)
def test_bad_rows_of_a_spreadsheet(tmp_path, body, expected):
    assert list(map(verdict, rows_of(tmp_path, "log.csv", "key,reply\n" + body, COLUMNS))) == expected


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        (
            "log.csv",
            "Export\nkey,replies\na,b\n",
            'log.csv:2: the header has no column "reply" (did you mean "replies"',
        ),
        ("log.csv", "key,reply,Reply\na,b,c\n", "twice"),
        ("log.csv", b"PK\x03\x04\x14\x00\x06\x00", "workbook"),
        ("log.csv", "```csv\n" + TABLE + "```\n", "code fence"),
        ("log.csv", "clé,key,reply\n1,a,b\n".encode("cp1252"), "encoding: {outputs: cp1252}"),
        ("log.jsonl", gzip.compress(LINES.encode()), "add .gz"),
        ("log.jsonl", json.dumps(ROWS[0], indent=1), "several lines"),
        ("log.jsonl", "\n\n", "no rows"),
        ("log.jsonl", LINES.encode("utf-16")[:-1], "cannot be decoded"),
        ("log.json", "[]", "no rows"),
        ("log.json", json.dumps(ROWS)[:-1], "cut off"),
        ("log.json", json.dumps(ROWS)[:-1] + ",]", "trailing comma"),
        ("log.json", json.dumps(ROWS).replace("}, {", "} {"), "comma is missing"),
        ("log.json", json.dumps(ROWS) * 2, "more follows"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_an_error_that_names_the_cause(tmp_path, name, content, said):
    assert said in str(rows_of(tmp_path, name, content, COLUMNS)[-1].problem)


def test_a_cell_that_equals_a_columns_name_is_not_taken_for_the_header(tmp_path):
    (row,) = rows_of(tmp_path, "log.csv", "kind,text\nreply,Yes\nreply,No\n", {"output": "reply"})
    assert 'no column "reply"' in row.problem.problem


def test_a_lone_column_is_not_split(tmp_path):
    rows = rows_of(tmp_path, "log.csv", 'Export\n\nreply\nYes, today; not later\n"a ""b"""\n', {"output": "reply"})
    assert list(map(verdict, rows)) == ["Yes, today; not later", 'a "b"']


def test_tsv_without_quoting(tmp_path):
    rows = rows_of(tmp_path, "log.tsv", 'key\treply\na\t"Yes" she said\nb\t{"n": 1, "m": "x"}\n', COLUMNS)
    assert list(map(verdict, rows)) == ['"Yes" she said', '{"n": 1, "m": "x"}']


@pytest.mark.parametrize("above", ["", "Stock\n", "Stock;;\n\n", "Stock, all\nMay\n"])
@pytest.mark.parametrize("checks", [NEEDS_TITLE, {"snapshot": {"expected": {"title": "Oars"}}}])
def test_a_whole_spreadsheet_row_is_an_output_spelled_as_the_case_spells_it(tmp_path, above, checks):
    (row,) = rows_of(tmp_path, "log.csv", above + "TITLE;code;sizes\nOars, pair;007;[1, 2]\n", checks=checks)
    assert row.output == {"title": "Oars, pair", "code": "007", "sizes": [1, 2]}


def test_columns_by_name_and_by_path(tmp_path):
    table = 'Reply,Meta,a.b,Cost [EUR],Ctx\nYes,"{""t"": {""ms"": 8}, ""b"": 1}",dotted,3,"[""p"", ""q""]"\n'
    (row,) = rows_of(tmp_path, "log.csv", table, {"output": "reply", "source": "ctx"})
    wanted = ["meta.t.ms", "$.meta.b", "A.B", " cost [eur]", "ctx.*", "meta.nope", "nope[", "usage.input_tokens"]
    assert [cell(row, name) for name in wanted] == [8, 1, "dotted", "3", ["p", "q"], MISSING, MISSING, MISSING]
    assert (row.id, row.source) == ("log.csv:2", ["p", "q"])
    (row,) = rows_of(tmp_path, "log.jsonl", [{"a.b": 1, "a": {"b": 2}, "c": '{"d": [5]}', "E": 0}])
    assert [cell(row, name) for name in ("a.b", "$.a.b", "c.d.0", "e")] == [1, 2, 5, MISSING]


def test_items_of_an_array_have_their_lines_and_ids_of_their_own(tmp_path):
    text = '[\n{"reply": 1}, {"reply": 2},\n{"reply":\n oops},\n{"reply": "]"}\n]'
    rows = rows_of(tmp_path, "log.json", text, {"output": "reply"})
    assert [row.id for row in rows] == ["log.json:2", "log.json:2#2", "log.json:3", "log.json:5"]
    assert list(map(verdict, rows)) == [1, 2, "error at 4", "]"]


def test_with_columns_an_object_is_one_row(tmp_path):
    text = json.dumps({"q": "When?", "reply": "Noon"}, indent=1)
    (row,) = rows_of(tmp_path, "a.json", text, {"output": "reply", "input": "q"})
    assert (row.id, row.output, row.input) == ("a.json", "Noon", "When?")


def test_the_output_must_be_named_beside_a_source(tmp_path):
    (row,) = rows_of(tmp_path, "log.jsonl", ROWS, {"source": "key"})
    assert "columns.output" in row.problem.remedy


@pytest.mark.parametrize(
    ("name", "content", "options", "expected"),
    [
        ("a.txt", "\ufeffOne\r\ntwo\r\n\r\n", {}, "One\ntwo"),
        ("a.MD.gz", "{not json", {}, "{not json"),
        ("a.txt", "Café".encode("cp1252"), {"encoding": "cp1252"}, "Café"),
        ("a.json", '{"a": "é"}'.encode("utf-16"), {}, {"a": "é"}),
        ("a.json", '{"a": "é"}'.encode("cp1252"), {}, "error at 1"),
        ("a.json", "null", {}, None),
        ("a.out", "```\n[1]\n```", {}, "fence"),
        ("a.json", "```\n[1]\n```", {"unwrap": True}, [1]),
        ("a.json", "Sorry.", {"unwrap": True}, "no_json"),
        ("a.json", '{"a": 1}\nSee the report [2025].', {"unwrap": True}, {"a": 1}),
        ("a.json", 'Draft:\n{"a": 1}\n{"a": 2}', {"unwrap": True}, {"a": 2}),
        ("a.json", '[\n{"a": 1}\n{"a": 2}\n]', {}, "missing_comma"),
    ],
)
def test_files_that_are_one_output(tmp_path, name, content, options, expected):
    (row,) = rows_of(tmp_path, name, content, **options)
    assert (row.id, row.line, verdict(row)) == (name, 0, expected)


@pytest.mark.parametrize("unwrap", [False, True])
@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('{"a": 1}\n{"a": 2}\n', [{"a": 1}, {"a": 2}]),
        ('\ufeff[1]\r\n\r\n"two"\r\n', [[1], "two"]),
        ('{"a": NaN}\n{"a": 2}', ["nan", {"a": 2}]),
        ('{"a": 1}\nINFO done\n{"a": 2}\n', [{"a": 1}, "error at 2", {"a": 2}]),
        ('{"a": "cut\n{"a": 2}\n{"a": 3}\n', ["error at 1", {"a": 2}, {"a": 3}]),
        (f'{{"a": "{"x" * 600_000}"}}\n{{"a": 2}}', [{"a": "x" * 600_000}, {"a": 2}]),
    ],
    ids=range(6),
)
def test_json_lines_under_any_name_are_a_log(tmp_path, content, expected, unwrap):
    assert list(map(verdict, rows_of(tmp_path, "run.json", content, unwrap=unwrap))) == expected


def test_a_large_json_file_of_lines_is_shared_out_in_pieces(tmp_path):
    with mock.patch("aiqg_plus.readers.output_files._one_output") as read_whole:
        assert len(rows_of(tmp_path, "run.json", f'{{"a": "{"x" * 1000}"}}\n' * 600)) == 600
    read_whole.assert_not_called()


def test_indented_values_end_to_end_are_rows_and_never_only_their_last(tmp_path):
    text = "\n".join(json.dumps(row, indent=1) for row in ROWS)
    assert [row.id for row in rows_of(tmp_path, "run.json", text, COLUMNS)] == ["a", "b"]
    assert "several JSON values" in rows_of(tmp_path, "run.json", text, unwrap=True)[0].problem.problem


def test_a_code_page_for_the_source_leaves_the_outputs_alone(project):
    checks = {"forbidden_phrases": {"phrases": ["garantía"]}, "grounding": {"fields": ["shop"]}}
    case = (checks, {"shop": "Café Müller"}, {"shop": "Café Müller", "note": "con garantía"})
    source = "Recibo de Café Müller".encode("cp1252")
    assert "encoding: {source: cp1252}" in project.judge(*case, source=source).out
    run = project.judge(*case, source=source, encoding={"source": "cp1252"})
    assert (run.statuses, run.failing) == (["pass", "fail"], {"forbidden_phrases"})
    assert 'unknown encoding "ansi9"' in project.judge(*case, source=source, encoding={"outputs": "ansi9"}).out


def test_damaged_gzip_is_an_error_and_the_other_files_are_judged(project):
    project.write({"b.jsonl": [{"title": "Oars"}]})
    (project.path / "a.jsonl.gz").write_bytes(gzip.compress(b'{"title": "Rope"}\n' * 50)[:-9])
    run = project.judge(NEEDS_TITLE, outputs_glob="*.jsonl*")
    assert (run.code, run.statuses) == (2, ["error", "pass"])


def test_every_row_is_counted_and_placed(project):
    log = 'key,reply\na,"{""title"": 1}"\nb,Sorry\nc,\nd,1,2\n'
    run = project.judge(NEEDS_TITLE, files={"log.csv": log}, outputs_glob="log.csv", columns=COLUMNS)
    assert (run.code, run.statuses, run.failing) == (2, ["pass", "fail", "fail", "error"], {"json_parse"})
    assert "log.csv:5" in run.said


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.json.gz", '{"reply": "', '"}'),
        ("log.jsonl.gz", '{"reply": "', '"}\n'),
        ("log.json.gz", '[{"reply": "', '"}]'),
        ("log.csv.gz", 'reply\n"', '"\n'),
    ],
)
def test_a_row_past_the_limit_is_refused(project, name, before, after):
    mebibyte = gzip.compress(b"x" * 2**20 + (b"\n" if "csv" in name else b""))
    (project.path / name).write_bytes(gzip.compress(before.encode()) + mebibyte * 2000 + gzip.compress(after.encode()))
    columns = {"columns": {"output": "reply"}} if name.startswith("log") else {}
    run = project.judge(NEEDS_TITLE, outputs_glob=name, **columns)
    assert run.code == 2
    assert "64 MiB" in run.said


def test_the_rows_after_one_past_the_limit_are_read(tmp_path):
    with mock.patch.multiple(byte_stream, PIECE_BYTES=16, MAX_ITEM_BYTES=100):
        rows = rows_of(tmp_path, "log.jsonl", [1, "x" * 150, 3])
    assert [(row.line, verdict(row)) for row in rows] == [(1, 1), (2, "error at 2"), (3, 3)]


def test_the_common_formats_import_no_other_reader(tmp_path):
    (tmp_path / "a.json").write_text("{}")
    (tmp_path / "b.jsonl").write_text("{}\n")
    script = """
import sys
from aiqg_plus.base import files, settings
from aiqg_plus.readers.output_files import read, split
case = files.Folder("."), settings.Settings(outputs_glob="*", checks={})
print([row.output for piece in split(case[0], ["a.json", "b.jsonl"], case[1]) for row in read(piece, *case)])
print([name for name in sys.modules if name in ("csv", "gzip") or name.endswith(("providers", "wrapping"))])
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["[{}, {}]", "[]"]


def in_pieces_of(size, *arguments, **options):
    with mock.patch.object(byte_stream, "PIECE_BYTES", size), mock.patch.object(tables, "_TAIL_BYTES", size):
        return [(row.id, row.line, verdict(row)) for row in rows_of(*arguments, **options)]


def soup(*parts):
    return st.lists(st.sampled_from(parts), max_size=30).map("".join)


BEGUN, ENDED = '{"response": "a", "done": false}\n', '{"response": "b", "done": true}\n'
LOGS = st.one_of(
    st.tuples(
        st.just("log.csv"), soup("a", "é", ",", '"', '""', "\n", "\r\n", "\r", " ").map("reply,b\nx,y\n".__add__)
    ),
    st.tuples(st.just("log.tsv"), soup("a", "\t", '"', "\n", " ").map("reply\tb\nx\ty\n".__add__)),
    st.tuples(st.sampled_from(["log.jsonl", "log.jsonl.gz"]), soup('{"reply": "é"}', "\n", "\r\n", " ", "oops")),
    st.tuples(st.just("log.json"), soup('{"reply": "é]"}', ",", "\n", "12", '"a\\"', "[", "]", "}").map("[".__add__)),
    st.tuples(st.just("stream.jsonl"), soup(BEGUN, ENDED, "\n", "oops\n").map(BEGUN.__add__)),
)


@given(LOGS, st.integers(1, 40), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_chunking_gives_the_same_rows(tmp_path_factory, log, size, encoding):
    name, text = log
    options = {"envelope": "auto"} if name.startswith("stream") else {"columns": {"output": "reply"}}
    arguments = tmp_path_factory.mktemp("log"), name, text.encode(encoding)
    assert in_pieces_of(size, *arguments, **options) == in_pieces_of(2**20, *arguments, **options)


@given(
    st.lists(soup("a", ",", ";", '"', "\n", "\t", " ", "é").map("<{}>".format), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.integers(1, 60),
)
def test_what_a_spreadsheet_writes_is_read_back(tmp_path_factory, replies, separator, quoting, size):
    # With a tab on its last line, a cell of TSV cannot be told from a row.
    assume(separator != "\t" or not any(re.search("\n[^\n]*\t[^\n]*$", reply) for reply in replies))
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([("Key", "Reply"), *enumerate(replies)])
    rows = in_pieces_of(size, tmp_path_factory.mktemp("log"), "log.csv", text.getvalue(), COLUMNS)
    assert [output for _, _, output in rows] == replies
