"""Recording the tray to a video file."""

import tempfile
from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path

import cv2

from threepenny.camera.sources import ENDED, Camera
from threepenny.errors import CameraError, ThreepennyError
from threepenny_vision.media.photos import load_photo
from threepenny_vision.pixels import Pixels

FPS = 15
MOVED = 20  # grey levels, in a copy an eighth of the size
QUALITY = (cv2.IMWRITE_JPEG_QUALITY, 95)


@dataclass(frozen=True)
class Clip:
    last: Pixels
    at_rest: float  # seconds; from then on, the tray looks as it does at the end


def record(camera: Camera, seconds: float, path: Path) -> Clip:
    """A Zero cannot encode video as it comes, so frames wait as JPEGs. Any that were missed are repeated."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        times: list[float] = []
        thumbnails: list[Pixels] = []
        while (frame := camera.capture()) and not (times and frame.at - times[0] > seconds):
            last = frame.colour()
            save_jpeg(last, Path(folder, str(len(times))))
            times.append(frame.at)
            thumbnails.append(cv2.resize(frame.grey, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA))
        if not times:
            raise CameraError(ENDED)
        ticks = range(round((times[-1] - times[0]) * FPS) + 1)
        order = [bisect_right(times, times[0] + (tick + 0.5) / FPS) - 1 for tick in ticks]
        _encode([Path(folder, str(number)) for number in order], (last.shape[1], last.shape[0]), path)
    moving = [tick for tick in ticks if cv2.absdiff(thumbnails[order[tick]], thumbnails[-1]).max() > MOVED]
    return Clip(last, round((max(moving, default=-1) + 1) / FPS, 2))


def save_jpeg(bgr: Pixels, path: Path) -> None:
    path.write_bytes(cv2.imencode(".jpg", bgr, QUALITY)[1].tobytes())


def _encode(jpegs: list[Path], size: tuple[int, int], path: Path) -> None:
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FPS, size)
    if not writer.isOpened():
        raise ThreepennyError(f"Cannot write {path}. Choose another folder with --to.")
    try:
        for jpeg in jpegs:
            writer.write(load_photo(jpeg))
    finally:
        writer.release()
