"""The time from saving the deck file, or pressing a key, to the card's new picture on screen."""

import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

from bench import PRINTKIT, Bench, BenchmarkError
from cards import edit_first_card, invent, write_deck

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

MOST_MILLISECONDS = {40: 200, 1000: 500}
TYPED_IN_CARDS, MOST_MILLISECONDS_FOR_A_KEY = 2000, 200
PAUSE_SECONDS = 2
# Notes the clock once the first card has a new picture, decoded, and a frame has been drawn with it.
_WATCH = """(selector) => {
  const image = document.querySelector(selector);
  window.shownAt = 0;
  image.addEventListener("load", async () => {
    await image.decode();
    requestAnimationFrame(() => setTimeout(() => { window.shownAt = Date.now(); }));
  }, { once: true });
}"""
_ALL_DRAWN = """() => {
  const images = [...document.querySelectorAll(".tile img[src]")];
  return images.length && images.every((image) => image.complete && image.naturalWidth);
}"""


def preview(bench: Bench) -> None:
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None or find_spec("playwright") is None:
        bench.report.note("The preview's rows are skipped: they need Chromium and Playwright.")
        return
    from playwright.sync_api import Error, sync_playwright

    try:
        with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
            for size, most in MOST_MILLISECONDS.items():
                count = bench.scaled(size)
                deck = write_deck(bench.folder / f"preview-{count}", invent(count), own_template=False)
                with _serving(bench, deck) as address, browser.new_page() as page:
                    page.goto(address)
                    save = partial(edit_first_card, deck, "Go.")
                    times = [_time(page, ".tile img", save) for _ in range(bench.runs)]
                label = f"Preview of {count:,} cards, from a save to the screen"
                bench.report.timing(label, times)
                bench.report.at_most(label, 1000 * median(times), most, "ms")
            _typing(bench, browser)
    except Error as error:
        raise BenchmarkError(f"the preview failed: {error}") from error


def _typing(bench: Bench, browser: "Browser") -> None:
    count = bench.scaled(TYPED_IN_CARDS)
    deck = write_deck(bench.folder / f"typing-{count}", invent(count), own_template=False)
    with _serving(bench, deck) as address, browser.new_page() as page:
        page.goto(address)
        page.locator(".tile").first.click()
        page.get_by_label("Text", exact=True).focus()
        times = [_time(page, ".stage img", lambda: page.keyboard.press("x")) for _ in range(bench.runs)]
    label = f"Preview of {count:,} cards, from a key to the screen"
    bench.report.timing(label, times)
    bench.report.at_most(label, 1000 * median(times), MOST_MILLISECONDS_FOR_A_KEY, "ms")


@contextmanager
def _serving(bench: Bench, deck: Path) -> Iterator[str]:
    command = [*PRINTKIT, "preview", "--port", "0", "--no-open"]
    environment = bench.environment(bench.new_cache())
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=deck.parent, env=environment, **pipes) as server:
        try:
            address = server.stdout.readline().decode().strip()
            if not address.startswith("http://127.0.0.1:"):
                raise BenchmarkError(f"the preview printed {address!r} in place of its address")
            yield address
        finally:
            server.terminate()


def _time(page: "Page", image: str, change: Callable[[], object]) -> float:
    page.wait_for_function(_ALL_DRAWN, polling=100)
    time.sleep(PAUSE_SECONDS)
    page.evaluate(_WATCH, image)
    changed_at = time.time()
    change()
    return page.wait_for_function("() => window.shownAt", polling=100).json_value() / 1000 - changed_at
