"""Recording evidence from a stand-in for the MediaWiki API, and from a retriever."""

import pytest

from tests.support.project import until
from tests.support.standins import Response, in_turn, wiki

ARTICLES = {
    "Skerry Light": "Skerry Light is a lighthouse built in 1844.\nIts tower is 48 metres tall.",
    "Tern Ferry": "The Tern Ferry crosses the sound twice a day.",
}
BEACONS = {f"Beacon {n}": f"Beacon number {n} marks a reef." for n in range(60)}


def evidence_case(recorder, evidence, *outputs):
    case = {"outputs_glob": "outputs/*", "checks": {"claims": {"corpus": "corpus.jsonl"}}}
    recorder.write({"case.yml": case | {"record": {"evidence": evidence}}})
    recorder.write({f"outputs/{n}.txt": text for n, text in enumerate(outputs)})


def searches(recorder):
    return [request.body["gsrsearch"] for request in recorder.service.requests]


def passages(recorder):
    return [line for line in recorder.lines("corpus.jsonl") if "text" in line]


def test_each_claim_is_searched_once_and_the_passages_become_the_corpus(recorder):
    recorder.service.answer = wiki(ARTICLES)
    right, wrong = "Skerry Light is a lighthouse built in 1844.", "Skerry Light is a lighthouse built in 1901."
    evidence_case(recorder, {"wikipedia": "en"}, f"{right} Anything else?", wrong, 'Zebras: "stripes" -abound.')
    assert "3 calls would be made" in recorder.record("--dry-run").out
    done = recorder.record(GATE_CONTACT="me@example.org")
    assert done.code == 0, done.said
    assert "1 found nothing" in done.out
    assert searches(recorder)[1::2] == [right.lower(), wrong.lower(), "zebras stripes abound."]
    assert searches(recorder)[4] == "stripes OR zebras OR abound"
    assert "me@example.org" in recorder.service.requests[0].headers["user-agent"]
    assert "authorization" not in recorder.service.requests[0].headers
    assert [(p["source"], p["revision"]) for p in passages(recorder)] == [
        ("https://wiki.example/Skerry_Light", 100)
    ] * 2
    run = recorder.run()
    assert run.statuses == ["pass", "fail", "fail"]
    assert "wiki.example/Skerry_Light" in run.out
    assert "0 recorded, 3 kept" in recorder.record().out
    assert len(searches(recorder)) == 6


def test_a_paged_reply_is_followed_to_its_end(recorder):
    recorder.service.answer = wiki(BEACONS, extracts_a_reply=7)
    evidence_case(recorder, {"wikipedia": "en", "queries": ["beacon"], "results": 25})
    assert recorder.record().code == 0
    assert [passage["text"] for passage in passages(recorder)] == list(BEACONS.values())[:25]
    assert len(searches(recorder)) == 6


def test_passing_faults_are_retried_one_request_at_a_time(recorder):
    lagged = {"error": {"code": "maxlag", "info": "Waiting for a host: 7 seconds lagged"}}
    scripts = {
        "limited": [Response(b"Too many requests", 429, {"Retry-After": "1"})],
        "lagging": [Response(lagged, headers={"Retry-After": "0"})],
        "broken": [Response(b"", 500)],
        "hollow": [Response(b"")],
        "severed": [Response({"batchcomplete": True}, cut=True)],
        "slowly": [Response(delay=600)],
    }
    recorder.service.answer = in_turn(scripts, wiki({q: q for q in scripts}), lambda request: request.body["gsrsearch"])
    evidence_case(recorder, {"wikipedia": "en", "queries": list(scripts)})
    done = recorder.record("--timeout", "1.5", "--concurrency", "8")
    assert done.code == 0, done.said
    assert searches(recorder) == [query for query in scripts for _ in range(2)]
    assert [passage["text"] for passage in passages(recorder)] == list(scripts)
    assert recorder.service.requests[1].at - recorder.service.requests[0].at >= 1


