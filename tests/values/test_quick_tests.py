"""A rule that is tried only after a quick test gives what it would give if it were always tried."""

import random
import re
from collections import defaultdict

from aiqg_plus.text.languages import table_of
from aiqg_plus.values import notation, scales
from aiqg_plus.values.lexicon import LeadingPhrases
from aiqg_plus.values.reader import read_values
from tests.values.test_values_properties import made_up_texts

SCALE_PIECES = "$ € EUR USD usd Rs Rs. in ( ) _ ' 000 s k K m M T bn BN MM Mio millions тыс 百万元 2019 5 Sales of"
NOTATION_PIECES = "12 3 10 1.5 / ⁄ ^ e E - × x * · √ π ½ ² ⁻ ⁵"


def joined(pieces, count, seed=0):
    rng = random.Random(seed)
    gaps = [" ", " ", "", "", "\n"]
    return ["".join(rng.choice(pieces) + rng.choice(gaps) for _ in range(rng.randint(1, 5))) for _ in range(count)]


def test_declared_scales(monkeypatch):
    texts = [text + "\n\nEnd" for text in joined(SCALE_PIECES.split(), 6000)]
    quickly = list(map(scales.declared_scales, texts))
    monkeypatch.setattr(scales, "_may_be_scale", defaultdict(lambda: True))
    assert sum(map(bool, quickly)) > 500
    for text, declared in zip(texts, quickly, strict=True):
        assert scales.declared_scales(text) == declared, text


def test_notations(monkeypatch):
    texts = [("".join(pieces), locale) for _, pieces, locale in made_up_texts(2000, 0)]
    texts += [(text, texts[0][1]) for text in joined(NOTATION_PIECES.split(), 3000)]
    quickly = [read_values(*text) for text in texts]
    monkeypatch.setattr(notation, "_may_follow", lambda: re.compile(""))
    for text, values in zip(texts, quickly, strict=True):
        assert read_values(*text) == values, text[0]


def test_leading_phrases():
    table = table_of("digits.comparators")
    quick, full = LeadingPhrases(table, 28), LeadingPhrases(table, 28)
    full._endings = ("",)
    texts = joined([*table, *map(str.upper, table), "it", "costs", "*", ","], 3000)
    found = [quick.before(text, len(text)) for text in texts]
    assert found == [full.before(text, len(text)) for text in texts]
    assert sum(map(bool, found)) > 500
