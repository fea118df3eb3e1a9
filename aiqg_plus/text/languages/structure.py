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
    prepositions: str = ""
    """Those of place and time."""
    past: str = ""
    """These say that the value after them held once: `was`, `formerly`."""
    present: str = ""
    """These say that a value holds now."""
    changed: str = ""
    changed_from: str = ""
    changed_to: str = ""
    """Together these say that one value has replaced another: `moved from Monday to Friday`."""
    verbs_of_amounts: str = ""
    definite_articles: str = ""
    plural_endings: str = ""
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
    of_findings: str = ""
    """A pattern for what rules out each thing in the list after it: `no history of`."""
    ends_of_findings: str = ""
    """The last words of such phrases."""
    forms: str = ""
    """A pattern for negators of clauses that no list can hold: `n't`."""
    idioms: str = ""
    """A pattern for turns of phrase that have a negator and deny nothing."""
    answers: str = ""
    """These deny the label before them: `Parking: no`."""
    in_labels: str = ""
    """After these a label goes on that an answer denies: `Eligible for a refund: no`."""
    suffixes: str = ""
    """These deny the word that a hyphen joins them to: `gluten-free`."""
    afterwards: str = ""
    """A pattern for a denial of what came just before: `is not your plan`."""
    clues: str = ""
    """A run of ASCII letters from each match of the patterns that has no listed negator."""
    fillers: str = ""
    """These may stand between a negator and the very thing that it denies."""
    in_noun_phrases: str = ""
    """Stop words that do not end the noun phrase after `no` or `without`."""
    after_noun_phrases: str = ""
    """Words that end the noun phrase after `without`."""
    numbered_things: str = ""
    """After these, `No` stands for `number`."""


class Numbers(Struct, frozen=True):
    """Numbers in words. The tables have the number as their head; those of scales have its power of ten."""

    cardinals: str = ""
    scales: str = ""
    ordinals: str = ""
    fractions: str = ""
    multiples: str = ""
    dozens: str = ""
    articles: str = ""
    """Those that may mean 1."""
    points: str = ""
    leading_scales: str = ""
    """Scales that can begin a number."""


class NumberRules(Struct, frozen=True):
    """How the language builds numbers, where it differs from others."""

    mere_articles: str = ""
    """Articles that are not also the word for 1."""
    weak_homonyms: str = ""
    """Clashes that a scale after them does not make numbers."""
    look_alikes: str = ""
    """With their accents: words that would be numbers without them."""
    slang_scales: str = ""
    """A table of scales that mean another power where the case's locale is of this language."""
    inner_scales: str = ""
    """Scales that are written inside one word with their numbers: `zweihundertdrei`."""
    elisions: str = ""
    """A table of how such a word would be spelt if it dropped no letter."""
    halves: str = ""
    """Endings that add a half to such a word."""
    scores: str = ""
    """A table of two words that multiply: `quatre vingts`."""
    room: str = ""
    """A table of words, by the number below which another may be added: `soixante quinze`."""
    joined: str = ""
    """Words that let a unit follow its tens after `and`."""
    centuries: str = ""
    """Words that begin a year read in two halves."""
    fractions_before: str = ""
    """A table by what each adds to the number after it, before its scale."""
    fraction_endings: str = ""
    """Endings of a fraction that has a numerator above one."""


class Characters(Struct, frozen=True):
    """Numbers in Chinese characters. Their digits and scales are under `Numbers`."""

    look_alikes: str = ""
    """Words and names with a numeral in them that counts nothing."""
    not_units: str = ""
    """Words that only begin like a unit."""
    or_more: str = ""
    """These may stand before a scale: `十多万`."""
    parts_of: str = ""
    """These stand between a fraction's denominator and its numerator."""
    tenths: str = ""
    discounts: str = ""
    """Tenths of a price that are left to pay."""
    halves: str = ""


class Digits(Struct, frozen=True):
    """Words around a number in digits."""

    short_scales: str = ""
    """A table by the power of ten. Letter case counts."""
    money_scales: str = ""
    """Those that are units or labels without a currency."""
    dotted_scales: str = ""
    minus: str = ""
    before_signs: str = ""
    before_no_signs: str = ""
    """After these a word for minus is a sign, or is none."""
    endings: str = ""
    bounds: str = ""
    """A table of the words for `over`, `under` and `about`."""
    comparators: str = ""
    later_comparators: str = ""
    """Tables by the signs `>`, `≥`, `<` and `≤`, of the words before a number and of those after it."""
    signs: str = ""
    """A table of the words that stand for the `+` and the `-` of `HER2+`."""
    operators: str = ""
    """A table by the signs `+`, `-`, `×`, `/` and `=`."""
    operations: str = ""
    """Verbs that show working in words."""
    results: str = ""
    """Like `=`, these may lead from a calculation to its result, but they may also lead elsewhere."""
    falls: str = ""
    """With these, prose gives a negative amount without its sign: `a loss of $43`."""
    precision: str = ""
    """A number before these tells how the reply rounds."""
    fiscal_years: str = ""
    ranges: str = ""
    of_words: str = ""
    of_units: str = ""
    """These stand between a scale and its unit: `3 millones de euros`."""
    late_scales: str = ""
    """How the scales begin that may follow the currency."""
    with_cents: str = ""
    rates: str = ""
    """After these an article is no 1: `twice a day`."""
    idioms: str = ""
    """Amounts that are turns of phrase where they begin a sentence."""
    prefixes: str = ""
    """These make no id of the digits after them: `mid-2020`."""
    phone_labels: str = ""


