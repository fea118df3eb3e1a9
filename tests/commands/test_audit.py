"""`gate audit`: planted faults, the lines that would catch them, and agreement with labels."""

import json
from random import Random

import pytest
import yaml

from aiqg_plus.commands.audit import edits
from aiqg_plus.commands.audit.auditing import audit_cases
from aiqg_plus.engine.plan import Selection
from aiqg_plus.values.locale import NO_LOCALE
from aiqg_plus.values.reader import read_values

SOURCE = "Kestrel Movers\nJob J-4471\nMoved on 12 August 2024\nDeposit $150.00\nBalance $925.00\nTotal $1,075.00\n"
JOB = {"job": "J-4471", "firm": "Kestrel Movers", "moved": "2024-08-12", "deposit": 150.0, "total": 1075.0}
WEAK = {"json_schema": {"schema": {"type": "object"}}}
STORY = "The van was booked by Ines Navarro for 12 August 2024. The move cost $1,075."


def write_case(project, checks, outputs, source=SOURCE, **settings):
    files = {f"outputs/{n}.{'txt' if isinstance(o, str) else 'json'}": o for n, o in enumerate(outputs)}
    case = {"outputs_glob": "outputs/*", "checks": checks, **({"source_file": "source.txt"} if source else {})}
    project.write({"case.yml": case | settings, "source.txt": source, **files})


def write_log(project, checks, rows, **settings):
    columns = {key: key for key in ("id", "output", "source", "expected", "group", "label") if key in rows[0]}
    case = {"outputs_glob": "log.jsonl", "columns": columns, "checks": checks, **settings}
    project.write({"case.yml": case, "log.jsonl": rows})


def audited(project, **options):
    (case,) = audit_cases([str(project.path)], Selection(), **options)
    assert case.error is None, case.error
    return case


def survivors(case):
    return {(survivor.kind, survivor.path): survivor for survivor in case.survivors}


def test_a_weak_case_scores_low_and_min_score_blocks(project):
    write_case(project, WEAK, [JOB])
    run = project.gate("audit")
    assert run.code == 0
    assert 'SURVIVED digit in job: "J-4471" became' in run.out
    assert audited(project).score < 0.25
    for score, code in (("0.9", 1), ("90%", 1), ("90", 1), ("0.1", 0), ("nan", 2), ("150", 2)):
        assert project.gate("audit", "--min-score", score).code == code


def test_the_suggested_lines_pass_the_outputs_and_catch_the_faults(project):
    write_case(project, WEAK | {"grounding": {"fields": "job"}}, [JOB, JOB])
    before = audited(project)
    assert all(survivor.fix and survivor.fix.catches == survivor.count for survivor in before.survivors)
    write_case(project, WEAK | yaml.safe_load(before.patch)["checks"], [JOB, JOB])
    assert project.run().code == 0
    assert audited(project).score == before.patched_score == 1


def test_the_seed_fixes_the_result_and_no_file_is_touched(project):
    write_case(project, WEAK, [JOB])

    def state():
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in project.path.rglob("*.*")}

    before = state()
    first, again, other = (project.gate("audit", "--seed", seed).out.rpartition("(seed")[0] for seed in (1, 1, 2))
    assert first == again != other
    assert state() == before


def test_every_kind_of_fault_in_prose_is_planted_and_has_a_fix(project):
    write_case(project, {"limits": {"max_words": 99}}, [STORY], source=STORY + " Nothing was broken.")
    case = audited(project)
    assert set(case.kinds) == {"digit", "date", "name", "negation", "invented", "refusal", "cut_off", "leak"}
    assert case.score == 0
    assert all(survivor.fix for survivor in case.survivors)
    assert case.patched_score == 1


def test_what_may_vary_is_not_called_a_fault(project):
    outputs = [JOB | {"confidence": 0.8, "request_id": "r-991", "batch": 7771, "tags": ["a"], "memo": None}]
    write_case(project, WEAK | {"snapshot": {"expected": outputs[0], "ignore": [*outputs[0]][1:]}}, outputs)
    found = survivors(audited(project))
    assert ("digit", "total") in found
    assert {path for kind, path in found if kind != "dropped"}.isdisjoint(
        {"confidence", "request_id", "batch", "tags.*"}
    )
    assert ("dropped", "memo") not in found


