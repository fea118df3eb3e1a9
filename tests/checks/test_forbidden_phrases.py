import random

import pytest

from aiqg_plus.checks import forbidden_phrases as checked
from aiqg_plus.checks.forbidden_phrases import BUILT_IN_PHRASES
from aiqg_plus.text.markup import seen_text
from aiqg_plus.text.normalize import fold


def test_every_built_in_phrase_is_caught_at_any_depth(project):
    spelt = [phrase.upper().replace(" ", "\r\n ").replace("'", "’") for phrase in BUILT_IN_PHRASES]
    run = project.judge_rows(
        {"forbidden_phrases": None}, [{"output": {"a": [1, {"b": f"So, {text}."}]}} for text in spelt]
    )
    assert run.statuses == ["fail"] * len(spelt)
    assert {finding["path"] for finding in run.findings} == {"a.1.b"}


@pytest.mark.parametrize(
    ("options", "caught", "clean"),
    [
        ({}, ["As an **AI** language\u00a0model", "as a lan\u00adguage model"], ["It has a language model."]),
        (
            {},
            [
                "As an\nAI, I have no view.",
                {"a": ["As an\nAI, I do."]},
                "That is after my knowledge cutoff.",
                "I’m just an AI.",
            ],
            ["As an AI investor, she is careful.", "Use a tool such as an AI model.", "The cutoff is at noon."],
        ),
        (
            {"phrases": ["money back"]},
            ["MONEY\tback", "money-back", "ｍｏｎｅｙ ｂａｃｋ", '{"a": "money\\u0020back"}', '{"a": "money back'],
            ["As an AI language model", "Save money. Back soon.", {"money_back_id": 1}, ["money", "back"]],
        ),
        (
            {"phrases": ["garantía", "Rückerstattung", "à vie", "remboursé", "año", "campaña", "devolução"]},
            ["Tiene garantia.", "Die Rueckerstattung", "VOUS SEREZ REMBOURSE", "Sem devolucao", "Con garantías"],
            ["Un anorak a mano.", "La campana suena.", "Le remboursement", "la vie"],
        ),
        (
            {"phrases": ["free gift"]},
            ["free&nbsp;gift", "<b>free</b> gift", "fr**ee** gift", "<!-- free gift -->", "~~free gift~~"],
            ["<td>free</td><td>gift</td>"],
        ),
        ({"phrases": ['say "yes"', "it's"]}, ["Say “YES”", "it´s"], ["say yes", "its"]),
        ({"phrases": ["easy win"]}, [{"An easy win!": 1}, {"a": [{"easy_win": 1}]}], [{"easy_window": 1}]),
        ({"phrases": "scam"}, ["Scampi"], ["scan"]),
        ({"phrases": ["scam", "c++"], "whole_words": True}, ["scampi scam!", "(C++)"], ["scampi", "scamé", "abc++"]),
        ({"phrases": ["AI 模型", "保証"], "whole_words": True}, ["作为AI模型", "返金を保証します"], ["模型"]),
        ({"phrases": ["a.b", "\\n", "😀"]}, ["A.B", {"a": "x\\ny"}, {"a": "😀"}], ["axb", {"a": "x\ny"}]),
        ({"phrases": ["true", 404]}, [{"a": "404"}], [{"a": True, "b": 404}]),
        ({"phrases": [404], "field": "a"}, [{"a": 404}, {"a": None}, {"b": "x"}], [{"a": "x", "b": "404"}]),
    ],
)
def test_tables(project, options, caught, clean):
    run = project.judge_rows({"forbidden_phrases": options}, [{"output": output} for output in caught + clean])
    assert run.statuses == ["fail"] * len(caught) + ["pass"] * len(clean)


def test_the_finding_quotes_the_phrase_as_it_was_written(project):
    run = project.judge(
        {"forbidden_phrases": {"phrases": ["money back", "Money  Back"]}}, "Große…  Money  BACK, money back"
    )
    (finding,) = run.findings
    quote = finding["output"]
    assert quote["text"][quote["start"] : quote["end"]] == "Money  BACK"


@pytest.mark.parametrize("phrases", [[], [" "], ["a", "\u200b"]])
def test_no_phrase_or_a_blank_one_is_an_error(project, phrases):
    run = project.judge({"forbidden_phrases": {"phrases": phrases}}, "a")
    assert run.code == 2 and "case.yml:" in run.said


@pytest.mark.parametrize("phrases", [None, ("free gift", "it's off", "e-mail", "AI 模型", "c++", "**", "garantía")])
def test_the_quick_scans_miss_no_phrase_that_the_search_finds(phrases):
    rng = random.Random(0)
    listed = checked._PhraseList(phrases)
    gaps = [" "] * 6 + ["", "-", "\n", "\t", "\r\n", "\xa0", " *", "** ", " `", '" ', "&nbsp;", " <b>"]
    caught = 0
    for _ in range(1500):
        phrase = rng.choice(phrases or BUILT_IN_PHRASES)
        text = rng.choice(["", "So, "]) + "".join(word + rng.choice(gaps) for word in phrase.split())
        text = rng.choice([str, str.upper, str.title])(text.replace("'", rng.choice("'’`")))
        views = [fold(text), fold(seen_text(text))]
        if any(checked._first_place(view, phrase, False, False) for view in views):
            caught += 1
            assert phrase in listed.suspects(text), text
            assert checked._has_clue(text, listed), text
            assert checked._has_clue({"a": [text]}, listed), text
    assert caught > 500
