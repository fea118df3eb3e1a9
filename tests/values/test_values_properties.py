"""The reader on arbitrary text, and the shortcuts against the reader that they stand in for."""

import random
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiqg_plus.base.errors import GateError
from aiqg_plus.source import Source, word_index
from aiqg_plus.source.absence import Absence
from aiqg_plus.source.lookup import Lookup
from aiqg_plus.source.word_index import WordIndex
from aiqg_plus.text.phrases import SearchText
from aiqg_plus.values import reader
from aiqg_plus.values.fast_path import find_verbatim, plain_amounts
from aiqg_plus.values.governing import source_values
from aiqg_plus.values.leaf import amount_of, same_value
from aiqg_plus.values.locale import get_locale
from aiqg_plus.values.prose import stated_values
from aiqg_plus.values.reader import read_values
from aiqg_plus.values.value import NUMERIC, Value, describe, number_at

NUMERALS = """0 1 3 5 12 14 25 30 007 250 000 1970 2025 20250314 14.30 5.00 714.45 1,234.50 1,234 1.234 12,50 1.2.3 3/4
    03/04/2025 2025-03-14 14:30 2:30 555 0143 202-555-0143 4th 2.5k $5.00 £12 €1,234.50
    1e5 ½ ١٢ ５ 99999999999999999999999999999999"""
WORDS = """paid rope Total due: and a an of de the in to or y et not no minus moins million millones mil hundred cent
    cents dozen half one two twenty five first third quatre vingt once zweihundert point May may March mar Sep marzo
    pm am PM h Uhr noon k M m B Mio. kg mg days per miles hour business percent degrees Celsius EUR USD RM Rp MUSD
    dollars ORD-48 INV-2024-17 A7 x T kim@example.org passage step Here is words is was 元 年 月 é ß İ \u0301"""
SIGNS = [*"$€£%-−–+().,;:/#*'\"[]_@°", "\xa0", "\u202f"]
GAPS = [" "] * 12 + ["", "", "\n", "\n", ", ", ". ", "-", "  ", "\n\n", "\r\n", "\t"]
LOCALES = [None, "en_US", "de_DE", "fr_FR", "id_ID"]


def random_pieces(rng, most=7):
    pools = [NUMERALS.split()] * 3 + [WORDS.split()] * 4 + [SIGNS]
    return [piece for _ in range(rng.randint(1, most)) for piece in (rng.choice(rng.choice(pools)), rng.choice(GAPS))]


def samples(count, seed=0):
    rng = random.Random(seed)
    for _ in range(count):
        yield rng, random_pieces(rng), get_locale(rng.choice(LOCALES))


def assert_well_formed(text, locale):
    values = read_values(text, locale)
    for value in values:
        assert describe(value)
        for inner in (value, *value.also, *value.parts):
            assert 0 <= inner.start < inner.end <= len(text), text
            assert text[inner.start : inner.end] == inner.text, text
    assert all(first.end <= second.start for first, second in pairwise(values)), text
    assert {value.text for value in stated_values(text, locale)} <= {value.text for value in values}


@given(st.text() | st.text("0123456789 .,-/:'$%aemMT\n"), st.sampled_from(LOCALES))
def test_spans_slice_to_their_text_in_any_text(text, locale):
    assert_well_formed(text, get_locale(locale))


def test_spans_slice_to_their_text_among_things_like_values(count=4000, seed=0):
    for _, pieces, locale in samples(count, seed):
        assert_well_formed("".join(pieces), locale)


def test_any_look_up_gives_an_answer_or_asks_for_a_locale(count=1500, seed=0):
    for rng, pieces, locale in samples(count, seed):
        source = Source.from_value("".join(pieces), locale, "", 0)
        leaf = rng.choice(["".join(random_pieces(rng, 2)), "".join(pieces[2:5]), rng.choice([0, 5, -0.5, 1e300, True])])
        with suppress(GateError):
            source.find(leaf)
            source.nearest(leaf)
            source.lookup.find_with_typos(str(leaf), 0.7)
            for value in stated_values(str(leaf), locale):
                source.find_value(value)
                source.nearest(value)
            amount_of(leaf, locale)
            assert same_value(leaf, leaf, locale)
            assert same_value(leaf, source.text, locale) == same_value(source.text, leaf, locale)


