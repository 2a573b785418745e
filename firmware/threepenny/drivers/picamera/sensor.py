"""The calls to picamera2. Any of them can hang while it holds the GIL."""

import importlib
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from errno import ENOMEM
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from threepenny.errors import CameraError

# 4:3 like the tray. A 16:9 sensor gives its whole height and the middle of its width.
# The width is a multiple of 128, so that no Pi pads the rows.
FRAME_SIZE = (1152, 864)
PLANES_SHAPE = (FRAME_SIZE[1] * 3 // 2, FRAME_SIZE[0])  # YUV420
BUFFERS = 3  # one being filled, one waiting, one being copied: 16 MB with a Module 3's raw frames

# Asked only for a small picture, these sensors choose a mode that sees just the middle of the tray.
FULL_VIEW_MODES = {
    "imx708": (2304, 1296),  # Module 3, Wide too
    "imx219": (1640, 1232),  # v2
    "ov5647": (1296, 972),  # v1
    "imx477": (2028, 1520),  # High Quality
}
METERED = ("ExposureTime", "AnalogueGain", "DigitalGain", "ColourGains")

# A frame has changed when so many of its samples differ by so many levels. A die covers about 24 samples.
SAMPLE_STEP, CHANGED_SAMPLES, CHANGED_LEVELS = 16, 4, 14

STOPPED = "The camera stopped. Check its ribbon and the power supply."

Planes = NDArray[np.uint8]


class Opened(NamedTuple):
    mode: str  # such as "imx708 2304x1296"
    lens_range: tuple[float, float] | None


class Captured(NamedTuple):
    metadata: dict[str, Any]
    changed: bool  # since the last frame that was kept


class Sensor:
    """One YUV stream, configured once. Each frame that is kept goes into `planes`."""

    def __init__(self, planes: Planes | None = None) -> None:
        self.planes = np.zeros(PLANES_SHAPE, np.uint8) if planes is None else planes
        self._samples = _sampled(self.planes)
        self._picamera2: Any = None
        self._camera: Any = None

    def open(self, turned: bool, controls: dict[str, Any]) -> Opened:
        self._picamera2, libcamera = _libraries()
        with _explained():
            cameras = self._picamera2.Picamera2.global_camera_info()
            ribbons = [number for number, info in enumerate(cameras) if "/usb" not in info["Id"]]
            if not ribbons:
                raise CameraError("No camera found. Power off, then reseat both ends of the ribbon.")
            camera = self._camera = self._picamera2.Picamera2(ribbons[0])
            model = cameras[ribbons[0]]["Model"]
            mode = FULL_VIEW_MODES.get(model.split("_")[0], camera.sensor_resolution)
            camera.configure(
                camera.create_preview_configuration(
                    main={"format": "YUV420", "size": FRAME_SIZE},
                    sensor={"output_size": mode},
                    transform=libcamera.Transform(hflip=turned, vflip=turned),
                    buffer_count=BUFFERS,
                )
            )
            self.set(controls)
            camera.start()
            lens = camera.camera_controls.get("LensPosition")
            return Opened(f"{model} {mode[0]}x{mode[1]}", (lens[0], lens[1]) if lens else None)

    def set(self, controls: dict[str, Any]) -> None:
        """picamera2 raises on a control that this camera lacks, such as focus without a motor."""
        with _explained():
            offered = self._camera.camera_controls
            self._camera.set_controls({name: value for name, value in controls.items() if name in offered})

    def capture(self, seconds: float, pass_over_seconds: float = 0.0) -> Captured:
        """Wait up to `seconds` for a frame. For `pass_over_seconds`, those like the last are not kept."""
        keep_from = time.monotonic() + pass_over_seconds
        while True:
            with _explained():
                request = self._camera.capture_request(wait=seconds)
                try:
                    if captured := self._keep(request, unchanged_too=time.monotonic() >= keep_from):
                        return captured
                finally:
                    request.release()

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera is not None:
            with suppress(RuntimeError, OSError):
                # A capture that timed out is still queued, and stopping would wait behind it for ever.
                camera.cancel_all_and_flush()
                camera.close()

    def _keep(self, request: Any, unchanged_too: bool) -> Captured | None:
        with self._picamera2.MappedArray(request, "main", write=False) as mapped:
            samples = _sampled(mapped.array)
            changed = bool(np.count_nonzero(abs(samples - self._samples) > CHANGED_LEVELS) >= CHANGED_SAMPLES)
            if not (changed or unchanged_too):
                return None
            self._samples, self.planes[:] = samples, mapped.array[:, : FRAME_SIZE[0]]
        metadata = request.get_metadata()
        return Captured({name: metadata[name] for name in METERED if name in metadata}, changed)


def _sampled(planes: Planes) -> NDArray[np.int16]:
    return planes[::SAMPLE_STEP, : FRAME_SIZE[0] : SAMPLE_STEP].astype(np.int16)


def _libraries() -> tuple[Any, Any]:
    """Only a Pi has these, and importing them looks at its hardware."""
    try:
        return importlib.import_module("picamera2"), importlib.import_module("libcamera")
    except Exception as error:  # a numpy that does not match raises ValueError
        raise CameraError(f"picamera2 will not load: {error}. On a Pi, run install.sh.") from error


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise CameraError(STOPPED) from error
    except (RuntimeError, OSError, IndexError) as error:
        cause = error.__cause__ or error
        if isinstance(cause, OSError) and cause.errno == ENOMEM:
            raise CameraError("The camera is out of memory. Restart the Pi.") from error
        if "busy" in str(cause).lower():
            raise CameraError("The camera is busy. Stop whatever else uses it, or restart the Pi.") from error
        raise CameraError(f"Camera error: {cause}. Restart the Pi.") from error
