"""Whatever stops a run, earlier output stays as it was."""

import errno
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from printkit import PrintkitError, build_deck, export_deck
from printkit.base.files.output import write_files
from tests.conftest import PROJECT

PIECE = '[[piece]]\nname = "Cheese"\nsize = "20x20mm"'


def _contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def _fail(monkeypatch, method, when, error):
    real = getattr(Path, method)

    def failing(path, *arguments, **options):
        if when(path, *arguments):
            raise error
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, method, failing)


@pytest.fixture
def rebuild(deck, tmp_path):
    """After a first build and export, a changed deck whose every file would differ."""
    out = tmp_path / "output"
    build_deck(deck(PIECE), out=out)
    export_deck(deck(PIECE), to="png", out=out)
    before = _contents(out)
    yield deck(f'text = "Squeak."\n{PIECE}\ncount = 2'), out
    assert _contents(out) == before


FAULTS = {
    "full disk": (
        "open",
        lambda path, mode="r", *_: mode == "wb" and path.stem.endswith("-1"),
        errno.ENOSPC,
        "disk is full",
    ),
    "read-only disk": ("open", lambda _, mode="r", *__: mode == "wb", errno.EROFS, "read-only"),
    "read-only folder": ("open", lambda _, mode="r", *__: mode == "wb", errno.EACCES, "may write"),
    "locked": (
        "open",
        lambda path, mode="r", *_: mode == "r+b" and path.name.endswith(("pieces.pdf", ".json")),
        errno.EACCES,
        "has the file open",
    ),
    # Most Windows viewers let others write to a file, and not replace it.
    "held open": (
        "replace",
        lambda path, target: path.suffix == ".tmp" and target.name.endswith(("pieces.pdf", ".json")),
        errno.EACCES,
        "has the file open",
    ),
}


@pytest.mark.parametrize("has_links", [True, False])
@pytest.mark.parametrize("command", ["build", "export"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_write_changes_nothing(rebuild, monkeypatch, fault, command, has_links):
    (path, out), (method, when, number, hint) = rebuild, FAULTS[fault]
    with monkeypatch.context() as patch, pytest.raises(PrintkitError) as refusal:
        _fail(patch, method, when, OSError(number, os.strerror(number)))
        if not has_links:
            patch.setattr(os, "link", _no_links)
        build_deck(path, out=out) if command == "build" else export_deck(path, to="png", out=out)
    (error,) = (finding for finding in refusal.value.findings if finding.severity == "error")
    assert error.code == "cannot-write" and hint in error.hint


def _no_links(*_, **__):
    raise OSError(errno.EPERM, "as on a memory stick")


def test_an_interrupt_between_files_puts_the_first_back(write, tmp_path, monkeypatch):
    files = [write("first", "old"), tmp_path / "added", write("last", "old")]
    _fail(
        monkeypatch, "replace", lambda path, to: (path.suffix, to.name) == (".tmp", "last"), KeyboardInterrupt
    )
    with pytest.raises(KeyboardInterrupt):
        write_files(dict.fromkeys(files, b"new"))
    assert _contents(tmp_path) == {files[0]: b"old", files[2]: b"old"}


def _build_with(prelude, path, out):
    program = f"import signal, pathlib\n{prelude}\nfrom printkit.app.cli.app import main\nmain()"
    return subprocess.run(
        [sys.executable, "-c", program, "build", path, "--out", out],
        env={**os.environ, "PYTHONPATH": str(PROJECT)},
        capture_output=True,
        encoding="utf-8",
    )


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_in_mid_write_is_told_and_tidied(rebuild, number):
    prelude = (
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"pathlib.Path.chmod = lambda *_: signal.raise_signal({int(number)})"
    )
    result = _build_with(prelude, *rebuild)
    assert (result.returncode, result.stderr) == (128 + number, "Interrupted.\n")


def test_an_interrupt_while_loading_shows_no_traceback(run, write, tmp_path):
    write("typer.py", "raise KeyboardInterrupt")
    assert run("build", env={"PYTHONPATH": f"{tmp_path}{os.pathsep}{PROJECT}"}, status=130).stderr == ""


def test_running_out_of_memory_is_told(rebuild):
    result = _build_with("pathlib.Path.chmod = lambda *_: bytes(2**62)", *rebuild)
    assert result.returncode == 1 and result.stderr.startswith("error[out-of-memory]")


@pytest.mark.skipif(os.name == "nt", reason="Windows may refuse one of the two, with cannot-write")
def test_builds_into_one_folder_leave_whole_files(deck, run, tmp_path):
    path, papers = deck(PIECE), ["a4", "letter"]
    for paper in papers:
        build_deck(path, out=tmp_path / paper, paper=paper)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda paper: run("build", path, "--paper", paper), papers * 2))
    written = _contents(tmp_path / "output")
    assert sorted(file.name for file in written) == ["game-cards.pdf", "game-pieces.pdf"]
    for file, data in written.items():
        assert data in [(tmp_path / paper / "game" / file.name).read_bytes() for paper in papers]
