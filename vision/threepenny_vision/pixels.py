"""The type of an image. OpenCV 4.6 has no `cv2.typing`."""

from typing import Any

from numpy.typing import NDArray

Pixels = NDArray[Any]
