"""Filling the templates, and putting the styles, scripts and data into the one file."""

import base64
import hashlib
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from aiqg_plus import __version__
from aiqg_plus.base.findings import percent, plural
from aiqg_plus.report import figures, rates, summary_lines
from aiqg_plus.report.concerns import clip, concerns, gravest_cases, in_turns
from aiqg_plus.report.escape import visible
from aiqg_plus.report.html import trends
from aiqg_plus.report.html.table_data import PageTable
from aiqg_plus.results.history import History, PastRun
from aiqg_plus.results.stats import wilson
from aiqg_plus.results.verdict import Rate, RunVerdict

_FOLDER = Path(__file__).parent
_SCRIPTS = ("dom", "direction", "address", "evidence", "marks", "run", "detail", "rows", "search", "table", "page")
_ROOM = 1_500_000
"""Bytes for all but the table's data."""
_MOST_CASES = 1_000
_LONGEST_TEXT = 700


def page(run: RunVerdict, table: PageTable, history: History | None) -> bytes:
    style = asset("report.css")
    script = scripts(*_SCRIPTS)
    totals, now = run.totals, datetime.now(UTC)
    runs = [*history.runs, PastRun(now, run.exit_code, totals)] if history else []
    context = {
        "run": run,
        "now": now,
        "totals": totals,
        "change": run.change,
        "concerns": concerns(run),
        "cases": gravest_cases(run),
        "mentioned": {
            "fixed": in_turns([[(case.name, mention) for mention in case.fixed] for case in run.cases]),
            "accepted": in_turns([[(case.name, mention) for mention in case.accepted] for case in run.cases]),
        },
        "checks": rates.check_rates(run),
        "fields": rates.field_rates(run),
        "history": history,
        "runs": runs,
        "charts": trends.charts(run, runs) if runs else [],
        "table": table,
        "style": Markup(style),
        "script": Markup(script),
        "policy": policy(style, script),
    }
    template = environment().get_template("page.html")
    # Every list on the page is cut to a fraction of `most`.
    most = _MOST_CASES
    while len(html := template.render(context, most=most).encode(errors="replace")) > _ROOM and most:
        most //= 2
    above, _, below = html.partition(b"<!-- data -->")
    return b"".join((above, b'<script id="data" type="application/json">', table.json, b"</script>", below))


def policy(style: str, script: str) -> Markup:
    """The Content-Security-Policy that admits only this style sheet and script."""
    return Markup(
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )


def environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        finalize=_visible,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        version=__version__,
        summary_lines=summary_lines,
        figures=figures,
        rates=rates,
        trends=trends,
        plural=plural,
        wilson=wilson,
        Rate=Rate,
    )
    environment.filters.update(percent=percent, number="{:,}".format, plain="{:g}".format)
    return environment


def _visible(value: Any) -> Any:
    """Recorded text at a bounded length, with its control characters spelled out."""
    return visible(clip(value, _LONGEST_TEXT)) if type(value) is str else value


def asset(name: str) -> str:
    return (_FOLDER / "assets" / name).read_text(encoding="utf-8")


def scripts(*names: str) -> str:
    return '"use strict";\n' + "".join(asset(f"{name}.js") for name in names)


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
