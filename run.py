"""Sets printkit up in ./.venv, then runs it. It needs only Python 3.11 or later.

python3 run.py build    build the three games into ./output; any other printkit command works too
python3 run.py test     run the tests; further arguments go to pytest
python3 run.py lint     check style, types and the direction of imports
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
ENVIRONMENT = PROJECT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / ("python.exe" if os.name == "nt" else "python"))
PIP_ZIPAPP = "https://bootstrap.pypa.io/pip/pip.pyz"
LINTERS = (("ruff", "check", "."), ("ruff", "format", "--check", "."), ("mypy",), ("lint-imports",))


def works(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def make_environment() -> None:
    if works(PYTHON, "-m", "pip", "--version"):
        return
    print(f"Making {ENVIRONMENT}", file=sys.stderr)
    venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt")
    # Debian and Ubuntu leave ensurepip out of their Python.
    if works(PYTHON, "-m", "ensurepip") or works(
        sys.executable, "-m", "pip", "--python", PYTHON, "install", "pip"
    ):
        return
    with tempfile.TemporaryDirectory() as folder, urllib.request.urlopen(PIP_ZIPAPP, timeout=60) as download:
        zipapp = Path(folder, "pip.pyz")
        zipapp.write_bytes(download.read())
        subprocess.run([PYTHON, str(zipapp), "install", "--quiet", "pip"], check=True)


def install(extra: str) -> None:
    """Install the project, unless that was done since its dependencies changed or its folder moved."""
    wanted = hashlib.sha256((PROJECT / "pyproject.toml").read_bytes() + bytes(PROJECT)).hexdigest()
    receipt = ENVIRONMENT / f"printkit-{extra or 'core'}.installed"
    if receipt.is_file() and receipt.read_text() == wanted and Path(PYTHON).exists():
        return
    make_environment()
    print("Installing printkit and what it needs, once", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--editable", f".[{extra}]" if extra else "."], cwd=PROJECT, check=True)
    receipt.write_text(wanted)


def lint_page() -> int:
    """The preview's JavaScript. Only this needs Node, so it is skipped without it, except in CI."""
    if not (npm := shutil.which("npm")):
        print("The preview's page was not linted: that needs Node.", file=sys.stderr)
        return int(bool(os.environ.get("PRINTKIT_REQUIRE_TOOLS")))
    commands = (["install", "--silent", "--no-package-lock"], ["run", "--silent", "lint"])
    return max(subprocess.call([npm, *command], cwd=PROJECT / ".ci" / "page") for command in commands)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before pip can refuse)
        sys.exit("printkit needs Python 3.11 or later: https://www.python.org/downloads/")
    command = arguments[0] if arguments else ""
    try:
        install(command if command in ("test", "lint") else "")
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Setting up failed: {error}\nThe first run needs the network. Check it, and run this again."
        )
    if command == "test":
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=PROJECT)
    if command == "lint":
        statuses = [subprocess.call([PROGRAMS / name, *rest], cwd=PROJECT) for name, *rest in LINTERS]
        return max(*statuses, lint_page())
    # Without -P, a .py file in a stranger's deck folder could be imported in place of a library.
    return subprocess.call([PYTHON, "-P", "-m", "printkit", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
