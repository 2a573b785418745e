"""A small network that judges one square window of a picture. scripts/dice_training makes it."""

import math
import threading
from dataclasses import dataclass
from functools import cache
from importlib import resources

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.dice.pips import Pyramid

INPUT_PX = 40
SIDES_ACROSS = 1.7  # A window is this many dice wide, so that it shows the outline and the side faces.
NOISE = 8.0  # Grey levels. Contrast is evened out, but a flat window is not stretched into noise.
NO_DIE, HIDDEN = 0, 7  # The classes either side of the values 1 to 6.
CLASSES = 8
_IN_USE = threading.Lock()  # A `cv2.dnn.Net` keeps its input, so two threads cannot share it.


@dataclass(frozen=True)
class Window:
    """Where a die's top face may be, in the picture's pixels, and which way round it is shown."""

    x: float
    y: float
    side: float
    turn: float = 0.0
    mirrored: bool = False

    @property
    def axes(self) -> Pixels:
        """Takes a step in the window, measured in sides, to one in the picture."""
        cos, sin = self.side * math.cos(self.turn), self.side * math.sin(self.turn)
        return np.array([[cos, sin], [sin, -cos]] if self.mirrored else [[cos, -sin], [sin, cos]])


@dataclass(frozen=True)
class Verdict:
    """The chance of each class, and where the top face really is.

    `lean` is how large the next face looks beside the top one: 0 from straight above, 1 on an edge.
    """

    chances: Pixels
    face: Window
    lean: float


def judge(pyramid: Pyramid, window: Window) -> Verdict:
    """What the network makes of the die, if any, that is nearest the window's middle."""
    planes = cut_out(pyramid, window).transpose(2, 0, 1)
    with _IN_USE:
        _network().setInput(np.ascontiguousarray(planes[None]))
        output = _network().forward().ravel().astype(float)
    odds = np.exp(output[:CLASSES] - output[:CLASSES].max())
    across, down, growth, lean = output[CLASSES:].clip(-1, 1).tolist()
    x, y = (window.axes @ (across, down)).tolist()
    return Verdict(
        odds / odds.sum(), Window(window.x + x, window.y + y, window.side * math.exp(growth)), lean
    )


def cut_out(pyramid: Pyramid, window: Window) -> Pixels:
    """The network's input: the window in BGR, with a mean of 0 and a deviation of up to 1."""
    copy, shrunk = pyramid.at(window.side * SIDES_ACROSS / INPUT_PX)
    to_copy = np.empty((2, 3))
    to_copy[:, :2] = step = window.axes * (SIDES_ACROSS / INPUT_PX / shrunk)
    to_copy[:, 2] = np.add((window.x, window.y), 0.5) / shrunk - 0.5 - step.sum(axis=1) * (INPUT_PX - 1) / 2
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    patch = cv2.warpAffine(copy, to_copy, (INPUT_PX,) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    mean, deviation = (float(measure[0, 0]) for measure in cv2.meanStdDev(patch.reshape(INPUT_PX, -1)))
    return (patch.astype(np.float32) - mean) / (deviation + NOISE)


@cache
def _network() -> "cv2.dnn.Net":
    stored = (resources.files("threepenny_vision") / "data" / "dice.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(stored, np.uint8))
