"""A camera that costs nothing. It shows an empty tray, and each `film-*` from the time in its `start-*`."""

import os
import time
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

FRAMES_PER_SECOND = 15
HOME = Path(os.environ["THREEPENNY_HOME"])


class Picamera2:
    sensor_resolution = (4608, 2592)

    def __init__(self, number: int) -> None:
        self.camera_controls: dict[str, Any] = {}
        self._empty = _mapped("empty.npy")
        self._films = [
            (_mapped(path.name), _mapped(path.name.replace("film", "start"))) for path in HOME.glob("film-*")
        ]

    @staticmethod
    def global_camera_info() -> list[dict[str, str]]:
        return [{"Model": "imx708", "Id": "ribbon"}]

    def capture_request(self, wait: float) -> SimpleNamespace:
        now = time.monotonic()
        number = int(now * FRAMES_PER_SECOND) + 1
        time.sleep(number / FRAMES_PER_SECOND - now)
        array = self._empty[number % len(self._empty)]
        for frames, start in self._films:
            if 0 <= (into := number - round(start[0] * FRAMES_PER_SECOND)) < len(frames):
                array = frames[into]
        return SimpleNamespace(array=array, make_array=lambda _: array.copy(), get_metadata=dict, release=int)

    def _nothing(self, *_: object, **__: object) -> None:
        pass

    create_preview_configuration = configure = set_controls = start = cancel_all_and_flush = close = _nothing


def MappedArray(request: SimpleNamespace, stream: str, write: bool) -> nullcontext[SimpleNamespace]:
    return nullcontext(request)


def _mapped(name: str) -> Any:
    return np.asarray(np.load(HOME / name, mmap_mode="r"))
