"""The pictures of docs/guides, made from the guides' own examples."""

import re
import shutil
import tempfile
from pathlib import Path

import pypdfium2

from docs.pictures.panels import DOCS, save, side_by_side
from printkit import ReadOptions, build_deck, load_deck
from printkit.base.findings import Findings
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.pdf.raster import rasterize

HEAD = '[deck]\nname = "Harbour Rats"\ntemplate = "market"\n'
CARDS = """
[[card]]
name = "Stowaway"
type = "Rat"
text = "Board any ship in the harbour."
image = "harbour.svg"
[[card]]
name = "Whistle"
type = "Tool"
text = "Every rat hides until your next turn."
image = "icon:whistle"
[[card]]
name = "Raid the Galley"
type = "Trick"
text = "Gain 3 cheese. Each other player gains 1 cheese."
"""


def _guide(name):
    return (DOCS / "guides" / f"{name}.md").read_text("utf-8")


def _row(images):
    return side_by_side({" " * index: image for index, image in enumerate(images)}, space=14, caption_size=8)


def _cards(deck):
    renderer = FaceRenderer(deck, Findings())
    return _row([rasterize(renderer.front(card), 200).reduce(2) for card in deck.cards])


def _save(name, picture):
    save(f"guide-{name}", picture, has_gradients=True)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "cards.md").write_text(_guide("spreadsheet").split("\n\n")[2], "utf-8")
        _save("spreadsheet", _cards(load_deck(folder / "cards.md", ReadOptions(template="trading"))))

        shutil.copy(Path(__file__).with_name("harbour.svg"), folder)
        symbols = re.search(r"```toml\n([^`]*)```", _guide("pictures"))[1]
        (folder / "deck.toml").write_text(HEAD + symbols + CARDS, "utf-8")
        _save("pictures", _cards(load_deck(folder)))

        rules = re.search(r"````markdown\n(.*?)````", _guide("rulebook"), re.DOTALL)[1]
        (folder / "rules.md").write_text(rules, "utf-8")
        (folder / "deck.toml").write_text(
            f'{HEAD}rules = "rules.md"\n[values]\nhand_size = 5\n{CARDS}', "utf-8"
        )
        book = build_deck(folder, out=folder / "output", parts="rules").files[0].path.read_bytes()
        _save("rulebook", _row([page.render(0.9).to_pil() for page in pypdfium2.PdfDocument(book)][:2]))
