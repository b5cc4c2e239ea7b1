"""A picture of text, read by OCR. Each frame of a TIFF is a page."""

import io
import warnings
from collections.abc import Iterator

from PIL import Image, ImageOps

from graphstore.errors import UnreadableError
from graphstore.formats import limits, scans
from graphstore.formats.files import File, Result
from graphstore.formats.layout.words import Page

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP", "GIF")
_SHORTEST_SIDE = 2400
"""OCR misreads small letters, so a picture whose longer side is less than this is enlarged."""


def read(file: File) -> Iterator[Result]:
    too_large = UnreadableError(f"larger than the limit of {limits.PIXELS:,} pixels; scale it down")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(file.data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    limits.check_pages(count)

    def picture(number: int) -> Image.Image:
        image.seek(number)
        if image.width * image.height > limits.PIXELS:
            raise too_large
        upright = ImageOps.exif_transpose(image)
        if upright.has_transparency_data:
            upright = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright.convert("RGBA"))
        return ImageOps.scale(upright.convert("L"), min(3, max(1, _SHORTEST_SIDE / max(upright.size))))

    return scans.document(file, [Page([], 0) for _ in range(count)], range(count), picture)
