"""What `--camera` means."""

from pathlib import Path

from threepenny.camera.sources import Camera
from threepenny.camera.sources.files import PhotoCamera, VideoCamera, photos_at
from threepenny.camera.sources.mock import MockCamera
from threepenny.camera.sources.pi import PiCamera
from threepenny.camera.sources.webcam import Webcam
from threepenny.config.settings import Settings
from threepenny.errors import CameraError
from threepenny_vision.errors import VisionError

MOST_WEBCAMS = 100  # OpenCV takes the hundreds of a number for a driver


def choose_camera(spec: str, settings: Settings) -> Camera:
    """The camera for `mock`, `pi`, a webcam's number, or the path of a video, photo or folder.

    A bad one raises `CameraError`. The Pi's is not tried here: a device without it must still start.
    """
    word = spec.strip().lower()
    if word == "mock":
        return MockCamera()
    if word == "pi":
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
