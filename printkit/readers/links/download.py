"""Downloads a Google Sheet. This is the only code in printkit that makes a request."""

import io
import re
import ssl
import time
import zipfile
from email.message import Message
from http.client import HTTPException, HTTPResponse, IncompleteRead
from pathlib import Path
from typing import NamedTuple
from urllib.error import URLError
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, ProxyHandler, Request

from printkit.base.files.output import write_file
from printkit.base.findings import Problem
from printkit.base.limits import MAX_FILE_BYTES, MEGABYTE, over_limit
from printkit.base.version import VERSION
from printkit.readers.links.sheet_link import GOOGLE, SheetLink, downloads_folder

SECONDS_OF_SILENCE, SECONDS_IN_ALL = 30.0, 120.0
_MOST_REDIRECTS = 5
_WEB_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)\b", re.IGNORECASE)
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\ud800-\udfff]+')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?", re.IGNORECASE)
_TRY_AGAIN = "Check the connection, and try again."


class Download(NamedTuple):
    name: str
    """A safe file name, from the sheet's title."""
    data: bytes


def download_sheet(link: SheetLink) -> Download:
    """The sheet, whole. Raises a Problem that names the cause, and never an address, which may be secret."""
    address, deadline = link.download_address, time.monotonic() + SECONDS_IN_ALL
    try:
        for _ in range(_MOST_REDIRECTS + 1):
            request = Request(address, headers={"User-Agent": f"printkit/{VERSION}"})
            with _opener(link).open(request, timeout=SECONDS_OF_SILENCE) as response:
                if response.status not in (301, 302, 303, 307, 308):
                    return _received(response, link, deadline)
                address = next_address(link, address, response.headers.get("Location", ""))
    except (IncompleteRead, ConnectionResetError):
        raise _cut_off() from None
    except (OSError, HTTPException, ValueError) as error:
        raise _no_connection(error) from None
    raise Problem(
        "download-failed", "the download was sent on from address to address without end", _TRY_AGAIN
    )


def download_to_cache(link: SheetLink) -> Path:
    """A fresh copy of the sheet, under its own title."""
    name, data = download_sheet(link)
    path = downloads_folder() / Path(link.copy_name).stem / name
    write_file(path, data)
    return path


def next_address(link: SheetLink, address: str, location: str) -> str:
    """Where a redirect leads, if it is to be followed: only to the hosts that serve Google's downloads."""
    target = urlsplit(urljoin(address, location))
    host, server = target.hostname or "", f"{target.scheme}://{target.netloc}"
    if host == "accounts.google.com" or re.search("ServiceLogin|/signin", target.path):
        raise _private(link)
    is_googles = server == f"https://{host}" and host.endswith(".googleusercontent.com")
    if server != link.server and not (link.server == GOOGLE and is_googles):
        message = f"the download was sent on to {host or 'nowhere'}, which does not serve Google Sheets"
        raise Problem("download-failed", message, "If this network asks you to sign in, do that first.")
    return target.geturl()


def _opener(link: SheetLink) -> OpenerDirector:
    """Unlike urllib's own, it follows no redirect by itself."""
    opener = OpenerDirector()
    if link.server == GOOGLE:
        import truststore  # Python for macOS comes without certificates; this uses the system's.

        opener.add_handler(ProxyHandler())
        opener.add_handler(HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)))
    else:
        opener.add_handler(HTTPHandler())
    return opener


def _received(response: HTTPResponse, link: SheetLink, deadline: float) -> Download:
    if response.status in (401, 403):
        raise _private(link)
    if response.status in (400, 404, 410):
        what = "sheet, or no such tab," if link.tab else "sheet"
        hint = "It may have been deleted, or the link cut short. Copy the link again."
        raise Problem("no-sheet", f"there is no such {what} at this link", hint)
    if response.status != 200:
        message = f"the server could not give the sheet just now (status {response.status})"
        raise Problem("download-failed", message, "Wait a minute, and try again.")
    data = _body(response, deadline)
    if response.headers.get_content_type() == "text/html" or _WEB_PAGE.match(data):
        raise _private(link)
    # A workbook's index is at its end, so one that opens has arrived whole.
    if link.suffix == ".xlsx" and not zipfile.is_zipfile(io.BytesIO(data)):
        raise _cut_off()
    return Download(_file_name(response.headers, link), data)


def _body(response: HTTPResponse, deadline: float) -> bytes:
    data = bytearray()
    while len(data) + (response.length or 0) <= MAX_FILE_BYTES:
        if not (part := response.read1(MEGABYTE)):
            if response.length:
                raise _cut_off()
            return bytes(data)
        if time.monotonic() > deadline:
            raise TimeoutError
        data += part
    hint = "Use the link to the one tab that holds the cards."
    raise over_limit("the sheet is too large to download", f"{MAX_FILE_BYTES // MEGABYTE} MB", hint)


def _file_name(headers: Message, link: SheetLink) -> str:
    # The name comes twice: in ASCII, and then in full.
    full = re.search(r"filename\*=[^;]*", headers.get("Content-Disposition", ""))
    if full:
        headers = Message()
        headers["Content-Disposition"] = f"attachment; {full[0]}"
    title = (headers.get_filename() or "").removesuffix(link.suffix)
    title = _NOT_IN_A_NAME.sub(" ", title)[:60].strip(". ")
    return ("cards" if not title or _DEVICE.fullmatch(title) else title) + link.suffix


def _private(link: SheetLink) -> Problem:
    hint = (
        "In the sheet, choose File, Share, Publish to web, and publish it again."
        if link.is_published
        else "In the sheet, choose Share, set General access to 'Anyone with the link', and allow downloads."
    )
    return Problem("private-sheet", "this Google Sheet is private, so it cannot be downloaded", hint)


def _cut_off() -> Problem:
    return Problem("download-failed", "the download of the sheet was cut off", _TRY_AGAIN)


def _no_connection(error: Exception) -> Problem:
    cause = error.reason if isinstance(error, URLError) else error
    if isinstance(cause, TimeoutError):
        why = "the server took too long"
    elif isinstance(cause, ssl.SSLError):
        why = "the connection is not secure"
    else:
        why = "there is no connection to the server"
    return Problem("no-connection", f"the sheet could not be downloaded: {why}", _TRY_AGAIN)
