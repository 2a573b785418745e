"""Videos and photos in the camera's place."""

import time
from collections.abc import Generator, Sequence
from dataclasses import replace
from pathlib import Path

from threepenny.camera.sources.pace import Pace
from threepenny.errors import CameraError
from threepenny_vision.errors import VisionError
from threepenny_vision.media.frame import Frame
from threepenny_vision.media.photos import SUFFIXES, load_photo, photos_in
from threepenny_vision.media.video import Video

PHOTO_SECONDS = 4.0
PHOTO_FRAME_SECONDS = 0.25


def photos_at(path: Path) -> list[Path]:
    """The photo, or the folder's photos; none if the path may be a video."""
    if not path.is_dir():
        return [path] if path.suffix.lower() in SUFFIXES else []
    if photos := photos_in(path):
        return photos
    raise VisionError(f"{path}: no photos in this folder. Give a folder of photos, a photo or a video.")


class VideoCamera:
    """Plays a video once, at its own pace. After a reopening it goes on where it was."""

    def __init__(self, path: Path) -> None:
        self._frames: Generator[Frame, None, None] = Video(path).frames()
        self._pace = Pace()
        self._at: float | None = None

    def open(self) -> None:
        pass

    def capture(self) -> Frame | None:
        try:
            frame = next(self._frames, None)
        except VisionError as error:
            raise CameraError(str(error)) from error
        if frame:
            self._pace.wait(0 if self._at is None else min(frame.at - self._at, 1))
            self._at = frame.at
        return frame

    def hold_exposure(self, held: bool) -> None:
        pass

    def close(self) -> None:
        pass


class PhotoCamera:
    """Shows each photo for a few seconds, and stays on the last. One that is unreadable is trouble, once."""

    def __init__(self, paths: Sequence[Path], seconds: float = PHOTO_SECONDS) -> None:
        self._waiting = list(enumerate(paths))
        self._seconds = seconds
        self._pace = Pace()
        self._shown: Frame | None = None
        if len(paths) == 1:
            self._show_next()  # so that a bad one is refused at the command line

    def open(self) -> None:
        pass

    def capture(self) -> Frame:
        self._pace.wait(PHOTO_FRAME_SECONDS)
        if self._waiting and (not self._shown or time.monotonic() - self._shown.at >= self._seconds):
            try:
                self._show_next()
            except VisionError as error:
                raise CameraError(str(error)) from error
        if not self._shown:
            raise CameraError("No photo in that folder can be read. Give another folder.")
        return replace(self._shown, at=time.monotonic())

    def hold_exposure(self, held: bool) -> None:
        pass

    def close(self) -> None:
        pass

    def _show_next(self) -> None:
        number, path = self._waiting.pop(0)
        self._shown = Frame.of(load_photo(path), time.monotonic(), photo=number)
