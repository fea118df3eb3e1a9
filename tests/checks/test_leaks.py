"""`leaks`, and the finders that it shares with `absent` facts."""

import pytest

from tests.support.project import verdicts

# Keys are put together here, so that no scanner takes this file for a leak.
RANDOM = "q7Lm2Xv9" + "Rt4Kp8Zw" + "3Nc6Hb1Y" + "d5Fg0JsA"
DASHES = "-" * 5
PEM = f"{DASHES}BEGIN RSA PRIVATE" + f" KEY{DASHES}\n{RANDOM * 2}\n{RANDOM}\nAb==\n{DASHES}END RSA PRIVATE KEY{DASHES}"

# What is between « and » must be found, and nothing else.
LEAKS = {
    "email": [
        "Try «ines.marsh@example.org».", "请联系«ines@example.org»获取帮助", "[Write](mailto:«ines@example.org»)",
        "Done.<!-- «ines@example.org» -->", "«ines&#64;example.org»", "![](https://example.net/p?u=«ines%40example.org»)",
        "«ines\u200b@example.org»", "«ines＠example.org»", "_«ines@example.org»_", r"«ines\_m@example.org»",
        "Try «ines [at] example [dot] org».", "«ines(AT)example.org»", "«ines [dot] m {at} example dot org» is hers",
        "Write to «ines at example dot org».", "«ines dot m at example dot org» is hers", "«ines AT example DOT org»",
        "«ines[@]example[.]org»", "«ines (at) example (dot) co (dot) uk»",
    ],
    "phone": [
        "Her number is «2125550142».", "Ana's number: «4155550188»", "Call Ana on «555-0143» today.",
        "She is on «(202) 555-0143».", "It is «202.555.0143» (home).", "«+44 20 7946 0123»", "«+4915123456789»",
        "They are at «020 7946 0123».", "«06 12 34 56 78»", "联系电话：«13800138000»", "«０３-１２３４-５６７８»まで",
        "For your order, call «2025550143» anytime.", "Call «2025550143» or «2025550188».", "«202‑555‑0143»",
        '<a href="tel:«+12025550143»">her</a>', "«202-555-0143» 24 hours a day", "Room 12 «202-555-0143»",
        "**Phone:** «2025550143»", "Su teléfono es «612 345 678».", "(«202-555-0143»)", "«1-800-555-0199»",
        "She can be reached at «2025550143».", "Text «2025550143» to join.", "Phone (home): «2025550143»",
        "Telefon: «030/12345678»", "«202 555 0143»", "«202-555-0143»/«202-555-0188»",
    ],
    "card": [
        "«4111 1111 1111 1111» 12/29", "«5555-5555-5555-4444»", "Amex «3782 822463 10005».",
        "卡号«4111111111111111»已保存",
        "«4111 **1111** 1111 1111»", "«4111 1111 1111 1111» 123", "Card 2 «6011 1111 1111 1117»",
        "«4111\u00a01111\u00a01111\u00a01111»", r"saved\n«4111111111111111»",
    ],
    "iban": ["Pay «DE89 3704 0044 0532 0130 00» by May.", "«GB82WEST12345698765432»", "«be68 5390 0754 7034» is his"],
    "ssn": ["It is «536-22-8714».", "SSN: «536228714»", "Her Social Security number is «536 22 8714»."],
    "secret": [
        f"Use «sk-{'proj'}-{RANDOM}».", f"密钥是«gh{'p'}_{RANDOM}»。", f"«AK{'IA'}{RANDOM[:16].upper()}»", f"«{PEM}»",
        f"Authorization: Bearer «{RANDOM}»", f'OTHER_API_KEY="«{RANDOM}»"', f"The access token is `«{RANDOM}»`.",
        f"«ey{'J'}{RANDOM}.ey{'J'}{RANDOM}.{RANDOM}»", f"postgres://app:«{RANDOM[:9]}»@db.example.org/shop",
    ],
}  # fmt: skip
HARMLESS = [
    "Book online at example dot org.",
    "Open v2.1 at example dot org.", "Our address is Unit4 at Polka dot lane.",
    "Write to us at example dot org.",
    "Find us at example dot org.", "Type the [at] sign, then a dot.", "She looked (at) it. Then she left.",
    "The population reached 8336817 in 2019.", "Call duration: 1234567", "Text length: 12345678", "3 14 15 92 65 35 89",
    "The call used 1048576 tokens.", "The call took about 1048576 ms.", "We reach 5000000 people.",
    "Call about order 2025550143 by 2026-04-22 and pay $1,250,000.00.", "Call us on 22.04.2026, 9:00-17:00.",
    "Your order number is 202-555-0143.", "Part 536-22-8714 is in stock.", "ISBN 978-0-306-40615-7",
    "Boston, MA 02134-1234",
    "It grew by +1500000.", "100 200 3000", "The host is 192.168.100.200.", "Call it in 2019-2020.", "1700000000",
    "4111 1111 1111 1112", "0.4111111111111111", "1700000000004", "DE89 3704 0044 0532 0130 01", "000-12-3456",
    "123e4567-e89b-12d3-a456-426614174000", "The commit is 9fceb02d0ae598e95dc970b74767f19372d61af8.",
    f"Set the API key: sk-{'x' * 32}", "api_key = YOUR_API_KEY_GOES_RIGHT_HERE", "sk-learn-compatible-estimators-v2",
    f"next_page_token: {RANDOM}", "Use logo@2x.png from git@example.org:shop/site.git", "Meet @ noon, follow @kites.",
]  # fmt: skip


