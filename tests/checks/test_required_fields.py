from tests.support.project import verdicts


def test_required_fields(project):
    table = [({"a": value}, "pass") for value in (0, False, "x", [0], {"k": None})]
    table += [({"a": value}, "fail") for value in (None, "", " \n", "\u200b", [], {})]
    run = verdicts(project, {"required_fields": {"fields": ["a"]}}, [*table, ({"A": 1}, "fail"), ([1], "fail")])
    assert 'the output has "A" there' in run.out
