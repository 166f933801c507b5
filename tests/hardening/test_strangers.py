"""A deck reads nothing outside its root, and runs nothing."""

import os
import shutil

import pytest

from printkit import ReadOptions, load_deck
from printkit.base.bundled.resources import ASSETS
from printkit.base.files.root import Root
from printkit.base.findings import Problem

# By what names a file: its ending, and the keys of the card and of the deck.
NAMERS = {
    "image": (".png", 'image = "{}"', ""),
    "back": (".png", "", 'back = "{}"'),
    "template": (".j2", "", 'template = "{}"'),
    "rules": (".md", "", 'rules = "{}"'),
    "font": (".ttf", '[fonts]\ntitle = "{}"', ""),
    "icon": (".png", 'text = "{{icon:own}}"\n[icons]\nown = "{}"', ""),
    "source": (".csv", '[[source]]\nfile = "{}"', ""),
}


@pytest.fixture
def naming(deck):
    return lambda namer, path: deck(*(keys.format(path) for keys in NAMERS[namer][1:]))


@pytest.fixture
def private(write, picture):
    """Sound files beside the deck's folder."""
    font = min((ASSETS / "fonts").glob("*.ttf")).read_bytes()
    files = {
        ".png": picture("png"),
        ".j2": "<card/>",
        ".md": "Secret",
        ".ttf": font,
        ".csv": "name\nSecret\n",
    }
    return {ending: write(f"private{ending}", content) for ending, content in files.items()}


def _link(path, target):
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("this user may not make symbolic links")


@pytest.mark.parametrize("way", ["up", "absolute", "link"])
@pytest.mark.parametrize("namer", NAMERS)
def test_no_path_leads_outside(naming, private, errors, namer, way):
    target = private[NAMERS[namer][0]]
    path = naming(namer, {"up": f"../{target.name}", "absolute": target.as_posix(), "link": target.name}[way])
    if way == "link":
        _link(path.with_name(target.name), target)
    assert {error.code for error in errors(path, layout="duplex")} == {"outside-root"}


def test_the_deck_file_is_held_to_its_folder_too(write, run, tmp_path):
    (tmp_path / "game").mkdir()
    _link(tmp_path / "game/deck.toml", write("private.txt", "password: hunter2\n"))
    told = run("build", "game", status=1).stderr
    assert "outside-root" in told and "hunter2" not in told
    write("private.txt", '[deck]\nname = "Mine"\n[[card]]\nname = "Rat"\n')
    assert load_deck(tmp_path / "game", ReadOptions(root=tmp_path)).name == "Mine"


@pytest.mark.parametrize("typed", ["//host/share/a.png", "\\\\host\\share\\a.png", "\\??\\UNC\\host\\a.png"])
def test_a_network_path_is_refused_unresolved(tmp_path, monkeypatch, typed):
    root = Root(tmp_path)
    monkeypatch.setattr(Root, "holds", lambda *_: pytest.fail("Windows would have contacted the host"))
    with pytest.raises(Problem, match="leads outside"):
        root.resolve(typed)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes")
@pytest.mark.parametrize("namer", NAMERS)
def test_a_pipe_is_not_waited_for(naming, run, namer):
    path = naming(namer, f"pipe{NAMERS[namer][0]}")
    os.mkfifo(path.with_name(f"pipe{NAMERS[namer][0]}"))
    assert "error[" in run("build", path, "--layout", "duplex", status=1).stderr


def test_too_long_a_name_is_a_missing_template(naming, errors):
    (error,) = errors(naming("template", "a" * 300 + ".j2"))
    assert (error.code, error.position.line) == ("missing-template", 3)


@pytest.mark.skipif(os.name == "nt" or not shutil.which("git"), reason="needs git and a shell")
def test_git_is_not_taken_from_the_decks_folder(deck, write, run):
    folder = deck().parent
    write("game/git", "#!/bin/sh\n: > ran\n").chmod(0o755)
    search = {"PATH": f".{os.pathsep}{os.environ['PATH']}"}  # as Windows always searches
    run("build", "--changed-since", "git:HEAD", cwd=folder, env=search, status=1)
    assert not (folder / "ran").exists()