def test_an_optional_field_may_be_dropped(project):
    write_case(project, WEAK, [JOB | {"remark": "fragile"}, JOB])
    assert ("dropped", "remark") not in survivors(audited(project))


@pytest.mark.parametrize(
    ("policy", "caught", "in_numbers", "why"),
    [
        ({}, True, False, ""),
        ({"min_pass_rate": 0.99}, True, False, ""),
        ({"min_pass_rate": 0.9}, True, True, ""),
        ({"significance": 0.05}, True, True, ""),
        ({"min_pass_rate": 0.5}, False, False, "its rate lets"),
        ({"severity": "warn"}, False, False, "only warns"),
    ],
)
def test_a_check_catches_only_what_would_block(project, policy, caught, in_numbers, why):
    rows = [{"output": label, "expected": label} for label in ("red", "green") * 10]
    write_log(project, {"expected_response": policy}, rows)
    case = audited(project)
    assert (case.score, bool(case.in_numbers)) == (float(caught), in_numbers)
    assert all(why in survivor.why for survivor in case.survivors)
    assert caught or yaml.safe_load(case.patch) == {"checks": {"expected_response": {}}}


@pytest.mark.parametrize(
    ("options", "caught"), [({}, True), ({"min_agreement": 0.8}, True), ({"min_agreement": 0.4}, False)]
)
def test_stability_catches_what_breaks_the_agreement(project, options, caught):
    write_case(project, {"stability": {"fields": ["job"], **options}}, [JOB] * 10)
    found = survivors(audited(project))
    assert (("digit", "job") not in found) == caught
    assert ("digit", "total") in found


def test_stability_catches_nothing_in_a_run_that_has_no_other(project):
    rows = [{"id": n, "group": group, "output": JOB} for n, group in enumerate("aab")]
    write_log(project, {"stability": {"fields": ["job"]}}, rows)
    survivor = survivors(audited(project))["digit", "job"]
    assert (survivor.count, survivor.output_id) == (1, "2")


CALL = {"name": "book_van", "arguments": {"size": 12}}
FUNCTION = {"id": "c1", "type": "function", "function": {"name": "book_van", "arguments": '{"size": 12}'}}


@pytest.mark.parametrize(
    ("output", "settings"),
    [
        (CALL, {}),
        ({"tool_calls": [FUNCTION]}, {}),
        (f"Booking it. <tool_call>{json.dumps(CALL)}</tool_call>", {}),
        ({"choices": [{"message": {"tool_calls": [FUNCTION]}, "finish_reason": "tool_calls"}]}, {"envelope": "auto"}),
    ],
)
def test_tool_calls_in_any_spelling(project, output, settings):
    write_case(project, {"tool_calls": {"expect": [CALL], "arguments": "ignore"}}, [output], "", **settings)
    case = audited(project)
    assert {"missing_call", "extra_call", "repeated_call", "wrong_tool"} < set(case.kinds)
    (survivor,) = case.survivors
    assert "the argument 12 became" in survivor.change
    assert yaml.safe_load(survivor.fix.yaml) == {"checks": {"tool_calls": {"expect": [CALL]}}}


def test_a_cut_is_caught_by_the_envelope_only_where_the_provider_would_report_it(project):
    message = {"role": "assistant", "content": STORY}
    for output, caught in (({"choices": [{"message": message, "finish_reason": "stop"}]}, 1), ([message], 0)):
        write_case(project, {"forbidden_phrases": {}}, [output], envelope="auto")
        assert audited(project).kinds["cut_off"].caught == caught


def test_a_fix_says_what_else_it_needs(project):
    write_case(project, WEAK, [JOB, JOB | {"total": 80.0}], source="")
    fix = survivors(audited(project))["digit", "total"].fix
    assert "source_file" in fix.yaml
    assert "made from" in fix.needs


