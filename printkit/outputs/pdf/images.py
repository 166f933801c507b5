"""Embeds each bitmap once, with no more pixels than its largest use needs."""

import math
from collections.abc import Sequence

from printkit.base.findings import Findings, PrintkitError, Progress
from printkit.base.threads import map_in_threads
from printkit.base.units import INCH, Size
from printkit.outputs.pdf.objects import Objects
from printkit.scene.items import Bitmap, EncodedImage

Wanted = tuple[Bitmap, Size, str]
"""A bitmap, the largest size at which it is printed, and the reference that is reserved for it."""


def embed_images(objects: Objects, images: Sequence[Wanted], dpi: float, progress: Progress | None) -> None:
    def encode(wanted: Wanted) -> EncodedImage | PrintkitError:
        width, height = (max(1, math.floor(side / INCH * dpi + 1e-6)) for side in wanted[1])
        try:
            return wanted[0].encode(width, height)
        except PrintkitError as error:
            return error

    findings = Findings()
    for index, image in enumerate(map_in_threads(encode, images) if images else ()):
        if isinstance(image, PrintkitError):
            findings.extend(image.findings)
        else:
            _add(objects, images[index][2], image)
        if progress:
            progress("Preparing images", index + 1, len(images))
    findings.raise_errors()


def _add(objects: Objects, reference: str, image: EncodedImage) -> None:
    common = f"/Type/XObject/Subtype/Image/Width {image.width}/Height {image.height}/BitsPerComponent 8"
    entries = f"{common}/ColorSpace/Device{'Gray' if image.mode == 'L' else 'RGB'}"
    entries += "/Filter/DCTDecode" if image.is_jpeg else "/Filter/FlateDecode"
    if image.alpha is not None:
        mask = f"{common}/ColorSpace/DeviceGray/Filter/FlateDecode"
        entries += f"/SMask {objects.add_encoded_stream(mask, image.alpha)}"
    objects.add_encoded_stream(entries, image.data, reference)
