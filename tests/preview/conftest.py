import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.preview.user import DECK, RULES, User

PROJECT = Path(__file__).resolve().parents[2]


def pytest_collection_modifyitems(items):
    """A browser races with the page on a busy machine. pytest's summary counts the reruns."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.flaky(reruns=2))


@pytest.fixture
def serve(tmp_path):
    """Start the real preview on a free loopback port, and give its address."""
    servers = []

    def start(*arguments, port=0):
        command = [sys.executable, "-m", "printkit", "preview", *arguments, "--port", str(port), "--no-open"]
        environment = {**os.environ, "PYTHONPATH": str(PROJECT)}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        servers.append(subprocess.Popen(command, cwd=tmp_path, env=environment, **pipes))
        return servers[-1].stdout.readline().strip()

    def stop():
        while servers:
            server = servers.pop()
            server.terminate()
            errors = server.communicate(timeout=30)[1]
            assert "Traceback" not in errors, errors

    start.stop = stop
    yield start
    stop()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        (pytest.fail if os.environ.get("PRINTKIT_REQUIRE_TOOLS") else pytest.skip)(
            "Chromium is not installed"
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def user(browser, serve):
    from playwright.sync_api import expect

    expect.set_options(timeout=45_000)
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(45_000)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
    yield User(context.new_page(), serve)
    context.close()
    assert not faults


@pytest.fixture
def deck(write):
    write("rules.md", RULES)
    return write("deck.toml", DECK)
