"""Matchers and the pairing of items, which `snapshot` and `tool_calls` share."""

from itertools import permutations
from random import Random

import pytest

from aiqg_plus.base.errors import GateError
from aiqg_plus.checks._shared.jsondiff import AnyOrder, Comparison
from aiqg_plus.checks._shared.matchers import as_gold, compile_gold
from aiqg_plus.values.locale import get_locale

ABSENT = object()
MATCHES = [
    ({"$one_of": ["red", 2, None]}, ["red", 2.0, None], ["Red", "2", ["red"], ABSENT]),
    ({"$one_of": [[1, {"$any": True}], {"a": {"$regex": "x"}}]}, [[1, []], {"a": "axe"}], [[1], {"a": "b"}, {}]),
    ({"$any": True}, [None, "", [], {"a": 1}], [ABSENT]),
    ({"$regex": r"^\d+$"}, ["12", 12], ["12\n", "a1", None, [12], ABSENT]),
    ({"$regex": "ul", "$optional": True}, ["full", ABSENT], [None, "empty"]),
    ({"$literal": {"$any": True}}, [{"$any": True}], [1, {"$any": False}, ABSENT]),
    ({"$literal": 3, "$optional": True}, [3, ABSENT], [4]),
    ({"$ref": "#/a"}, [{"$ref": "#/a"}], ["#/a"]),
]


@pytest.mark.parametrize(("gold", "right", "wrong"), MATCHES)
def test_matchers(gold, right, wrong):
    compiled = compile_gold({"k": gold})
    verdicts = [Comparison().fits(compiled, {} if value is ABSENT else {"k": value}) for value in right + wrong]
    assert verdicts == [True] * len(right) + [False] * len(wrong)


@pytest.mark.parametrize(
    "gold",
    [
        {"$one_of": []},
        {"$one_of": "ab"},
        {"$any": False},
        {"$any": 1},
        {"$regex": "("},
        {"$regex": 3},
        {"$optional": True},
        {"$optional": True, "$oneof": [1]},
        {"$any": True, "$optional": "maybe"},
        {"$any": True, "$regex": "a"},
        {"$regex": "a", "$options": "i"},
    ],
)
def test_a_malformed_matcher_names_its_place_and_is_data_once_escaped(gold):
    with pytest.raises(GateError, match=r"gold.jsonl:7: the matcher at rows\.0 is not valid"):
        compile_gold({"rows": [gold]}, "gold.jsonl", 7)
    assert Comparison().fits(compile_gold(as_gold({"rows": [gold]})), {"rows": [gold]})


def test_the_pairing_is_as_large_as_any():
    random = Random(4)
    for _ in range(300):
        size = random.randint(1, 5)
        allowed = [random.sample(range(6), random.randint(1, 2)) for _ in range(size)]
        found = [random.randrange(6) for _ in range(size)]
        pairs = Comparison().pair(compile_gold([{"$one_of": each} for each in allowed]), found)
        best = max(
            sum(item in each for item, each in zip(order, allowed, strict=True)) for order in permutations(found)
        )
        assert len(set(pairs.values())) == best
        assert all(found[j] in allowed[i] for i, j in pairs.items())


class Counting(Comparison):
    def fits(self, *arguments):
        COMPARED.append(1)
        return super().fits(*arguments)


COMPARED = []


@pytest.mark.parametrize(("shift", "paired"), [(0, 500), (10**6, 0)])
def test_long_lists_are_not_compared_each_with_each(shift, paired):
    gold = [{"name": f"Part {n}", "price": 1000 + n} for n in range(500)]
    made = [{"name": f"PART {n + shift}", "price": f"${1000 + n + shift:,}.00"} for n in range(500)]
    Random(1).shuffle(made)
    COMPARED.clear()
    assert len(Counting(get_locale(None)).pair(gold, made)) == paired
    assert len(COMPARED) < 5000


def as_set(**options):
    return Counting(unordered={(): AnyOrder(is_set=True)}, **options)


def test_a_set_is_paired_in_full_however_many_items_have_no_partner():
    gold = [f"lost {n}" for n in range(60)] + [{"$regex": f"^kept {n}$"} for n in range(60)]
    made = [f"kept {n}" for n in range(60)] + [f"invented {n}" for n in range(60)]
    assert len(as_set(locale=get_locale(None)).pair(compile_gold(gold), made)) == 60


def test_optional_items_without_a_partner_do_not_end_the_search():
    gold = [{"$regex": f"^{word} {n}$", "$optional": True} for word in ("absent", "present") for n in range(60)]
    assert Comparison(unordered={(): AnyOrder()}).fits(compile_gold(gold), [f"present {n}" for n in range(60)])


def test_items_are_tried_only_with_those_that_share_their_exact_parts():
    gold = [{"sku": f"s{n}", "note": {"$regex": "ok"}, "at": "then"} for n in range(2000)]
    made = [{"sku": f"s{n}", "note": "ok" if n % 2 else "torn", "at": "now"} for n in range(2000)]
    COMPARED.clear()
    assert len(as_set(ignored={(n, "at") for n in range(2000)}).pair(compile_gold(gold), made)) == 1000
    assert len(COMPARED) < 20_000


def test_a_search_that_reaches_the_limit_is_refused_unless_the_lists_are_known_to_differ(monkeypatch):
    monkeypatch.setattr("aiqg_plus.checks._shared.pairing.MAX_COMPARISONS", 100)
    gold = compile_gold([{"$regex": f"^{n}$"} for n in range(40)])
    made = [str(n) for n in reversed(range(40))]
    with pytest.raises(GateError, match="pairing 40 items"):
        Comparison().pair(gold, made)
    assert len(Comparison().pair(gold, made[:-1])) < 40
    with pytest.raises(GateError, match="pairing 39 items"):
        as_set().pair(gold, made[:-1])


def test_a_set_of_values_has_as_many_pairs_as_trying_every_order_gives():
    random, comparison = Random(7), as_set(locale=get_locale(None))
    for _ in range(200):
        pool = random.choice([[1, 2, 2.0], [1, 2, "2", "$1.00", None]])
        gold, made = ([{"n": random.choice(pool), "s": random.choice("aAb")} for _ in range(4)] for _ in range(2))
        best = max(sum(map(comparison.fits, gold, order)) for order in permutations(made))
        assert len(comparison.pair(gold, made)) == best
