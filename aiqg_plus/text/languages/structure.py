"""What a language's file fills in. Every field is a text, in one of these forms:

- words, unless the field says otherwise: with spaces between them, and `_` for a space inside a phrase;
- a table: `head: word word; head: word`;
- a pattern: a verbose regular expression, in which `_` stands for the space between two words.
"""

from msgspec import Struct


class Grammar(Struct, frozen=True):
    stop_words: str = ""
    """They also tell which language a text is in."""
    and_words: str = ""
    or_words: str = ""
    but_words: str = ""
    subordinators: str = ""
    """The other words that begin a clause."""
    conditions: str = ""
    """Those that begin a condition, whose negation does not reach the main clause."""
    abbreviations: str = ""
    """The full stop after these ends no clause."""
    possessives: str = ""
    copulas: str = ""
    past: str = ""
    """These say that the value after them held once: `was`, `formerly`."""
    present: str = ""
    """These say that a value holds now."""
    verbs_of_amounts: str = ""


class Negators(Struct, frozen=True):
    of_clauses: str = ""
    of_nouns: str = ""
    """These deny a noun phrase and no more: `with no contract the price is $40` denies no price."""
    of_words: str = ""
    """These deny the next word alone: `non-binding`."""
    trailing: str = ""
    """These follow what they deny."""
    forms: str = ""
    """A pattern for negators of clauses that no list can hold: `n't`."""
    idioms: str = ""
    """A pattern for turns of phrase that have a negator and deny nothing."""
    answers: str = ""
    """These deny the label before them: `Parking: no`."""
    suffixes: str = ""
    """These deny the word that a hyphen joins them to: `gluten-free`."""
    afterwards: str = ""
    """A pattern for a denial of what came just before: `is not your plan`."""
    clues: str = ""
    """A run of ASCII letters from each match of `forms` and `afterwards` that has no listed negator."""
    fillers: str = ""
    """These may stand between a negator and the very thing that it denies."""
    in_noun_phrases: str = ""
    """Stop words that do not end the noun phrase after `no` or `without`."""
    after_noun_phrases: str = ""
    """Words that end the noun phrase after `without`."""
    numbered_things: str = ""
    """After these, `No` stands for `number`."""


class Numbers(Struct, frozen=True):
    bounds: str = ""
    """A table of the words for `over`, `under` and `about`."""
    day_endings: str = ""


class Language(Struct, frozen=True):
    code: str
    name: str
    """In English and in lower case, as Snowball names its stemmers."""
    lacks: str = ""
    """The groups and fields that are empty on purpose, or `*` for all that the file does not give."""
    grammar: Grammar = Grammar()
    negators: Negators = Negators()
    numbers: Numbers = Numbers()
