"""Follows docs/guides/text-editor.md: runs its commands, makes its edits, and expects what it shows."""

import re
import shlex
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
BLOCKS = re.findall(
    r"```(\w+)\n(.*?)```", (PROJECT / "docs/guides/text-editor.md").read_text("utf-8"), re.DOTALL
)
PREVIEW = "printkit preview\n"


def test_the_guide(run, tmp_path):
    folder, output = tmp_path, ""
    for (kind, body), (_, following) in zip(BLOCKS, [*BLOCKS[1:], ("", "")], strict=True):
        lines = body.splitlines()
        if kind == "diff":
            old, new = ("".join(f"{line[1:]}\n" for line in lines if line[0] != sign) for sign in "+-")
            text = (folder / "deck.toml").read_text("utf-8")
            assert text.count(old) == 1
            (folder / "deck.toml").write_text(text.replace(old, new), "utf-8")
        elif kind == "text":
            assert [line for line in lines if " ".join(line.split()) not in output] == [], output
        elif body != PREVIEW:
            for program, *arguments in map(shlex.split, lines):
                if program == "cd":
                    folder /= arguments[0]
                    continue
                status = int(following.startswith("error"))
                result = run(*arguments, cwd=folder, status=status, env={"PYTHONUTF8": "1"})
                output = " ".join((result.stdout + result.stderr).split())
                assert "warning[" not in output
    assert (folder / "output/harbour-rats/harbour-rats-changes.pdf").is_file()


def test_the_guides_preview(run, tmp_path):
    assert ("sh", PREVIEW) in BLOCKS
    run("new", "game")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", *PREVIEW.split(), "--no-open", "--port", str(port)]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, cwd=tmp_path / "game") as server:
        try:
            for _ in range(300):
                assert server.poll() is None
                try:
                    with direct.open(f"http://127.0.0.1:{port}/", timeout=30) as page:
                        assert page.headers.get_content_type() == "text/html"
                    return
                except OSError:
                    time.sleep(0.1)
            pytest.fail("the preview never answered")
        finally:
            server.terminate()
