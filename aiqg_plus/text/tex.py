"""The TeX in which models write numbers and their working, as plain signs."""

import re
from collections.abc import Iterator

from aiqg_plus.text.normalize import lazy_pattern

OPEN, CLOSE = "⟮", "⟯"
"""They stand for TeX's braces where those group terms. Round brackets would make an amount negative."""

_SIGNS = {
    "times": "×", "cdot": "×", "ast": "×", "div": "÷", "approx": "≈", "approxeq": "≈", "simeq": "≈", "sim": "~",
    "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "lt": "<", "gt": ">", "ne": "≠", "neq": "≠", "pm": "±", "pi": "π",
    "circ": "°", "degree": "°", "mu": "µ", "euro": "€", "pounds": "£", "yen": "¥", "to": "→", "rightarrow": "→",
    "Rightarrow": "→", "implies": "→", "quad": " ", "qquad": " ", "ldots": "…", "dots": "…", "sqrt": "√",
    "left": "", "right": "", "big": "", "Big": "", "bigl": "", "bigr": "", "Bigl": "", "Bigr": "", "displaystyle": "",
    "(": "", ")": "", "[": "\n", "]": "\n", "\\": "\n", ",": "\xa0", ";": " ", ":": " ", " ": " ", "!": "",
    **{sign: sign for sign in "$%&#_*.-+~|<>"},
}  # fmt: skip
_WRAPPERS = "text|textbf|textit|textrm|mathbf|mathrm|mathit|boldsymbol|boxed|fbox|mbox|underline|operatorname|num"

_token = lazy_pattern(
    rf"""(?x)\\[dt]?frac\{{\ ?(?P<above>-?[0-9]{{1,12}})\ ?\}}\{{\ ?(?P<below>[1-9][0-9]{{0,11}})\ ?\}}
    |\\[dt]?frac\ ?(?P<short>[0-9](?:[1-9]|\{{[1-9][0-9]{{0,11}}\}})|\{{[0-9]{{1,12}}\}}[1-9])
    |(?P<fraction>\\[dt]?frac\ ?\{{)|(?P<wrapper>(?:(?:\\[,;:\ ]|[\ ~])*(?=\\\w+\{{\ ))?\\(?:{_WRAPPERS})\ ?\{{)
    |(?:\^|\\sqrt)\{{(?P<figure>-?[0-9.]{{1,8}})\}}|(?P<group>(?:\^|\\sqrt)\{{)|(?P<index>_\{{)
    |\{{(?P<mark>[,.])\}}|(?P<degree>\^\\circ\ ?|\^\{{\\circ\}}\ ?)|(?P<block>\\(?:begin|end)\{{[a-z*]+\}})
    |(?P<tab>&(?=\ ?(?:=|\\approx)))|(?P<thin>\ \\[,;]\ ?|\\[,;]\ |(?<=[0-9]),\\!)
    |\\(?P<sign>[A-Za-z]+|.)|\}}\ ?\{{|[{{}}]"""
)
# Dollars that enclose a formula, by the rule that Pandoc has to tell them from prices.
_math = lazy_pattern(
    r"\$(?<![\w\\$]\$)(?:\$((?:\\.|[^$\\]){1,1000}+)\$\$|(?!\s)((?:\\.|[^$\\\n]){1,400}+)(?<![\s(/-])\$(?![\w$(]))"
)
_closing_dollar = lazy_pattern(r"\$(?![\w(])")
_word = lazy_pattern(r"[A-Za-z]{2}")


def tex_edits(text: str) -> Iterator[tuple[int, int, str]]:
    """Each piece of TeX, with what a person sees in its place."""
    if text.count("$") > 1 and _closing_dollar().search(text):
        yield from _dollars(text)
    if "\\" not in text and "{,}" not in text and "^{" not in text:
        return
    closers: list[str | None] = []
    for token in _token().finditer(text):
        seen = _close(token[0], closers) if token[0][0] == "}" else _open(token, closers)
        if seen is not None:
            yield *token.span(), seen


def _dollars(text: str) -> Iterator[tuple[int, int, str]]:
    for math in _math().finditer(text):
        if math[1]:
            yield from ((math.start(), math.start(1), "\n"), (math.end(1), math.end(), "\n"))
        elif "\\" in math[2] or not _word().search(math[2]):
            yield from ((math.start(), math.start(2), ""), (math.end(2), math.end(), ""))


def _open(token: re.Match[str], closers: list[str | None]) -> str | None:
    """What is seen of a token. For a brace that it opens, `closers` gains what will be seen of the closing one."""
    kind, written = token.lastgroup, token[0]
    lead = "^" if written[0] == "^" else "√"
    braces = {
        "fraction": (OPEN * 2, "/"),
        "wrapper": ("", ""),
        "group": (lead + OPEN, CLOSE),
        "index": (" ", ""),
        None: (None, None),
    }
    if kind in braces:
        closers.append(braces[kind][1])
        return braces[kind][0]
    if kind == "below":
        after_whole = token.string[token.start() - 1 : token.start()].isdigit()
        return f"{' ' * after_whole}{token['above']}⁄{token['below']}"
    if kind == "short":
        return "⁄".join(half.strip("{}") for half in re.findall(r"\{[0-9]+\}|[0-9]", token["short"]))
    if kind == "sign":
        return _SIGNS.get(token["sign"])
    plain = {"figure": f"{lead}{token['figure']}", "mark": token["mark"], "degree": "°", "block": "\n", "tab": ""}
    return plain.get(kind or "", "," if written[0] == "," else " ")


def _close(written: str, closers: list[str | None]) -> str | None:
    """What is seen of `}`, or of the `}{` between the halves of a fraction."""
    seen = closers.pop() if closers else None
    if written == "}":
        return CLOSE * 2 if seen == "/" else seen
    closers.append(CLOSE * 2 if seen == "/" else None)
    return f"{CLOSE}/{OPEN}" if seen == "/" else seen
