"""The calculations that a text shows, such as `(4,820 − 4,300) / 4,300 ≈ 12.1%`, as trees of its values."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.text.languages import alternatives, table_of, words_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.tex import CLOSE, OPEN
from aiqg_plus.values.value import NUMERIC, Value, is_year

_WORDS = table_of("digits.operators") | dict.fromkeys(words_of("digits.results"), "→")
_SIGNS = {
    **dict.fromkeys("-−–", "-"),
    **dict.fromkeys("×*·⋅∗", "×"),
    **dict.fromkeys("/÷", "/"),
    **dict.fromkeys("([{" + OPEN, "("),
    **dict.fromkeys(")]}" + CLOSE, ")"),
    **dict.fromkeys("≈≃≅", "≈"),
    **{sign: sign for sign in "+^=→\n"},
    "＝": "=",
    "＋": "+",
}
_LEVELS = (("+", "-"), ("×", "/"), ("^",))
OPERATORS = frozenset("+-×/^")
_EQUALS = frozenset("=≈→")
_MOST_WORDS = 5
_DEEPEST = 12
_LONGEST = 200
_LONGEST_VARIABLE = 2
"""`x` may have two solutions, one to a line."""

_piece = lazy_pattern(
    rf"(?P<bullet>(?<![^\n])[ \t]*[-*•](?= ))|(?P<named>(?i:\b{alternatives(_WORDS)}\b))"
    r"|(?P<word>[^\W\d_]+(?:[-/&'’][^\W\d_]+)*)|(?P<sign>[^\s$€£%~_#]|\n)"
)


class Token(Struct, frozen=True, gc=False):
    kind: str
    """An operator, a bracket, a sign of equality, `value`, `word`, a line break or `stop`."""
    start: int
    end: int
    value: Value | None = None


class Node(Struct, frozen=True):
    """A value, or an operator with its two sides. A sign of its own is `-` with no left side."""

    start: int
    end: int
    value: Value | None = None
    operator: str = ""
    left: "Node | None" = None
    right: "Node | None" = None
    has_words: bool = False
    """Words stand with the value that are no part of it: `3 nights`."""

    def walk(self) -> Iterator["Node"]:
        """Itself, and then all below it."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += filter(None, (node.right, node.left))

    def written(self, text: str) -> str:
        return text[self.start : self.end]

    @property
    def is_compound(self) -> bool:
        """Whether there is something to work out, which a fraction has too."""
        if self.value:
            return bool(self.value.terms) or (len(self.value.parts) == 2 and "/" in self.value.text)
        return self.left is not None or (self.right is not None and self.right.is_compound)

    @property
    def leaves(self) -> list["Node"]:
        return [node for node in self.walk() if node.value]


class Side(Struct, frozen=True):
    """One side of an equation."""

    node: Node
    link: str
    """What leads to it from the side before: `=`, `≈`, `→` for words such as `gives`, or `(`."""
    is_whole: bool
    """No operator joins it to something that is no number, as one does in `x + 3 - 1`."""


def equations(text: str, values: list[Value]) -> Iterator[list[Side]]:
    """Each run of numbers and calculations that are said to be equal. `text` has no markup."""
    tokens = list(_with_ratios(text, list(_tokens(text, values))))
    parser = _Parser(list(_joined_lines(_without_repeated_names(text, tokens))))
    at = 0
    while at < len(parser.tokens):
        sides, end = parser.equation(at)
        if sides:
            yield sides
        at = max(end, at + 1)


def _tokens(text: str, values: list[Value]) -> Iterator[Token]:
    position = 0
    last: Value | None = None
    for value in (*values, None):
        start = value.start if value else len(text)
        # The bars of `|-298|` belong to the number.
        first = position + bool(last and _is_between_bars(text, last))
        for piece in _piece().finditer(text, first, start - bool(value and _is_between_bars(text, value))):
            if kind := _kind(piece[0], piece.lastgroup, last):
                yield Token(kind, *piece.span())
        if value is None:
            return
        is_number = value.kind in NUMERIC and not value.implied
        # The reader has taken the operator of `80 -6.95` or `3x $25` for a part of a value.
        if is_number and position and not text[position:start].strip(" )"):
            yield from [Token("+", start, start)] * (value.text[0] in "-−–")
            yield from [Token("×", start, start)] * (text[position - 1] == "x")
        if is_number and _is_between_bars(text, value):
            value = replace(value, content=abs(value.content), also=(value,))
        yield Token("value", start, value.end, value) if is_number else Token("word", start, value.end)
        position, last = value.end, value


def _is_between_bars(text: str, value: Value) -> bool:
    return text[value.start - 1 : value.start] == "|" == text[value.end : value.end + 1]


def _kind(written: str, group: str | None, last: Value | None) -> str:
    if group == "named":
        is_share = last is not None and last.kind in NUMERIC and (last.kind == "percent" or 0 < last.content < 1)
        is_mere_word = written.lower() in words_of("digits.of_words") and not is_share
        return "word" if is_mere_word else _WORDS.get(" ".join(written.lower().split()), "word")
    return "" if group == "bullet" else "word" if group == "word" else _SIGNS.get(written, "stop")