def test_a_fault_that_awaits_a_judge_is_not_counted_as_caught(project):
    code = (
        "from aiqg_plus.base.errors import GateError\nfrom aiqg_plus.base.findings import PASSED\n"
        "def known(record):\n    if record.data.get('total') != 1075:\n        raise GateError('no verdict')\n"
        "    return PASSED\n"
    )
    project.write({"own.py": code})
    write_case(project, {"python": {"function": "own.py:known"}}, [JOB])
    case = audited(project)
    assert case.unjudged >= 2
    assert not {key for key in survivors(case) if key[1] == "total"}


def test_labels_give_each_checks_errors_and_the_best_threshold(project):
    reference = "The parcel left the depot early and reached the harbour office before noon"
    answers = [
        (reference, "yes"),
        ("The parcel left the depot and reached the harbour", "pass"),
        ("The parcel left the depot early and reached the office", 1),
        ("The parcel is heavy", 0),
        ("Weather stays mild", "FALSE"),
        ("As an AI language model I like parcels", None),
    ]
    rows = [{"id": f"r{n}", "output": text, "label": label} for n, (text, label) in enumerate(answers)]

    def run(threshold):
        write_log(
            project, {"similarity": {"reference": reference, "threshold": threshold}, "forbidden_phrases": {}}, rows
        )
        return {agreement.check: agreement for agreement in audited(project).labels}

    found = run(0.99)
    assert (found["similarity"].errors.false_passes, found["similarity"].errors.false_failures) == ([], ["r1", "r2"])
    assert found["forbidden_phrases"].errors.false_passes == ["r3", "r4"]
    assert (found["all checks"].errors.good, found["all checks"].errors.bad) == (3, 2)
    assert "best threshold: 0." in project.gate("audit").out
    best = found["similarity"].best
    assert run(best.value)["similarity"].errors == best.errors
    assert best.errors.balanced_accuracy == 1


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([{"output": JOB, "label": "maybe"}], 'log.jsonl:1: the label "maybe" is no verdict'),
        ([{"output": JOB, "label": ""}], "no row has a label"),
        ([{"output": [1]}], "no output passes"),
    ],
)
def test_what_cannot_be_audited_is_an_error(project, rows, said):
    write_log(project, WEAK, rows)
    run = project.gate("audit")
    assert (run.code, said in run.out) == (2, True), run.said


def test_a_broken_case_hides_no_other(project):
    project.write(
        {"a/case.yml": "checks: [", "b/case.yml": {"outputs_glob": "o.json", "checks": WEAK}, "b/o.json": JOB}
    )
    run = project.gate("audit")
    assert run.code == 2
    assert "SURVIVED" in run.out


def test_secrets_and_escapes_stay_out_of_the_report(project):
    checks = {"facts": {"field": "note", "expect": {"leak": {"extractor": "email", "absent": True}}}}
    write_case(project, checks, [{"note": "fine", "contact": "ines@movers.example", "x\x1b[2J": "\x1b[31mRed 55"}])
    out = project.gate("audit", "--all").out
    assert "contact" in out
    assert "ines@" not in out
    assert "\x1b" not in out


def test_a_long_log_is_sampled(project):
    write_log(project, WEAK, [{"output": {"n": number}} for number in range(3000)])
    assert audited(project).outputs == 40
    assert audited(project, outputs=5).planted == 20


@pytest.mark.parametrize(
    ("sentence", "opposite"),
    [
        ("Pets are allowed.", "Pets are not allowed."),
        ("Pets aren't allowed.", "Pets are allowed."),
        ("You cannot park here.", "You can park here."),
        ("The van arrived late.", "The van never arrived late."),
        ("Das Paket ist nicht da.", "Das Paket ist da."),
        ("La tienda está abierta.", "La tienda no está abierta."),
        ("Le colis est parti.", "Le colis n'est pas parti."),
        ("No pets are allowed.", None),
        ("Blue skies.", None),
    ],
)
def test_negation(sentence, opposite):
    assert edits.negated(sentence) == opposite


