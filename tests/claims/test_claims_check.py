"""The claims check through the CLI: decisions, findings, corpora, large sources and other verifiers."""

import gc
import json
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiqg_plus.claims.evidence_finder import EvidenceFinder
from aiqg_plus.claims.reading import ClaimReader
from aiqg_plus.claims.search import passage_spans
from aiqg_plus.claims.sentence import Wording
from aiqg_plus.claims.split import Splitter
from aiqg_plus.claims.statements import EvidencePart
from aiqg_plus.text.normalize import words
from aiqg_plus.values.locale import get_locale

FERRY = (
    "The ferry leaves from the north pier.\n"
    "A single fare is 9 euros.\n"
    "Bicycles travel free.\n"
    "The kiosk sells coffee and sandwiches on board.\n"
)
REWORDED = "The kiosk on board sells hot coffee and fresh, crusty sandwiches."
CLAIMS = {"claims": {}}


def filler(count):
    return [
        f"Locker {number} in hall {number % 97} holds spare ropes and buoys for the crew." for number in range(count)
    ]


def test_a_finding_underlines_the_claim_and_quotes_the_evidence(project):
    run = project.judge(CLAIMS, "Bicycles travel free. A single fare is 12 euros.", source=FERRY)
    (finding,) = run.findings
    assert (finding["code"], finding["message"]) == (
        "contradicted",
        'number: 12 euros is stated, and the evidence has 9 euros, in "A single fare is 12 euros."',
    )
    output, source = finding["output"], finding["source"]
    assert output["text"][output["start"] : output["end"]] == "A single fare is 12 euros."
    assert (source["text"][source["start"] : source["end"]], source["line"]) == ("9 euros", 2)
    assert run.checks[0]["details"] == {
        "decision": "REFUSE",
        "claims": 2,
        "supported": 1,
        "doubtful": 0,
        "unsupported": 0,
        "contradicted": 1,
        "coverage": 0.8333,
        "overclaiming": [],
        "marks": {"$": [[0, 21, "supported"], [22, 48, "contradicted"]]},
    }


def test_a_json_source_is_quoted_at_the_member(project):
    project.write({"boat.json": {"name": "Tern", "petsAllowed": False}})
    run = project.judge(CLAIMS, "Pets are allowed on the Tern.", source_file="boat.json")
    source = run.findings[0]["source"]
    assert (source["text"][source.get("start", 0) : source["end"]], source["line"]) == ("petsAllowed: false", 3)


def test_an_unsupported_claim_names_the_words_without_evidence(project):
    run = project.judge(
        {"claims": {"allow": "accept"}}, "The kiosk on board rents deckchairs to passengers.", source=FERRY
    )
    assert run.findings[0]["code"] == "unsupported"
    assert "no evidence for rents, deckchairs, passengers" in run.findings[0]["message"]


@pytest.mark.parametrize(
    ("options", "decision", "code"),
    [
        ({}, "QUALIFIED", 0),
        ({"allow": "accept"}, "QUALIFIED", 1),
        ({"allow": "accept", "accept": 0.1}, "ACCEPT", 0),
        ({"qualified": 0.72}, "REFUSE", 1),
    ],
)
def test_the_thresholds_decide(project, options, decision, code):
    run = project.judge({"claims": options}, REWORDED, source=FERRY)
    assert (run.checks[0]["details"]["decision"], run.code) == (decision, code)


def test_no_threshold_excuses_a_contradiction_or_an_empty_output(project):
    run = project.judge(
        {"claims": {"accept": 0, "qualified": 0}}, "A single fare is 12 euros.", "Thanks!", source=FERRY
    )
    assert run.statuses == ["fail", "fail"]
    assert (run.checks[1]["score"], run.findings[1]["code"]) == (0, "no_claims")


def test_an_absent_field_fails_and_each_text_of_a_list_is_checked(project):
    outputs = {"points": ["Bicycles travel free.", "Bicycles do not travel free."]}, {"other": "Bicycles travel free."}
    run = project.judge({"claims": {"field": "points"}}, *outputs, source=FERRY)
    assert [(finding["code"], finding["path"]) for finding in run.findings] == [
        ("contradicted", "points.1"),
        ("missing", "points"),
    ]


def test_the_question_grounds_its_numbers_but_not_a_false_premise(project):
    rows = [
        {"source": FERRY, "input": "Where does ferry 14 leave?", "output": "Ferry 14 leaves from the north pier."},
        {"source": FERRY, "input": "Is a single fare 5 euros?", "output": "Yes, a single fare is 5 euros."},
    ]
    assert project.judge_rows(CLAIMS, rows).statuses == ["pass", "fail"]


