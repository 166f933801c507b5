"""The pictures of docs/templates.md, drawn from the page's own deck and examples."""

import re
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from docs.pictures.panels import DOCS, save, side_by_side
from printkit.base.findings import Findings
from printkit.base.units import parse_size
from printkit.deck.loading.load import load_deck
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.pdf.raster import rasterize

PAGE = (DOCS / "templates.md").read_text("utf-8")
EXAMPLE = re.compile(r"```jinja\n([^`]*)```\n\n!\[.*\]\(images/(.*)\.png\)")
BUNDLED = ("dvorak", "image", "piece", "back")
STRIP, TOKEN = parse_size("64x24mm"), parse_size("40x40mm")


def draw_all(folder, findings):
    """Each picture by its name. The deck is written into `folder`."""
    shutil.copy(Path(__file__).with_name("harbour.svg"), folder)
    (folder / "deck.toml").write_text(re.search(r"```toml\n([^`]*)```", PAGE)[1], "utf-8")
    deck = load_deck(folder)
    findings.extend(deck.findings)
    renderer = FaceRenderer(deck, findings)

    def face(template, dpi, **changes):
        return rasterize(renderer.front(replace(deck.cards[0], template=template, **changes)), dpi)

    pictures = {}
    for example in EXAMPLE.finditer(PAGE):
        source, name = example.groups()
        (folder / f"{name}.j2").write_text(source, "utf-8")
        is_strip = example.start() > PAGE.index("\n## Elements\n")
        image = face(f"{name}.j2", 150, size=STRIP) if is_strip else face(f"{name}.j2", 90)
        pictures[name] = side_by_side({"": image}, space=6)
    bundled = {name: face(name, 76) for name in BUNDLED}
    bundled["piece"] = face("piece", 76, size=TOKEN, text="", flavor="", fields={}, image="")
    bundled["back"] = rasterize(renderer.back(deck.cards[0]), 76)
    pictures["templates-bundled"] = side_by_side(bundled, space=12, caption_size=18)
    renderer.finish()
    return pictures


def main():
    findings = Findings()
    with tempfile.TemporaryDirectory() as folder:
        pictures = draw_all(Path(folder), findings)
    findings.raise_errors()
    for name, picture in pictures.items():
        save(name, picture)
