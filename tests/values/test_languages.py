"""For each kind and language: a value with its spellings, and texts that must not be read as one."""

import random
from itertools import chain, pairwise

import pytest

from aiqg_plus.values.leaf import same_value
from aiqg_plus.values.locale import NO_LOCALE, get_locale
from aiqg_plus.values.reader import read_values
from aiqg_plus.values.value import describe

SPELLINGS = {
    "the date 2027-03-14": [
        "March 14th, 2027",
        "el 14 de marzo de 2027",
        "am 14. März 2027",
        "le 14 mars 2027",
        "em 14 de março de 2027",
        "14 de marco de 2027",
        "il 14 marzo 2027",
        "op 14 maart 2027",
        "14 mrt. 2027",
        "veertien maart 2027",
        "14 марта 2027 года",
        "14-го марта 2027 г.",
        "2027年3月14日",
        "二〇二七年三月十四号",
        "２０２７年３月１４日",
        "令和9年3月14日",
        "14 मार्च 2027 को",
        "१४ मार्च २०२७",
        "2027년 3월 14일",
    ],
    "the date 2026-09-23": ["23/set/2026", "23 set 2026", "23 сент. 2026", "23e sep 2026", "23 सितम्बर 2026"],
    "the date 2026-05-01": ["primo maggio 2026", "il 1° maggio 2026", "primeiro de maio de 2026"],
    "the date ????-05-??": ["会議は5月です。", "发货时间是五月。"],
    "the number 2025": ["в 2025 году", "2025年", "二〇二五年", "duemilaventicinque", "tweeduizend vijfentwintig"],
    "the number 347": [
        "trescientos cuarenta y siete",
        "dreihundertsiebenundvierzig",
        "trois cent quarante-sept",
        "trezentos e quarenta e sete",
        "trecentoquarantasette",
        "driehonderdzevenenveertig",
        "driehonderd en zevenenveertig",
        "триста сорок семь",
        "三百四十七",
        "叁佰肆拾柒",
        "तीन सौ सैंतालीस",
    ],
    "the number 180": ["centottanta", "cento e oitenta", "一百八", "百八十", "hundertundachtzig"],
    "the number 105": ["一百零五", "答えは一百五です", "honderdvijf"],
    "the number 150000": [
        "15万",
        "十五万",
        "15 萬",
        "１５０，０００",
        "1.5 लाख",
        "डेढ़ लाख",
        "150 тыс.",
        "150 mil",
        "centocinquantamila",
    ],
    "the number 130000000": ["一亿三千万", "1億3000万", "1.3亿", "13 करोड़", "130 milhões", "130 miljoen"],
    "the number 2000000000": ["2 bilhões", "due miliardi", "twee miljard", "2 млрд", "2 миллиарда", "二十億", "2 अरब"],
    "the number 3500000": ["três milhões e meio", "tre milioni e mezzo", "三百五十万", "35 लाख"],
    "the number 245": ["с двумястами сорока пятью", "к двумстам сорока пяти", "о двухстах сорока пяти"],
    "the number 350000": ["साढ़े तीन लाख", "三十五万"],
    "the number -32": ["负三十二", "マイナス32", "答えは-32です"],
    "the number 0.75": ["四分之三", "4分の3", "零点七五"],
    "the amount 150000 CNY": ["15万元", "十五万元", "15万人民币", "150,000元"],
    "the amount 40000 JPY": ["4万円", "四万円", "40,000円", "40 mil ienes"],
    "the amount 5000000 RUB": ["5 млн руб.", "5 миллионов рублей", "пять миллионов рублей"],
    "the amount 200000 rupee": ["2 लाख रुपये", "2,00,000 रुपये", "दो लाख रुपए"],
    "the amount 3000000 EUR": ["3 milhões de euros", "3 milioni di euro", "3 miljoen euro", "300万欧元", "300万ユーロ"],
    "the percentage 30%": [
        "trinta por cento",
        "trenta per cento",
        "dertig procent",
        "30 процентов",
        "百分之三十",
        "三成",
        "3割",
        "三十パーセント",
        "30 प्रतिशत",
    ],
    "the quantity 20 day": [
        "vinte dias",
        "20-tägige Frist",
        "20-daagse reis",
        "20-дневный срок",
        "venti giorni",
        "twintig dagen",
        "двадцати дней",
        "20 суток",
        "退款需要二十天",
        "20日間",
        "20 दिनों में",
    ],
    "the quantity 6 month": ["seis meses", "sei mesi", "zes maanden", "6 мес.", "六个月", "6ヶ月", "6か月", "6 महीने"],
    "the quantity 1.5 hour": ["anderhalf uur", "полтора часа", "一个半小时", "1時間半", "डेढ़ घंटे"],
    "the quantity 10 minute": ["dez minutos", "10 минут", "十分钟", "あと10分です"],
    "the quantity 5 kg": ["5 quilos", "5 chilogrammi", "5кг", "5千克", "五公斤", "5キログラム", "5 किलो"],
    "the quantity 5 business-day": ["5 Werktage", "5 dias úteis", "5 рабочих дней", "5个工作日", "5営業日"],
    "the time 17:30": [
        "half past 5 pm",
        "half past five in the afternoon",
        "5:30 in the evening",
        "a las cinco y media de la tarde",
        "abends um halb sechs",
        "à cinq heures et demie du soir",
        "às 17h30",
        "alle cinque e mezza del pomeriggio",
        "om 17.30 uur",
        "'s middags om half zes",
        "в 5:30 вечера",
        "下午五点半",
        "下午5:30",
        "午後5時30分",
        "17時半",
        "शाम साढ़े पांच बजे",
    ],
    "the time 11:45": ["a quarter to noon", "quarter to 12 pm", "um Viertel vor zwölf", "a las doce menos cuarto"],
    "the time 05:10": ["at ten past five", "10 past 5 am", "um zehn nach fünf"],
}

