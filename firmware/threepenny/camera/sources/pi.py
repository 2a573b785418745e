"""A Raspberry Pi camera, by picamera2."""

import importlib
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from errno import ENOMEM
from functools import cache
from typing import Any

import cv2

from threepenny.config.settings import Settings
from threepenny.errors import CameraError
from threepenny_vision.media.frame import Frame

# 4:3 like the tray. A 16:9 sensor gives its whole height and the middle of its width.
# The width is a multiple of 128, so that no Pi pads the rows.
FRAME_SIZE = (1152, 864)
PREVIEW_SIZE = (288, 216)
FRAMES_PER_SECOND = 15
BUFFERS = 3  # one being filled, one waiting, one being copied: 16 MB with a Module 3's raw frames

FIRST_FRAME_SECONDS = 5.0
FRAME_SECONDS = 2.0
SETTLING_FRAMES = 10  # for the camera's own metering, after a start or a change of exposure
LENS_FRAMES = 5  # a control takes effect only after the buffers already queued, and then the lens moves

# Asked only for a small picture, these sensors choose a mode that sees just the middle of the tray.
FULL_VIEW_MODES = {
    "imx708": (2304, 1296),  # Module 3, Wide too
    "imx219": (1640, 1232),  # v2
    "ov5647": (1296, 972),  # v1
    "imx477": (2028, 1520),  # High Quality
}
STAND_FOCUS = 1000 / 235  # dioptres; the printed stand's lens height, until set-up has measured it

# libcamera's AfModeManual, FlickerOff and FlickerManual.
MANUAL_FOCUS, FLICKER_OFF, FLICKER_MANUAL = 0, 0, 1

log = logging.getLogger(__name__)