@pytest.mark.parametrize("text", ["2024-02-29", "31/01/24", "May 3rd, 2021", "9 March", "03.03.2025", "June 2020"])
def test_a_changed_date_is_another_date(text):
    (date,) = read_values(text, NO_LOCALE)
    for seed in range(30):
        (other,) = read_values(edits.other_date(date, Random(seed)), NO_LOCALE)
        assert other.kind == "date"
        assert other.content != date.content


@pytest.mark.parametrize("number", [0, 7, -12, 0.004, 0.5, 19.99, 1500.0, 10**30])
def test_a_changed_number_is_no_rounding(number):
    for seed in range(30):
        other = edits.other_number(number, Random(seed))
        assert type(other) is type(number)
        assert abs(other - number) > 0.09


@pytest.mark.parametrize(("minimum", "caught"), [(0.95, True), (0.1, False)])
def test_a_rate_for_a_field_or_class_catches_what_would_bring_it_under(project, minimum, caught):
    answers = [{"queue": ("billing", "returns")[n % 2]} for n in range(40)]
    write_log(
        project,
        {"snapshot": {"fields": {"queue": {"min_accuracy": minimum}}}},
        [{"output": a, "expected": a} for a in answers],
    )
    assert bool(audited(project).kinds["label"].caught) == caught
    write_log(
        project,
        {"expected_response": {"min_f1": minimum}},
        [{"output": a["queue"], "expected": a["queue"]} for a in answers],
    )
    assert bool(audited(project).kinds["label"].caught) == caught


def test_an_argument_is_not_made_wrong_where_a_matcher_allows_it(project):
    made = {"size": 12, "slot": 3, "van": "V-7", "floor": 2}
    gold = {"size": 12, "slot": {"$any": True}, "van": {"$regex": r"V-\d"}, "floor": {"$one_of": list(range(10))}}
    checks = {"tool_calls": {"expect": [CALL | {"arguments": gold}]}}
    write_case(project, checks, [CALL | {"arguments": made}], "")
    case = audited(project)
    assert (case.kinds["wrong_argument"].planted, case.score) == (1, 1)


def test_a_case_that_only_forbids_catches_only_a_forbidden_call(project):
    write_case(project, {"tool_calls": {"forbid": ["delete_*"]}}, [CALL], "")
    case = audited(project)
    assert [kind for kind, tally in case.kinds.items() if tally.caught and kind.endswith("_call")] == ["forbidden_call"]
    assert "max_repeats: 1" in survivors(case)["repeated_call", "$"].fix.yaml


def test_a_leak_that_the_source_has_is_caught_by_leaks_and_not_by_grounding(project):
    grounded = {"grounding": {"numbers_in": ["$"]}, "claims": {}}
    write_case(project, grounded, [STORY] * 12, source=STORY)
    case = audited(project)
    assert (case.kinds["leak"].caught, case.kinds["leak"].planted) == (0, 12)
    assert yaml.safe_load(survivors(case)["leak", "$"].fix.yaml) == {"checks": {"leaks": {}}}
    write_case(project, grounded | {"leaks": {}}, [STORY] * 12, source=STORY)
    assert audited(project).kinds["leak"].caught == 12


def test_a_doubt_that_passes_is_not_caught_and_the_fix_makes_it_block(project):
    write_case(project, {"claims": {}}, [STORY] * 12, source=STORY)
    case = audited(project)
    assert "still passes" in survivors(case)["invented", "$"].why
    assert yaml.safe_load(case.patch)["checks"]["claims"] == {"allow": "accept"}


@pytest.mark.parametrize(("severity", "caught"), [("error", 1), ("warn", 0)])
def test_the_closing_line_says_how_many_labelled_errors_block(project, severity, caught):
    labelled = (("Fine.", 1), ("Also fine.", 1), ("Guaranteed.", 0), ("Wrong.", 0), ("Wrong too.", 0))
    checks = {"forbidden_phrases": {"phrases": ["guaranteed"], "severity": severity}}
    write_log(project, checks, [{"output": text, "label": label} for text, label in labelled])
    assert f"it fails {caught} of 3 bad outputs and 0 of 2 good" in project.gate("audit").out.splitlines()[-1]
