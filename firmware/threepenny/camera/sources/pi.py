"""A Raspberry Pi camera, by picamera2."""

import time
from collections import deque
from functools import cache
from typing import Any

import cv2

from threepenny.config.settings import Settings
from threepenny.drivers.picamera.process import SensorProcess
from threepenny.drivers.picamera.sensor import FRAME_SIZE
from threepenny.errors import CameraError
from threepenny_vision.media.frame import Frame

__all__ = ["FRAME_SIZE", "PiCamera"]

PREVIEW_SIZE = (288, 216)
FRAMES_PER_SECOND = 15

FIRST_FRAME_SECONDS = 5.0
FRAME_SECONDS = 2.0
LENS_FRAMES = 5  # a control takes effect only after the buffers already queued, and then the lens moves
# The camera's own metering closes about 15% of the gap in a frame. It has settled when the exposure stays
# within STEADY_RATIO for STEADY_FRAMES.
STEADY_FRAMES, STEADY_RATIO = 4, 1.015
LEAST_SETTLING_FRAMES, MOST_SETTLING_FRAMES = 10, 60
CALM_FRAMES = 30  # every frame is given for this long after a change

STAND_FOCUS = 1000 / 235  # dioptres; the printed stand's lens height, until set-up has measured it

# libcamera's AfModeManual, FlickerOff and FlickerManual.
MANUAL_FOCUS, FLICKER_OFF, FLICKER_MANUAL = 0, 0, 1


class PiCamera:
    """A whole frame is turned to BGR only when it is to be read. Calls wait, so none is for the loop."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._sensor = SensorProcess()
        self._is_open = self._held = False
        self._metadata: dict[str, Any] = {}
        self._unchanged_frames = 0
        self.lens_position = settings.lens_position
        self.exposure_stops = settings.exposure_stops
        self.mode: str | None = None  # such as "imx708 2304x1296", once open
        self.lens_range: tuple[float, float] | None = None  # in dioptres; None without a focus motor

    def open(self) -> None:
        self.close()
        try:
            self.mode, self.lens_range = self._sensor.open(
                self._settings.camera_upside_down, self._starting_controls()
            )
            self._is_open, self._held = True, False
            self._next(FIRST_FRAME_SECONDS)
            self._settle()
        except CameraError:
            self.close()
            raise

    def capture(self) -> Frame:
        return self.capture_change(0.0)

    def capture_change(self, seconds: float) -> Frame:
        self._next(pass_over_seconds=seconds if self._unchanged_frames >= CALM_FRAMES else 0.0)
        planes = self._sensor.planes.copy()
        colour = cache(lambda: _bgr(planes, FRAME_SIZE))
        return Frame(time.monotonic(), FRAME_SIZE[::-1], _bgr(planes, PREVIEW_SIZE), colour)

    def hold_exposure(self, held: bool) -> None:
        if held == self._held or not self._is_open:
            return
        self._held = held
        if held:
            kept = self._metadata.keys() & {"ExposureTime", "ColourGains"}
            self._sensor.set({name: self._metadata[name] for name in kept} | {"AnalogueGain": self.gain})
        else:
            self._sensor.set({"ExposureTime": 0, "AnalogueGain": 0.0, "AwbEnable": True})  # 0 means automatic

    def close(self) -> None:
        self._is_open = False
        self._sensor.close()

    @property
    def gain(self) -> float:
        """How much the last frame was amplified. Much gain means little light, however bright it looks."""
        return float(self._metadata.get("AnalogueGain", 1) * self._metadata.get("DigitalGain", 1))

    def adjust(self, lens_position: float | None, exposure_stops: float) -> None:
        """Frames show it a few later. It lasts through a reopening."""
        self.lens_position, self.exposure_stops = lens_position, exposure_stops
        self.hold_exposure(False)
        if self._is_open:
            self._sensor.set(self._adjustments())

    def focus(self, lens_position: float) -> None:
        """Returns once frames show it."""
        self.adjust(lens_position, self.exposure_stops)
        for _ in range(LENS_FRAMES):
            self._next()

    def expose(self, stops: float) -> None:
        """Returns once frames show it."""
        self.adjust(self.lens_position, stops)
        self._settle()

    def _adjustments(self) -> dict[str, float]:
        focus = STAND_FOCUS if self.lens_position is None else self.lens_position
        return {"LensPosition": float(focus), "ExposureValue": float(self.exposure_stops)}

    def _starting_controls(self) -> dict[str, Any]:
        frame_time = 1_000_000 // FRAMES_PER_SECOND
        controls = {
            "FrameDurationLimits": (frame_time, frame_time),
            "AfMode": MANUAL_FOCUS,
            **self._adjustments(),
            "AeFlickerMode": FLICKER_MANUAL if self._settings.mains_hz else FLICKER_OFF,
        }
        if self._settings.mains_hz:  # lights pulse twice in each cycle
            controls["AeFlickerPeriod"] = 1_000_000 // (2 * self._settings.mains_hz)
        return controls

    def _settle(self) -> None:
        """Under a flickering light the metering never settles, and the limit ends the wait."""
        exposures: deque[float] = deque(maxlen=STEADY_FRAMES)
        for frames in range(1, MOST_SETTLING_FRAMES + 1):
            self._next()
            exposures.append(self._metadata.get("ExposureTime", 1) * self.gain)
            if frames >= LEAST_SETTLING_FRAMES and max(exposures) <= STEADY_RATIO * min(exposures):
                return

    def _next(self, seconds: float = FRAME_SECONDS, pass_over_seconds: float = 0.0) -> None:
        if not self._is_open:
            raise CameraError("The camera is not open.")
        self._metadata, changed = self._sensor.capture(seconds, pass_over_seconds)
        self._unchanged_frames = 0 if changed else self._unchanged_frames + 1


def _bgr(planes: Any, size: tuple[int, int]) -> Any:
    """The stream is full-range (sYCC). OpenCV's own YUV420 conversion assumes video range, and would clip."""
    width, height = FRAME_SIZE
    blue, red = planes[height:].reshape(2, height // 2, width // 2)
    resized = [cv2.resize(plane, size) for plane in (planes[:height], red, blue)]
    return cv2.cvtColor(cv2.merge(resized), cv2.COLOR_YCrCb2BGR)
