"""Currencies and units, by the names that they have in English, Spanish, German and French."""

from aiqg_plus.values.lexicon import table, word_key
from aiqg_plus.values.value import Kind

CURRENCY_SIGNS = "$€£¥₹₩₽₺₫₱฿₪₴₦₡₾₸₲₭₮₵¢元円원"
WITHOUT_CENTS = frozenset(("IDR", "VND", "CLP", "COP", "PYG", "KRW"))
"""Three digits after a dot or a comma are thousands in these: `Rp 25.000`."""

# A sign or a word that several currencies share is a unit of its own, and agrees with each of them.
_SHARED = {
    "$": "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP BRL UYU DOP peso",
    "¥": "JPY CNY",
    "peso": "MXN ARS CLP COP PHP UYU DOP",
    "franc": "CHF XOF XAF",
    "krona": "SEK NOK DKK ISK CZK",
    "rupee": "INR PKR LKR NPR",
    "pound": "GBP EGP lb",
    "degree": "°C °F",
    "oz": "fl-oz",
}
_AGREEING = {(shared, unit) for shared, units in _SHARED.items() for unit in units.split()}

_CODES = """AED ARS AUD BDT BGN BHD BRL BTC CAD CHF CLP CNY COP CZK DKK DOP EGP EUR GBP GHS HKD HUF IDR ILS INR ISK JPY
    KES KRW KWD KZT LKR MAD MXN MYR NGN NOK NPR NZD OMR PHP PKR PLN PYG QAR RON RUB SAR SEK SGD THB TRY TWD UAH USD UYU
    VND XAF XOF ZAR"""
# These stand on either side of an amount, and their letter case counts.
_MARKS = {code: code for code in _CODES.split()} | table(
    """$: $; EUR: € Eur eur; GBP: £ gbp; ¥: ¥; INR: ₹ inr; KRW: ₩ 원; RUB: ₽; TRY: ₺ TL; VND: ₫ đ; PHP: ₱; THB: ฿;
    ILS: ₪; UAH: ₴; NGN: ₦; CRC: ₡; GEL: ₾; KZT: ₸; PYG: ₲; LAK: ₭; MNT: ₮; GHS: ₵; cent: ¢; CNY: 元 RMB; JPY: 円;
    USD: usd Usd US$ U$S; CAD: cad C$ CA$; AUD: aud A$ AU$; NZD: NZ$; SGD: S$; HKD: HK$; TWD: NT$; MXN: MX$; BRL: R$;
    CHF: chf SFr; MYR: RM Rm rm; IDR: Rp RP rp; rupee: Rs RS; krona: kr Kr; PLN: zł; CZK: Kč"""
)
_CURRENCY_WORDS = table(
    """$: dollar dollars dolar dolares bucks; EUR: euro euros; pound: pound pounds libra libras pfund;
    GBP: sterling quid; JPY: yen yens yenes; CNY: yuan renminbi; rupee: rupee rupees rupia rupias rupien roupie roupies;
    peso: peso pesos; franc: franc francs franco francos franken; krona: krona kronor krone kroner kronen;
    MYR: ringgit; IDR: rupiah; THB: baht; RUB: ruble rubles rouble roubles rubel rublos; PLN: zloty; BRL: reais;
    TRY: lira; BTC: bitcoin bitcoins; cent: cent cents centavo centavos centimo centimos centime centimes;
    penny: penny pence penique peniques"""
)
_UNIT_WORDS = table(
    """%: percent pct prozent pourcent pourcents porciento percentage pourcentage prozentpunkt prozentpunkte;
    ms: ms millisecond milliseconds; second: sec secs second seconds segundo segundos sekunde sekunden seconde secondes;
    minute: min mins minute minutes minuto minutos minuten;
    hour: hr hrs hour hours hora horas stunde stunden std heure heures;
    day: day days dia dias tag tage tagen werktage werktagen arbeitstage arbeitstagen jour jours;
    week: wk wks week weeks semana semanas woche wochen semaine semaines;
    month: month months mes meses monat monate monaten mois;
    year: yr yrs year years ano anos jahr jahre jahren ans annee annees;
    mcg: mcg ug μg microgram micrograms; mg: mg milligram milligrams miligramos milligramm milligrammes;
    g: gram grams gramo gramos gramm gramme grammes; lb: lb lbs; oz: oz ounce ounces onzas;
    kg: kg kgs kilo kilos kilogram kilograms kilogramo kilogramos kilogramm kilogramme kilogrammes;
    ton: ton tons tonne tonnes tonnen tonelada toneladas; ml: ml milliliter milliliters millilitre millilitres
    mililitros; cl: cl; dl: dl; l: liter liters litre litres litro litros litern; gallon: gal gallon gallons;
    tsp: tsp teaspoon teaspoons; tbsp: tbsp tablespoon tablespoons; cup: cup cups;
    mm: mm millimeter millimeters millimetre millimetres milimetros; m: meter meters metre metres metro metros metern;
    cm: cm centimeter centimeters centimetre centimetres centimetros zentimeter;
    km: km kms kilometer kilometers kilometre kilometres kilometro kilometros kilometern;
    inch: inch inches pulgadas zoll pouces; foot: ft foot feet; yard: yd yard yards; mile: mi mile miles millas meilen;
    acre: acre acres; hectare: hectare hectares hektar hectareas; mph: mph; km/h: kph kmh km/h; m²: m2 m² sqm;
    km²: km2 km²; m³: m3 m³; KB: kb kilobytes; MB: mb megabyte megabytes; GB: gb gigabyte gigabytes;
    TB: tb terabyte terabytes; kbps: kbps; Mbps: mbps; Gbps: gbps; Hz: hz; kHz: khz; MHz: mhz; GHz: ghz;
    W: watt watts; kW: kw kilowatts; MW: mw megawatts; kWh: kwh; MWh: mwh; mAh: mah; V: volt volts; IU: iu;
    calorie: kcal calorie calories calorias kalorien; degree: ° º degree degrees grado grados grad degre degres;
    °C: °c ºc celsius centigrade; °F: °f ºf fahrenheit"""
)
_UNIT_LETTERS = table("%: %; g: g; l: l L; m: m; hour: h; second: s; ton: t; W: W; V: V; °C: ℃; °F: ℉")
_TWO_WORDS = {
    **dict.fromkeys(("per cent", "por ciento", "por cien", "pour cent", "pour cents"), "%"),
    **dict.fromkeys(("miles per hour", "miles an hour"), "mph"),
    **dict.fromkeys(("kilometers per hour", "kilometres per hour"), "km/h"),
    **dict.fromkeys(("square meters", "square metres", "metros cuadrados", "metres carres"), "m²"),
    **dict.fromkeys(("square kilometers", "square kilometres"), "km²"),
    **dict.fromkeys(("us dollar", "us dollars", "dolares estadounidenses", "dollars americains"), "USD"),
    **dict.fromkeys(("canadian dollars", "dollars canadiens"), "CAD"),
    **dict.fromkeys(("australian dollars", "dollars australiens"), "AUD"),
    **dict.fromkeys(("swiss francs", "francs suisses", "schweizer franken"), "CHF"),
    **dict.fromkeys(("pounds sterling", "british pounds", "livres sterling"), "GBP"),
    **dict.fromkeys(("fl oz", "fluid ounces"), "fl-oz"),
}
_QUALIFIERS = frozenset(("business", "working", "calendar", "consecutive", "full", "more", "additional", "metric"))
_CURRENCIES = frozenset((*_MARKS.values(), *_CURRENCY_WORDS.values()))
_HALF_UNITS = frozenset(phrase.split()[0] for phrase in _TWO_WORDS) | _QUALIFIERS


