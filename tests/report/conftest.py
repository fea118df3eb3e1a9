import shutil

import pytest

from tests.support.project import need


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    need(chromium, "needs chromium on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        need(False, "needs playwright")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a report. By the end of the test it must have asked for nothing else, and logged no error."""
    pages, requests, complaints = [], [], []

    def open_report(path, **options):
        pages.append(page := browser.new_page(**options))
        page.set_default_timeout(10_000)
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.goto(path.as_uri())
        return page

    yield open_report
    for page in pages:
        page.close()
    assert (requests, complaints) == ([], [])
