"""Embeds each bitmap once, with no more pixels than its largest use needs."""

import math
import os
from collections.abc import Mapping

from printkit.base.findings import Findings, PrintkitError, Progress
from printkit.base.units import INCH, Size
from printkit.outputs.pdf.objects import Objects
from printkit.scene.items import Bitmap, EncodedImage

_MOST_THREADS = 4  # each holds one decoded photograph


def thread_count() -> int:
    return min(os.cpu_count() or 1, _MOST_THREADS)


class Images:
    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self._bitmaps: dict[str, Bitmap] = {}
        self._references: dict[str, str] = {}

    def reference(self, bitmap: Bitmap) -> str:
        if bitmap.key not in self._references:
            reference = self._references[bitmap.key] = self._objects.reserve()
            self._bitmaps[reference] = bitmap
        return self._references[bitmap.key]

    def embed(self, sizes: Mapping[str, Size], dpi: float, progress: Progress | None) -> None:
        """Encode every image for the largest size at which it is printed."""
        if not sizes:
            return
        from concurrent.futures import ThreadPoolExecutor

        def encode(reference: str) -> EncodedImage | PrintkitError:
            width, height = (max(1, math.floor(side / INCH * dpi + 1e-6)) for side in sizes[reference])
            try:
                return self._bitmaps[reference].encode(width, height)
            except PrintkitError as error:
                return error

        findings = Findings()
        pool = ThreadPoolExecutor(thread_count())
        try:
            for done, (reference, image) in enumerate(zip(sizes, pool.map(encode, sizes), strict=True), 1):
                if isinstance(image, PrintkitError):
                    findings.extend(image.findings)
                else:
                    self._add(reference, image)
                if progress:
                    progress("Preparing images", done, len(sizes))
        finally:
            pool.shutdown(cancel_futures=True)
        findings.raise_errors()

    def _add(self, reference: str, image: EncodedImage) -> None:
        common = f"/Type/XObject/Subtype/Image/Width {image.width}/Height {image.height}/BitsPerComponent 8"
        entries = f"{common}/ColorSpace/Device{'Gray' if image.mode == 'L' else 'RGB'}"
        entries += "/Filter/DCTDecode" if image.is_jpeg else "/Filter/FlateDecode"
        if image.alpha is not None:
            mask = f"{common}/ColorSpace/DeviceGray/Filter/FlateDecode"
            entries += f"/SMask {self._objects.add_encoded_stream(mask, image.alpha)}"
        self._objects.add_encoded_stream(entries, image.data, reference)