def test_what_stands_verbatim_is_found_by_the_full_search(count=12000, seed=0):
    settled = 0
    for rng, pieces, locale in samples(count, seed):
        text = "".join(pieces)
        start = rng.randrange(0, len(pieces), 2)
        wanted = "".join(pieces[start : start + rng.choice([1, 1, 1, 3, 5])])
        if find_verbatim(text, [wanted]):
            settled += 1
            assert Source.from_value(text, locale, "", 0).lookup.find_leaf(wanted), (wanted, text, locale.name)
    assert settled > count / 10


def test_a_name_between_linking_words_takes_the_fast_path_and_a_part_of_a_value_does_not():
    for text, wanted, is_settled in (
        ("It went to Leeds. The rest stayed", "Leeds", True),
        ("It went to Port Talbot in May", "Port Talbot", True),
        ("It did not go to West Leeds in May", "Leeds", False),
        ("It came at a quarter to noon in May", "noon", False),
        ("It came on the first of May in Leeds", "May", False),
        ("It had up to two hundred parts", "two", False),
        ("Sent to Leeds : no", "Leeds", False),
    ):
        assert bool(find_verbatim(text, [wanted])) == is_settled, text


def test_the_fast_path_takes_nothing_that_is_denied():
    leads = [
        "no longer",
        "won't be",
        "isn't on",
        "not have",
        "instead of",
        "en lugar de",
        "n'est plus",
        "не",
        "not the",
    ]
    for lead in leads:
        for written, wanted in [("$40", "$40"), ("$40", "40"), ("40 seats", "40"), ("Oslo", "Oslo")]:
            assert not find_verbatim(f"It is {lead} {written}. Thanks", [wanted]), (lead, wanted)
    assert find_verbatim("It is not red, and will be $40. Thanks", ["$40"]) == {"$40": 27}


def test_plain_amounts_are_the_values_that_the_reader_finds(count=20000, seed=0):
    skimmed = 0
    for rng, pieces, locale in samples(count, seed):
        text = "".join(
            rng.choice(["714.45", "1,234.50", "14.30", "$5.00", "€714.45"]) if piece[:1].isdigit() else piece
            for piece in pieces
        )
        if amounts := plain_amounts(text):
            skimmed += 1
            read = [(value.text, value.content, value.per) for value in stated_values(text, locale)]
            assert read == [(amount, Decimal(amount.lstrip("$€£").replace(",", "")), ()) for amount in amounts], text
    assert skimmed > count / 50


MAKERS = """^ √ π ⁄ / ¢ FY hours hour minutes second km m ft inch sq lb oz bp % basis points eleven twelve quarter third
    dozen thousand hundred million point and and and a an twenty sixty five three quatre vingt dix anderthalb
    pence dollars cents 2 3 7 17 45 50 125 37.5 ** _ <b> </b> &#49; \\frac{3}{8} 五 十 万 ² ⁵
    zweieinhalb L.P. LP & Inc Incorporated"""


def made_up_texts(count, seed):
    """Dense in what makes a number of several parts."""
    rng = random.Random(seed)
    pools = [NUMERALS.split(), WORDS.split(), *[MAKERS.split()] * 5]
    for _ in range(count):
        pieces = [rng.choice(rng.choice(pools)) + rng.choice(GAPS) for _ in range(rng.randint(2, 7))]
        yield rng, pieces, get_locale(rng.choice(LOCALES))


