"""The screenshots of docs/tutorial.md, taken while its test follows it."""

import shutil

from playwright.sync_api import expect, sync_playwright

from docs.pictures.preview import preview_in_a_new_folder, shoot
from tests.preview.test_tutorial import follow
from tests.preview.user import User


def main():
    expect.set_options(timeout=25_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with preview_in_a_new_folder(browser) as page:
            follow(User(page, None), lambda name: shoot(page, f"tutorial-{name}"))
