"""A USB or built-in camera, by OpenCV."""

import time

import cv2

from threepenny.errors import CameraError
from threepenny_vision.media.frame import Frame
from threepenny_vision.media.video import quiet_opencv

SIZE = (1280, 720)  # the usual default, 640x480, leaves a penny too small to read
WARM_UP_FRAMES = 10  # while it finds its exposure and focus


class Webcam:
    def __init__(self, number: int) -> None:
        self._number = number
        self._capture: cv2.VideoCapture | None = None

    def open(self) -> None:
        if self._capture:
            return
        quiet_opencv()
        capture = cv2.VideoCapture(self._number)
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # raw frames are slow over USB 2
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        if not all(capture.grab() for _ in range(WARM_UP_FRAMES)):
            capture.release()
            raise CameraError(
                f"Webcam {self._number} will not open. Plug it in, close other programs that use it, "
                "or try another number."
            )
        self._capture = capture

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
