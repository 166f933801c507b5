"""The French 4 Walls is complete, up to date and fits. When the English changes, run `printkit translate`."""

import re
import shutil

import polib
import pypdfium2
import pytest

import printkit
from printkit.base.bundled.resources import DECKS

FOLDER = DECKS / "4-walls"
PO = FOLDER / "translations" / "fr.po"


def entries(path):
    return {(e.msgctxt, e.msgid, e.msgstr, e.fuzzy, e.obsolete) for e in polib.pofile(str(path))}


def test_translating_again_finds_nothing_to_add_review_or_drop(tmp_path):
    result = printkit.translate_deck(shutil.copytree(FOLDER, tmp_path / "game"), "fr")
    assert (result.missing, result.fuzzy) == (0, 0)
    assert entries(result.path) == entries(PO) and not any(entry[-1] for entry in entries(PO))


def test_it_passes_the_strict_check(run):
    run("check", "4-walls", "--strict", "--language", "fr")


def test_it_has_french_typography():
    slip = re.compile(r"""['"]|[^\xa0\u202f][:;!?»]|«[^\xa0]""")
    words = [re.sub(r"{[^{}]*}|\[\[.*?]]", "x", entry.msgstr) for entry in polib.pofile(str(PO))]
    assert [text for text in words if slip.search(text)] == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_it_prints_on_as_many_pages_as_the_english(tmp_path, paper):
    options, parts = printkit.ReadOptions(language="fr"), "cards,pieces,rules,box"
    built = printkit.build_deck(FOLDER, out=tmp_path, paper=paper, parts=parts, options=options)
    assert [finding for finding in built.findings if finding.severity != "notice"] == []
    pdfs = {file.part: pypdfium2.PdfDocument(file.path.read_bytes()) for file in built.files}
    pages = {"cards": 5, "pieces": 3, "rules": 12, "booklet": 6, "box": 1}
    assert {part: len(pdf) for part, pdf in pdfs.items()} == pages
    cover, box = (
        " ".join(pdfs[part][0].get_textpage().get_text_bounded().split()) for part in ("rules", "box")
    )
    assert "Joueurs : 2-4" in cover
    assert "modèle de langage" in cover and "modèle de langage" in box
