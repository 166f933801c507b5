"""Each limit is refused by name, in a program whose memory and CPU time are capped where the system can."""

import io
import os
import struct
import subprocess
import sys
import zipfile
import zlib

import openpyxl
import pytest

from printkit import load_deck
from tests.conftest import PROJECT

HEAD = '[deck]\nname = "Game"\n'
CARD = '[[card]]\nname = "Rat"\n'
# Far above what a refusal takes, and far below what these files would take without one.
CAPPED = """
import sys
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (800_000_000,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
from printkit.app.cli.app import main
main()
"""


def _png(width, height):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes((width // 8 + 2) * height)))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def _workbook(more_rows):
    book, plain, packed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["name"])
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, True, 1) as new:
        for name in old.namelist():
            start, end, rest = old.read(name).partition(b"</sheetData>")
            with new.open(name, "w") as part:
                part.writelines([start, *(more_rows if end else ()), end, rest])
    return packed.getvalue()


def _repeated_cell(text, times):
    row = f'<table-row number-rows-repeated="{times}"><table-cell><p>{text}</p></table-cell></table-row>'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("content.xml", f"<table>{row}</table>")
    return file.getvalue()


def _svg(body, doctype=""):
    svg = f'{doctype}<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{body}</svg>'
    return {"deck.toml": f'{HEAD}{CARD}image = "a.svg"', "a.svg": svg}


def _template(body):
    return {"deck.toml": f'{HEAD}template = "a.j2"\n{CARD}', "a.j2": f"<card><text>{body}</text></card>"}


EXCESS = {
    "deck": (lambda: {"deck.toml": HEAD + CARD + "#" * 50_000_000}, "50 MB"),
    "list": (lambda: {"a.csv": "name\n" + "a" * 50_000_000}, "50 MB"),
    "workbook": (lambda: {"a.xlsx": _workbook([b" " * 1_000_000] * 500)}, "500 MB"),
    "count": (lambda: {"deck.toml": f"{HEAD}{CARD}count = 100_001"}, "100,000 copies"),
    "cards": (lambda: {"deck.toml": HEAD + CARD * 100_001}, "100,000 copies"),
    "rows": (lambda: {"a.csv": "name\n" + "Rat\n" * 100_001}, "100,000 rows"),
    "workbook rows": (
        lambda: {"a.xlsx": _workbook([b"<row><c><v>1</v></c></row>"] * 100_001)},
        "100,000 rows",
    ),
    "repeated cell": (lambda: {"a.ods": _repeated_cell("a" * 1_000_000, 90_000)}, "50 MB"),
    "wiki cards": (lambda: {"a.txt": "{{card|title=Rat}}\n" * 100_001}, "100,000 cards"),
    "tiles": (
        lambda: {"deck.toml": f'{HEAD}[[piece]]\nname = "Map"\nsize = "500x500cm"\ncount = 999'},
        "sheets",
    ),
    "image": (
        lambda: {"deck.toml": f'{HEAD}{CARD}image = "a.png"', "a.png": _png(15_000, 10_001)},
        "150 mega",
    ),
    "nesting": (lambda: {"deck.toml": f"{HEAD}{CARD}a = {'[' * 101}{']' * 101}"}, "100 levels"),
    "rulebook values": (
        lambda: {
            "deck.toml": f'{HEAD}rules = "a.md"\n{CARD}[values]\nbig = "{"word " * 19_000}"',
            "a.md": "{big} " * 5000,
        },
        "1,000,000 characters",
    ),
    "directive": (
        lambda: {
            "deck.toml": f'{HEAD}rules = "a.md"\n{CARD}',
            "a.md": f"```printkit cover\n{'a.' * 101}a = 1\n```",
        },
        "100 levels",
    ),
    "svg defaults": (
        lambda: _svg("<g/>" * 10_000, f'<!DOCTYPE svg [<!ATTLIST g a CDATA "{"a" * 1_000_000}">]>'),
        "50 MB",
    ),
    "svg reuse": (
        lambda: _svg(f'<path id="a" d="M0 0{" 1 2" * 50_000}"/>' + '<use href="#a"/>' * 10_000),
        "50 MB",
    ),
    "loop": (
        lambda: _template("{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}"),
        "100,000 steps",
    ),
    "recursion": (lambda: _template("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}"), "100 levels"),
    "slow steps": (
        lambda: _template(
            "{% set a = 'é' * 900000 %}{% for _ in range(40000) %}{% set b = a is lower %}{% endfor %}"
        ),
        "1 s a face",
    ),
    "hidden width": (lambda: _template("{{ '%(a%b)999999999d' % {'a%b': 1} }}"), "1,000,000 characters"),
    "strip": (lambda: _template("{{ ('ā' * 400000).strip('Ă' * 400000 ~ 'ā') }}"), "is 100"),
    "trim": (lambda: _template("{{ ('ā' * 400000) | trim('Ă' * 400000 ~ 'ā') }}"), "is 100"),
}


@pytest.fixture
def build_capped(write, tmp_path):
    def build(files):
        paths = [write(name, content) for name, content in files.items()]
        result = subprocess.run(
            [sys.executable, "-c", CAPPED, "build", paths[0].name],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(PROJECT)},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        for path in paths:
            path.unlink()
        assert result.returncode == 1 and "Traceback" not in result.stderr, result.stderr
        return result.stderr

    return build


@pytest.mark.parametrize("name", EXCESS)
def test_excess_is_refused_by_name(build_capped, name):
    files, limit = EXCESS[name]
    (line,) = (line for line in build_capped(files()).splitlines() if line.startswith("error"))
    assert line.startswith("error[limit]") and limit in line


def test_a_workbook_stuffed_with_elements_is_refused(build_capped):
    assert "error[bad-workbook]" in build_capped({"a.xlsx": _workbook([b"<a/>" * 250_000] * 100)})


def test_a_parity_test_cannot_format_text(build_capped):
    assert "error[template-error]" in build_capped(_template("{{ '%9999d' is odd }}"))


@pytest.mark.parametrize("length", [900_000, 1_100_000])
def test_a_megabyte_on_one_card_is_that_cards_overflow(build_capped, length):
    long_card = f'[[card]]\nname = "Long"\ntext = "{"word " * 3000}"\n'
    told = build_capped({"deck.toml": f'{HEAD}{CARD}text = "{"a" * length}"\n{long_card}'})
    assert told.count("error[text-overflow]") == 2
    assert "deck.toml:5:1 (card 'Rat')" in told


def test_an_enormous_value_is_not_quoted_whole(build_capped):
    told = build_capped({"deck.toml": f'{HEAD}{CARD}size = "{"a" * 100_000}"'})
    assert "' is not a size" in told and len(told) < 2000


def test_the_limit_itself_is_allowed(deck):
    assert load_deck(deck("count = 100_000")).cards[0].count == 100_000


def test_blank_formatted_rows_are_no_cards(write):
    rows = [b'<row><c t="inlineStr"><is><t>Rat</t></is></c></row>', *[b"<row><c/></row>"] * 100_001]
    assert [card.name for card in load_deck(write("a.xlsx", _workbook(rows))).cards] == ["Rat"]
