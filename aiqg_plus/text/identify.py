"""Naming a text's language among a hundred, where a verdict rests on it.

The signs of `stop_words` come first, and settle most texts. Google's CLD3 model, which ships inside its package,
knows the other languages, but is slow and often wrong on a single sentence.
"""

from functools import cache
from typing import Any

from aiqg_plus.text.languages import CODES, LANGUAGES
from aiqg_plus.text.normalize import has_unspaced, lazy_pattern
from aiqg_plus.text.stop_words import leader, letter_runs, signs_in

_KNOWN = """af am ar az be bg bn bs ca ceb co cs cy da de el en eo es et eu fa fi fil fr fy ga gd gl gu ha haw he hi hmn
    hr ht hu hy id ig is it ja jv ka kk km kn ko ku ky la lb lo lt lv mg mi mk ml mn mr ms mt my ne nl no ny pa pl ps pt
    ro ru sd si sk sl sm sn so sq sr st su sv sw ta te tg th tr uk ur uz vi xh yi yo zh zu"""
_SYNONYMS = {"iw": "he", "nb": "no", "nn": "no", "tl": "fil"}
# The model cannot be trusted to tell these apart.
_ALIKE = ({"id", "ms"}, {"bs", "hr", "sr"}, {"da", "no"}, {"xh", "zu"})

_SCRIPTS = dict.fromkeys(("hans", "cn", "sg"), "simplified") | dict.fromkeys(("hant", "tw", "hk", "mo"), "traditional")
_FEWEST_OF_SCRIPT = 3
_SAMPLE = 240
_SURE = 0.99
_LIKELY = 0.6
_FEWEST_WORDS = 3
_FEWEST_WORDS_UNAIDED = 5
"""For the model to be believed where no stop words agree with it."""
_FEWEST_WORDS_AMONG_RELATIVES = 7

_not_prose = lazy_pattern(r"(?s)```.*?(?:```|\Z)|`[^`\n]{1,200}`|https?://\S+|</?\w[^<>\n]{0,200}>|@[\w.-]+")


def identify(text: str, likely: str = "") -> str:
    """The code of the language that most of the text is in, or `""` if it has too little prose to tell.

    The `likely` language has the benefit of the doubt.
    """
    sample = _sample(text)
    words = letter_runs(sample.lower())
    signs = signs_in(words)
    language = LANGUAGES[leader(signs)]
    second, most = [0, 0, *sorted(signs.values())][-2:]
    is_clear = most >= max(3, second + 2) and most * 7 >= len(words)
    if is_clear and not language.relatives and language.code == (likely or "en"):
        return language.code
    length = _prose_length(sample)
    if length < _FEWEST_WORDS:
        return ""
    if has_unspaced(language.letters):
        return language.code
    code, probability = _guess(sample)
    if (code and code == likely) or any({code, likely} <= group for group in _ALIKE):
        return likely
    if most and code in language.relatives.split():
        fewest = _FEWEST_WORDS_AMONG_RELATIVES * (2 if language.code == likely else 1)
        is_believed = probability > _SURE and length >= fewest
    else:
        shown = {LANGUAGES[name].code: count for name, count in signs.items()}
        # The model is often wrong about a list of English words, which has no stop words either.
        is_foreign = likely not in shown and (not sample.isascii() or any(code in group for group in _ALIKE))
        is_sure = probability > (_LIKELY if is_foreign and _has_file(likely) else _SURE)
        is_believed = shown.get(code, -1) >= most or (is_sure and length >= _FEWEST_WORDS_UNAIDED and most * 3 < length)
    if is_believed:
        return code
    is_enough = is_clear or (most > second and (most >= 2 or language.code == likely))
    return language.code if is_enough and _has_file(likely) else ""


def _has_file(likely: str) -> bool:
    """Stop words cannot speak against a language whose own are not known."""
    return not likely or likely in CODES.split()


def known_code(written: str) -> str:
    """The code that `identify` has for `de`, `pt-BR` or `nb_NO`; `""` if it has none."""
    code = written.strip().lower().replace("_", "-").partition("-")[0]
    code = _SYNONYMS.get(code, code)
    return code if code in _KNOWN.split() else ""


def other_script(text: str, locale: str) -> str:
    """`simplified` or `traditional`, if Chinese text is clearly not in the script of a locale such as `zh-TW`."""
    tags = locale.strip().lower().replace("_", "-").split("-")[1:]
    wanted = next((_SCRIPTS[tag] for tag in tags if tag in _SCRIPTS), "")
    if not wanted:
        return ""
    # Each script's old code page has only its own characters, in two bytes.
    letters = "".join(letter_runs(text))
    lead = (len(letters.encode("gb2312", "ignore")) - len(letters.encode("big5", "ignore"))) // 2
    found = "simplified" if lead > 0 else "traditional"
    return found if found != wanted and abs(lead) >= _FEWEST_OF_SCRIPT else ""


@cache
def language_name(code: str) -> str:
    """In English."""
    names = {language.code: language.name.title() for language in LANGUAGES.values()}
    if code in names:
        return names[code]
    import babel

    return str(babel.Locale("en").languages.get(code, code))


def _sample(text: str) -> str:
    """Some of the start, the middle and the end of the text, without code, tags and addresses."""
    if "`" in text or "://" in text or "<" in text or "@" in text:
        text = _not_prose().sub(" ", text)
    if len(text) <= _SAMPLE:
        return text
    size = _SAMPLE // 3
    # Not the very start and end, where a reply in any language may have a line in English.
    starts = (max(0, len(text) * sixths // 6 - size // 2) for sixths in (1, 3, 5))
    return " ".join(_whole_words(text[start : start + size]) for start in starts)


def _whole_words(piece: str) -> str:
    inner = piece[piece.find(" ") + 1 : piece.rfind(" ")]
    return inner if len(inner) * 2 > len(piece) else piece


def _prose_length(text: str) -> int:
    """In words, less those with a capital, which may be names. Two characters of Chinese or Thai count as a word."""
    words = letter_runs(text)
    length = sum(max(1, len(word) // 2) if has_unspaced(word) else not word[0].isupper() for word in words)
    # The first word has a capital in any case.
    return length + bool(words and words[0][0].isupper() and length * 2 >= len(words))


def _guess(sample: str) -> tuple[str, float]:
    # The library takes UTF-8, which has no lone surrogates.
    guess = _model().FindLanguage(sample.encode(errors="replace").decode())
    # It takes any odd run of Latin letters for Hindi or Russian that is written in them.
    code = "" if guess.language.endswith("-Latn") else known_code(guess.language)
    return code, guess.probability if code else 0


@cache
def _model() -> Any:
    import gcld3

    return gcld3.NNetLanguageIdentifier(min_num_bytes=0, max_num_bytes=_SAMPLE * 3)
