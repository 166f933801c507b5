"""Ink coverage of the bundled games, built normally and with --ink-saver.

    python benchmarks/ink.py [DECK...]

Each page is rendered at 150 dpi. Coverage is the mean of the cyan, magenta and yellow that the pixels would
take (one minus red, green and blue), over the whole page: 0% is blank paper and 100% is solid black. It
estimates what is on the page, not what any one printer spends.
"""

import sys
import tempfile
from statistics import fmean

import pypdfium2
from PIL import ImageStat

from printkit.base.bundled.resources import bundled_games
from printkit.jobs.printing.build import build_deck
from printkit.jobs.printing.run import BuiltFile

DPI = 150


def coverage(file: BuiltFile) -> float:
    document = pypdfium2.PdfDocument(file.path.read_bytes())
    pages = (page.render(scale=DPI / 72).to_pil().convert("RGB") for page in document)
    return fmean(1 - fmean(ImageStat.Stat(page).mean) / 255 for page in pages)


def main() -> None:
    print("| Game | File | Normal | `--ink-saver` | Saved |\n|---|---|--:|--:|--:|")
    for deck in sys.argv[1:] or bundled_games():
        with tempfile.TemporaryDirectory() as folder:
            normal = build_deck(deck, out=f"{folder}/normal")
            saving = build_deck(deck, out=f"{folder}/saving", ink_saver=True)
            for plain, pale in zip(normal.files, saving.files, strict=True):
                if plain.part != "rules":
                    before, after = coverage(plain), coverage(pale)
                    cells = f"{before:.1%} | {after:.1%} | {1 - after / before:.0%}"
                    print(f"| {normal.deck.name} | {plain.part} | {cells} |")


if __name__ == "__main__":
    main()
