"""The screenshot of docs/preview.md. It needs Playwright, and Chromium on the PATH."""

import io
import shutil
import subprocess
import sys

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from docs.pictures.panels import save

COMMAND = (sys.executable, "-m", "printkit", "preview", "4-walls", "--port", "0", "--no-open")
# The first rows of cards, and the one that is open.
DRAWN = """() => [...document.querySelectorAll('.tile img')].slice(0, 8)
    .concat(document.getElementById('editor-face')).every((image) => image.complete && image.naturalWidth)"""


def screenshot(address):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 720}, bypass_csp=True)
        page.goto(f"{address}#zoom=160")
        page.locator('.tile[data-id="bazooka-bubblegum"]').dispatch_event("click")
        expect(page.locator("#status")).to_have_text("Up to date", timeout=60_000)
        page.locator("main").evaluate("(main) => main.scrollTo(0, 0)")
        page.wait_for_function(DRAWN)
        page.wait_for_timeout(1000)
        return Image.open(io.BytesIO(page.screenshot()))


def main():
    with subprocess.Popen(COMMAND, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            save("preview", screenshot(server.stdout.readline().strip()))
        finally:
            server.terminate()
