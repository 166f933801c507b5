"""The pictures of docs/publishing.md, and those of docs/export.md but for its screenshot."""

import io
import tempfile
import zipfile
from pathlib import Path

import resvg_py
from PIL import Image

from docs.pictures.panels import save, side_by_side
from docs.pictures.printing import render
from printkit import export_deck, release_deck


def main():
    with tempfile.TemporaryDirectory() as out:
        with zipfile.ZipFile(release_deck("4-walls", out=out).path) as archive:
            archive.extractall(out)
        page = render(Path(out, "4-walls", "START-HERE.pdf"), 0, 2.2)
        cover = Image.open(Path(out, "4-walls", "cover.png")).reduce(2)
        save("publishing-release", side_by_side({"START-HERE.pdf": page, "cover.png": cover}))

        folder = export_deck("solitaire-roguelike", to="cut", out=out, round_corners=True).folder
        sheet = render(folder / "silhouette" / "solitaire-roguelike-sheets.pdf", 1, 1.8)
        svg = (folder / "silhouette" / "sheet-02.svg").read_text().replace('"0.1"', '"0.6"')
        lines = resvg_py.svg_to_bytes(svg_string=svg, width=sheet.width, dpi=96, background="white")
        save("export-cut", side_by_side({"the sheet": sheet, "its SVG": Image.open(io.BytesIO(lines))}))
