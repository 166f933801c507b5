"""The addresses, and what all answers have in common."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from printkit.app.preview.editing import Refused
from printkit.app.preview.helper import Superseded
from printkit.app.preview.routes import page
from printkit.app.preview.routes.changes import Changes
from printkit.app.preview.routes.edits import Edits
from printkit.app.preview.routes.faces import Faces
from printkit.app.preview.routes.lists import Lists
from printkit.app.preview.routes.made import Made
from printkit.app.preview.routes.page import Given
from printkit.app.preview.routes.released import Released
from printkit.app.preview.studio import Studio
from printkit.app.preview.uploads import Uploads
from printkit.base.findings import PrintkitError, errors_in
from printkit.base.limits import MEGABYTE, over_limit

_LARGEST_REQUEST = 50 * MEGABYTE
Answer = Callable[[Request], Awaitable[Any]]


def make_app(studio: Studio) -> Starlette:
    faces, uploads = Faces(studio), Uploads(studio.scratch)
    edits, lists, released = Edits(studio, faces), Lists(studio, faces), Released(studio, faces)
    made = Made(studio, edits)
    reads: dict[str, Callable[[Given], Any]] = {
        "/": page.file,
        "/page/{name:path}": page.file,
        "/font/{name}": page.font,
        "/catalogue": page.catalogue,
        "/icons": page.icons,
        "/explain": page.explain,
        "/state": edits.state,
        "/text": edits.text,
        "/messages": edits.messages,
        "/unsaved": edits.unsaved,
        "/card": faces.card,
        "/boxes": faces.boxes,
        "/face/{key}.png": faces.picture,
        "/start": lists.offers,
        "/made/{id}.zip": made.archive,
        "/made/{id}/file/{name:path}": made.file,
        "/made/{id}/page/{page:int}/{name:path}": made.page,
        "/news": released.news,
        "/form": released.form,
        "/documents": released.documents,
        "/document/{name}/{page:int}.png": released.document_page,
        "/document/{name}.pdf": released.document_pdf,
    }
    posts: dict[str, Callable[[Given], Any]] = {
        "/faces": faces.keys,
        "/edit": edits.edit,
        "/try": edits.attempt,
        "/check": edits.check,
        "/find": edits.find,
        "/undo": edits.undo,
        "/keep": edits.keep,
        "/all-rules": edits.all_rules,
        "/columns": lists.columns,
        "/make": made.make,
        "/changes": Changes(studio, faces).since,
        "/draft": released.draft,
        "/save": released.save,
    }

    async def upload(request: Request) -> Given:
        _require_type(request, "application/octet-stream")
        await uploads.receive(request.query_params["batch"], request.query_params["name"], request.stream())
        return {}

    routes = [Route(path, _endpoint(_in_a_thread(answer), studio)) for path, answer in reads.items()]
    answers = {path: _in_a_thread(answer) for path, answer in posts.items()} | {"/upload": upload}
    routes += [Route(path, _endpoint(answer, studio), methods=["POST"]) for path, answer in answers.items()]
    return Starlette(routes=routes)


def _require_type(request: Request, media_type: str) -> None:
    """No form on another site can send either of the types that are taken."""
    if request.headers.get("content-type") != media_type:
        raise HTTPException(415)


def _in_a_thread(answer: Callable[[Given], Any]) -> Answer:
    async def run(request: Request) -> Any:
        given: Given = {**request.query_params, **request.path_params}
        if request.method == "POST":
            _require_type(request, "application/json")
            body = bytearray()
            async for chunk in request.stream():
                body += chunk
                if len(body) > _LARGEST_REQUEST:
                    limit = f"{_LARGEST_REQUEST // MEGABYTE} MB"
                    raise over_limit("this edit is too large", limit, "Make it in several parts.")
            given |= json.loads(body)
        return await run_in_threadpool(answer, given)

    return run


def _endpoint(answer: Answer, studio: Studio) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            result = await answer(request)
        except PrintkitError as error:
            can_force = isinstance(error, Refused) and error.can_force
            return _json({"errors": studio.describe(errors_in(error.findings)), "canForce": can_force}, 409)
        except Superseded:
            return _json({"superseded": True})
        except (LookupError, ValueError, TypeError, RecursionError, FileNotFoundError):
            raise HTTPException(404) from None
        return result if isinstance(result, Response) else _json(result)

    return endpoint


def _json(value: Any, status: int = 200) -> Response:
    return Response(json.dumps(value, separators=(",", ":")), status, media_type="application/json")
