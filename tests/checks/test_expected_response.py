import pytest

# The expected answer, the answer, and whether they are equal.
TABLE = [
    ("Lima", "  lima.\r\n", True),
    ("Lima", "“Lima.”", True),
    ("Lima", "'Lima'.", True),
    ("Lima", "« Lima »", True),
    ("Lima.", "`Lima`", True),
    ("東京", "「東京」。", True),
    ("Cádiz", "Ca\u0301diz", True),
    ("don't know", "Don’t\n know", True),
    (9, "9.", True),
    ("9", 9.0, True),
    (0, "0", True),
    (False, "False", True),
    (["Lima", "Cusco"], "cusco", True),
    (["a", "b"], ["A", "b"], True),
    ({"city": "Lima"}, {"city": "lima"}, True),
    ("Lima", {"city": "Lima"}, True),
    ("Lima", "**Lima**!", True),
    ("new york", "_New_ **York**.", True),
    ("C", "**(C)**", True),
    ("(C)", "C)", True),
    ("3", "[3].", True),
    ({"$one_of": ["Lima", "Cusco"]}, "cusco", True),
    ({"$regex": "^L"}, "Lima", True),
    ({"$regex": "^L"}, "Cusco", False),
    ("45.00", "(45.00)", False),
    ("[1, 2]", "(1, 2)", False),
    ("234", "2*3*4", False),
    ("ab", "a_b", False),
    ("A", "(A) (B)", False),
    ("Lima", "~~Lima~~", False),
    ("Lima", "Lima or Cusco", False),
    ("Lima", "Lima?", False),
    ("Lima", "Lima...", False),
    ("Lima", "", False),
    ("Lima", None, False),
    ("5", '5"', False),
    ("5", "-5", False),
    ("5", ".5", False),
    ("007", "7", False),
    ("102", "10²", False),
    (1, True, False),
    (1, "sNaN", False),
    (["a", "b"], ["a"], False),
    (["a", "b"], ["b", "a"], False),
    ({"city": "Lima"}, {"town": "Lima"}, False),
]


def test_table(project):
    run = project.judge_rows({"expected_response": {}}, [{"expected": row[0], "output": row[1]} for row in TABLE])
    assert [
        row for row, status in zip(TABLE, run.statuses, strict=True) if status != ("pass" if row[2] else "fail")
    ] == []


@pytest.mark.parametrize(
    ("options", "passes", "fails"),
    [
        ({"equals": "NaCl", "case_sensitive": True}, '"NaCl".', "nacl"),
        ({"one_of": ["billing", 7]}, "7", "billing desk"),
        ({"contains": ["east gate", "noon"]}, "By noon, at the East\nGate.", "The east gate, this afternoon."),
        ({"contains": "US", "case_sensitive": True}, "Join us in the US.", "Join us."),
        ({"contains": "east gate"}, {"a": ["x", "east gate"]}, {"a": "east", "east gate": "gate"}),
        ({"field": "tags.*", "one_of": ["a", "b"]}, {"tags": ["a", "b"]}, {"tags": ["a", "c"]}),
        ({"field": "ok", "equals": True}, {"ok": True}, {"fine": True}),
    ],
)
def test_options(project, options, passes, fails):
    assert project.judge({"expected_response": options}, passes, fails).statuses == ["pass", "fail"]


def case_details(run):
    return next(line for line in run.lines if "case" in line and line["id"] is None)["checks"][0]["details"]


def test_confusion_and_recall(project):
    pairs = [("bug", "Bug."), ("bug", "bug"), ("bug", "idea"), ("bug", None), ("Idea", "idea")]
    rows = [{"expected": gold, "output": {"label": label}} for gold, label in pairs]
    run = project.judge_rows({"expected_response": {"field": "label"}}, rows)
    assert case_details(run) == {
        "confusion": {"bug": {"bug": 2, "(no answer)": 1, "idea": 1}, "idea": {"idea": 1}},
        "precision": {"bug": 1, "idea": 0.5},
        "recall": {"bug": 0.5, "idea": 1},
        "f1": {"bug": 0.6667, "idea": 0.6667},
    }


def test_the_matrix_is_bounded(project):
    rows = [{"expected": f"class {number}", "output": "x"} for number in range(200)]
    rows += [{"expected": "common", "output": f"guess {number}"} for number in range(200)]
    details = case_details(project.judge_rows({"expected_response": {}}, rows))
    assert len(details["confusion"]) == 30 and details["truncated"]
    assert len(details["confusion"]["common"]) == 31 and sum(details["confusion"]["common"].values()) == 200


def test_the_matrix_hides_what_must_be_absent(project):
    checks = {"expected_response": {}, "facts": {"expect": {"mail": {"extractor": "email", "absent": True}}}}
    run = project.judge_rows(checks, [{"expected": "no", "output": "Ask Zelda@example.org"}])
    assert case_details(run)["confusion"] == {"no": {"ask " + "*" * 17: 1}}


def test_a_rare_class_can_fail_a_good_overall_rate(project):
    rows = [{"expected": "ham", "output": "ham"}] * 19 + [{"expected": "spam", "output": "ham"}]
    assert project.judge_rows({"expected_response": {"min_pass_rate": 0.9}}, rows).code == 0
    assert project.judge_rows({"expected_response": {"min_pass_rate": 0.9, "per": "expected"}}, rows).code == 1


@pytest.mark.parametrize("blank", ["", " ", None, []])
def test_a_row_without_an_expected_answer_is_an_error(project, blank):
    rows = [{"expected": "a", "output": "a"}, {"expected": blank, "output": ""}]
    assert project.judge_rows({"expected_response": {}}, rows).statuses == ["pass", "error"]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"equals": " "},
        {"one_of": []},
        {"contains": [""]},
        {"equals": "a", "min_f1": 0.5},
        {"equals": "a", "one_of": ["b"]},
    ],
)
def test_bad_options_are_errors(project, options):
    run = project.judge({"expected_response": options}, "a")
    assert run.code == 2 and "case.yml:" in run.said


@pytest.mark.parametrize(
    ("options", "faults"),
    [
        ({"min_precision": 0.6}, set()),
        ({"min_precision": 0.7}, {"precision"}),
        ({"min_f1": 0.57}, set()),
        ({"min_f1": 0.58}, {"f1"}),
        ({"min_f1": 0.5, "min_pass_rate": 0.9}, {"pass rate"}),
    ],
)
def test_each_class_must_reach_the_minimum_and_an_unreadable_answer_is_a_miss(project, options, faults):
    answers = [("ham", "ham")] * 6 + [("ham", "spam"), ("spam", "spam"), ("spam", "spam"), ("spam", "ham")]
    rows = [{"expected": gold, "output": {"is": label}} for gold, label in answers]
    run = project.judge_rows(
        {"expected_response": {"field": "is", **options}}, [*rows, {"expected": "spam", "output": "{"}]
    )
    assert run.code == bool(faults)
    assert {found["code"] for found in run.checks[-1]["findings"]} == faults - {"pass rate"}
