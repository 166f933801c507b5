"""The page's own files, and what is the same for every deck."""

from functools import cache
from pathlib import Path
from typing import Any

from starlette.responses import Response

from printkit.analysis.checks import catalogue as checks
from printkit.app.preview.boxes import attributes_json
from printkit.app.preview.forms import form_of
from printkit.app.preview.making import MAKERS, offered, target_options
from printkit.base.bundled.font_names import BUNDLED_FONTS
from printkit.base.bundled.icon_set import icon_path_data
from printkit.base.bundled.resources import ASSETS
from printkit.deck.keys import CARD, DOCUMENT
from printkit.deck.looks import bundled_looks
from printkit.layout.art.icon_search import find_icons

Given = dict[str, Any]
"""A request's path, query and body, together."""
FOR_GOOD = {"Cache-Control": "private, max-age=86400, immutable"}
_PAGE = Path(__file__).parent.parent / "page"
_MEDIA = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_MOST_ICONS = 120


@cache
def _files() -> dict[str, Path]:
    return {path.relative_to(_PAGE).as_posix(): path for path in _PAGE.rglob("*") if path.suffix in _MEDIA}


def file(given: Given) -> Response:
    path = _files()[given.get("name", "index.html")]
    return Response(path.read_bytes(), media_type=_MEDIA[path.suffix])


def font(given: Given) -> Response:
    regular, bold, *_ = BUNDLED_FONTS[given["name"]]
    path = ASSETS / "fonts" / (bold if "bold" in given and bold else regular)
    return Response(path.read_bytes(), media_type="font/ttf", headers=FOR_GOOD)


def catalogue(given: Given) -> Given:
    return {
        "sections": form_of(DOCUMENT)["keys"],
        "card": form_of(CARD)["keys"],
        "looks": [look.as_json() for look in bundled_looks()],
        "fonts": list(BUNDLED_FONTS),
        "attributes": attributes_json(),
        "options": {name: [option._asdict() for option in offered(name).values()] for name in MAKERS},
        "targets": target_options(),
    }


def icons(given: Given) -> Given:
    names = find_icons(*str(given.get("words", ""))[:200].split())
    return {
        "total": len(names),
        "icons": [{"name": n, "path": icon_path_data(n)} for n in names[:_MOST_ICONS]],
    }


def explain(given: Given) -> Given:
    return {"text": checks.explain(given["code"])}
