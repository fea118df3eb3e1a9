import re
from pathlib import Path

import pytest

from aiqg_plus.text import languages
from aiqg_plus.text.courtesies import is_courtesy
from aiqg_plus.text.languages import CODES, alternatives, words_of
from aiqg_plus.text.negation import is_negated, negations
from aiqg_plus.text.negators import NEGATORS
from aiqg_plus.text.stems import other_numbers
from aiqg_plus.text.superseded import is_superseded
from aiqg_plus.values.lexicon import word_key
from tests.tools import make_cldr


def test_every_file_is_listed():
    assert {path.stem for path in Path(languages.__file__).parent.glob("??.py")} == set(CODES.split()) - {"others"}


def test_words_that_are_looked_up_without_accents_have_none():
    for field in ("calendar.months", "calendar.weekdays", "numbers.cardinals", "numbers.scales", "numbers.ordinals"):
        assert [word for word in words_of(field) if word_key(word) != word] == []
    for field in ("units.measures", "units.currencies", "units.periods", "date_words.day_parts", "date_words.zones"):
        assert [word for word in words_of(field) if word_key(word) != word and not word.endswith(":")] == []


def test_every_negator_negates():
    assert [word for word in NEGATORS if not list(negations(f"bikes {word} ride"))] == []


def test_every_boilerplate_phrase_has_a_clue():
    clues = words_of("replies.boilerplate_clues")
    assert all(any(clue in phrase for clue in clues) for phrase in words_of("replies.boilerplate"))


def test_the_table_from_cldr_is_up_to_date():
    assert make_cldr.TABLE.read_text(encoding="utf-8") == make_cldr.table_text(), "run tests/tools/make_cldr.py"


COURTESIES = """Thanks for waiting! | Espero haber ayudado. | Vielen Dank für Ihre Nachricht! | Merci beaucoup.
    | Olá! | Obrigado pela sua mensagem. | Espero ter ajudado! | Se tiver mais dúvidas, estou à disposição.
    | Buongiorno! | Grazie per averci contattato. | Spero di esserle stato utile. | Cordiali saluti
    | Bedankt voor uw bericht. | Ik hoop dat dit helpt! | Met vriendelijke groet | Здравствуйте!
    | Спасибо за обращение. | Надеюсь, это поможет. | Если у вас остались вопросы, обращайтесь.
    | 您好! | 感谢您的咨询。 | 希望这对您有帮助! | 如果您还有其他问题,请随时联系我们。 | こんにちは。
    | お問い合わせいただき、ありがとうございます。 | ご不明な点がございましたら、お気軽にお問い合わせください。
    | お役に立てれば幸いです。 | नमस्ते! | संपर्क करने के लिए धन्यवाद। | आशा है इससे मदद मिलेगी।"""
STATEMENTS = """O pedido foi cancelado. | Grazie, il rimborso è stato approvato. | De kluis is gratis. | Заказ отменён.
    | 谢谢,退款已经批准。 | 返品は無料です。 | वापसी मुफ़्त है। | Obrigado pelos 5 euros."""


def test_courtesies_in_each_language():
    assert [text for text in COURTESIES.split("|") if not is_courtesy(text.strip())] == []
    assert [text for text in STATEMENTS.split("|") if is_courtesy(text.strip())] == []


# The word in brackets is the one that is asked about.
DENIED = """She denies [fever]. | Denies fever, chills or [nausea]. | The patient denied any [dizziness].
    | No history of asthma, [diabetes] or stroke. | There is no family history of [gout]. | Negative for [strep].
    | **[Eligible] for refund:** No
    | O plano não [inclui] roaming. | Sem [glúten]. | Il piano non [include] il roaming. | Senza [glutine].
    | Er is geen [parkeerplaats]. | Zonder [suiker]. | Тариф не [включает] роуминг. | Без [сахара].
    | 套餐不[包含]漫游。 | 没有[停车场]。 | [駐車場]はありません。 | यह [उपलब्ध] नहीं है। | Niega [fiebre]."""
AFFIRMED = """Denies fever, reports [cough]. | She denies fever but has [nausea]. | The bank denies [Ann] a loan.
    | A refund was denied on [Monday]. | No history of asthma. Has [diabetes]. | O pedido está no [balcão] da loja.
    | Le 5 mai [Paris] est en fête. | Non solo [Roma], ma anche Milano. | Geen probleem, [ontbijt] is inbegrepen.
    | Het is niet duur en [ontbijt] is inbegrepen. | 不同的[套餐]都包含漫游。 | [駐車場]はあります。"""


def is_denied(marked):
    start, end = marked.index("["), marked.index("]") - 1
    return is_negated(marked.replace("[", "").replace("]", ""), start, end)


def test_negation_in_each_language():
    assert [text for text in DENIED.split("|") if not is_denied(text.strip())] == []
    assert [text for text in AFFIRMED.split("|") if is_denied(text.strip())] == []


@pytest.mark.parametrize(
    ("text", "is_replaced"),
    [
        ("The visit was rescheduled from Monday to Friday.", True),
        ("It was due on Monday, but has now been pushed back to Friday.", True),
        ("We are open from Monday to Friday.", False),
        ("Tea is on Monday, and dinner has been moved to Friday.", False),
    ],
)
def test_what_was_moved_no_longer_holds(text, is_replaced):
    old, new = text.index("Monday"), text.index("Friday")
    assert is_superseded(text, (old, old + 6), (new, new + 6)) == is_replaced


def test_the_other_number_of_a_noun():
    assert "tree nut" in other_numbers("tree nuts")
    assert "glasses" in other_numbers("glass")
    assert "new" not in other_numbers("news")


def test_a_pattern_of_words_prefers_the_longest_in_any_case():
    pattern = re.compile(alternatives(["up", "Up to", "up to about", "u", "at most", "+"]), re.IGNORECASE)
    found = pattern.findall("UP TO  about 5, up to 6, Up 7, u, at most 8+")
    assert found == ["UP TO  about", "up to", "Up", "u", "at most", "+"]
    assert re.search(alternatives([]), "any") is None
