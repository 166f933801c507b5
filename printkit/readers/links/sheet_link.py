"""Reads the link to a Google Sheet. Nothing here makes a request."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

from printkit.base.files.user_folders import cache_folder
from printkit.base.findings import Problem

GOOGLE = "https://docs.google.com"
# A Path made of a link has lost one of its two slashes.
_START = re.compile(r"\s*(?:(https?):[/\\]{1,2}|(?=docs\.google\.com[/\\]))", re.IGNORECASE)
_PATH = re.compile(r"(?:/a/[^/]+)?/spreadsheets(?:/u/\d+)?/d/(?:(e)/)?([\w-]{2,200})(?:/.*)?", re.ASCII)
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class SheetLink:
    server: str
    """Google's, or one on this computer that stands in for it."""
    key: str
    is_published: bool
    tab: str = ""
    """The number of the one tab to read; empty for the whole workbook."""
    resource_key: str = ""
    """Older sheets are shared with this second secret."""

    @property
    def suffix(self) -> str:
        # A workbook does not say its tabs' numbers, so one tab can only be had as CSV.
        return ".csv" if self.tab else ".xlsx"

    @property
    def download_address(self) -> str:
        """Made from the key alone, so that nothing else in a link reaches the server."""
        query = {"output" if self.is_published else "format": self.suffix[1:]}
        query |= {"gid": self.tab} if self.tab else {}
        query |= {"single": "true"} if self.tab and self.is_published else {}
        query |= {"resourcekey": self.resource_key} if self.resource_key else {}
        path = f"e/{self.key}/pub" if self.is_published else f"{self.key}/export"
        return f"{self.server}/spreadsheets/d/{path}?{urlencode(query)}"

    @property
    def copy_name(self) -> str:
        """Of the copy beside a deck. It does not give away the key, which lets anyone read the sheet."""
        digest = hashlib.sha256(f"{self.key}/{self.tab}".encode()).hexdigest()[:8]
        return f"google-sheet-{digest}{self.suffix}"


def is_link(typed: object) -> bool:
    return isinstance(typed, str | Path) and bool(_START.match(str(typed)))


def parse_link(typed: str | Path, sheet: str | None = None) -> SheetLink:
    """A share link or a published link. Naming a `sheet` overrules the link's own tab."""
    start = _START.match(text := str(typed))
    try:
        url = urlsplit("//" + text[start.end() if start else 0 :].strip().replace("\\", "/"))
        host, port = url.hostname, url.port
    except ValueError:
        raise _not_a_sheet() from None
    if not (path := _PATH.fullmatch(url.path)) or host not in ("docs.google.com", *_THIS_COMPUTER):
        raise _not_a_sheet()
    server = GOOGLE
    if host in _THIS_COMPUTER:
        server = f"http://{f'[{host}]' if ':' in host else host}:{port or 80}"
    # The part after # follows the tab that was open last; the one before it may be stale.
    settings = {name: values[-1] for name, values in (parse_qs(url.query) | parse_qs(url.fragment)).items()}
    tab = settings.get("gid", "") if sheet is None else ""
    if not re.fullmatch(r"[0-9]{0,20}", tab):
        raise _not_a_sheet()
    return SheetLink(server, path[2], bool(path[1]), tab, settings.get("resourcekey", "")[:200])


def _not_a_sheet() -> Problem:
    hint = (
        "In the sheet, choose Share and then Copy link, and paste all of it in quotes. "
        "Any other list must be downloaded first, and named as a file."
    )
    return Problem("bad-link", "this address is not the link to a Google Sheet", hint)


def downloads_folder() -> Path:
    """Where the sheets go that are named in place of a deck."""
    return cache_folder() / "sheets"


def home_of(path: Path) -> Path:
    """The folder for a card list's pictures and marks: its own, or for a link the current one."""
    if path.parent.parent == downloads_folder():
        return Path()
    return path if path.is_dir() else path.parent
