"""`expected_response` with `extract` and `compare`."""

WORK = "Six crates of 3 make 18, and 20 would be too many.\n"

# The gold, the endings that give it, and the endings that do not.
MARKS = [
    (
        "18",
        [
            "A: 18",
            "#### 18",
            "So that is all. #### 18",
            "####18\n\nThanks for asking.",
            "ANSWER: 18",
            "**Answer:** 18",
            "**Answer**: **18**.",
            "**Answer: 18**",
            "Final answer: $18",
            "Exact Answer: 18\nConfidence: 90%",
            "### Final Answer\n\n18",
            "#### Final Answer:\n$$\n\\boxed{18}\n$$",
            "**Final Answer**\n\\[\n18\n\\]",
            "Final Answer: The final answer is $18$. I hope it is correct.",
            "The answer is 18. Note that 20 was a trap.",
            "The answer is:\n\n18.00",
            "The answer to this puzzle is eighteen.",
            "Thus \\(\\boxed{\\text{18 crates}}\\).",
            "\\boxed{\\$18}",
            "\\boxed{x = 18}",
            "\\boxed{18^\\circ}",
            "\\boxed{20}\nNo: \\boxed{18}\nPut it in \\boxed{}.",
            "<answer>\n18\n</answer>",
            "<answer>The answer is \\boxed{18}</answer>",
            "<|begin_of_box|>18<|end_of_box|>",
            '```json\n{"answer": 18}\n```',
            "Answer: 6 × 3 = 18",
            "Answer: She makes $18 every day at the market.",
            "Answer: After 3 days she has **18** eggs.",
            "✅ Answer: 18 eggs",
            "The answer is 18.\nTo check the answer: 18 / 3 = 6, so the answer is correct.",
            "\\boxed{18}\n#### 2. Verification\nAll good.",
            "The answer is 18, since 9 eggs sell at $2.",
            "Answer: 18 (9 eggs at $2 each)",
            "Answer - 18",
            "A: <<9*2=18>>18",
            "\\boxed{018}",
            "Answer: 18\nA common wrong answer: 20",
            "Die Antwort lautet 18.",
            "Respuesta final: 18",
            "Réponse : 18",
            "Ответ: 18",
            "所以最终答案是18。",
            "答え：18個",
        ],
        [
            "18",
            "A: 180",
            "A: -18",
            "A: 1.8",
            "Answer: 18\nWait. Answer: 20",
            "\\boxed{18}\nOn reflection the answer is 20.",
            "The answer is not 18.",
            "The answer is 18 or 20.",
            "Answer: **18** or more",
            "Answer: more than 18",
            "Answer: <18",
            "Answer: half of 18",
            "Answer: 18 thousand",
            "Answer: 18x",
            "Answer: 18 (or 20)",
            "The answer is 20 because 20 - 2 = 18.",
            "Answer: 18 - y",
            "Answer: x = 20 or x = 18",
            "Answer: 18 + 2 = 20",
            "Answer: 18 days for 20 crates",
            "Answer: ~~18~~",
            "\\boxed{\\frac{18}{5}}",
            "\\boxed{18\\pi}",
            "\\boxed{\\sqrt{18}}",
            "\\boxed{18^2}",
            "\\boxed{18",
            "The answer is 20.\nIf the answer is 18, two are left.",
            "Answer:",
            "<think>The answer is 18.</think>\nIt comes to 20.",
        ],
    ),
    (
        "B",
        [
            "Answer: (B)",
            "The correct answer is **B**.",
            "The best answer is B. Lisbon",
            "Answer: **B) Lisbon**",
            "The correct option is (b) Vitamin C and D",
            "Answer: Option B",
            "The answer is B, because the others are inland.",
            "A: Madrid\nB: Lisbon\nSo the answer is B!",
            "$\\boxed{\\textbf{(B)}\\ 12}$",
            "答案：B",
        ],
        [
            "Answer: B or C",
            "Answer: (B) and (C)",
            "Answer: B, C",
            "Answer: A) B vitamins",
            "Answer: Bern",
            "A: B\nB: C",
        ],
    ),
    ("Lisbon", ["Answer: B. Lisbon", "The answer is **Lisbon**, on the Tagus."], ["Answer: Lisbon, Porto"]),
    ("No", ["Answer: No, it does not follow."], ["Answer: No, but also yes.", "Answer: No idea"]),
    ("\\sin(x)+1", ["\\boxed{\\sin(x) + 1}"], ["\\boxed{\\sin(x)-1}"]),
    ("St. Louis", ["The answer is St. Louis."], ["The answer is St. Paul."]),
    ("\\frac{1}{4}", ["\\boxed{\\dfrac{1}{4}}", "Answer: 0.25", "Answer: 1/4"], ["\\boxed{\\frac{1}{5}}", "A: 1"]),
    ("x^2+1", ["\\boxed{x^{2} + 1}"], ["\\boxed{x^2 - 1}"]),
    ("(1, 2)", ["\\boxed{\\left( 1,2 \\right)}"], ["\\boxed{[1, 2]}", "\\boxed{(2, 1)}"]),
    ("Nine hundred times 50.\n#### 45,000", ["\\boxed{45{,}000}", "A: 45000"], ["A: 45", "A: 50"]),
]


def wrongly_judged(project, options, table):
    run = project.judge_rows({"expected_response": options}, [{"expected": g, "output": o} for g, o, _ in table])
    return [row for row, status in zip(table, run.statuses, strict=True) if status != ("pass" if row[2] else "fail")]


def test_ways_of_marking_an_answer(project):
    table = [(gold, WORK + end, end in right) for gold, right, wrong in MARKS for end in right + wrong]
    table += [("18", "18", True), ("18", "She has 18 eggs.\n", True), ("18", "It is 18, or maybe 20.", False)]
    assert wrongly_judged(project, {"extract": "final", "compare": "values"}, table) == []


def test_without_values_only_the_spelling_counts(project):
    table = [("18", WORK + end, end == "Answer: **18**.") for end in ("Answer: **18**.", "A: 18.0", "A: 18 eggs")]
    assert wrongly_judged(project, {"extract": "final"}, table) == []


def test_a_pattern_gives_its_last_match(project):
    table = [("b", "[[a]] then [[b]]", True), ("a", "[[a]] then [[b]]", False), ("b", "b", False)]
    assert wrongly_judged(project, {"extract": r"\[\[(\w)\]\]"}, table) == []
    assert wrongly_judged(project, {"extract": r"\d*"}, [("12", "3 or 12 maybe", True)]) == []


def test_values_without_extract(project):
    table = [("1500", "$1,500.00", True), ("2027-03-09", "**9 March 2027**", True), ("1500", "1500 or so", False)]
    table += [("follow up", "Follow-up", True), ("C", "C++", False), ("<b>", "<i>", False)]
    assert wrongly_judged(project, {"compare": "values"}, table) == []


def test_a_wrong_answer_is_marked_where_it_stands(project):
    run = project.judge({"expected_response": {"extract": "final", "equals": "18"}}, WORK + "Answer: 20\n", WORK + "18")
    quote = run.findings[0]["output"]
    assert (quote["text"][quote["start"] : quote["end"]], run.findings[0]["at"]["line"]) == ("20", 2)
    assert run.findings[1]["code"] == "no_answer"
