"""Take the README's picture of the HTML report: python tests/tools/screenshot_report.py

It runs some examples as they pass, then with the regressions of two of them. Needs chromium and playwright.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
REGRESSED = ("invoice_extraction", "receipts")
UNCHANGED = ("agent_tools", "cited_answer", "memory")


def gate(folder, *flags):
    subprocess.run([sys.executable, "-m", "aiqg_plus", "run", "cases", *flags], cwd=folder, check=False)


def main():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        for case in REGRESSED + UNCHANGED:
            shutil.copytree(ROOT / "examples/passing" / case, folder / "cases" / case)
        gate(folder, "--results", "baseline.jsonl")
        for case in REGRESSED:
            shutil.copytree(ROOT / "examples/regressions" / case, folder / "cases" / case, dirs_exist_ok=True)
        gate(folder, "--baseline", "baseline.jsonl", "--html", "report.html")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-lcd-text"])
        page = browser.new_page(viewport={"width": 1200, "height": 800})
        page.goto((folder / "report.html").as_uri())
        cases = page.locator("#by-case").bounding_box()
        shown = {"x": 0, "y": 0, "width": 1200, "height": cases["y"] + cases["height"] + 8}
        page.screenshot(path=ROOT / "docs/images/report.png", clip=shown, full_page=True)


if __name__ == "__main__":
    main()