NO_VALUES = [
    "The rent is due, so doze off and set out.",
    "Ask Marco or Otto for a venti.",
    "Een van onze winkels is dicht.",
    "Esta é a casa dos meus pais.",
    "这个产品十分好用,万一有问题千万不要拆开。",
    "我们一起去四川。",
    "两三天后有二三十人来。",
    "千葉と九州で一緒に働きます。",
]

OTHER_READINGS = {
    "Gen 3 chips": ["the number 3"],
    "San Marco 12": ["the number 12"],
    "4 out of 5": ["the number 4", "the number 5"],
    "doscientos en tres días": ["the number 200", "the quantity 3 day"],
    "Take 2 in the morning.": ["the number 2"],
    "It rose last quarter to 12%.": ["the percentage 12%"],
    "他得了90分": ["the number 90"],
    "他上3年级": ["the number 3"],
    "3時間かかります": ["the quantity 3 hour"],
    "09:00-12:00": ["the time 09:00", "the time 12:00"],
    "4:00 to 7:00 p.m.": ["the time 16:00", "the time 19:00"],
    "11:30-2 pm": ["the time 11:30", "the time 14:00"],
    "2-4pm": ["the number 2 or 14:00", "the time 16:00"],
    "9-5pm": ["the number 9 or 09:00", "the time 17:00"],
    "ID-2027 года": ["the id id-2027"],
    "打八折": ["the percentage 80% or 20%"],
}

SAME = [
    ("14:30 UTC", "06:30 PST"),
    ("14:30Z", "20:00+05:30"),
    ("9 am ET", "9:00 EDT"),
    ("3 pm (UTC+2)", "8:00 am Eastern Standard Time"),
    ("12 pm CET", "14:00 мск"),
    ("2026-06-03T23:00:00-05:00", "2026-06-04T04:00:00Z"),
    ("14:30 UTC", "14:30"),
]
DIFFERENT = [
    ("14:30 UTC", "14:30 PST"),
    ("9 am EST", "9 am EDT"),
    ("18:30:00-05:00", "18:30:00+05:00"),
    ("2026-06-03T23:00:00-05:00", "2026-06-03T04:00:00Z"),
    ("14 de maio", "14 de março"),
    ("15万元", "15元"),
    ("15元/月", "15元/年"),
    ("30 mesi", "30 giorni"),
]


def stated(text, locale=NO_LOCALE):
    return [describe(value).partition(" UTC")[0] for value in read_values(text, locale) if not value.implied]


@pytest.mark.parametrize("value", SPELLINGS)
def test_a_value_is_read_in_each_spelling(value):
    assert {text: found for text in SPELLINGS[value] if (found := stated(text)) != [value]} == {}


def test_words_that_only_look_like_values_state_none():
    assert {text: found for text in NO_VALUES if (found := stated(text))} == {}


def test_what_only_looks_like_a_date_a_time_or_a_unit():
    assert {text: stated(text) for text in OTHER_READINGS} == OTHER_READINGS


def test_a_locale_settles_a_word_that_stands_alone():
    assert (stated("doze"), stated("doze", get_locale("pt_BR"))) == ([], ["the number 12"])


def test_zones_months_scales_and_units_are_compared():
    assert [pair for pair in SAME if not same_value(*pair, NO_LOCALE)] == []
    assert [pair for pair in DIFFERENT if same_value(*pair, NO_LOCALE)] == []


def test_a_long_run_of_numerals_is_read_in_pieces():
    assert all(len(value.text) <= 60 for value in read_values("九万" * 2000 + "九" * 2000 + "万" * 2000, NO_LOCALE))


def test_any_mix_of_pieces_is_read_without_overlaps():
    texts = [
        *chain.from_iterable(SPELLINGS.values()),
        *OTHER_READINGS,
        *chain(*SAME),
        "0",
        "0分之",
        "-",
        "/",
        "9999-12-31",
    ]
    pieces = [text[at : at + size] for text in texts for size in (1, 2, 9, 40) for at in range(0, len(text), size)]
    rng = random.Random(0)
    for _ in range(3000):
        text = rng.choice(["", " "]).join(rng.choices(pieces, k=5))
        values = read_values(text, NO_LOCALE)
        assert all(text[value.start : value.end] == value.text for value in values), text
        assert all(first.end <= second.start for first, second in pairwise(values)), text
