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
    definite_articles: str = ""
    irregular_forms: str = ""
    """Between commas, a word and those of its forms that the stemmer does not know."""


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


class Padding(Struct, frozen=True):
    """Words that state little."""

    weak_words: str = ""
    """Words that are not stop words, yet carry too little for a claim to need evidence of them."""
    framing: str = ""
    """Words, in any form, by which a reply speaks of itself or its source, or joins and pads its sentences."""
    framing_as_spelt: str = ""
    """The same, but only in this form: "basically" frames, and "basic" does not."""
    hedges: str = ""
    """A pattern (verbose) for what may open a sentence without adding to it: "I think"."""
    question_openers: str = ""
    """Words that begin a question."""
    absolutes: str = ""
    """Words of certainty."""
    yes: str = ""
    no: str = ""
    """The two answers to a question."""


class Contrasts(Struct, frozen=True):
    """Words that change what a sentence says."""

    denying: str = ""
    """Words that deny without a negator, so a negation in another text may only be saying the same."""
    refusing: str = ""
    """Those of them that always reverse a statement."""
    supposing: str = ""
    """After these a clause is supposed, not stated."""
    unsaid: str = ""
    """With a negator, these say that a source is silent: "not specified"."""
    alternatives: str = ""
    """Kinds, between commas, of which only one member can be meant. A slash joins two words for one thing."""
    small_swaps: str = ""
    """Pairs of stop words, between commas: the first in place of the second changes the sense."""
    universals: str = ""
    restrictions: str = ""
    """Words that widen a statement to every case, and words that narrow it."""
    opposites: str = ""
    """Entries between commas. Each has two sides, and every word of one is the opposite of every word of the other."""
    negative_prefixes: str = ""
    not_negative: str = ""
    """Words that look like such a prefix and another word, and are not its opposite."""


class Roles(Struct, frozen=True):
    """Who does what to whom, and how names vary."""

    articles: str = ""
    auxiliaries: str = ""
    agent_markers: str = ""
    """With an auxiliary, these make a passive: "was paid by"."""
    directed: str = ""
    """Words that give the two things around them different roles."""
    symmetric: str = ""
    """With these between them, two things may change places."""
    same_names: str = ""
    """Names of one thing, joined by slashes, between commas."""
    name_endings: str = ""
    """Endings that make another word of a name: Korea, Korean."""
    word_endings: str = ""
    """Endings that show a word not to be a name."""
    quarters: str = ""
    """The four quarters of a year, between commas."""


class Calendar(Struct, frozen=True):
    """Without accents, as `values.lexicon.word_key` spells words. So are `Numbers` and `Units`."""

    months: str = ""
    """A table from 1 to 12."""
    short_months: str = ""
    also_words: str = ""
    """Names of months that are other words too."""
    weekdays: str = ""
    short_weekdays: str = ""


class Replies(Struct, frozen=True):
    """What a model says around its answer."""

    courtesies: str = ""
    """A pattern for a whole clause's folded words, so `I'm` is `i_m`. A `…` is a few more words."""
    statements: str = ""
    """A pattern that makes a statement of a courtesy: `thanks for waiting and your refund was approved`."""
    boilerplate: str = ""
    """The built-in phrases of `forbidden_phrases`."""
    boilerplate_clues: str = ""
    """Every such phrase has one of these, so an output without them is cleared in a few scans."""
    passages: str = ""
    not_citations: str = ""
    """Words in square brackets that cite nothing."""
    labels: str = ""
    """After these a small number is a label: `step 3`."""
    headings: str = ""
    """The same, but only in a heading: `Option 1:`."""
    presenting: str = ""
    lead_ins: str = ""
    """Words of an opening about the reply itself. Unlike `presenting`, they need a colon after them."""
    parts: str = ""
    """What such an opening counts: `in 50 words`."""
    word_counts: str = ""
    """A pattern for a reply's note of its own length."""


class Language(Struct, frozen=True):
    code: str
    name: str
    """In English and in lower case, as Snowball names its stemmers."""
    lacks: str = ""
    """The groups and fields that are empty on purpose, or `*` for all that the file does not give."""
    grammar: Grammar = Grammar()
    negators: Negators = Negators()
    numbers: Numbers = Numbers()
    calendar: Calendar = Calendar()
    replies: Replies = Replies()
    padding: Padding = Padding()
    contrasts: Contrasts = Contrasts()
    roles: Roles = Roles()
