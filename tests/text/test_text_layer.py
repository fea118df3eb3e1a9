import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiqg_plus.text.abstain import abstains, is_question
from aiqg_plus.text.antonyms import opposites
from aiqg_plus.text.courtesies import is_courtesy
from aiqg_plus.text.normalize import Folded, fold, words
from aiqg_plus.text.outline import blocks
from aiqg_plus.text.phrases import SearchText, phrase_key
from aiqg_plus.text.sentences import sentences
from aiqg_plus.text.stems import stem
from aiqg_plus.text.stop_words import language_of

AWKWARD = st.text("aB1 \n\t-'’…ßﬁİé\u0301\u00ad\u200b\u00a0²½™東京ｶﾞ\u1112\u1161\u11abि.,", max_size=30)


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("  Two\r\n\tWORDS ", "two words"),
        ("It’s “so” – yes", 'it\'s "so" - yes'),
        ("STRAẞE", "strasse"),
        ("Ca\u0301diz", "cádiz"),
        ("re\u00adfu\u200bnd", "refund"),
        ("ＡＢＣ１２", "abc12"),
        ("İzmir", "izmir"),
        ("10²", "10 2"),
        ("", ""),
    ],
)
def test_fold(text, folded):
    assert fold(text) == folded


def test_a_pile_of_marks_keeps_them_all():
    assert len(fold("x" + "\u0301\u0316" * 50_000)) == 100_001


@given(AWKWARD)
def test_each_folded_word_maps_back_to_text_that_holds_it(text):
    folded = Folded(text)
    assert folded.text == fold(text)
    for word in re.finditer(r"\S+", folded.text):
        assert word[0] in fold(text[slice(*folded.span(*word.span()))])


@given(AWKWARD)
def test_a_text_is_found_in_itself_at_its_own_words(text):
    padded = f"zzz\n{text}\nzzz"
    # A text that begins with a lone mark has no first word.
    if (key := phrase_key(text)) and key[0].isalnum():
        span = SearchText(padded).find(text)
        assert span and key in phrase_key(padded[slice(*span)])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pip's dog doesn't bark_twice", ["pip", "s", "dog", "doesn't", "bark", "twice"]),
        ("Pip’s dog doesn’t bark_twice", ["pip", "s", "dog", "doesn't", "bark", "twice"]),
        ("नमस्ते दुनिया", ["नमस्ते", "दुनिया"]),
        ("東京へgo", ["東", "京", "へ", "go"]),
        ("co\u00adop Ca\u0301diz", ["coop", "cádiz"]),
    ],
)
def test_words(text, expected):
    found = words(text)
    assert [word for word, _, _ in found] == expected
    assert [fold(text[start:end]) for _, start, end in found] == expected


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("east gate", "Use the EAST\r\n  gate.", ["EAST\r\n  gate"]),
        ("O'Neill & Sons, Ltd.", "by O’NEILL & SONS LTD today", ["O’NEILL & SONS LTD"]),
        ("go", "go, go go", ["go", "go", "go"]),
        ("paid", "unpaid and prepaid", []),
        ("Málaga", "… ß in Ma\u0301laga!", ["Ma\u0301laga"]),
        ("cafe", "café", []),
        ("Acme", "Acme™ glue", ["Acme"]),
        ("can", "You can’t.", []),
        ("Pip", "Pip's lead", ["Pip"]),
        ("room 5", "room 5.5", []),
        ("5 5", "2.5 5 5", ["5 5"]),
        ("ab ab", "東 cab ab ab", ["ab ab"]),
        ("5 kg", "2,5 kg", []),
        ("53 55 Elm Row", "53,55 Elm Row", ["53,55 Elm Row"]),
        ("C++", "C and C#", []),
        ("C", "C++ or C", ["C"]),
        ("A-", "type A+", []),
        ("$40", "€40 or $ 40", ["40"]),
        ("40%", "40 people", []),
        ("東京", "私は東京都に住む", ["東京"]),
        ("東京タワー", "東京 タワー", ["東京 タワー"]),
        ("phone", "iPhoneを買う", []),
        ("서울", "서울에서 만나요", ["서울"]),
        ("कम", "कमी", []),
        ("👍", "fine 👍", ["👍"]),
        (" ", "a b", []),
    ],
)
def test_phrases(phrase, text, found):
    assert [text[start:end] for start, end in SearchText(text).find_all(phrase)] == found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr. Vale paid $3.50. She left.", ["Dr. Vale paid $3.50.", "She left."]),
        (
            "## Fees\n\n1. Bikes ride free\n- [x] Dogs pay\n> Cats too",
            ["Fees", "Bikes ride free", "Dogs pay", "Cats too"],
        ),
        (
            "The gate is on the\r\nNorth side and it\r\nshuts at six.",
            ["The gate is on the\r\nNorth side and it\r\nshuts at six."],
        ),
        ("name: Ann\ncity: Oslo", ["name: Ann", "city: Oslo"]),
        ("It rains.[1] It pours. [2][3] Stay in.", ["It rains.[1]", "It pours. [2][3]", "Stay in."]),
        ("😀 船です。猫です。", ["😀 船です。", "猫です。"]),
        ("Er kommt am 3. Mai an. Das ist gut.", ["Er kommt am 3. Mai an.", "Das ist gut."]),
        ("```python\nrun()\n```\n---\n", ["run()"]),
        ("Half \ud83d here. Next one.", ["Half \ud83d here.", "Next one."]),
        (" \n", []),
    ],
)
def test_sentences(text, expected):
    assert [text[start:end] for start, end in sentences(text)] == expected


