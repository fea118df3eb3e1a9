from tests.support.project import verdicts


def test_regex(project):
    table = [({"a": value}, "pass") for value in ("T-1", ["T-1", "T-22"], True, "costs $5")]
    table += [({"a": value}, "fail") for value in ("T-1\n", "t-1", ["T-1", "x"], ["T-1", None], [], None, 1, "True")]
    verdicts(project, {"regex": {"fields": {"a": r"^(T-\d+|true|costs [$]5)$"}}}, table)


def test_regex_keeps_dollar_for_line_ends_under_the_multiline_flag(project):
    assert project.judge({"regex": {"fields": {"$": "(?m)^Done$"}}}, "Done\nBye").code == 0


def test_braces_in_a_regex_ask_for_a_fuzzy_match_only_with_a_bound(project):
    assert project.judge({"regex": {"fields": {"$": "^(?:Hello){e<=1}$"}}}, "Hallo", "Hullu").statuses == [
        "pass",
        "fail",
    ]
    table = [({"a": "Hi {e} Éé"}, "pass"), ({"a": "Ho there Éé"}, "fail")]
    verdicts(project, {"regex": {"fields": {"a": r"^(Hi) {e} \p{L}{1,2}$"}}}, table)
