"""Stems and stop words. English, Spanish, German, French and Russian are stemmed; other words stay as they are."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOP_WORDS = {
    "english": word_set(
        """a about again all also am an and any are aren't as at be because been being both but by can can't cannot
        could couldn't d did didn't do does doesn't doing don't each either for from had hadn't has hasn't have haven't
        having he her here hers herself him himself his how however i if in into is isn't it its itself just ll m may
        me might must my myself neither no nor not of on onto or our ours per re s shall she should shouldn't so some
        such than that the their theirs them themselves then there these they this those to too upon us ve very via was
        wasn't we were weren't what when where whether which while who whom whose why will with won't would wouldn't
        yet you your yours yourself"""
    ),
    "spanish": word_set(
        """a al algo como con cual cuando de del donde e el ella ellas ellos en era eran es esa esas ese eso esos esta
        estaba estamos estar estas este esto estos estoy está están fue fueron ha haber había han has hay he hemos la
        las le les lo los me mi mis muy ni no nos nosotros nuestra nuestras nuestro nuestros o os para pero por porque
        que quien qué se sea ser será serán si sido sino somos son soy su sus también te ti tu tus tú u un una unas
        uno unos usted ustedes y ya yo él"""
    ),
    "german": word_set(
        """aber als am an auch auf aus bei beim bin bist da das dass dein deine dem den denn der des dich die dies
        diese diesem diesen dieser dieses dir doch du durch ein eine einem einen einer eines er es für habe haben hat
        hatte hatten ich ihm ihn ihnen ihr ihre ihrem ihren ihrer im in ins ist kann kein keine keinen können man mein
        meine mich mir mit nicht noch ob oder schon sehr sein seine sich sie sind so sondern um und uns unser unsere
        vom von war waren was weil wenn wer werden wie wir wird wo worden wurde wurden zu zum zur"""
    ),
    "french": word_set(
        """a ai as au aussi aux avec avez avoir avons c ce cela ces cet cette chez comme d dans de des donc dont du
        elle elles en est et il ils j je l la le les leur leurs lui m ma mais me mes moi mon n ne ni nos notre nous on
        ont ou où par pas pour qu que qui s sa se sera seront ses si soit sommes son sont suis sur t ta te tes toi ton
        très tu un une vos votre vous y à était étaient été êtes être"""
    ),
    "russian": word_set(
        "а бы был была были было в во вы да для же за и из к как ли мы на не о он она они от по с у что это я"
    ),
}
ANY_STOP_WORD = frozenset[str]().union(*STOP_WORDS.values())

# Snowball leaves irregular forms alone.
_IRREGULAR = """begin began begun, break broke broken, bring brought, build built, buy bought, catch caught, child
    children, choose chose chosen, come came, draw drew drawn, drive drove driven, eat ate eaten, fall fell fallen,
    feel felt, find found, fly flew flown, foot feet, forget forgot forgotten, get got gotten, give gave given, go
    went gone goes, grow grew grown, hold held, keep kept, know knew known, lead led, lose lost, make made, man men,
    mean meant, meet met, pay paid, person people, rise rose risen, run ran, say said, see saw seen, sell sold, send
    sent, speak spoke spoken, spend spent, stand stood, steal stole stolen, take took taken, teach taught, tell told,
    think thought, understand understood, win won, withdraw withdrew withdrawn, woman women, write wrote written"""


def language_of(words: Iterable[str]) -> str:
    """The language whose stop words are commonest among these folded words; English in a tie."""
    distinct = ANY_STOP_WORD.intersection(words)
    return max(STOP_WORDS, key=lambda language: len(STOP_WORDS[language] & distinct))


@lru_cache(maxsize=1 << 15)
def stem(word: str, language: str = "english") -> str:
    """The stem of a folded word."""
    if language == "english":
        word = _base_forms().get(word, word)
    try:
        return str(_stemmer(language).stemWord(word))
    except UnicodeEncodeError:
        return word


def content_stems(words: Iterable[str], language: str = "english") -> list[str]:
    """The stems of those folded words that are not stop words."""
    stop_words = STOP_WORDS[language]
    return [stem(word, language) for word in words if word not in stop_words]


@cache
def _base_forms() -> dict[str, str]:
    return {form: forms[0] for forms in map(str.split, _IRREGULAR.split(",")) for form in forms[1:]}


@cache
def _stemmer(language: str) -> Any:
    import Stemmer

    return Stemmer.Stemmer(language, 0)
