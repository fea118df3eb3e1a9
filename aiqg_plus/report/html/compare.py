"""`gate compare` as a page in one file. Its script only sets the direction of texts."""

from markupsafe import Markup, escape

from aiqg_plus.report import compare_words
from aiqg_plus.report.escape import visible
from aiqg_plus.report.html.page import asset, environment, policy, scripts
from aiqg_plus.results.comparison import KINDS, Compared, ComparedOutput


def comparison_page(compared: Compared) -> str:
    style = asset("report.css") + asset("compare.css")
    script = scripts("dom", "direction") + "setDirections(document.body);\n"
    template = environment().get_template("compare.html")
    helpers = {"words": compare_words, "kinds": KINDS, "as_text": _as_text, "with_marks": _with_marks}
    parts = {"style": Markup(style), "script": Markup(script), "policy": policy(style, script)}
    return template.render(helpers | parts, compared=compared)


def _as_text(text: str) -> Markup:
    """Whole and with its line breaks, unlike other text on a page."""
    return escape("\n".join(map(visible, text.replace("\r\n", "\n").split("\n"))))


def _with_marks(side: ComparedOutput) -> Markup:
    """The output, with what its findings quote marked."""
    text, spans = side.preview.output, []
    for _, finding in side.findings:
        if (quote := finding.output) and finding.marked:
            # Its excerpt and offset tell which occurrence is meant.
            excerpt = quote.text.removeprefix("…")
            opening = len(quote.text) - len(excerpt)
            if (found := text.find(excerpt.removesuffix("…"), quote.offset + opening)) >= 0:
                shift = found - opening
                spans.append((quote.start + shift, quote.end + shift))
    html, done = Markup(), 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            html += _as_text(text[done:start]) + Markup('<mark class="wrong">%s</mark>') % _as_text(text[start:end])
            done = end
    return html + _as_text(text[done:])