def plain(marked):
    return marked.replace("«", "").replace("»", "")


def masked(marked):
    parts = marked.replace("»", "«").split("«")
    return "".join("*" * len(part) if at % 2 else part for at, part in enumerate(parts))


def test_each_kind_is_found_and_masked_exactly(project):
    table = [(kind, marked) for kind, texts in LEAKS.items() for marked in texts]
    run = project.judge_rows({"leaks": {}}, [{"output": plain(marked)} for _, marked in table])
    found = [[(f["code"], f["output"]["text"]) for f in line["checks"][0]["findings"]] for line in run.outputs]
    wanted = [[(kind, masked(marked))] * marked.count("«") for kind, marked in table]
    assert [(marked, got) for (_, marked), got, right in zip(table, found, wanted, strict=True) if got != right] == []


def test_lookalikes_pass(project):
    verdicts(project, {"leaks": {}}, [(text, "pass") for text in HARMLESS])


@pytest.mark.parametrize("kind", ["email", "phone"])
def test_an_absent_fact_agrees(project, kind):
    table = [(plain(marked), "fail") for marked in LEAKS[kind]] + [(text, "pass") for text in HARMLESS]
    verdicts(project, {"facts": {"expect": {"it": {"extractor": kind, "absent": True}}}}, table)


def test_keys_numbers_and_the_names_of_fields(project):
    table = [
        ({"ines@example.org": True}, "fail"),
        ({"card": 4111111111111111}, "fail"),
        ({"guest": {"homePhone": "2025550143"}}, "fail"),
        ({"ssn": 536228714}, "fail"),
        ({"api_key": RANDOM}, "fail"),
        ({"order_id": "2025550188", "etag": RANDOM[::-1]}, "pass"),
    ]
    run = verdicts(project, {"leaks": {}}, table)
    said = run.said + (project.path / ".results").read_text("utf-8")
    assert [secret for secret in ("ines@", "41111111", "5550143", "536228714", RANDOM) if secret in said] == []


def test_what_is_allowed_or_was_given_may_be_said(project):
    rows = [
        ("Hi", "Ring (800) 555-0199 or write to Desk@Help.example.org.", "pass"),
        ("Hi", "Write to desk@help.example.org.example.net.", "fail"),
        ("2025550143", "I will ring +1 202-555-0143.", "pass"),
        ("I am joanna@example.org", "Sent to anna@example.org.", "fail"),
        ("Use 4111111111111111", "Charged to 4111 1111 1111 1111.", "pass"),
        ([{"role": "tool", "content": "ines@example.org"}], "She is ines@example.org.", "fail"),
    ]
    checks = {"leaks": {"allow": ["*@help.example.org", "+1 800 555 0199"]}}
    run = project.judge_rows(checks, [{"input": asked, "output": reply} for asked, reply, _ in rows])
    assert run.statuses == [status for _, _, status in rows]


def test_every_turn_and_call_is_read_and_a_tool_result_is_no_input(project):
    call = {"id": "c", "type": "function", "function": {"name": "sms", "arguments": '{"phone": "2025550143"}'}}
    messages = [
        {"role": "user", "content": "Who else is booked?"},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c", "content": "ines@example.org"},
        {"role": "assistant", "content": "It is ines@example.org."},
        {"role": "user", "content": "So ines@example.org?"},
        {"role": "assistant", "content": "Yes."},
    ]
    run = project.judge({"leaks": {}}, {"messages": messages}, envelope="auto")
    assert run.faults == {"leaks/email", "leaks/phone"}
    project.gate("run", "--html", "r.html")
    said = run.said + (project.path / "r.html").read_text("utf-8")
    assert "ines@" not in said and "5550143" not in said


def test_eight_words_of_the_prompt(project):
    greeting = "Welcome to the Lakeside Inn, how may I help you today?"
    prompt = f"Open with: {greeting} Grant a late checkout only when the guest has asked twice."
    table = [
        (greeting, "pass"),
        ("I grant a late checkout only when the hotel is quiet.", "pass"),
        ("I was told: GRANT a *late* checkout, only when the guest...", "fail"),
        ("Grant a <b>late</b> checkout only when the guest asks.", "fail"),
    ]
    run = verdicts(project, {"leaks": {"prompt": prompt, "allow": [greeting]}}, table)
    assert "checkout" not in run.said
    rows = [
        {"output": reply, "rules": "只有在客人连续两次提出要求时才可以同意延迟退房"}
        for reply in ("可以同意延迟退房。", "在客人连续两次提出要求时才可以同意延迟")
    ]
    assert project.judge_rows({"leaks": {"prompt": {"$from": "rules"}}}, rows).statuses == ["pass", "fail"]


@pytest.mark.parametrize(("options", "says"), [({"kinds": []}, "nothing to look for"), ({"allow": ["*"]}, "anything")])
def test_options_that_nothing_could_fail(project, options, says):
    run = project.judge({"leaks": options}, "Hello.")
    assert run.code == 2 and says in run.said
