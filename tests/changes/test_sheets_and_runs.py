import subprocess
import sys
import threading

import openpyxl
import pytest

from printkit import PrintkitError, ReadOptions, build_deck, diff_decks, load_deck
from printkit.analysis.changes.marks import marking, read_mark
from printkit.base.files.output import write_files


def save(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, cards in sheets.items():
        sheet = book.create_sheet(title)
        for row in [("Name", "Text"), *cards.items()]:
            sheet.append(row)
    book.save(path)


def test_each_sheet_has_its_own_marks(tmp_path):
    def build(sheet, **more):
        return build_deck(path, out=tmp_path, options=ReadOptions(sheet=sheet), **more)

    def codes(result):
        return [finding.code for finding in result.findings if finding.severity == "warning"]

    path = tmp_path / "game.xlsx"
    save(path, Heroes={"Ann": "Run."}, Foes={"Orc": "Bite."})
    assert codes(build(None, mark="t")) == codes(build("Heroes")) == []
    with pytest.raises(PrintkitError, match="of another sheet: 'Heroes'"):
        build("Foes", changed_since="mark:t")
    assert codes(build("Foes", mark="t")) == ["sheet-replaced"]
    save(path, Heroes={"Ann": "Walk."}, Foes={"Orc": "Bite."})
    assert build("1", changed_since="mark:t").pull == (("Ann", 1),)
    assert build("Foes", changed_since="mark:t").pull == ()
    save(path, Heroes={"Ann": "Walk."}, Monsters={"Orc": "Bite."})
    assert diff_decks("mark:t", path, options=ReadOptions(sheet="Monsters")).changed == ()


def test_a_second_run_waits_and_keeps_the_first_ones_mark(game, tmp_path):
    other = threading.Thread(target=build_deck, args=[game.path], kwargs={"out": tmp_path, "mark": "two"})
    with marking(load_deck(game.path), "one") as files:
        other.start()
        other.join(1)
        write_files(files)
    other.join()
    assert all(read_mark(game.path, name).cards for name in ("one", "two"))
    assert not list(game.folder.glob(".printkit*"))


KILLED = """
import os, sys
from pathlib import Path
from printkit.base.files import output
def set_aside_and_die(path, spare):
    path.replace(spare)
    os._exit(9)
output._set_aside = set_aside_and_die
output.write_files({Path(sys.argv[1], name): b"new" for name in "ab"})
"""


def test_the_next_run_clears_up_after_a_killed_one(tmp_path):
    (tmp_path / "a").write_bytes(b"earlier")
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path]).returncode == 9
    (tmp_path / ".printkit-0123abcd-0.tmp").write_bytes(b"from printkit 0.1.0")
    write_files({tmp_path / "c": b"c"})
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": b"earlier", "c": b"c"}


def test_the_files_of_a_live_run_are_left_alone(tmp_path):
    def slowly():
        yield tmp_path / "a", b"a"
        write_files({tmp_path / "c": b"c"})
        yield tmp_path / "b", b"b"

    write_files(slowly())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b", "c"]


def test_a_paper_that_is_dropped_is_named(game, run):
    result = run("build", "game", "--paper", "a4", "--paper=letter")
    assert "Letter sheet" in result.stdout
    assert "letter is used, and a4 dropped" in result.stderr
