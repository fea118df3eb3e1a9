import re
from pathlib import Path

import pytest
from msgspec.structs import asdict

from aiqg_plus.text import languages
from aiqg_plus.text.languages import CODES, LANGUAGES, words_of
from aiqg_plus.text.negation import NEGATORS, negations
from aiqg_plus.values.lexicon import word_key


def empty_fields(language):
    groups = {name: asdict(group) for name, group in asdict(language).items() if not isinstance(group, str)}
    empty = {name: {field for field, words in fields.items() if not words} for name, fields in groups.items()}
    return {name: {"*"} if fields == set(groups[name]) else fields for name, fields in empty.items() if fields}


def test_every_file_is_listed():
    assert {path.stem for path in Path(languages.__file__).parent.glob("??.py")} == set(CODES.split())


@pytest.mark.parametrize("name", LANGUAGES)
def test_every_field_is_filled_or_declared_empty(name):
    language = LANGUAGES[name]
    if language.lacks == "*":
        assert not language.grammar.stop_words, "a language that can be detected lists what it lacks"
    else:
        declared = {group: set(fields.split()) for group, fields in re.findall(r"(\w+):([^;]+)", language.lacks)}
        assert declared == empty_fields(language)


def test_words_that_are_looked_up_without_accents_have_none():
    for field in ("calendar.months", "calendar.weekdays", "numbers.cardinals", "numbers.scales", "numbers.ordinals"):
        assert [word for word in words_of(field) if word_key(word) != word] == []


def test_every_negator_negates():
    assert [word for word in NEGATORS if not list(negations(f"bikes {word} ride"))] == []


def test_every_boilerplate_phrase_has_a_clue():
    clues = words_of("replies.boilerplate_clues")
    assert all(any(clue in phrase for clue in clues) for phrase in words_of("replies.boilerplate"))
