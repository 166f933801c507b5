"""The two files through which LackeyCCG installs and updates a plugin from the web."""

import datetime
from collections.abc import Iterable, Iterator
from xml.sax.saxutils import escape

_MODULUS = 100_000_000
_HIGH_BYTES = bytes(range(128, 256))


def checksum(data: bytes) -> int:
    """Lackey's checksum: the sum of the signed bytes but line ends, less 1, kept small as C's % does."""
    data = data.translate(None, b"\r\n") + b"\xff"
    total, step = 0, 1 << 16
    for start in range(0, len(data), step):
        chunk = data[start : start + step]
        if abs(total) + 128 * len(chunk) < _MODULUS:  # no remainder can be taken within this chunk
            total += sum(chunk) - 256 * (len(chunk) - len(chunk.translate(None, _HIGH_BYTES)))
            continue
        for byte in memoryview(chunk).cast("b"):
            total += byte
            if abs(total) >= _MODULUS:
                total -= _MODULUS if total > 0 else -_MODULUS
    return total


def with_update_files(
    files: Iterable[tuple[str, bytes]], plugin: str, base_url: str, date: datetime.date, message: str
) -> Iterator[tuple[str, bytes]]:
    """The plugin's `files`, then its version file and the list of them all.

    Card images have a section of their own, without checksums, as in published plugins.
    """
    version = (
        "<version>\n"
        f"<lastupdateYYMMDD>{date:%y%m%d}</lastupdateYYMMDD>\n"
        f"<versionurl>{escape(base_url)}version.txt</versionurl>\n"
        f"<updateurl>{escape(base_url)}updatelist.txt</updateurl>\n"
        f"<message>{escape(message)}</message>\n"
        "</version>\n"
    )
    rows, images = [f"{plugin}\t{date:%m-%d-%y}"], ["CardImageURLs:"]
    for group in (files, [("version.txt", version.encode())]):
        for name, data in group:
            if name.startswith("sets/setimages/") and not name.startswith("sets/setimages/general/"):
                images.append(f"{name.removeprefix('sets/setimages/')}\t{base_url}{name}")
            else:
                rows.append(f"plugins/{plugin}/{name}\t{base_url}{name}\t{checksum(data)}")
            yield name, data
    yield "updatelist.txt", "".join(f"{row}\n" for row in rows + images).encode()