class Units(Struct, frozen=True):
    """Tables by the unit or currency. Signs and codes that all languages share are in `values.units`."""

    currencies: str = ""
    measures: str = ""
    qualifiers: str = ""
    """Words that may stand between a number and its unit."""
    per: str = ""
    each: str = ""
    """Both make a rate of a period. The first also does so of other units, and after a counted noun."""
    periods: str = ""
    """A table by the unit, of the other words for a rate's period: `monthly`, `annum`."""
    hints: str = ""
    """A table by the unit, of words that may mean it after a number of a source, or alone in a header's brackets."""
    implied_by: str = ""
    """A table by the unit, of labels whose numbers have it without saying so: `Age`."""
    declared_scales: str = ""
    """A table by the power of ten, of scale words that only declare a scale: `thousands`."""
    in_words: str = ""
    """These declare a scale or a unit: `in millions`."""
    excepting: str = ""
    ages: str = ""
    """After `45 years`, these make an age of it, which a source may give as a bare number."""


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
    tentative: str = ""
    """Words with which a clause does not say that something is so now: `might`, `once`, `compared`."""
    exceptions: str = ""
    """Words that limit a negation or a statement, so that the two may say the same: `unless`, `only`."""
    beyond: str = ""
    """Words by which a denial may concern only what lies past a limit: "not after 30 days"."""
    turns: str = ""
    """Besides `but`, the conjunctions after which an earlier negation no longer counts."""
    allowing: str = ""
    """Words of a lead-in whose items are allowed or included."""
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
    """A table of the names of one thing."""
    name_endings: str = ""
    """Endings that make another word of a name: Korea, Korean."""
    adjective_endings: str = ""
    """Endings of a name that is an adjective: French."""
    out_of: str = ""
    """Before the top of a scale: "4 out of 5"."""
    word_endings: str = ""
    """Endings that show a word not to be a name."""
    quarters: str = ""
    """A table of the words for each quarter of a year."""


class Calendar(Struct, frozen=True):
    """Without accents, as `values.lexicon.word_key` spells words. So are the words of numbers and units."""

    months: str = ""
    """A table from 1 to 12."""
    short_months: str = ""
    also_words: str = ""
    """Names of months that are other words too."""
    weekdays: str = ""
    short_weekdays: str = ""


class DateWords(Struct, frozen=True):
    """The other words of dates and times."""

    day_endings: str = ""
    before_days: str = ""
    before_months: str = ""
    before_years: str = ""
    after_years: str = ""
    until: str = ""
    around: str = ""
    """What else a field that is a date may have: `on the`."""
    year_signs: str = ""
    month_signs: str = ""
    day_signs: str = ""
    hour_signs: str = ""
    minute_signs: str = ""
    second_signs: str = ""
    eras: str = ""
    """A table by the year before each one's first."""
    named_hours: str = ""
    """A table by the hour."""
    clock: str = ""
    """These follow a time of a 24-hour clock."""
    full_hour: str = ""
    """These follow an hour that may be in either half of the day."""
    hours: str = ""
    """Units of an hour that may also tell the time."""
    at_hours: str = ""
    """The word before an hour, without which `2 in the morning` may be a count."""
    before_hours: str = ""
    after_hours: str = ""
    """Tables by the minutes that they add to the hour: `half past`, `y cuarto`."""
    past_hours: str = ""
    """These stand between minutes and their hour."""
    day_parts: str = ""
    """A table by the first of the twelve hours that each may mean."""
    zones: str = ""
    """A table by the hours that each may be ahead of UTC."""
    after_other_am: str = ""
    """A pattern for what shows `am` to be a word of the language: `5 am Montag`."""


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
    measuring: str = ""
    """The same, but only as the first word: `In 50 words:`."""
    parts: str = ""
    """What such an opening counts: `in 50 words`."""
    word_counts: str = ""
    """A pattern for a reply's note of its own length."""