def test_no_value_is_ruled_out_that_the_reader_finds(count=12000, seed=0):
    composed = ["2 hours and 37 minutes", "3 dollars and 57 cents", "twenty-five", "two point five", "7 dozen", "FY25"]
    composed += ["an hour and a minute", "5ft11inches", "3 3/8", "2^9", "3% 45 bp", "2019-23", "an hour and a half"]
    texts = [("".join(pieces), locale) for _, pieces, locale in made_up_texts(count, seed)]
    sure = 0
    for text, locale in texts + [(text, get_locale(None)) for text in composed]:
        absence = Absence(text)
        sure += absence.lacks_value(number_at("86421", 0, 5))
        for value in source_values(text, locale):
            for inner in (value, *value.also, *value.parts):
                if inner.kind in NUMERIC:
                    assert not absence.lacks_value(Value("number", 0, 0, "", inner.content)), (text, inner.content)
    assert sure > count / 10


def test_what_is_ruled_out_is_not_found_by_the_full_search(count=5000, seed=0):
    ruled_out = 0
    for rng, pieces, locale in made_up_texts(count, seed):
        quick, full = Lookup("".join(pieces), locale), Lookup("".join(pieces), locale)
        full._absence = None
        start = rng.randrange(len(pieces))
        own = "".join(pieces[start : start + rng.randint(1, 3)]).strip()
        numbers = [str(value.content) for value in full.values if value.kind in NUMERIC] or ["125"]
        ending = rng.choice(["", "", "0", "%", " million", " minutes", " hours", " km", " g/l", " EUR", "th", ",17"])
        for leaf in (own, own.title(), rng.choice(["", "about ", "$", "A-"]) + rng.choice(numbers) + ending, 37.5):
            with suppress(GateError):
                ruled_out += quick._lacks(leaf)
                assert quick.find_leaf(leaf, True) == full.find_leaf(leaf, True), (leaf, pieces)
                for value in stated_values(str(leaf), locale):
                    assert quick.find_stated(value, True) == full.find_stated(value, True), (leaf, pieces)
    assert ruled_out > count / 10


def test_plain_numbers_are_read_as_all_the_rules_would_read_them(monkeypatch, count=8000, seed=0):
    texts = [("".join(pieces), locale) for _, pieces, locale in samples(count, seed)]
    texts.append(("noon元 007 ", get_locale(None)))
    quickly = [read_values(*text) for text in texts]
    monkeypatch.setattr(reader, "plain_number_at", lambda *_: None)
    for text, values in zip(texts, quickly, strict=True):
        assert read_values(*text) == values, text[0]


def test_an_indexed_text_gives_the_phrases_that_a_scanned_one_does(monkeypatch, count=1500, seed=0):
    monkeypatch.setattr(word_index, "LARGE", 0)
    for rng, pieces, _ in samples(count, seed):
        text = "".join(pieces)
        start = rng.randrange(len(pieces))
        phrase = "".join(pieces[start : start + 3])
        assert WordIndex(text).find(phrase) == SearchText(text).find(phrase), (phrase, text)


@given(
    st.decimals("-1e9", "1e9", places=2), st.sampled_from([(",", "."), (".", ","), ("'", "."), (" ", ","), ("", ".")])
)
def test_an_amount_is_read_back_from_any_notation(amount, marks):
    written = f"{amount:,.2f}".translate({ord(","): marks[0], ord("."): marks[1]})
    for locale in LOCALES:
        assert [value.content for value in read_values(f"Total: {written} EUR", get_locale(locale))] == [amount]


@pytest.mark.parametrize("text", ["1" * 40 + ",5", "one thousand million billion trillion first", "", "9e99 billion"])
def test_numbers_past_decimal_precision_and_blank_texts_do_not_crash(text):
    source = Source.from_value("Fee: 17;-", get_locale(None), "", 0)
    assert source.lookup.find_with_typos(text, 0.5) is None
    assert not any(source.find_value(value) for value in stated_values(text, source.locale))


@pytest.mark.parametrize(
    "unit", ["1,", "1.", "1 ", "1-", "one ", "a@", "9", "A1-", "(", "May ", "$", "1/", "[1,", "\u0301\u0316"]
)
def test_long_runs_are_read_to_the_end(unit):
    assert read_values(unit * 3000 + "\n\nFee: 17 EUR", get_locale("fr"))[-1].text == "17 EUR"
