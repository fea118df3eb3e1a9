"""What the browser tests of the HTML report share."""

HOSTILE = (
    '</script><script>window.ran=1</script><img src="pixel.png" onerror="window.ran=1"><!--<script>'
    "<!-- data -->{{ 7 * 7 }}\x1b[31m\u202e"
)


def log_case(checks, *columns):
    return {
        "outputs_glob": "log.jsonl",
        "columns": {name: name for name in ("id", "output", *columns)},
        "checks": checks,
    }


def ids(page):
    return page.locator(".opener").all_inner_texts()


def opened(page, output_id):
    page.fill("#search", output_id)
    page.get_by_role("button", name=output_id, exact=True).click()
    return page.locator(".detail")


def html_of(project, rows, checks, *flags, **keys):
    """Runs a case over a log, with a column for each part that its first row has."""
    columns = [name for name in ("source", "expected", "group") if name in rows[0]]
    project.write({"case.yml": {**log_case(checks, *columns), **keys}, "log.jsonl": rows})
    project.gate("run", "--html", "report.html", *flags)
    return project.path / "report.html"


def texts(within, selector):
    return [" ".join(text.split()) for text in within.locator(selector).all_inner_texts()]
