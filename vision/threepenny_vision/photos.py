"""Photos as people have them, as upright BGR pixels."""

import os
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageOps

from threepenny_vision.errors import VisionError
from threepenny_vision.pixels import Pixels

SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".heic", ".heif", ".tif", ".tiff"}


def load_photo(source: str | os.PathLike[str] | BinaryIO) -> Pixels:
    try:
        with warnings.catch_warnings(), Image.open(source) as image:
            return cv2.cvtColor(np.asarray(ImageOps.exif_transpose(image).convert("RGB")), cv2.COLOR_RGB2BGR)
    except OSError as error:
        raise VisionError(f"{source}: cannot be read as a photo.") from error


def photos_in(folder: str | os.PathLike[str]) -> list[Path]:
    return sorted(path for path in Path(folder).iterdir() if path.suffix.lower() in SUFFIXES)