class Asides(Struct, frozen=True):
    """What a reply says about the conversation, and not about its subject.

    The patterns (verbose) see a clause in lower case, with a space for each apostrophe.
    """

    cues: str = ""
    """A sentence with none of these words is no aside, unless it has only words of `conversation`."""
    silence_cues: str = ""
    """Every silence has one of these, one of `sources` or one of `cues`."""
    openings: str = ""
    """A pattern for how empathy, a wish, a referral, an offer of help or a disclaimer begins."""
    joiners: str = ""
    """Words that may stand before such an opening."""
    dependents: str = ""
    """A clause that begins with one of these goes with its neighbour: "if anything is unclear"."""
    conversation: str = ""
    """Words, in any form, of feelings, help and talk. A clause with no others asserts nothing."""
    persons: str = ""
    announcing: str = ""
    """A pattern after which a statement follows in an aside: "I am glad to say that"."""
    offers: str = ""
    """A pattern for what makes a promise of an aside: "enjoy your free upgrade"."""
    sources: str = ""
    """What a reply calls its source."""
    silences: str = ""
    """A pattern for "the source does not say", with `SOURCE` for one of `sources`."""
    unmentioned: str = ""
    """The same, where the topic comes first: "is not specified"."""
    particulars: str = ""
    """With one of these, a source can name a topic and still be silent on it: "does not say why"."""
    sign_offs: str = ""
    """The lines after one of these are a signature."""


class Answers(Struct, frozen=True):
    """How a worked answer marks its result."""

    labels: str = ""
    """A pattern for what stands before a colon, or alone as a heading: `Final answer`."""
    lead_ins: str = ""
    """A pattern for the words that the result follows: `the answer is`."""
    remarks: str = ""
    """After a lead-in these judge an earlier result, and give none: `the answer is correct`."""
    choices: str = ""
    """These may stand before the letter of a choice."""
    reasons: str = ""
    """These end the result, and begin the reason for it."""
    rejected: str = ""
    """Before a label, these make it one of a result that is not meant: `Wrong answer:`."""


class Names(Struct, frozen=True):
    titles: str = ""
    """The word after these is a person's name."""
    particles: str = ""
    """These join the parts of a name: `van`."""
    never: str = ""
    """Words that often have a capital and are no name, besides stop words, days and months."""
    everyday: str = ""
    """Names that are also everyday words, and so need their capital."""
    qualifiers: str = ""
    """With a capital, these make another name of the one after them: `West`, `New`."""
    of_places: str = ""
    """A name that begins or ends with one of these is a place."""
    of_organisations: str = ""
    """A name with one of these is neither a person nor a place."""
    before_places: str = ""
    before_short_places: str = ""
    """After these, a name of one word is a place."""
    before_people: str = ""
    roles: str = ""
    """These and a word of `is_called` introduce a person: `your guide is`."""
    is_called: str = ""
    legal_forms: str = ""
    """A table of the words that end a company's name, by their short form."""
    capital_nouns: str = ""
    """`yes` where every noun has a capital."""


class Cues(Struct, frozen=True):
    """What the words around a bare number say that it is."""

    before_prices: str = ""
    after_prices: str = ""
    """Any other word after a number is the thing that it counts."""
    amounts_to: str = ""
    """After these, the only figure of a text may be a price."""
    before_phones: str = ""
    """A pattern."""
    before_references: str = ""
    """Digits after these are no phone number."""
    one: str = ""
    """The word for 1, unless it is also the article."""
    before_pronoun: str = ""
    """After these, `one` counts nothing."""
    after_pronoun: str = ""
    """Nor does it before these, or before a stop word."""


class Reversals(Struct, frozen=True):
    """How `gate audit` reverses a sentence: one `pattern => replacement` a line, of which the first to fit applies."""

    affirming: str = ""
    denying: str = ""
    """A group named `subject` must not be a stop word."""


class Language(Struct, frozen=True):
    code: str
    name: str
    """In English and in lower case, as Snowball names its stemmers."""
    letters: str = ""
    """Letters, and ranges of them, that tell the language from the others."""
    relatives: str = ""
    """The codes of languages without a file that share many of its stop words."""
    clashes: str = ""
    """Words of this file or of its CLDR tables that mean something else in another language: the Italian `due`."""
    grammar: Grammar = Grammar()
    names: Names = Names()
    cues: Cues = Cues()
    reversals: Reversals = Reversals()
    negators: Negators = Negators()
    numbers: Numbers = Numbers()
    number_rules: NumberRules = NumberRules()
    characters: Characters = Characters()
    digits: Digits = Digits()
    units: Units = Units()
    date_words: DateWords = DateWords()
    calendar: Calendar = Calendar()
    replies: Replies = Replies()
    asides: Asides = Asides()
    answers: Answers = Answers()
    padding: Padding = Padding()
    contrasts: Contrasts = Contrasts()
    roles: Roles = Roles()
