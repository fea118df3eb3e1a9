"""A snapshot's `fields`, its matchers, and what its findings mark."""

from importlib.util import find_spec
from random import Random

import pytest

from tests.support.project import need, verdicts


def judged(project, options, pairs):
    rows = [{"expected": gold, "output": output} for gold, output in pairs]
    return project.judge_rows({"snapshot": options}, rows)


def marked(quote):
    return quote["text"][quote.get("start", 0) : quote.get("end", 0)]


def test_each_field_has_its_own_tolerance(project):
    fields = {"rate": {"tolerance": "1%"}, "lines": {"tolerance": 0.5}, "lines.*.n": {"tolerance": 0}}
    gold = {"rate": -200, "lines": [{"kg": 1, "n": 1}], "other": 10}
    changes = [
        ({"rate": -202}, "pass"),
        ({"rate": -202.01}, "fail"),
        ({"other": 10.1}, "pass"),
        ({"other": 10.2}, "fail"),
    ]
    changes += [({"lines": [{"kg": 1.5, "n": 1}]}, "pass"), ({"lines": [{"kg": 1, "n": 1.05}]}, "fail")]
    options = {"expected": gold, "fields": fields, "tolerance": 0.1}
    verdicts(project, {"snapshot": options}, [(gold | change, status) for change, status in changes])


def test_a_relative_tolerance_applies_to_written_amounts(project):
    options = {"expected": {"fee": "$1,000"}, "compare": "values", "tolerance": "1%"}
    verdicts(project, {"snapshot": options}, [({"fee": "USD 990"}, "pass"), ({"fee": 989}, "fail")])


def test_null_is_absent(project):
    gold = {"a": None, "b": [None], "c": {"$any": True}, "d": {"$regex": "x", "$optional": True}}
    table = [({"b": [None], "c": 0, "d": None, "e": None}, "pass"), ({"b": [], "c": 0}, "fail")]
    table += [({"b": [None], "c": None}, "fail"), ({"a": "", "b": [None], "c": 0}, "fail")]
    verdicts(project, {"snapshot": {"expected": gold, "null_is_absent": True}}, table)


def test_a_set_tells_invented_items_from_missed_ones(project):
    run = judged(project, {"fields": {"by": {"match": "set"}}}, [({"by": ["Ada", "Bo"]}, {"by": ["Cy", "Ada", "Ada"]})])
    assert [(found["code"], found["path"], found["message"]) for found in run.findings] == [
        ("invented", "by", 'by has "Cy", which is not expected'),
        ("invented", "by", 'by has "Ada", which is not expected'),
        ("missed", "by", 'by lacks "Bo"'),
    ]


def test_items_pair_by_their_key(project):
    gold = [{"sku": "A", "n": 1, "kg": 5}, {"sku": "B", "n": 2, "kg": 6}]
    swapped = [{"sku": "B", "n": 1, "kg": 5}, {"sku": "C", "n": 2, "kg": 6}]
    run = judged(project, {"fields": {"$": {"key": "sku"}}}, [(gold, gold[::-1]), (gold, swapped), ([{"n": 1}], gold)])
    assert run.statuses == ["pass", "fail", "error"]
    paths = [(found["code"], found.get("path")) for found in run.findings[:4]]
    assert paths == [("changed", "0.n"), ("changed", "0.kg"), ("invented", "$"), ("missed", "$")]


RIGHT = {"day": "1 May", "lines": [{"n": 1}], "shop": "Elm"}


@pytest.mark.parametrize(
    ("wrong", "options", "code"),
    [
        ([RIGHT | {"day": "2 May"}, RIGHT | {"lines": [{"n": 2}]}], {}, 0),
        ([RIGHT | {"day": "2 May"}, {"lines": [{"n": 1}], "shop": "Elm"}], {}, 1),
        ([RIGHT | {"shop": "Oak"}], {}, 1),
        ([RIGHT | {"lines": []}], {}, 1),
        (["{", RIGHT | {"shop": "Oak"}], {"min_pass_rate": 0.5}, 0),
        (["{", RIGHT | {"day": "2 May"}], {"min_pass_rate": 0.5}, 1),
    ],
)
def test_a_field_with_a_minimum_blocks_by_that_alone(project, wrong, options, code):
    fields = {"day": {"min_accuracy": 0.75}, "lines.*.n": {"min_accuracy": 0.75}}
    outputs = [*wrong, *[RIGHT] * (4 - len(wrong))]
    assert judged(project, {"fields": fields, **options}, [(RIGHT, output) for output in outputs]).code == code


def test_a_single_value_is_one_item_and_null_is_none(project):
    pairs = [({"d": gold}, {"d": made}) for gold, made in [(1, 1), (1, 2), (1, None), (None, None), (1, None)]]
    details = judged(project, {"fields": {"d": {"min_f1": 0.3}}}, pairs).checks[-1]["details"]
    assert (details["precision"], details["recall"], details["accuracy"]) == ({"d": 0.5}, {"d": 0.25}, {"d": 0.4})


