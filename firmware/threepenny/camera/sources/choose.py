"""What `--camera` means."""

import sys
from importlib.util import find_spec
from pathlib import Path

from threepenny.camera.sources import Camera
from threepenny.camera.sources.files import PhotoCamera, VideoCamera, photos_at
from threepenny.camera.sources.mock import MockCamera
from threepenny.camera.sources.pi import PiCamera
from threepenny.camera.sources.webcam import Webcam
from threepenny.config.settings import Settings
from threepenny.drivers.host import on_a_pi
from threepenny.errors import CameraError
from threepenny_vision.errors import VisionError

PI_LIBRARIES = ("picamera2", "libcamera")
MOST_WEBCAMS = 100  # OpenCV takes the hundreds of a number for a driver


def choose_camera(spec: str, settings: Settings) -> Camera:
    """The camera for `mock`, `pi`, a webcam's number, or the path of a video, photo or folder.

    A bad one raises `CameraError`. The Pi's is not tried here: a Pi without it must still start.
    """
    word = spec.strip().lower()
    if word == "mock":
        return MockCamera()
    if word == "pi":
        if not on_a_pi() and not all(sys.modules.get(name) or find_spec(name) for name in PI_LIBRARIES):
            raise CameraError(
                "--camera pi needs a Raspberry Pi with picamera2. Here, use --camera 0 for a webcam, "
                "or leave it out for the mock table."
            )
        return PiCamera(settings)
    if word in map(str, range(MOST_WEBCAMS)):
        webcam = Webcam(int(word))
        webcam.open()
        return webcam
    try:
        path = Path(spec).expanduser()
        if word and path.exists():
            photos = photos_at(path)
            return PhotoCamera(photos) if photos else VideoCamera(path)
    except (VisionError, OSError, RuntimeError) as error:
        raise CameraError(str(error)) from error
    raise CameraError(
        f"There is no camera or file called {spec!r}. Give mock, pi, a webcam's number (0 is the first), "
        "or the path of a video, photo or folder."
    )
