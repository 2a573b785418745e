"""The mock tray as a camera. It gives frames, never answers."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from threepenny.camera.sources.pace import Pace
from threepenny.errors import CameraError, ThreepennyError
from threepenny_rules.flips import parse_faces
from threepenny_vision.errors import VisionError
from threepenny_vision.media.frame import Frame
from threepenny_vision.mock import MISHAPS as TRAY_MISHAPS
from threepenny_vision.mock import MockTray
from threepenny_vision.pixels import Pixels

MISHAPS = {**TRAY_MISHAPS, "unplugged": "Unplugged camera"}
UNPLUGGED_SECONDS = 3.0
CALM_SECONDS = 2.0  # every frame is given for this long after a move


class MockCamera:
    """Any thread may ask for a move. Moves queue up, and play out in real time."""

    def __init__(self, seed: int | None = None) -> None:
        self._tray = MockTray(seed)
        self.penny_px = self._tray.style.penny_px
        self._lock = threading.Condition()
        self._moved_at = time.monotonic()
        self._pace = Pace()
        self.laid: frozenset[int] = frozenset()  # the markers of the tokens in the tray
        self._unplug = False
        self._plugged_in_at = 0.0

    def open(self) -> None:
        self._check_cable()

    def capture(self) -> Frame:
        self._pace.wait()
        with self._lock:
            if self._unplug and not self._tray.busy:
                self._unplug, self._plugged_in_at = False, time.monotonic() + UNPLUGGED_SECONDS
            self._check_cable()
            if self._tray.busy:
                self._moved_at = time.monotonic()
            return self._tray.frame(time.monotonic())

    def capture_change(self, seconds: float) -> Frame:
        with self._lock:
            if time.monotonic() > self._moved_at + CALM_SECONDS and self._lock.wait(seconds):
                self._tray.frame(time.monotonic())  # so that the move begins now, and not at the last frame
        return self.capture()

    def hold_exposure(self, held: bool) -> None:
        pass

    def close(self) -> None:
        pass

    def throw(self, faces: str | int) -> None:
        """Collect what lies there, then throw these faces (left to right), or this many at random."""
        with self._moving() as tray:
            tray.throw(parse_faces(faces) if isinstance(faces, str) else faces)

    def add_one(self, face: str | None = None) -> None:
        """Throw one more penny, to the right of those that lie there if there is room."""
        with self._moving() as tray:
            tray.add(1 if face is None else parse_faces(face))

    def roll(self, dice: Sequence[int] | int) -> None:
        """Roll these values, or this many dice, in the place of any that lie there."""
        with self._moving() as tray:
            tray.roll(dice)

    def lay(self, marker: int, printed: Pixels, place: tuple[float, float] | None = None) -> None:
        """Lay a token at a fraction of the frame, or along the far edge."""
        with self._moving() as tray:
            tray.lay({marker: printed}, place)
            self.laid |= {marker}

    def lift(self, *markers: int) -> None:
        with self._moving() as tray:
            tray.lift(*markers)
            self.laid -= set(markers or self.laid)

    def collect(self) -> None:
        with self._moving() as tray:
            tray.collect()

    def mishap(self, name: str) -> None:
        """Play one of `MISHAPS`."""
        if name not in MISHAPS:
            raise ThreepennyError(f"There is no mishap called {name!r}. Choose from {', '.join(MISHAPS)}.")
        with self._moving() as tray:
            if name == "unplugged":
                self._unplug = True
            else:
                tray.mishap(name)

    def show_photo(self, bgr: Pixels) -> None:
        """Lay a photo over the tray, until the next move."""
        with self._moving() as tray:
            tray.show_photo(bgr)

    @contextmanager
    def _moving(self) -> Iterator[MockTray]:
        try:
            with self._lock:
                yield self._tray
                self._moved_at = time.monotonic()
                self._lock.notify_all()
        except VisionError as error:
            raise ThreepennyError(str(error)) from error

    def _check_cable(self) -> None:
        if time.monotonic() < self._plugged_in_at:
            raise CameraError("The camera stopped. Check its cable.")
