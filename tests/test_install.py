"""Installs printkit as a user would, from a wheel and from git, and builds a game with that copy."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pypdf
import pytest

PROJECT = Path(__file__).resolve().parent.parent
SOURCES = (
    "printkit",
    "decks",
    "templates",
    "pyproject.toml",
    "README.md",
    "LICENSE",
    "CREDITS.md",
    ".gitignore",
)
# What a developer's checkout may hold, and a wheel must not.
LITTER = (
    "printkit/__pycache__/old.pyc",
    "printkit/.DS_Store",
    "decks/4-walls/.DS_Store",
    "decks/4-walls/output/4-walls/4-walls-cards.pdf",
    "decks/4-walls/deck.marks.json",
    "templates/classic.j2~",
)
SUFFIXES = {
    ".py",
    ".typed",
    ".json",
    ".ttf",
    ".txt",
    ".tsv",
    ".js",
    ".css",
    ".html",
    ".svg",
    ".png",
    ".po",
    ".toml",
    ".md",
    ".j2",
}


def call(*command, **options):
    result = subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", timeout=600, **options
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


def pip(command, *arguments):
    """Offline: the dependencies and the build backend are those of the tests."""
    call(sys.executable, "-m", "pip", command, "--no-deps", "--no-index", "--no-build-isolation", *arguments)


def copy_sources(folder):
    for name in SOURCES:
        if (PROJECT / name).is_dir():
            shutil.copytree(PROJECT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(PROJECT / name, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source, out = copy_sources(tmp_path_factory.mktemp("source")), tmp_path_factory.mktemp("dist")
    for name in LITTER:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text("litter")
    pip("wheel", "--no-cache-dir", "--wheel-dir", out, source)
    (path,) = out.glob("*.whl")
    return path


@pytest.fixture
def git_url(tmp_path):
    if not shutil.which("git"):
        (pytest.fail if os.environ.get("PRINTKIT_REQUIRE_TOOLS") else pytest.skip)("git is not installed")
    (source := tmp_path / "source").mkdir()
    copy_sources(source)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    for arguments in (("init",), ("add", "."), ("commit", "-m", "All")):
        call(*git, *arguments, cwd=source)
    return f"git+{source.as_uri()}"


def test_the_wheel_holds_the_product_and_nothing_else(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        assert [name for name in names if archive.read(name) == b"litter"] == []
    product = {name for name in names if ".dist-info/" not in name}
    assert [
        name for name in product if not name.startswith("printkit/") or Path(name).suffix not in SUFFIXES
    ] == []
    for folder, place in {"printkit": "", "decks": "printkit/_data/", "templates": "printkit/_data/"}.items():
        files = (path for path in (PROJECT / folder).rglob("*") if path.suffix in SUFFIXES - {".json"})
        assert {place + path.relative_to(PROJECT).as_posix() for path in files} <= product
    assert {"LICENSE", "CREDITS.md"} <= {Path(name).name for name in names}


@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_an_installed_copy_builds_a_game_in_an_empty_folder(source, request, tmp_path):
    site, folder = tmp_path / "site", tmp_path / "empty"
    folder.mkdir()
    pip("install", "--no-compile", "--no-cache-dir", "--target", site, request.getfixturevalue(source))
    installed = {"cwd": folder, "env": {**os.environ, "PYTHONPATH": str(site)}}
    where = call(
        sys.executable, "-c", "from printkit.base.bundled.resources import DECKS; print(DECKS)", **installed
    )
    assert Path(where.strip()).is_relative_to(site.resolve())
    (program,) = site.glob("*/printkit.exe" if os.name == "nt" else "bin/printkit")

    report = call(program, "build", "4-walls", **installed)

    assert "38 cards on 5 A4 sheets" in report and "warning" not in report
    assert len(pypdf.PdfReader(folder / "output/4-walls/4-walls-cards.pdf").pages) == 5
    made = sorted(path.name for path in folder.rglob("*") if path.is_file())
    assert made == [f"4-walls-{part}.pdf" for part in ("booklet", "cards", "pieces", "rules")]