def test_a_search_killed_half_way_resumes(recorder):
    service, queries = recorder.service, [f"query{n}" for n in range(6)]
    sound = wiki({query: query for query in queries})
    service.answer = lambda request: Response(delay=600) if len(service.requests) == 4 else sound(request)
    evidence_case(recorder, {"wikipedia": "en", "queries": queries})
    process = recorder.start()
    try:
        until(lambda: len(service.requests) == 4)
    finally:
        process.kill()
        process.communicate()
    assert "3 recorded, 3 kept" in recorder.record().out
    assert searches(recorder) == queries[:4] + queries[3:]
    assert [passage["text"] for passage in passages(recorder)] == queries


@pytest.mark.parametrize("reply", [Response([1]), Response({"ok": True}), Response(b"", 403)])
def test_a_reply_of_another_kind_is_an_error_and_no_empty_result(recorder, reply):
    recorder.service.answer = lambda request: reply
    evidence_case(recorder, {"wikipedia": "en", "queries": ["a", "b"]})
    assert (recorder.record().code, len(recorder.service.requests)) == (2, 1)
    assert list(recorder.files()) == ["case.yml"]


def test_a_retriever_keeps_its_origins_and_a_corpus_of_the_users_own_is_not_written_over(recorder):
    code = """
def search(query):
    found = ["Dogs ride free.", {"page_content": "Bikes cost $2.", "metadata": {"source": "fares.md"}}, "A third."]
    return {"fares": found, "nothing": []}.get(query)
"""
    recorder.write({"rag.py": code, "corpus.jsonl": [{"text": "My own passage."}]})
    evidence_case(recorder, {"function": "rag.py:search", "queries": ["fares", "nothing", "none"], "results": 2})
    assert "will not write over" in recorder.record("--allow-code").err
    (recorder.path / "corpus.jsonl").unlink()
    done = recorder.record("--allow-code")
    assert done.code == 2
    assert '"none": rag.py:search returned null' in done.err
    assert [(p["text"], p["source"]) for p in passages(recorder)] == [
        ("Dogs ride free.", "rag.py:search"),
        ("Bikes cost $2.", "fares.md"),
    ]


def test_a_wrong_figure_finds_the_article_that_refutes_it_past_a_deleted_one(recorder):
    def with_deleted(request):
        response = wiki(ARTICLES)(request)
        response.body.get("query", {"pages": []})["pages"].append({"ns": 0, "title": "Gone", "missing": True})
        return response

    recorder.service.answer = with_deleted
    evidence_case(recorder, {"wikipedia": "en", "results": 1}, "Skerry Light was built in 1901.")
    assert "set GATE_CONTACT" in recorder.record(GATE_WIKIPEDIA_URL="", GATE_CONTACT="").err
    assert not recorder.service.requests
    assert recorder.record().code == 0
    assert "1844" in recorder.run().out


def test_queries_and_questions_follow_the_dataset_its_options_when_and_turns(recorder):
    code = """
def search(query):
    return ["Bikes cost $2."]

def judge(messages):
    return "Supported."
"""
    turns = [("user", "Fares?"), ("assistant", "Bikes cost $2."), ("user", "Dogs?"), ("assistant", "Dogs ride free.")]
    talk = [{"role": role, "content": text} for role, text in turns]
    other = {"role": "assistant", "content": "Cats pay double."}
    claims = {"corpus": "corpus.jsonl", "verifier": {"$from": "by"}, "when": {"kind": "fares"}, "turns": "all"}
    recorder.write(
        {
            "rag.py": code,
            "outputs.jsonl": [{"id": "a", "output": talk}, {"id": "b", "output": other}],
            "gold.csv": "id,kind,question,by\nb,chat,Cats?,judge\na,fares,What are the fares?,judge\n",
        }
    )
    recorder.case(
        {"evidence": {"function": "rag.py:search"}, "judge": {"function": "rag.py:judge"}},
        {"claims": claims},
        envelope="auto",
        dataset={"file": "gold.csv", "key": "id"},
        columns={"id": "id", "output": "output", "input": "question"},
    )
    done = recorder.record("--allow-code")
    assert done.code == 0, done.said
    queries = "\n".join(line["query"] for line in recorder.lines("corpus.jsonl"))
    assert all(text in queries for text in ("What are the fares?", "Bikes cost $2.", "Dogs ride free."))
    assert "Cats" not in queries
    assert [line["question"] for line in recorder.lines("judge.verdicts")[1:]] == ["Bikes cost $2.", "Dogs ride free."]
    assert recorder.run().code == 0