def test_the_scores_agree_with_scikit_learn(project):
    need(find_spec("sklearn"), "install scikit-learn")
    from sklearn.metrics import precision_recall_fscore_support as scores
    from sklearn.preprocessing import MultiLabelBinarizer

    random = Random(17)
    names = list("abcdefg")
    gold_sets, made_sets = ([random.sample(names, random.randint(0, 5)) for _ in range(300)] for _ in range(2))
    gold_labels = random.choices(names, [9, 5, 3, 2, 1, 1, 1], k=300)
    # "g" is never answered, and "z" is no class.
    made_labels = [gold if gold != "g" and random.random() < 0.7 else random.choice("abcdefz") for gold in gold_labels]
    rows = [
        {"output": {"set": made_set, "label": made}, "expected": gold, "gold": {"set": gold_set}}
        for made_set, made, gold_set, gold in zip(made_sets, made_labels, gold_sets, gold_labels, strict=True)
    ]
    snapshot = {"expected": {"$from": "gold"}, "ignore": ["label"], "fields": {"set": {"min_f1": 0.1}}}
    run = project.judge_rows({"snapshot": snapshot, "expected_response": {"field": "label"}}, rows)
    of_sets, of_classes = (check["details"] for check in run.checks[-2:])
    binary = MultiLabelBinarizer(classes=names).fit_transform
    by_sets = scores(binary(gold_sets), binary(made_sets), average="micro")
    by_classes = scores(gold_labels, made_labels, labels=names, zero_division=0)
    for index, score in enumerate(("precision", "recall", "f1")):
        assert of_sets[score] == pytest.approx({"set": by_sets[index]}, abs=1e-4)
        assert of_classes[score] == pytest.approx(dict(zip(names, by_classes[index], strict=True)), abs=1e-4)


def test_the_scores_are_in_every_report_of_a_passing_run(project):
    judged(project, {"fields": {"by": {"min_f1": 0.5}}}, [({"by": [1, 2, 3, 4]}, {"by": [1, 2, 3]})] * 2)
    run = project.gate("run", "--markdown", "r.md", "--junit", "r.xml", "--html", "r.html")
    assert run.code == 0
    for text in (run.out, *((project.path / f"r.{kind}").read_text("utf-8") for kind in ("md", "xml", "html"))):
        assert "F1" in text and "85.7%" in text


def test_a_finding_marks_the_difference(project):
    lead = "All of this is the same. " * 30
    family = "👩‍👩‍👧"
    pairs = [(lead + "Pay 1,250.75 now", lead + "Pay 1,250.15 now"), (f"Hi {family}!", f"Hi {family[:-1]}👦!")]
    pairs += [("合計は五円", "合計は六円"), (12, "12"), ("12", 12), ("billing", "filling")]
    run = judged(project, {}, [({"a": gold}, {"a": made}) for gold, made in pairs])
    assert [(marked(found["expected"]), marked(found["output"])) for found in run.findings] == [
        ("1,250.75", "1,250.15"),
        (family, family[:-1] + "👦"),
        ("五", "六"),
        ("12", '"12"'),
        ('"12"', "12"),
        ("billing", "filling"),
    ]
    assert "1,250.15 now" in run.findings[0]["message"] and "1,250.75 now" in run.findings[0]["message"]


def test_bad_gold_is_an_error_at_its_row(project):
    run = judged(project, {}, [({"$one_of": ["yes", "no"]}, "no"), ({"a": {"$one_of": 1}}, {"a": {"$one_of": 1}})])
    assert run.statuses == ["pass", "error"]
    assert "log.jsonl:2: the matcher at a is not valid" in run.out


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"ignore": ["*"]}, "leaves nothing to compare"),
        ({"ignore": ["$..*"]}, "leaves nothing to compare"),
        ({"expected": {"$any": True}}, "every output matches"),
        ({"expected": {"a": {"$regex": "("}}}, "does not compile"),
        ({"tolerance": "-1%"}, "tolerance cannot be"),
        ({"fields": {"a": {"min_acuracy": 1}}}, 'did you mean "min_accuracy"'),
        ({"fields": {"b": {"min_accuracy": 0.5}}}, "no gold answer and no output has b"),
        ({"fields": {"a": {"min_f1": 0.5}}, "ignore": ["a"]}, "a is ignored"),
    ],
)
def test_options_that_cannot_work_are_errors(project, options, says):
    run = project.judge({"snapshot": {"expected": {"a": 1}, **options}}, {"a": 1})
    assert run.code == 2
    assert says in run.out and "case.yml:" in run.out