def currency_mark(word: str) -> str:
    """The currency of a sign or a code, such as `€`, `RM` or `usd$`; else nothing."""
    if word in _MARKS or not word.endswith("$"):
        return _MARKS.get(word, "")
    return _MARKS.get(word.upper()) or _MARKS.get(word[:-1].upper()) or "$"


def unit_of(words: list[str]) -> tuple[str, int]:
    """The unit or currency that these words begin with, and how many of them name it; else `("", 0)`."""
    keys = [word_key(word) for word in words]
    for count in range(len(keys), 1, -1):
        if unit := _TWO_WORDS.get(" ".join(keys[:count])):
            return unit, count
    unit = currency_mark(words[0]) or _UNIT_LETTERS.get(words[0]) or _named(keys[0])
    following = _UNIT_WORDS.get(keys[1], "") if len(keys) > 1 else ""
    if (following and keys[0] in _QUALIFIERS) or (unit == "degree" and following in ("°C", "°F")):
        return following, 2
    if unit == "degree" and words[1:2] in (["C"], ["F"]):
        return "°" + words[1], 2
    return (unit, 1) if unit else ("", 0)


def may_begin_unit(word: str) -> bool:
    return word_key(word) in _HALF_UNITS or unit_of([word])[1] > 0


def _named(key: str) -> str:
    return _CURRENCY_WORDS.get(key) or _UNIT_WORDS.get(key, "")


def kind_of(unit: str) -> Kind:
    return "number" if not unit else "percent" if unit == "%" else "money" if unit in _CURRENCIES else "quantity"


def units_agree(first: str, second: str) -> bool:
    """Units are compared only where both sides state one."""
    return first == second or not first or not second or (first, second) in _AGREEING or (second, first) in _AGREEING
