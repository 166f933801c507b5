"""What the page can ask for. These addresses are the page's own, and no interface for other programs."""

import json
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from printkit.app.preview import editing
from printkit.app.preview.documents import Order, documents
from printkit.app.preview.snapshot import Snapshot, handle
from printkit.app.preview.studio import Studio
from printkit.base.findings import PrintkitError, errors_in
from printkit.base.units import INCH
from printkit.deck.model import Card
from printkit.jobs.printing.documents import Document
from printkit.outputs.pdf.raster import image_file, rasterize
from printkit.outputs.pdf.writer import write_pdf
from printkit.scene.items import Drawing, Page

Given = dict[str, Any]
"""A request's path, query and body, together."""
_PAGE = Path(__file__).parent / "page"
_MEDIA = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_MOST_FACES_KEPT = 2000
_MOST_PIXELS = 2400


def make_app(studio: Studio) -> Starlette:
    desk = _Desk(studio)
    reads = {
        "/": desk.page_file,
        "/page/{name}": desk.page_file,
        "/news": desk.news,
        "/form": desk.form,
        "/face/{key}.png": desk.face,
        "/documents": desk.documents,
        "/document/{name}/{page:int}.png": desk.document_page,
        "/document/{name}.pdf": desk.document_pdf,
    }
    posts = {"/faces": desk.faces, "/draft": desk.draft, "/save": desk.save}
    routes = [Route(path, _endpoint(answer, studio)) for path, answer in reads.items()]
    routes += [Route(path, _endpoint(answer, studio), methods=["POST"]) for path, answer in posts.items()]
    return Starlette(routes=routes)


def _endpoint(answer: Callable[[Given], Any], studio: Studio) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        given: Given = {**request.query_params, **request.path_params}
        try:
            if request.method == "POST":
                # No form on another site can send this type.
                if request.headers.get("content-type") != "application/json":
                    raise HTTPException(415)
                given |= json.loads(await request.body())
            result = await run_in_threadpool(answer, given)
        except PrintkitError as error:
            errors = errors_in(error.findings)
            return JSONResponse({"errors": studio.describe(errors)}, 409)
        except (LookupError, ValueError, TypeError):
            raise HTTPException(404) from None
        return result if isinstance(result, Response) else JSONResponse(result)

    return endpoint


class _Desk:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._faces: OrderedDict[str, Drawing] = OrderedDict()
        self._page_files = {path.name: path for path in _PAGE.iterdir() if path.suffix in _MEDIA}

    @property
    def _snapshot(self) -> Snapshot:
        if self._studio.snapshot is None:
            raise HTTPException(404)
        return self._studio.snapshot

    def page_file(self, given: Given) -> Response:
        path = self._page_files[given.get("name", "index.html")]
        return Response(path.read_bytes(), media_type=_MEDIA[path.suffix])

    def news(self, given: Given) -> Given:
        return self._studio.news(int(given["since"]))

    def faces(self, given: Given) -> Given:
        snapshot = self._snapshot
        wanted = (name for name in given["ids"] if name in snapshot.cards)
        return {name: self._key(snapshot, snapshot.cards[name], given) for name in wanted}

    def face(self, given: Given) -> Response:
        response = _picture(self._faces[given["key"]], int(given["width"]))
        response.headers["Cache-Control"] = "private, max-age=86400, immutable"
        return response

    def form(self, given: Given) -> Given:
        snapshot = self._snapshot
        return editing.form(snapshot, snapshot.cards[given["id"]])

    def draft(self, given: Given) -> Given:
        snapshot = self._snapshot
        edited, card = editing.draft(snapshot, snapshot.cards[given["id"]], _inputs(given))
        key = card and self._key(edited, card, given)
        errors = errors_in(edited.deck.findings)
        findings = dict.fromkeys([*errors, *(edited.findings_of(card) if card else ())])
        return {"key": key, "findings": self._studio.describe(findings)}

    def save(self, given: Given) -> Given:
        snapshot = self._snapshot
        if given["id"] not in snapshot.cards:
            raise editing.changed_on_disk(snapshot)
        card = editing.save(snapshot, snapshot.cards[given["id"]], _inputs(given), given["stamp"])
        self._studio.reload()
        return {"id": card and handle(card)}

    def documents(self, given: Given) -> list[Given]:
        return [
            {"name": name, "pages": [page.size.width / page.size.height for page in document.pages]}
            for name, document in self._documents(given).items()
        ]

    def document_page(self, given: Given) -> Response:
        return _picture(self._documents(given)[given["name"]].pages[given["page"]], int(given["width"]))

    def document_pdf(self, given: Given) -> Response:
        deck, document = self._snapshot.deck, self._documents(given)[given["name"]]
        name = quote(f"{deck.slug}-{document.name}.pdf", safe="")
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(
            write_pdf(document.pages, **document.about(deck)._asdict()),
            media_type="application/pdf",
            headers=headers,
        )

    def _documents(self, given: Given) -> dict[str, Document]:
        return documents(self._snapshot, Order(given["part"], given["paper"], given["layout"]))

    def _key(self, snapshot: Snapshot, card: Card, given: Given) -> str | None:
        face = snapshot.face(card, bool(given.get("back")), bool(given.get("guides")))
        if face is None:
            return None
        key, self._faces[face[0]] = face
        self._faces.move_to_end(key)
        if len(self._faces) > _MOST_FACES_KEPT:
            self._faces.popitem(last=False)
        return key


def _inputs(given: Given) -> dict[str, str]:
    return {str(key): str(text).encode().decode() for key, text in dict(given["changes"]).items()}


def _picture(drawing: Drawing | Page, pixels_across: int) -> Response:
    bleed = drawing.bleed if isinstance(drawing, Drawing) else 0
    width, height = (side + 2 * bleed for side in drawing.size)
    scale = min(max(pixels_across, 16) / width, _MOST_PIXELS / max(width, height))
    return Response(image_file(rasterize(drawing, scale * INCH)), media_type="image/png")
