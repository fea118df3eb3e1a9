from pathlib import Path

from aiqg_plus.text import languages
from aiqg_plus.text.languages import CODES, words_of
from aiqg_plus.text.negation import NEGATORS, negations
from aiqg_plus.values.lexicon import word_key


def test_every_file_is_listed():
    assert {path.stem for path in Path(languages.__file__).parent.glob("??.py")} == set(CODES.split()) - {"others"}


def test_words_that_are_looked_up_without_accents_have_none():
    for field in ("calendar.months", "calendar.weekdays", "numbers.cardinals", "numbers.scales", "numbers.ordinals"):
        assert [word for word in words_of(field) if word_key(word) != word] == []


def test_every_negator_negates():
    assert [word for word in NEGATORS if not list(negations(f"bikes {word} ride"))] == []


def test_every_boilerplate_phrase_has_a_clue():
    clues = words_of("replies.boilerplate_clues")
    assert all(any(clue in phrase for clue in clues) for phrase in words_of("replies.boilerplate"))
