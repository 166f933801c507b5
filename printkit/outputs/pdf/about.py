"""What a PDF says of itself."""

from typing import Literal, NamedTuple


class PdfMetadata(NamedTuple):
    title: str
    author: str = ""
    duplex: Literal["long", "short"] | None = None
    language: str = ""
