import os
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parent.parent


@pytest.fixture(autouse=True)
def private_user_folders(tmp_path_factory, monkeypatch):
    """No test sees or changes the settings and the cache of whoever runs it."""
    home = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("PRINTKIT_CONFIG_DIR", str(home / "config"))
    monkeypatch.setenv("PRINTKIT_CACHE_DIR", str(home / "cache"))


@pytest.fixture
def run(tmp_path):
    """Run the real program in the test's own folder."""

    def run_printkit(*arguments, status=0, cwd=tmp_path, env=None):
        result = subprocess.run(
            [sys.executable, "-m", "printkit", *map(str, arguments)],
            cwd=cwd,
            env={**os.environ, "PYTHONPATH": str(PROJECT), **(env or {})},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=300,
        )
        assert "Traceback" not in result.stderr, result.stderr
        assert status is None or result.returncode == status, result.stdout + result.stderr
        return result

    return run_printkit


@pytest.fixture
def write(tmp_path):
    """Write a file into the test's own folder."""

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def shared():
    """The folder of other people's real files, which lies beside some checkouts."""
    folder = PROJECT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("no ../shared folder")
    return folder
