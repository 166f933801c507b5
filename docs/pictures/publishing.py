"""The pictures of docs/publishing.md."""

import tempfile
import zipfile
from pathlib import Path

from PIL import Image

from docs.pictures.panels import save, side_by_side
from docs.pictures.printing import render
from printkit import release_deck


def main():
    with tempfile.TemporaryDirectory() as out:
        with zipfile.ZipFile(release_deck("4-walls", out=out).path) as archive:
            archive.extractall(out)
        page = render(Path(out, "4-walls", "START-HERE.pdf"), 0, 2.2)
        cover = Image.open(Path(out, "4-walls", "cover.png")).reduce(2)
        save("publishing-release", side_by_side({"START-HERE.pdf": page, "cover.png": cover}))
