"""Common opposites. Swapping a word for its opposite reverses a sentence and barely moves any score."""

from functools import cache, lru_cache

from aiqg_plus.text.stems import stem

# Each entry is two sides; every word of one side is the opposite of every word of the other.
_OPPOSITES = {
    "english": """accept approve grant/reject deny decline refuse, allow permit/forbid prohibit ban disallow, increase
        rise raise grow gain climb/decrease fall drop reduce decline shrink, high higher highest/low lower lowest,
        more/less fewer, most/least, maximum/minimum, above over/below under, before/after, early earlier/late later,
        open/close shut, start begin/end stop finish, include/exclude, enable/disable, win/lose, profit gain/loss,
        buy/sell, succeed success successful pass/fail failure, true/false, correct/wrong, good/bad, better/worse,
        best/worst, improve/worsen, positive/negative, safe/dangerous, cheap cheaper/expensive, fast faster quick/slow
        slower, large larger big bigger/small smaller, long longer/short shorter, hot/cold, warm/cool, strong/weak,
        old older/young younger, first/last, north northern/south southern, east eastern/west western, left/right,
        inside indoor/outside outdoor, arrive arrival/depart departure, import/export, add/remove, credit/debit,
        deposit/withdraw withdrawal, upgrade/downgrade, upload/download, online/offline, public/private, required
        mandatory compulsory/optional voluntary, confirm/cancel, present/absent, full/empty, alive/dead,
        guilty/innocent, support/oppose, love/hate, easy/difficult, temporary/permanent, internal/external,
        majority/minority, major/minor, weekday/weekend, morning/evening, always/rarely, rich/poor, wet/dry,
        benign/malignant, hire/fire, lend/borrow, male/female, encrypt/decrypt, surplus/deficit, paid/unpaid,
        known/unknown""",
    "spanish": """aceptar aprobar aprobado/rechazar denegar, permitir/prohibir, aumentar subir/disminuir bajar
        reducir, alto/bajo, más/menos, máximo/mínimo, antes/después, abrir abierto/cerrar cerrado, incluir
        incluye/excluir excluye, ganar/perder, comprar/vender, verdadero/falso, bueno/malo, mejor/peor, barato/caro,
        norte/sur, mayor/menor, obligatorio/opcional, confirmar/cancelar, positivo/negativo, llegada/salida,
        rápido/lento""",
    "german": """genehmigt angenommen akzeptiert/abgelehnt, erlaubt/verboten, steigen steigt gestiegen/sinken sinkt
        gesunken, hoch höher/niedrig, mehr/weniger, maximal/minimal, vor/nach, geöffnet offen öffnet/geschlossen
        schliesst, inklusive/exklusive, gewinn/verlust, kaufen/verkaufen, richtig wahr/falsch, gut/schlecht, billig
        günstig/teuer, norden/süden, bestätigt/storniert, positiv/negativ, ankunft/abfahrt, schnell/langsam,
        früh/spät""",
    "french": """accepter approuver/refuser rejeter, autoriser permis/interdit, augmenter hausse/diminuer baisser
        baisse, haut/bas, plus/moins, maximum/minimum, avant/après, ouvert ouvre/fermé ferme, inclus inclut/exclu
        exclut, gagner/perdre, acheter/vendre, vrai/faux, bon/mauvais, nord/sud, obligatoire/facultatif,
        confirmer/annuler, positif/négatif, arrivée/départ, rapide/lent, tôt/tard""",
}
_PREFIXES = {
    "english": ("un", "in", "im", "il", "ir", "dis", "non", "de"),
    "spanish": ("in", "im", "i", "des"),
    "german": ("un", "in", "de"),
    "french": ("in", "im", "il", "ir", "dés", "dé"),
}
# Words that look like a prefix and another word, and are not its opposite.
_NOT_NEGATIVE = """inform income incoming indeed inside insight install instance intake intend intense input invest
    invoice invaluable inflammable inhabit increase inbox inland inborn inbound indoor infield inline inpatient import
    impact impose impress improve impart implant imprint imprison discover discount display dispose disclose discard
    discourse dissolve disease dispatch dismiss distribute displace until unless unit universe depart design detail
    defend define delay deliver demand deserve despite detour device devote decrease decline debate default defeat
    define delight denote depend deport deposit depress describe determine delimit decry defer"""


@cache
def _table(language: str) -> dict[str, frozenset[str]]:
    table: dict[str, frozenset[str]] = {}
    for entry in _OPPOSITES.get(language, "/").split(","):
        left, right = ({stem(word, language) for word in side.split()} for side in entry.split("/"))
        for side, other in ((left, right), (right, left)):
            for word in side:
                table[word] = table.get(word, frozenset()) | other
    return table


@cache
def _lookalikes() -> frozenset[str]:
    return frozenset(map(stem, _NOT_NEGATIVE.split()))


@lru_cache(maxsize=1 << 14)
def opposites(word_stem: str, language: str = "english") -> frozenset[str]:
    """The stems that say the opposite of this one: listed ones, and itself with or without a prefix such as `un`."""
    found = set(_table(language).get(word_stem, ()))
    prefixes = _PREFIXES.get(language, ())
    if len(word_stem) >= 4:
        # The stemmer keeps the e of "like" and drops that of "unlike".
        forms = {word_stem, word_stem.removesuffix("e")}
        found |= {prefix + form for form in forms for prefix in prefixes} - _lookalikes()
    if word_stem.startswith(prefixes) and word_stem not in _lookalikes():
        roots = [word_stem.removeprefix(prefix) for prefix in prefixes if word_stem.startswith(prefix)]
        found.update(form for root in roots for form in (root, root + "e") if len(form) >= 4)
    return frozenset(found)