def test_overclaiming_is_reported(project):
    run = project.judge(CLAIMS, "Bicycles definitely always travel free.", source=FERRY)
    assert run.checks[0]["details"]["overclaiming"] == ["always", "definitely"]


def test_the_runs_of_a_group_are_compared(project):
    runs = {
        "steady": ["Bicycles travel free.", "bicycles travel free", "Bicycles travel free."],
        "varied": ["Bicycles travel free. A single fare is 9 euros.", "A single fare is 9 euros."],
        "alone": ["Bicycles travel free."],
    }
    rows = [{"source": FERRY, "group": group, "output": text} for group, texts in runs.items() for text in texts]
    run = project.judge_rows(CLAIMS, rows)
    assert run.code == 0
    assert run.checks[-1]["details"] == {"agreement": 0.75, "groups": 2, "least_agreeing": "varied"}


def test_explain_shows_the_claims_that_hold(project):
    project.judge(CLAIMS, f"Bicycles travel free. {REWORDED}", source=FERRY)
    said = project.gate("explain", ".").said
    assert '"Bicycles travel free." is copied from the evidence' in said
    assert "is in doubt" in said
    assert "no evidence for hot" in said


@pytest.mark.parametrize(
    ("options", "files", "says"),
    [
        ({"corpus": "kb.txt"}, {"kb.txt": " \n\n"}, "the corpus is empty"),
        ({"corpus": "kb/*.md"}, {}, "kb/*.md matches no file"),
        ({"corpus": "../kb.txt"}, {}, "outside the case's folder"),
        ({"corpus": "kb.jsonl"}, {"kb.jsonl": '{"text": "Fine."}\n{"text": \n'}, "kb.jsonl:2"),
        ({"corpus": "kb.jsonl"}, {"kb.jsonl": '{"passage": "Fine."}\n'}, "has no text, page_content, content or body"),
        ({"verifier": "lexcial"}, {}, 'did you mean "lexical"?'),
        ({"model": "some/model"}, {}, "model is only for verifier: nli"),
        ({"qualified": 0.9, "accept": 0.8}, {}, "is above accept"),
        ({"verifier": "judge"}, {}, "gate record"),
        ({"verifier": "own.py:verify"}, {"own.py": "def verify(c, p): return 'maybe'"}, 'returned "maybe"'),
        ({"verifier": "own.py:verify"}, {"own.py": "def verify(c, p): return 1 / 0"}, "ZeroDivisionError"),
    ],
)
def test_what_cannot_be_judged_is_an_error(project, options, files, says):
    run = project.judge({"claims": options}, "Bicycles travel free.", source=FERRY, files=files)
    assert run.code == 2
    assert says in run.said


def test_a_corpus_is_read_from_every_format(project):
    files = {
        "kb/a.md": "# Fares\n\nDogs &amp; cats ride on deck.\n\nFee: $5\n",
        "kb/b.jsonl": [
            "Prams are welcome.",
            {"query": "tides"},
            {"body": "The crossing takes 40 minutes.", "source": "faq"},
        ],
        "kb/more/c.txt.gz": "Smoking is banned.\r\n",
    }
    outputs = [
        "Dogs & cats ride on deck. The fee is $5. Prams are welcome. Smoking is banned.",
        "The crossing takes 50 minutes.",
    ]
    run = project.judge({"claims": {"corpus": "kb"}}, *outputs, files=files)
    assert run.statuses == ["pass", "fail"]
    source = run.findings[0]["source"]
    assert (source["file"].replace("\\", "/"), source["line"], source["note"]) == (
        "kb/b.jsonl",
        3,
        "says otherwise, from faq",
    )


def test_the_source_and_the_corpus_both_count(project):
    outputs = ["Bicycles travel free. Prams are welcome.", "Prams are not welcome."]
    run = project.judge(
        {"claims": {"corpus": "kb.txt"}}, *outputs, source=FERRY, files={"kb.txt": "Prams are welcome."}
    )
    assert run.statuses == ["pass", "fail"]
    assert run.findings[0]["code"] == "contradicted"


@pytest.mark.parametrize("place", ["corpus", "source"])
def test_large_evidence_is_searched_with_the_same_results_for_any_jobs(project, place):
    lines = [*filler(2000), "The crossing takes 40 minutes.", "渡轮每天早上开航。", *filler(4000)[2000:]]
    outputs = {
        "The crossing takes 40 minutes.": "pass",
        "Crossings take 40 minutes.": "pass",
        lines[3210]: "pass",
        "渡轮每天早上开航。": "pass",
        "The crossing takes 41 minutes.": "fail",
        "Llamas graze beside waterfalls.": "fail",
    }
    options = {"corpus": "kb.txt"} if place == "corpus" else {}
    settings = {} if place == "corpus" else {"source_file": "kb.txt"}
    rows = [{"output": output} for output in outputs]
    run = project.judge_rows({"claims": options}, rows, files={"kb.txt": "\n".join(lines)}, **settings)
    assert run.statuses == list(outputs.values())
    assert run.findings[0]["source"]["line"] == 2001
    assert project.run("--jobs", 2).lines == run.lines