def _with_ratios(text: str, tokens: list[Token]) -> Iterator[Token]:
    """The colon of `40:25` divides, unlike those of `2024: 25` and `Step 1 : 40 + 25`."""
    for at, token in enumerate(tokens):
        if at and text[token.start] == ":" and token.kind == "stop":
            left, _, *following = tokens[at - 1 : at + 3]
            kinds = [one.kind for one in following]
            if left.value and kinds[:1] == ["value"] and OPERATORS.isdisjoint(kinds) and not is_year(left.value):
                is_even = text[left.end : following[0].start] in (":", " : ")
                token = Token("/", token.start, token.end) if is_even else token
        yield token


def _without_repeated_names(text: str, tokens: list[Token]) -> list[Token]:
    """Lines that each begin `Margin =` are one equation."""
    kept: list[Token] = []
    line_start, last_name, is_named = 0, "", False
    for token in tokens:
        if token.kind == "\n" and len(kept) > line_start:
            line_start, last_name, is_named = len(kept) + 1, last_name * is_named, False
        elif token.kind == "\n":
            line_start += 1
        elif token.kind in ("=", "≈") and not is_named and len(kept) > line_start:
            name, is_named = text[kept[line_start].start : token.start].strip(), True
            if name == last_name and len(name) > _LONGEST_VARIABLE and kept[line_start].kind == "word":
                del kept[line_start:]
            last_name = name
        kept.append(token)
    return kept


def _joined_lines(tokens: list[Token]) -> Iterator[Token]:
    """Without the line breaks inside a calculation, which stand next to its signs."""
    last, pending = "", None
    for token in tokens:
        if token.kind == "\n":
            pending = token
            continue
        if pending and token.kind not in ("=", "≈", "+", "×") and last not in ("=", "≈", "+", "×"):
            yield pending
        yield token
        last, pending = token.kind, None


class _Parser:
    """Each method reads from a token on, and gives what it read with the index of the token after that."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self._limit = 0

    def _kind(self, at: int) -> str:
        return self.tokens[at].kind if 0 <= at < min(self._limit, len(self.tokens)) else "stop"

    def equation(self, at: int) -> tuple[list[Side], int]:
        if self.tokens[at].kind not in ("value", "("):
            return [], at
        self._limit = at + _LONGEST
        sides: list[Side] = []
        link, start = "=" if self._kind(at - 1) == "=" else "", at
        while found := self._operation(start, 0, 0):
            node, at = found
            is_open = {self._kind(start - 1), self._kind(at)} & OPERATORS or self._kind(start - 1) in ("value", ")")
            sides.append(Side(node, link, link == "(" or not is_open))
            after = self._past_words(at)
            after += self._kind(after) == "stop" and self._kind(after + 1) == "→"
            if self._kind(after) in _EQUALS:
                link = self._kind(after)
                start = self._past_words(after + 1 + (self._kind(after + 1) in _EQUALS), 2)
            elif node.value and self._kind(at) == "(" and (inner := self._atom(at, 0)) and inner[0].operator:
                link, start = "(", at
            else:
                break
        return sides, at

    def _operation(self, at: int, level: int, depth: int) -> tuple[Node, int] | None:
        """Terms joined by the operators of one level of precedence."""
        if level == len(_LEVELS):
            return self._term(at, depth)
        found = self._operation(at, level + 1, depth)
        if found is None:
            return None
        left, at = found
        while self._kind(at) in _LEVELS[level] and (right := self._operation(at + 1, level + 1, depth)):
            left, at = Node(left.start, right[0].end, None, self._kind(at), left, right[0]), right[1]
        return left, at

    def _term(self, at: int, depth: int) -> tuple[Node, int] | None:
        """An atom with the words that name it: `3 nights`, `cash ($1,200)`, `$4,820 (revenue)`."""
        first = self._past_words(at) if self._kind(at - 1) in (*OPERATORS, "(") else at
        found = self._atom(first, depth)
        if found is None:
            return None
        node, end = found
        after = self._past_note(self._past_words(end))
        if self._kind(after) in (*OPERATORS, ")", "=", "≈"):
            end = after
        has_words = bool(node.value) and (first > at or end > found[1])
        return Node(node.start, node.end, node.value, has_words=True) if has_words else node, end

    def _atom(self, at: int, depth: int) -> tuple[Node, int] | None:
        kind = self._kind(at)
        if kind == "value":
            token = self.tokens[at]
            return Node(token.start, token.end, token.value), at + 1
        if depth > _DEEPEST or kind not in ("(", "-"):
            return None
        start = self.tokens[at].start
        inner = self._operation(at + 1, 0, depth + 1) if kind == "(" else self._atom(at + 1, depth + 1)
        if inner is None:
            return None
        node, end = inner
        if kind == "-":
            return Node(start, node.end, None, "-", None, node), end
        if self._kind(end) != ")":
            return None
        return Node(start, self.tokens[end].end, node.value, node.operator, node.left, node.right), end + 1

    def _past_words(self, at: int, most: int = _MOST_WORDS) -> int:
        end = at
        while self._kind(end) == "word" and end - at < most:
            end += 1
        return end

    def _past_note(self, at: int) -> int:
        """Past a remark in brackets, which has no operator."""
        if self._kind(at) == "value" and (value := self.tokens[at].value) and value.text[:3] in ("(19", "(20"):
            return at + 1
        end = at + 1
        while self._kind(end) in ("word", "value") and end - at <= _MOST_WORDS:
            end += 1
        return end + 1 if self._kind(at) == "(" and self._kind(end) == ")" else at