class PiCamera:
    """One YUV stream, configured once. A whole frame is turned to BGR only when it is to be read.

    `close` can hang inside the kernel, so none of this may run on the loop's thread.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._camera: Any = None
        self._held = False
        self._metadata: dict[str, Any] = {}
        self.lens_position = settings.lens_position
        self.exposure_stops = settings.exposure_stops
        self.mode: str | None = None  # such as "imx708 2304x1296", once open

    def open(self) -> None:
        self.close()
        picamera2, libcamera = _libraries()
        try:
            with _explained():
                self._start(picamera2, libcamera)
            self._skip(1, FIRST_FRAME_SECONDS)
            self._skip(SETTLING_FRAMES)
        except CameraError:
            self.close()
            raise

    def capture(self) -> Frame:
        with self._request(FRAME_SECONDS) as request:
            planes = request.make_array("main")
        colour = cache(lambda: _bgr(planes, FRAME_SIZE))
        return Frame(time.monotonic(), FRAME_SIZE[::-1], _bgr(planes, PREVIEW_SIZE), colour)

    def hold_exposure(self, held: bool) -> None:
        if held == self._held or self._camera is None:
            return
        self._held = held
        if held:
            kept = self._metadata.keys() & {"ExposureTime", "ColourGains"}
            self._set({name: self._metadata[name] for name in kept} | {"AnalogueGain": self.gain})
        else:
            self._set({"ExposureTime": 0, "AnalogueGain": 0.0, "AwbEnable": True})  # 0 means automatic

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera is not None:
            try:
                # A capture that timed out is still queued, and stopping would wait behind it for ever.
                camera.cancel_all_and_flush()
                camera.close()
            except (RuntimeError, OSError) as error:
                log.warning("The camera did not close cleanly: %s", error)

    @property
    def lens_range(self) -> tuple[float, float] | None:
        """In dioptres. None without a focus motor."""
        limits = self._camera.camera_controls.get("LensPosition")
        return (limits[0], limits[1]) if limits else None

    @property
    def gain(self) -> float:
        """How much the last frame was amplified. Much gain means little light, however bright it looks."""
        return float(self._metadata.get("AnalogueGain", 1) * self._metadata.get("DigitalGain", 1))

    def adjust(self, lens_position: float | None, exposure_stops: float) -> None:
        """Frames show it a few later. It lasts through a reopening."""
        self.lens_position, self.exposure_stops = lens_position, exposure_stops
        self.hold_exposure(False)
        self._set(self._adjustments())

    def focus(self, lens_position: float) -> None:
        """Returns once frames show it."""
        self.adjust(lens_position, self.exposure_stops)
        self._skip(LENS_FRAMES)

    def expose(self, stops: float) -> None:
        """Returns once frames show it."""
        self.adjust(self.lens_position, stops)
        self._skip(SETTLING_FRAMES)

    def _adjustments(self) -> dict[str, float]:
        focus = STAND_FOCUS if self.lens_position is None else self.lens_position
        return {"LensPosition": float(focus), "ExposureValue": float(self.exposure_stops)}

    def _start(self, picamera2: Any, libcamera: Any) -> None:
        cameras = picamera2.Picamera2.global_camera_info()
        ribbons = [number for number, info in enumerate(cameras) if "/usb" not in info["Id"]]
        if not ribbons:
            raise CameraError("No camera found. Power off, then reseat both ends of the ribbon.")
        camera = self._camera = picamera2.Picamera2(ribbons[0])
        model = cameras[ribbons[0]]["Model"]
        mode = FULL_VIEW_MODES.get(model.split("_")[0], camera.sensor_resolution)
        self.mode = f"{model} {mode[0]}x{mode[1]}"
        turned = self._settings.camera_upside_down
        camera.configure(
            camera.create_preview_configuration(
                main={"format": "YUV420", "size": FRAME_SIZE},
                sensor={"output_size": mode},
                transform=libcamera.Transform(hflip=turned, vflip=turned),
                buffer_count=BUFFERS,
            )
        )
        self._held = False
        self._set(self._starting_controls())
        camera.start()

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

    def _set(self, controls: dict[str, Any]) -> None:
        """picamera2 raises on a control that this camera lacks, such as focus without a motor."""
        if self._camera is not None:
            offered = self._camera.camera_controls
            self._camera.set_controls({name: value for name, value in controls.items() if name in offered})

    def _skip(self, frames: int, seconds: float = FRAME_SECONDS) -> None:
        for _ in range(frames):
            with self._request(seconds):
                pass

    @contextmanager
    def _request(self, seconds: float) -> Iterator[Any]:
        if self._camera is None:
            raise CameraError("The camera is not open.")
        with _explained():
            request = self._camera.capture_request(wait=seconds)
            try:
                self._metadata = request.get_metadata()
                yield request
            finally:
                request.release()


def _libraries() -> tuple[Any, Any]:
    """Only a Pi has these, and importing them looks at its hardware."""
    try:
        return importlib.import_module("picamera2"), importlib.import_module("libcamera")
    except Exception as error:  # a numpy that does not match raises ValueError
        log.warning("Cannot import picamera2: %r", error)
        raise CameraError(f"picamera2 will not load: {error}. On a Pi, run install.sh.") from error


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise CameraError("The camera stopped. Check its ribbon and the power supply.") from error
    except (RuntimeError, OSError, IndexError) as error:
        cause = error.__cause__ or error
        log.warning("Camera error: %r", cause)
        if isinstance(cause, OSError) and cause.errno == ENOMEM:
            raise CameraError("The camera is out of memory. Restart the Pi.") from error
        if "busy" in str(cause).lower():
            raise CameraError("The camera is busy. Stop whatever else uses it, or restart the Pi.") from error
        raise CameraError(f"Camera error: {cause}. Restart the Pi.") from error


def _bgr(planes: Any, size: tuple[int, int]) -> Any:
    """The stream is full-range (sYCC). OpenCV's own YUV420 conversion assumes video range, and would clip."""
    width, height = FRAME_SIZE
    blue, red = planes[height:].reshape(2, height // 2, width // 2)
    resized = [cv2.resize(plane, size) for plane in (planes[:height], red, blue)]
    return cv2.cvtColor(cv2.merge(resized), cv2.COLOR_YCrCb2BGR)
