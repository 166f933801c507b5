"""A frozen deck as a user gets it: through the command line, and read back from its PDFs."""

import json
import subprocess
import sys
import tomllib
from functools import cached_property
from pathlib import Path

import pypdfium2

from printkit.base.units import MM
from tests.compatibility.promises import as_read

DECKS = sorted(path.parent for path in Path(__file__).with_name("decks").glob("*/deck.toml"))
_PIXELS_PER_POINT = 80 / 72


def expected(deck):
    return tomllib.loads((deck / "expected.toml").read_text("utf-8"))


def words_of(page):
    return [" ".join(line.split()) for line in page.get_textpage().get_text_bounded().splitlines()]


class Printed:
    def __init__(self, deck, out):
        self.deck, self._out = deck, out
        self.report = self.run("build", "--layout", "single", "--no-settings", "--out", out).stderr

    def run(self, command, *options):
        arguments = [sys.executable, "-m", "printkit", command, self.deck, *options]
        result = subprocess.run(
            arguments, capture_output=True, encoding="utf-8", errors="replace", timeout=300
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result

    def pdf(self, part):
        name = self.deck.name
        return pypdfium2.PdfDocument((self._out / name / f"{name}-{part}.pdf").read_bytes())

    @cached_property
    def cards(self):
        return json.loads(self.run("cards", "--format", "json").stdout)

    @cached_property
    def faces(self):
        """The page of each card's first front and back, by a name such as 'ferry-back'."""
        document, faces, page = self.pdf("cards"), {}, 0
        for card in (card for card in self.cards if card["count"]):
            faces[f"{card['id']}-front"], faces[f"{card['id']}-back"] = document[page], document[page + 1]
            page += 2 * card["count"]
        assert page == len(document)
        return faces

    def picture(self, face):
        """With its bleed, and without the cut marks."""
        page = self.faces[face]
        left, bottom, _, _ = page.get_bleedbox()
        return page.render(scale=_PIXELS_PER_POINT, crop=(left, bottom, left, bottom)).to_pil().convert("RGB")

    def lines(self):
        yield from as_read(self.cards)
        pieces = json.loads(self.run("cards", "--format", "json", "--pieces").stdout)
        yield from (f"pieces: {line}" for line in as_read(pieces))
        for name, page in self.faces.items():
            left, bottom, right, top = page.get_trimbox()
            yield f"{name} is {(right - left) / MM:.1f} x {(top - bottom) / MM:.1f} mm"
        for name in expected(self.deck)["lines"]:
            for number, line in enumerate(words_of(self.faces[name]), 1):
                yield f"{name} line {number}: {line}"
