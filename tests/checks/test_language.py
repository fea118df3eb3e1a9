import pytest

from aiqg_plus.text.identify import identify

REPLIES = {
    "en": "Your order was sent today and should reach you on Thursday.",
    "es": "Su pedido salió hoy y llegará a su casa el jueves por la tarde.",
    "de": "Ihre Bestellung wurde heute verschickt und kommt am Donnerstag an.",
    "fr": "Votre commande est partie ce matin et arrivera chez vous jeudi.",
    "pt": "A sua encomenda foi enviada hoje e deve chegar na quinta-feira.",
    "it": "Il suo ordine è stato spedito oggi e arriverà giovedì pomeriggio.",
    "nl": "Uw bestelling is vandaag verzonden en wordt donderdag bezorgd.",
    "ru": "Ваш заказ отправлен сегодня и будет доставлен в четверг.",
    "zh": "您的订单今天已经发货,预计星期四送达。",
    "ja": "ご注文の商品は本日発送され、木曜日に届く予定です。",
    "hi": "आपका ऑर्डर आज भेज दिया गया है और गुरुवार को पहुँचेगा।",
    "pl": "Twoje zamówienie zostało dziś wysłane i dotrze do ciebie w czwartek.",
    "tr": "Siparişiniz bugün kargoya verildi ve perşembe günü size ulaşacak.",
    "uk": "Ваше замовлення відправлено сьогодні, і його буде доставлено у четвер після обіду, якщо ви будете вдома.",
    "ko": "주문하신 상품은 오늘 발송되었으며 목요일에 도착할 예정입니다.",
    "ar": "تم شحن طلبك اليوم وسيصل إليك يوم الخميس بعد الظهر.",
}
UNTOLD = ["OK", "42", "", "Paris, France", "Jean-Luc de la Fontaine", "```\nfor x in range(3): print(x)\n```"]


def test_each_language_is_told_whichever_is_expected():
    for likely in ("", "en", "es", "ru"):
        assert {code: identify(text, likely) for code, text in REPLIES.items()} == {code: code for code in REPLIES}


def test_names_numbers_and_code_have_no_language():
    assert [text for text in UNTOLD if identify(text, "de")] == []


def test_a_reply_has_the_language_of_most_of_its_text():
    assert identify("Sure, here is the answer that you asked for:\n" + (REPLIES["fr"] + " ") * 6, "en") == "fr"
    assert identify(f'{REPLIES["en"]} The label says "Vielen Dank". We hope that you like it.', "de") == "en"


def test_replies_in_another_language_fail_and_short_ones_are_counted(project):
    rows = [{"output": output} for output in (REPLIES["de"], {"text": REPLIES["de"]}, REPLIES["pl"], "OK")]
    run = project.judge_rows({"language": {"expect": "de-AT"}}, rows)
    assert run.statuses == ["pass", "pass", "fail", "pass"]
    assert "the reply is in Polish, and German is expected" in run.out
    assert "too short to tell" in run.out


def test_the_default_is_the_language_of_the_input(project):
    pairs = [(REPLIES["ja"], REPLIES["ja"]), (REPLIES["es"], REPLIES["pt"]), ("Hi", REPLIES["fr"])]
    run = project.judge_rows({"language": {}}, [{"input": asked, "output": reply} for asked, reply in pairs])
    assert run.statuses == ["pass", "fail", "pass"]


@pytest.mark.parametrize(
    ("options", "output", "problem"),
    [
        ({"expect": "en"}, "OK", "every reply is too short"),
        ({"expect": "Klingon"}, REPLIES["en"], "is not a language that can be told"),
        ({}, REPLIES["en"], "has no input"),
    ],
)
def test_what_cannot_be_judged_is_an_error(project, options, output, problem):
    run = project.judge({"language": options}, output)
    assert (run.code, problem in run.said) == (2, True)


def test_a_language_that_is_not_read_gets_one_warning(project):
    def run_in(code, checks):
        return project.judge_rows(checks, [{"output": REPLIES[code] + " 7"}] * 30)

    retention = {"retention": {"facts": {"number": 7}}}
    run = run_in("pl", retention)
    assert (run.code, run.faults, len(run.findings)) == (0, {"unread_language/words"}, 1)
    assert "outputs are in Polish" in run.out
    assert run_in("pt", retention).findings == run_in("pl", {"forbidden_phrases": {}}).findings == []


@pytest.mark.parametrize(
    ("expect", "statuses"),
    [("zh", "pass pass"), ("zh-TW", "fail pass"), ("zh_CN", "pass fail"), ("zh-Hans-HK", "pass fail")],
)
def test_a_region_or_script_chooses_between_the_two_ways_of_writing_chinese(project, expect, statuses):
    replies = ["您的订单今天已经发货，预计星期四送达。", "您的訂單今天已經發貨，預計星期四送達。"]
    assert project.judge({"language": {"expect": expect}}, *replies).statuses == statuses.split()
