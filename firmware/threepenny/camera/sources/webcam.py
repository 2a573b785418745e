"""A USB or built-in camera, by OpenCV."""

import logging
import sys
import threading
import time

import cv2

from threepenny.errors import CameraError
from threepenny_vision.media.frame import Frame
from threepenny_vision.media.video import quiet_opencv

SIZE = (1280, 720)  # the usual default, 640x480, leaves a penny too small to read
WARM_UP_FRAMES = 10  # while it finds its exposure and focus
SLOW_SECONDS = 1.0
# A camera that the system withholds looks the same as none.
PERMISSION = {
    "darwin": " If macOS asked, allow it and start again. Otherwise allow your terminal in System Settings, "
    "Privacy & Security, Camera.",
    "win32": " Check that Settings, Privacy, Camera lets desktop apps use it.",
}

log = logging.getLogger(__name__)


class Webcam:
    def __init__(self, number: int) -> None:
        self._number = number
        self._capture: cv2.VideoCapture | None = None

    def open(self) -> None:
        if self._capture:
            return
        quiet_opencv()
        slow = threading.Timer(SLOW_SECONDS, log.warning, ["Opening webcam %s. Please wait.", self._number])
        slow.daemon = True
        slow.start()
        try:
            # Windows' default, Media Foundation, can take a minute to open one and as long for each setting.
            self._capture = (
                self._opened(cv2.CAP_DSHOW) if sys.platform == "win32" else None
            ) or self._opened(cv2.CAP_ANY)
        finally:
            slow.cancel()
        if not self._capture:
            raise CameraError(
                f"Webcam {self._number} will not open. Plug it in, close other programs that use it, "
                f"or try another number.{PERMISSION.get(sys.platform, '')}"
            )

    def capture(self) -> Frame:
        if self._capture:
            more, bgr = self._capture.read()
            if more:
                return Frame.of(bgr, time.monotonic())
        raise CameraError("The webcam stopped. Check its cable.")

    def hold_exposure(self, held: bool) -> None:
        """Webcams disagree on how that is asked for, so the watcher allows for their drift."""

    def close(self) -> None:
        capture, self._capture = self._capture, None
        if capture:
            capture.release()

    def _opened(self, back_end: int) -> "cv2.VideoCapture | None":
        capture, mjpg = cv2.VideoCapture(self._number, back_end), cv2.VideoWriter.fourcc(*"MJPG")
        capture.set(cv2.CAP_PROP_FOURCC, mjpg)  # raw frames are slow over USB 2
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        if back_end == cv2.CAP_DSHOW:  # which forgets the format when the size is set
            capture.set(cv2.CAP_PROP_FOURCC, mjpg)
        if all(capture.grab() for _ in range(WARM_UP_FRAMES)):
            return capture
        capture.release()
        return None
