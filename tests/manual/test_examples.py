"""Runs the manual's examples, but for those that the tests of their own packages run."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib

import openpyxl
import pytest
from PIL import Image

import printkit
from docs.pictures import templates
from printkit.base.bundled.resources import DECKS
from printkit.base.findings import Findings
from tests.faces.reference_pictures import look_alike
from tests.manual.pages import PAGES, PROJECT, blocks_of, text_of, tokens_of

SHELLS = ("sh", "console")
LANGUAGES = {*SHELLS, "python", "toml", "jinja", "markdown", "text", "diff"}
ROWS = [
    ["Name", "Type", "Count", "Text"],
    ["Stowaway", "Rat", 3, "Hide."],
    ["Whistle", "Tool", 2, "Draw a card."],
]
# These pages speak to someone who stands in a deck's folder.
INSIDE_A_DECK = ("changes.md", "preview.md")
# Lines that set up or measure the project, which this test cannot run inside itself.
OUT_OF_REACH = re.compile(
    r"(pip|pipx|uv|git) |python3? (-m (pip|venv)|benchmarks/|run\.py (test|lint))|\.ci/run"
)
RULEBOOK_DECK = """
[deck]
name = "Harbour Rats"
rules = "rules.md"
[values]
hand_size = 5
[[card]]
name = "Stowaway"
text = "Hide."
[[card]]
name = "Whistle"
[[piece]]
name = "Cheese counter"
size = "20x20mm"
"""


def pages_with(*languages, but=()):
    return [name for name in PAGES if blocks_of(name, *languages) and name not in but]


@pytest.fixture
def desk(tmp_path, write):
    """A folder with the card lists that the manual speaks of."""
    write("cards.csv", "".join(",".join(map(str, row)) + "\n" for row in ROWS))
    workbook = openpyxl.Workbook()
    for row in ROWS:
        workbook.active.append(row)
    workbook.save(tmp_path / "cards.xlsx")
    return tmp_path


def write_rulebook(page, write):
    write("harbour-rats/rules.md", "\n".join(blocks_of(page, "markdown")))
    return write("harbour-rats/deck.toml", RULEBOOK_DECK)


def warnings(findings):
    return [finding for finding in findings if finding.severity != "notice"]


def test_every_block_is_of_a_kind_that_is_run():
    for name in PAGES:
        assert {token.info for token in tokens_of(text_of(name)) if token.type == "fence"} <= LANGUAGES, name
    assert set(pages_with("diff")) == {"guides/text-editor.md"}
    assert set(pages_with("jinja")) == {"templates.md"}


def commands_of(page):
    """Each command, with the lines that the page says it prints."""
    blocks = [token for token in tokens_of(text_of(page)) if token.block]
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        commands = []
        for line in block.content.splitlines() if block.info in SHELLS else ():
            if block.info == "console" and not line.startswith("$ "):
                commands[-1][1].append(line)
            elif line.strip() and not line.startswith("#"):
                commands.append((line.removeprefix("$ "), []))
        if commands and following and following.info == "text":
            commands[-1][1].extend(following.content.splitlines())
        yield from commands


def start_and_stop_preview(arguments, folder):
    command = [sys.executable, "-m", "printkit", *arguments, "--no-open", "--port", "0"]
    environment = {**os.environ, "PYTHONPATH": str(PROJECT)}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout.readline().startswith("http://127.0.0.1:")
        finally:
            server.terminate()


@pytest.mark.parametrize("page", pages_with(*SHELLS, but=["guides/text-editor.md"]))
def test_commands(page, desk, run):
    folder = printkit.new_deck(desk / "game").path.parent if page in INSIDE_A_DECK else desk
    for line, shown in commands_of(page):
        if OUT_OF_REACH.match(line):
            continue
        program, *arguments = shlex.split(re.sub(r"^python3? run\.py", "printkit", line), comments=True)
        if program == "cd":
            folder /= arguments[0]
            folder.mkdir(exist_ok=True)
            continue
        assert program == "printkit", line
        if arguments[0] == "preview":
            start_and_stop_preview(arguments, folder)
            continue
        fewer_games = ["--games", "20"] if arguments[0] == "playtest" and not shown else []
        result = run(*arguments, *fewer_games, cwd=folder, env={"PYTHONUTF8": "1"})
        output = " ".join((result.stdout + result.stderr).split())
        assert "warning[" not in output, line
        assert [each for each in shown if " ".join(each.split()) not in output] == [], output


@pytest.mark.parametrize("page", pages_with("python"))
def test_python(page, desk, write, monkeypatch, capsys):
    write_rulebook(page, write)
    monkeypatch.chdir(desk)
    for source in blocks_of(page, "python"):
        exec(compile(source, page, "exec"), {})
        assert "print(" not in source or capsys.readouterr().out.strip()


@pytest.mark.parametrize(
    "page", pages_with("toml", but=["deck-file.md", "checks.md", "findings.md", "expansions.md"])
)
def test_toml(page, write, tmp_path):
    for number, source in enumerate(blocks_of(page, "toml")):
        folder, document = tmp_path / str(number), tomllib.loads(source)
        if "require" in document:
            shutil.copytree(DECKS / "4-walls", folder)
            source = (folder / "deck.toml").read_text("utf-8") + source
        elif "deck" not in document:
            source = f'[deck]\nname = "Example"\n{source}\n[[card]]\nname = "Example"\n'
        path = write(f"{number}/deck.toml", source)
        if rules := document.get("deck", {}).get("rules"):
            write(f"{number}/{rules}", "Play a card.")
        found = warnings(printkit.check_deck(path).findings)
        assert [finding for finding in found if finding.code != "missing-art"] == []


@pytest.mark.parametrize("page", pages_with("markdown", but=["findings.md"]))
def test_rulebook_markdown(page, write, tmp_path):
    result = printkit.build_deck(write_rulebook(page, write), out=tmp_path, parts="rules")
    assert [file.part for file in result.files] == ["rules", "booklet"]
    assert warnings(result.findings) == []


def test_each_example_of_a_template_draws_the_picture_below_it(tmp_path):
    findings = Findings()
    pictures = templates.draw_all(tmp_path, findings)
    # One wide picture shows every template, and so is cropped where it is the whole card.
    assert [finding for finding in findings if finding.code != "picture-cropped"] == []
    assert len(templates.EXAMPLE.findall(templates.PAGE)) == len(blocks_of("templates.md", "jinja"))
    for name, picture in pictures.items():
        with Image.open(PROJECT / "docs" / "images" / f"{name}.png") as shown:
            assert look_alike(picture, shown), f"{name}: run python -m docs.pictures templates"
