"""Time the prose checks beside true-lies-validator 0.9.4, which must be importable.

    python tests/tools/bench/compare_true_lies.py

Both judge the same 100-word replies in one process, in turns. A figure is the best CPU time of seven rounds.
"""

import random
import time

import true_lies

from aiqg_plus.base.files import Folder
from aiqg_plus.base.row import Row
from aiqg_plus.base.settings import Settings
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.checks._shared.rules import build_rules

REFERENCE = (
    "Thank you for contacting Harbour Fitness. Your gold plan costs $49.90 a month and renews on March 14, 2026. "
    "The plan covers the pool, the sauna and all group classes at every branch in the region. You can cancel within "
    "30 days of the renewal by writing to help@example.org or by visiting the front desk. Personal training is not "
    "included, but members receive a discount on every session booked through the mobile app. Lockers are available "
    "near the entrance, and towels are provided free of charge. Our team will send a confirmation message shortly "
    "with the details of your membership and benefits."
)
REWORDINGS = [
    ("Thank you for contacting", "Thanks for reaching"), ("covers", "includes"), ("shortly", "soon"),
    ("receive", "get"), ("near", "by"), ("provided", "supplied"), ("Our team", "We"), ("visiting", "coming to"),
    ("region", "area"), ("message", "note"),
]  # fmt: skip
RESPELLINGS = [("$49.90", "49.90 dollars"), ("March 14, 2026", "14th March 2026")]
FACTS = {
    "fee": {"extractor": "money", "expected": "49.90"},
    "day": {"extractor": "date", "expected": "14/03/2026"},
    "mail": {"extractor": "email", "expected": "help@example.org"},
    "plan": {
        "extractor": "categorical",
        "expected": "gold",
        "patterns": {"gold": ["gold", "top tier"], "basic": ["basic"]},
    },
}
REMEMBERED = {"amount": "49.90", "plan": "gold", "email": "help@example.org", "employer": "Harbour Fitness"}


def replies(always):
    chance = random.Random(1)
    for _ in range(100):
        reply = REFERENCE
        for old, new in chance.sample(REWORDINGS, 5) + always:
            reply = reply.replace(old, new)
        yield reply


def gate(checks):
    setup = Setup(Settings(outputs_glob="*", checks=checks), Folder("."))
    rules = build_rules(checks, setup)

    def judge(reply):
        record = Record(Row("reply", "reply", output=reply, is_text=True), setup)
        for rule in rules:
            assert not rule.run(record).findings

    return judge


def microseconds(judge, texts):
    start = time.process_time()
    for text in texts:
        judge(text)
    return (time.process_time() - start) / len(texts) * 1e6


def main():
    facts, similarity = {"facts": {"expect": FACTS}}, {"similarity": {"reference": REFERENCE}}
    with_facts, without = true_lies.create_scenario(FACTS, REFERENCE), true_lies.create_scenario({}, REFERENCE)
    conversation = true_lies.ConversationValidator()
    conversation.add_turn("I pay $49.90 for gold at Harbour Fitness, help@example.org", "Noted.", REMEMBERED)
    validate = true_lies.validate_against_reference_dynamic
    contests = {
        "facts and similarity": (facts | similarity, lambda text: validate(text, with_facts, 0.65)),
        "similarity": (similarity, lambda text: validate(text, without, 0.65)),
        "facts": (facts, lambda text: [true_lies.extract_fact(text, fact) for fact in FACTS.values()]),
        "retention": (
            {"retention": {"facts": REMEMBERED}},
            lambda text: conversation.validate_retention(text, [*REMEMBERED]),
        ),
    }
    for label, always in (("usual spellings", []), ("values respelt", RESPELLINGS)):
        texts = list(replies(always))
        for name, (checks, rival) in contests.items():
            judges = gate(checks), rival
            rounds = [[microseconds(judge, texts) for judge in judges] for _ in range(7)]
            ours, theirs = map(min, zip(*rounds, strict=True))
            print(f"{label:16} {name:21} gate {ours:5.0f} µs   true-lies {theirs:5.0f} µs   {theirs / ours:.1f}x")


if __name__ == "__main__":
    main()
