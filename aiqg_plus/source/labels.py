"""The lines of a source that a label such as `Total` points at."""

from aiqg_plus.source import Source
from aiqg_plus.source.layout import Layout
from aiqg_plus.text.normalize import Span
from aiqg_plus.values.reader import read_values
from aiqg_plus.values.value import Value


def kind_near(value: Value | None) -> str:
    """What a label's line must have for the next line not to count. In `TOTAL (6% tax)` the amount is yet to come."""
    return "text" if value is None else "percent" if value.kind == "percent" else value.family


def labelled_lines(source: Source, labels: tuple[str, ...], kind: str) -> Source:
    """As a source of its own: each line with a label, and the next one where that line has no value of the kind."""
    key = ("near", labels, kind)
    if key not in source.memo:
        numbers: set[int] = set()
        spans: dict[int, list[Span]] = {}
        for label in labels:
            for span in source.lookup.words.find_all(label):
                spans.setdefault(source.line_at(span[1] - 1), []).append(span)
        for number, on_line in spans.items():
            numbers.add(number)
            if not _has_value(source, number, on_line, kind):
                numbers.add(_next_line(source, number))
        layout = Layout(source.locale)
        for number in sorted(numbers):
            start, end = _line(source, number)
            place = source.quote(start, start)
            line = place.line + (0 if place.in_row else place.text.count("\n", 0, place.start))
            layout.add_text(source.text[start:end], place.file, line, in_row=True)
        source.remember(key, Source.from_layout(layout, source.locale, source.place))
    lines: Source = source.memo[key]
    return lines


def _line(source: Source, number: int) -> Span:
    return source.line_starts[number], source.line_starts[number + 1] - 1


def _next_line(source: Source, number: int) -> int:
    """The next line that is not blank; at the end, the line itself."""
    following = range(number + 1, len(source.line_starts) - 1)
    return next((later for later in following if source.text[slice(*_line(source, later))].strip()), number)


def _has_value(source: Source, number: int, labels: list[Span], kind: str) -> bool:
    start, end = _line(source, number)
    if kind == "text":
        return any(map(str.isalnum, source.text[max(stop for _, stop in labels) : end]))
    # A number in the label itself, as in "Box 1", is not its value.
    in_label = {at for span in labels for at in range(*span)}
    values = read_values(source.text[start:end], source.locale)
    return any(
        kind_near(value) == kind and not value.implied and start + value.start not in in_label for value in values
    )