def test_a_users_verifier_decides(project):
    own = """
def verify(claim, passages, question):
    assert question == "Any news?" and "Bicycles travel free." in passages
    answers = {"Llamas": "SUPPORTED", "Bicycles": ("contradicted", "not in July"), "Tolls": 0.6, "Gulls": False}
    return answers[claim.split()[0]]
"""
    outputs = ["Llamas ride for 3 euros.", "Bicycles travel free.", "Tolls apply.", "Llamas ride. Gulls bite."]
    rows = [{"source": FERRY, "input": "Any news?", "output": output} for output in outputs]
    run = project.judge_rows({"claims": {"verifier": "own.py:verify"}}, rows, files={"own.py": own})
    assert [check["details"]["decision"] for check in run.checks] == ["ACCEPT", "REFUSE", "QUALIFIED", "REFUSE"]
    assert run.findings[0]["message"] == 'the evidence contradicts "Bicycles travel free.": not in July'


def test_a_source_is_freed_without_the_cycle_collector():
    locale = get_locale(None)
    ground = EvidenceFinder([EvidencePart("| Boat | Fare |\n|---|---|\n| Gull | $9 |\n| Tern | $12 |\n")], locale)
    row = weakref.ref(ground.evidence_for("").statements[-1])
    gc.disable()
    try:
        (reading,) = ClaimReader([ground], locale).read_output([("$", "The fare on the Gull is $12.")])
        assert reading.faults[0].rule == "cell"
        del ground, reading
        assert row() is None
    finally:
        gc.enable()


def test_odd_text_is_judged_and_never_crashes(project):
    texts = [
        "A" * 5000 + ".",
        ", " * 5000 + "why?",
        "x: " * 3000,
        "½ ﬁ™ İ ´t \u200b 3",
        "9" * 5000,
        "no " * 3000,
        "[1] [2]",
    ]
    rows = [{"source": source, "output": output} for source in [*texts, FERRY] for output in texts]
    run = project.judge_rows(CLAIMS, rows)
    assert set(run.statuses) == {"pass", "fail"}, json.dumps([f for f in run.findings if "trace" in f][:1])


TEXTS = st.text(st.sampled_from("ab N't’.?!,:#*-[]1 \né½ﬁ\u200b渡。"), max_size=80)


@given(TEXTS)
def test_claims_are_spans_of_the_text_in_order(text):
    position = 0
    for claim in Splitter(text).claims():
        start, end = claim.excerpt.start, claim.excerpt.end
        assert position <= start < end <= len(text)
        assert start <= claim.excerpt.locate((0, len(claim.text)))[0] <= end
        position = end


@given(TEXTS)
def test_the_quick_reading_of_words_agrees_with_the_full_one(text):
    wording = Wording(text, "english", get_locale(None))
    assert wording.folded == [word for word, _, _ in words(text)]
    spans = [wording.span(at, at) for at in range(len(wording.terms))]
    assert spans == [(start, end) for (_, start, end), term in zip(words(text), wording.stems, strict=True) if term]


@given(st.lists(st.sampled_from(["word ", "An end. ", "\n", "x" * 900]), max_size=60).map("".join))
def test_passages_cover_the_text(text):
    assert "".join(text[start:end] for start, end in passage_spans(text)) == text


def test_footnote_marks_after_numbers_do_not_shift_the_words_of_the_evidence(project):
    source = "Since 2019² and on 2³-5 days in 2021⁴ the museum has opened late."
    assert project.judge({"claims": {}}, "The museum has opened late.", source=source).statuses == ["pass"]


def test_a_refused_translation_names_the_languages(project):
    source = "Tools may be borrowed for a week. They must come back clean and in their case."
    outputs = (
        "Las herramientas deben devolverse limpias y dentro de su estuche, con todas las piezas.",
        "Ladders are stored behind the garden shed next to the compost bins.",
    )
    translated, invented = (found["help"] for found in project.judge({"claims": {}}, *outputs, source=source).findings)
    assert "the output is in Spanish, and its evidence was read as English" in translated
    assert invented.endswith("record the evidence that it rests on")
