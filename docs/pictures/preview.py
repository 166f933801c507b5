"""The screenshots of docs/preview.md. They need Playwright, and Chromium on the PATH."""

import io
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from docs.pictures.panels import save

COMMAND = (sys.executable, "-m", "printkit", "preview", "--port", "0", "--no-open")
DRAWN = """() => !document.querySelector('.face.blank, .spinner')
    && [...document.querySelectorAll('.face img')].every((image) => image.complete)"""
CARDS = """\
Card,Kind,Qty,Cost,Attack,Effect,Icon,Playtest notes
Harbour Cat,Crew,3,2,2,"When a rat comes aboard, draw a card.",cat,too strong?
Old Lighthouse,Place,1,4,,Your crew cannot be lost in fog.,lighthouse,
Sudden Squall,Event,2,1,,Each player returns one crew to their hand.,wave-crest,fine
Kraken,Monster,1,7,8,Sink the ship that has the most cargo.,giant-squid,
"""


@contextmanager
def preview_in_a_new_folder(browser):
    with tempfile.TemporaryDirectory() as top:
        (folder := Path(top, "harbour")).mkdir()
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        with subprocess.Popen(COMMAND, cwd=folder, **pipes) as server:
            try:
                page = browser.new_page(viewport={"width": 1280, "height": 760}, bypass_csp=True)
                page.goto(server.stdout.readline().strip())
                yield page
            finally:
                server.terminate()


def shoot(page, name):
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)
    page.wait_for_function(DRAWN)
    save(name, Image.open(io.BytesIO(page.screenshot())))


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with preview_in_a_new_folder(browser) as page:
            click(page, "Copy 4 Walls")
            page.locator(".tile").nth(2).click()
            shoot(page, "preview")
        with preview_in_a_new_folder(browser) as page:
            with page.expect_file_chooser() as chooser:
                click(page, "Choose a file…")
            chooser.value.set_files({"name": "cards.csv", "mimeType": "text/csv", "buffer": CARDS.encode()})
            shoot(page, "preview-start")
            for name in ("Make the game", "Look", "Trading", "Design"):
                click(page, name)
            page.wait_for_timeout(1500)
            page.locator(".overlay").click(position={"x": 120, "y": 45})
            page.get_by_label("Dismiss").click()
            shoot(page, "preview-look")
            click(page, "Table")
            page.set_viewport_size({"width": 1280, "height": 520})
            shoot(page, "preview-table")
