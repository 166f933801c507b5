"""The files of a build or an export: made in a temporary folder, shown as pages, and downloaded."""

import os
import shutil
import zipfile
from collections import deque
from pathlib import Path

from starlette.responses import FileResponse, Response

from printkit.app.preview.making import MAKERS, arguments_for, make
from printkit.app.preview.routes.edits import Edits
from printkit.app.preview.routes.faces import MOST_PIXELS, png
from printkit.app.preview.routes.page import Given
from printkit.app.preview.studio import Studio
from printkit.outputs.pdf.raster import pdf_page_picture

_MOST_KEPT = 6


class Made:
    def __init__(self, studio: Studio, edits: Edits) -> None:
        self._studio, self._edits = studio, edits
        self._results: dict[str, tuple[str, dict[str, Path]]] = {}
        self._kept: dict[str, deque[str]] = {"pages": deque(), "files": deque()}

    def make(self, given: Given) -> Given:
        """With `isPreview`, a later request takes its place, and nothing is marked. `draft` is an action."""
        studio, command = self._studio, MAKERS[MAKERS.index(given["command"])]
        lane, chosen = "pages" if given.get("isPreview") else "files", dict(given["options"])
        if lane == "pages":
            chosen.pop("--mark", None)
        path, reading = studio.source
        if path is None:
            raise LookupError("there is no deck yet")
        contents = self._edits.contents_after(given["draft"]) if given.get("draft") else {}
        out = studio.scratch / "made" / (name := os.urandom(8).hex())
        self._keep(lane, name)
        arguments = arguments_for(command, chosen, path, reading, studio.scratch)
        result = studio.helpers[lane].call(make, command, arguments, out, studio.folder, contents)
        if "errors" not in result:
            top = out / result.pop("top")
            slug = studio.snapshot.deck.slug if studio.snapshot else "game"
            title = "-".join(filter(None, (slug, str(chosen.get("--to", "")))))
            self._results[name] = title, {file["name"]: top / file["name"] for file in result["files"]}
        return result | {"id": name}

    def file(self, given: Given) -> Response:
        path = self._results[given["id"]][1][given["name"]]
        return FileResponse(path, filename=path.name, media_type="application/octet-stream")

    def archive(self, given: Given) -> Response:
        title, files = self._results[given["id"]]
        path = self._studio.scratch / "made" / given["id"] / ".all.zip"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, file in files.items():
                archive.write(file, name)
        return FileResponse(path, filename=f"{title}.zip", media_type="application/zip")

    def page(self, given: Given) -> Response:
        path = self._results[given["id"]][1][given["name"]]
        if path.suffix != ".pdf":
            raise LookupError(path.name)
        return png(
            pdf_page_picture(
                path, given["page"], (min(max(int(given["width"]), 16), MOST_PIXELS), MOST_PIXELS)
            )
        )

    def _keep(self, lane: str, name: str) -> None:
        kept = self._kept[lane]
        kept.append(name)
        finished = [old for old in kept if old in self._results]
        for old in finished[:-_MOST_KEPT]:
            kept.remove(old)
            del self._results[old]
            shutil.rmtree(self._studio.scratch / "made" / old, ignore_errors=True)
