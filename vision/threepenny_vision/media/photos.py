"""Photos as people have them, as upright BGR pixels."""

import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from threepenny_vision.errors import VisionError
from threepenny_vision.pixels import Pixels

SUFFIXES = {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp", ".heic", ".heif", ".tif", ".tiff"}
MAX_MEGAPIXELS = 250
STRIP_ROWS = 256

_loading = threading.Lock()


def load_photo(source: str | os.PathLike[str] | BinaryIO) -> Pixels:
    """A path or an open binary file as 8-bit BGR pixels, turned as its EXIF says.

    Raises `VisionError`, naming the file, if it is missing, damaged, no photo, or past 250 megapixels.
    """
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else getattr(source, "name", "The file")
    register_heic()
    try:
        with _own_size_limit(), Image.open(source) as image:
            if image.format == "EPS":  # Pillow would run Ghostscript on it.
                raise UnidentifiedImageError
            if (bitmap := _plain_bitmap(image)) is not None:
                return bitmap
            image.load()
            return _pixels(ImageOps.exif_transpose(image) if image.getexif().get(0x0112, 1) != 1 else image)
    except Exception as error:  # Decoders raise many kinds for a damaged file.
        raise VisionError(f"{name}: {_trouble(str(name), error)}") from error


def photos_in(folder: str | os.PathLike[str]) -> list[Path]:
    """The photos directly in a folder, in name order, ignoring letter case and hidden files."""
    try:
        paths = [path for path in Path(folder).iterdir() if not path.name.startswith(".")]
    except OSError as error:
        raise VisionError(f"{folder}: cannot be listed ({error.strerror}). Check the folder.") from error
    photos = (path for path in paths if path.suffix.lower() in SUFFIXES and not path.is_dir())
    return sorted(photos, key=lambda path: (path.name.casefold(), path.name))


@cache
def register_heic() -> None:
    """Lets Pillow open HEIC. The decoders take 5 MB, so they are not loaded on import."""
    with suppress(ImportError):  # A Pi may go without.
        import pillow_heif

        pillow_heif.register_heif_opener()


@contextmanager
def _own_size_limit() -> Iterator[None]:
    """Pillow's limit is below a 200-megapixel phone's photos. It is a global, so it is put back after."""
    with _loading, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Odd EXIF does no harm to the pixels.
        warnings.simplefilter("error", Image.DecompressionBombWarning)
        before, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MAX_MEGAPIXELS * 1_000_000
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = before


def _plain_bitmap(image: Any) -> Pixels | None:
    """A 24-bit BMP holds BGR rows, bottom first. Copying them is several times quicker than decoding them."""
    if image.format != "BMP" or not hasattr(image.fp, "readinto"):
        return None
    decoder, _, offset, layout = image.tile[0]
    if decoder != "raw" or (layout[0], layout[2]) != ("BGR", -1):
        return None
    rows = np.empty((image.height, layout[1]), np.uint8)
    padding = layout[1] - 3 * image.width  # Some writers leave it off the last row.
    image.fp.seek(offset)
    if image.fp.readinto(rows.data.cast("B")) < rows.size - padding:
        raise EOFError
    cv2.flip(rows, 0, rows)
    return np.ascontiguousarray(rows[:, : 3 * image.width]).reshape(image.height, image.width, 3)


def _pixels(image: Image.Image) -> Pixels:
    """Converts strip by strip, so that a large photo is held twice and not four times."""
    bgr = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, STRIP_ROWS):
        strip = image.crop((0, top, image.width, min(top + STRIP_ROWS, image.height)))
        bgr[top : top + STRIP_ROWS] = cv2.cvtColor(np.asarray(_rgb(strip)), cv2.COLOR_RGB2BGR)
    return bgr


def _rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    elif image.mode.endswith("A") or "transparency" in image.info:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def _trouble(name: str, error: Exception) -> str:
    if isinstance(error, Image.DecompressionBombWarning | Image.DecompressionBombError):
        return f"larger than {MAX_MEGAPIXELS} megapixels. Shrink or crop it."
    if isinstance(error, MemoryError):
        return "too large for this computer's memory. Shrink or crop it."
    if isinstance(error, FileNotFoundError):
        return "no such file. Check its name and folder."
    if isinstance(error, OSError) and error.filename:
        return f"cannot be opened ({error.strerror}). Give a photo that you may read."
    if not isinstance(error, UnidentifiedImageError):
        return "cut short or damaged. Copy or take the photo again."
    if name.lower().endswith((".heic", ".heif")) and "HEIF" not in Image.OPEN:
        return "HEIC needs the pillow-heif package. Install it, or save the photo as JPEG."
    return "empty, or not a photo. Give a JPEG, PNG, WebP, BMP or HEIC file."
