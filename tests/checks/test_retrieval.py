"""`retrieval`."""

from importlib.util import find_spec
from random import Random

import pytest

from tests.support.project import need


def passages(*names):
    return [{"id": name, "text": f"About {name}."} for name in names]


def test_the_ways_to_record_passages_and_ids(project):
    table = [
        (passages("a", "b"), ["b", "a"], "pass"),
        (passages("a", "b", "c"), ["c"], "fail"),
        (passages("a", "a", "b"), ["a", "b"], "fail"),
        (passages("a", "b"), "b; a", "pass"),
        (passages("Fees, 2026"), "Fees, 2026", "pass"),
        (passages(7, 9), '["9"]', "pass"),
        (passages("a"), passages("a"), "pass"),
        (["kb-1", "kb-2"], "kb-2", "pass"),
        (["kb-1", "kb-2"], "kb-3", "fail"),
        (["We open at nine.", "No dogs."], [2], "pass"),
        (["We open at nine.", "No dogs."], ["No dogs."], "pass"),
        (["We open at nine.", "No dogs."], ["Cats are welcome."], "fail"),
        ([], ["a"], "fail"),
        (passages("a"), [], "pass"),
        (["We open at nine.", "No dogs."], ["kb-2"], "error"),
        ("We open at nine.", ["a"], "error"),
        (passages("a"), {"a": 1}, "error"),
        (passages("a"), None, "error"),
    ]
    rows = [{"output": "Yes.", "source": source, "expected": expected} for source, expected, _ in table]
    assert project.judge_rows({"retrieval": {"k": 2}}, rows).statuses == [status for _, _, status in table]


def test_a_case_that_expects_no_passage_is_an_error(project):
    run = project.judge_rows({"retrieval": {}}, [{"output": "Yes.", "source": passages("a"), "expected": []}])
    assert run.code == 2 and "nothing was checked" in run.said


@pytest.mark.parametrize("k", [None, 3])
def test_the_measures_agree_with_trec_eval(project, k):
    need(find_spec("pytrec_eval"), "install aiqg-plus[dev]")
    from pytrec_eval import RelevanceEvaluator

    random, names = Random(5), list("abcdefghijkl")
    rankings = {f"q{number}": random.sample(names, random.randint(1, 9)) for number in range(200)}
    right = {query: random.sample(names, random.randint(1, 5)) for query in rankings}
    rows = [{"id": q, "output": "Yes.", "source": passages(*rankings[q]), "expected": right[q]} for q in rankings]
    run = project.judge_rows({"retrieval": {"k": k, "min_recall": 0.5}}, rows)

    measures = ["set_recall", "recip_rank", f"ndcg_cut_{k}" if k else "ndcg"]
    evaluator = RelevanceEvaluator({query: dict.fromkeys(ids, 1) for query, ids in right.items()}, measures)
    theirs = evaluator.evaluate({q: {name: -at for at, name in enumerate(ids[:k])} for q, ids in rankings.items()})
    for line in run.outputs:
        wanted = [theirs[line["id"]][measure] for measure in measures]
        assert [figure.get("value", 1) for figure in line["checks"][0]["figures"]] == pytest.approx(wanted)
        assert line["status"] == ("pass" if wanted[0] >= 0.5 else "fail")
    mean = sum(own["recip_rank"] for own in theirs.values()) / len(theirs)
    assert f"MRR{'@3' if k else ''} {int(mean * 1000) / 10:g}%" in run.said