def test_a_long_paragraph_is_split_as_a_short_one_is():
    text = "The tide turns at six. " * 1000
    assert {text[start:end] for start, end in sentences(text)} == {"The tide turns at six."}


@given(st.text("aB1 .!?\n\r-[]。東😀", max_size=60))
def test_sentences_are_in_order_and_lose_no_capital(text):
    spans = sentences(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert sum(text.count("B", *span) for span in spans) == text.count("B")


def test_stems_follow_the_language():
    assert language_of(["el", "precio", "de", "los", "billetes"]) == "spanish"
    assert language_of(["kites"]) == "english"
    assert stem("paid") == stem("pays")
    assert stem("billetes", "spanish") == stem("billete", "spanish")


@pytest.mark.parametrize(
    ("one", "other", "opposed"),
    [
        ("increased", "decreases", True),
        ("available", "unavailable", True),
        ("unpaid", "paid", True),
        ("activated", "deactivated", True),
        ("likely", "unlikely", True),
        ("form", "inform", False),
        ("count", "discount", False),
        ("sign", "design", False),
        ("rise", "grow", False),
    ],
)
def test_opposites(one, other, opposed):
    assert (stem(other) in opposites(stem(one))) == (stem(one) in opposites(stem(other))) == opposed


@pytest.mark.parametrize(
    ("sentence", "polite"),
    [
        ("Hello Ann, thanks for asking!", True),
        ("I hope this helps.", True),
        ("If you have any other questions, please let me know.", True),
        ("Is that all? ", False),
        ("Lo siento, gracias por su paciencia.", True),
        ("Sure, the fee is waived.", False),
        ("Thanks for paying 40 dollars.", False),
        ("Sorry, the shop is shut.", False),
        ("Feel free to bring your dog into the pool.", False),
        ("If you have any luggage it travels free.", False),
        ("Thanks for waiting and your refund was approved.", False),
    ],
)
def test_courtesies(sentence, polite):
    assert is_courtesy(sentence) == polite


def test_questions():
    assert is_question("**Shall I go on?**")
    assert not is_question("She asked why? and left.")


@pytest.mark.parametrize(
    ("text", "declines"),
    [
        ("I’m UNABLE to answer.", True),
        ("Sorry! I am unable to answer that. Can I help with anything else?", True),
        ("I am unable to answer. The fee is $9.", False),
        ("I am unable to answer for sure, but the fee is $9.", False),
        ("I'm sorry, but I am unable to answer.", True),
        ("Thanks for asking!", False),
        ("", False),
    ],
)
def test_abstaining(text, declines):
    assert abstains(text, ["unable to answer"]) == declines


def test_a_contraction_is_one_word_inside_emphasis():
    assert [word for text in ("_don't_", "_don’t_") for word, _, _ in words(text)] == ["don't", "don't"]


def test_blocks_of_one_shape_keep_their_own_spans_and_leads():
    text = "Bring:\n\n- a coat\n- **boots**\n\nLeave at home:\n\n- glass\n- pets\n\n# Notes\n\n```\nx\n\ny\n```"
    for sample, last in ((text, "code"), (text.partition("```")[0], "heading")):
        found = blocks(sample)
        items = [(sample[slice(*one.lead)].strip(), sample[one.start : one.end].strip()) for one in found if one.lead]
        assert items == [
            ("Bring:", "- a coat"),
            ("Bring:", "- **boots**"),
            ("Leave at home:", "- glass"),
            ("Leave at home:", "- pets"),
        ]
        assert found[-1].kind == last
