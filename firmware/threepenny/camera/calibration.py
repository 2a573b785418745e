"""Camera set-up: from three pennies in the tray to focus, exposure, scale and the tray's area."""

import math
from dataclasses import dataclass, field
from statistics import median
from typing import Any

import numpy as np

from threepenny.camera.sources import ENDED, Camera
from threepenny.camera.sources.pi import PiCamera
from threepenny.config.settings import Settings
from threepenny.errors import CameraError
from threepenny_rules.words import counted
from threepenny_vision.media.frame import Frame
from threepenny_vision.penny import Penny, faces_read
from threepenny_vision.reading.camera_quality import face_greys, sharpness, sharpness_of, tray_area
from threepenny_vision.reading.photo import read_in_mirror
from threepenny_vision.reading.reader import Reader
from threepenny_vision.teaching.learning import coins_in

__all__ = ["SHARP_ENOUGH", "Calibration", "calibrate", "is_stale", "sharpness"]

PENNIES = 3
SHARP_ENOUGH = 50  # a blur of about 1.5 px, from which faces begin to go unread
SMALLEST_PENNY_PX = 70
SAME_SIZE = 1.15  # the largest of three like coins over the smallest

# Grey levels of a penny's face.
WELL_LIT, DARK, BURNT_OUT = 125, 45, 240
MOST_GLARE = 0.1  # the share of a face that may be burnt out
MOST_GAIN = 8.0
GAMMA = 2.2

TRIAL_STOPS = (
    0.0,
    -2.0,
    1.5,
)  # on black felt the camera's own metering burns pennies out; on white, the reverse
MOST_STOPS = 3.0
FOCUS_RANGE = (1.0, 12.0)  # dioptres: from a metre to 8 cm
FINE_FOCUS = np.arange(-1.0, 1.01, 0.25)  # a Module 3's depth of field is about 0.45 dioptres

TOO_DARK = "Too dark. Add light."
GLARING = "Glare. Move the light lower, or soften it."
BLURRED = "Blurred. Clean the lens, and check its height."
BLURRED_BY_HAND = "Blurred. Turn the lens for more sharpness."


@dataclass(frozen=True)
class Calibration:
    """`changes` is for `save_settings`, and empty on failure. There can be `advice` even on success."""

    changes: dict[str, Any] = field(default_factory=dict)
    advice: list[str] = field(default_factory=list)
    sharpness: float = 0.0


def calibrate(camera: Camera, reader: Reader) -> Calibration:
    """Call on the camera's own thread. A Pi camera keeps what was found, or on failure what it had."""
    if not isinstance(camera, PiCamera):
        return _calibrate_webcam(_capture(camera), reader)
    before, found = (camera.lens_position, camera.exposure_stops), Calibration()
    try:
        found = _calibrate_pi(camera, reader)
    finally:
        if not found.changes:
            camera.adjust(*before)
    return found


def is_stale(settings: Settings, camera: Camera) -> bool:
    """Whether this open camera is another kind than the one that was set up."""
    return isinstance(camera, PiCamera) and settings.camera_mode not in (None, camera.mode)


def _calibrate_webcam(frame: Frame, reader: Reader) -> Calibration:
    """Some give a mirror image, in which fewer faces can be read."""
    coins, in_mirror = _coins(frame, reader), read_in_mirror(frame.colour(), reader.read)
    mirrored = faces_read(in_mirror) > faces_read(coins)
    found = _judge(frame, in_mirror if mirrored else coins, BLURRED_BY_HAND)
    if found.changes:
        found.changes["camera_mirrored"] = mirrored
    return found


def _calibrate_pi(camera: PiCamera, reader: Reader) -> Calibration:
    camera.expose(0)
    if lens := camera.lens_range:
        _focus(camera, np.arange(max(lens[0], FOCUS_RANGE[0]), min(lens[1], FOCUS_RANGE[1]) + 0.01), [])
    coins = _expose(camera, reader)
    if lens and coins:
        _focus(camera, np.unique(np.clip(FINE_FOCUS + (camera.lens_position or 0), *lens)), coins)
    frame = camera.capture()
    if coins:  # again, now that they are sharp and well lit
        coins = _coins(frame, reader, median(2 * coin.r for coin in coins))
    found = _judge(frame, coins, BLURRED if lens else BLURRED_BY_HAND, camera.gain)
    if found.changes:
        found.changes.update(
            lens_position=camera.lens_position if lens else None,
            exposure_stops=camera.exposure_stops,
            camera_mode=camera.mode,
        )
    return found


def _focus(camera: PiCamera, positions: Any, coins: list[Penny]) -> None:
    """The camera's own autofocus would be as happy with the tray's rim as with the pennies."""

    def score(position: float) -> float:
        camera.focus(position)
        frame = camera.capture()
        return sharpness_of(coins, frame.grey) if coins else sharpness(frame)

    camera.focus(max(positions.tolist(), key=score))


def _expose(camera: PiCamera, reader: Reader) -> list[Penny]:
    """Expose for the pennies, where the camera alone would expose for the felt."""
    for stops in TRIAL_STOPS:
        camera.expose(stops)
        if coins := _coins(camera.capture(), reader):
            break
    else:
        camera.expose(0)
        return []
    for _ in range(3):
        grey = camera.capture().grey
        level = median(float(np.median(face_greys(coin, grey))) for coin in coins)
        change = GAMMA * math.log2(WELL_LIT / max(level, 1))
        if abs(change) < 0.25:
            break
        camera.expose(round(min(max(camera.exposure_stops + change, -MOST_STOPS), MOST_STOPS), 1))
    return coins


def _capture(camera: Camera) -> Frame:
    frame = camera.capture()
    if frame is None:
        raise CameraError(ENDED)
    return frame


def _coins(frame: Frame, reader: Reader, penny_px: float | None = None) -> list[Penny]:
    """Pennies, or else any coins: the camera must be set up before other coins can be taught."""
    bgr = frame.colour()
    coins = reader.read(bgr, penny_px)
    if faces_read(coins):
        return coins
    rims = [cutout.circle(cutout.rim) for cutout in coins_in(bgr, penny_px) if cutout.is_round]
    return [Penny(rim.x, rim.y, rim.r, "unsure") for rim in rims]


def _judge(frame: Frame, coins: list[Penny], blurred: str, gain: float = 1.0) -> Calibration:
    score = sharpness_of(coins, frame.grey) if coins else sharpness(frame)
    advice = _light_advice(frame, coins, gain)
    if score < SHARP_ENOUGH and (coins or score > 0):  # a bare tray has no edge to judge
        advice.append(blurred)
    sizes = sorted(2 * coin.r for coin in coins)
    if len(coins) != PENNIES:
        seen = counted(len(coins), "penny", "pennies") if coins else "No penny"
        return Calibration({}, [*advice, f"{seen} seen. Lay three, apart, near the middle."], score)
    if sizes[-1] > SAME_SIZE * sizes[0]:
        return Calibration(
            {}, [*advice, "The sizes differ. Use three like coins, and aim straight down."], score
        )
    penny_px = round(median(sizes), 1)
    if penny_px < SMALLEST_PENNY_PX:
        advice.append("The pennies look small. Lower the camera.")
    if not advice and any(coin.face == "unsure" for coin in coins):
        advice.append("A face cannot be read. Try a cleaner penny, or teach these coins.")
    area = tray_area(frame.colour(), coins, penny_px)
    return Calibration({"calibrated": True, "penny_px": penny_px, "tray_area": area}, advice, score)


def _light_advice(frame: Frame, coins: list[Penny], gain: float) -> list[str]:
    faces = [face_greys(coin, frame.grey) for coin in coins]
    level = median(float(np.median(face)) for face in faces) if faces else np.percentile(frame.grey, 99)
    if level < DARK or gain > MOST_GAIN:
        return [TOO_DARK]
    if faces:
        glaring = any(np.mean(face >= BURNT_OUT) > MOST_GLARE for face in faces)
    else:
        glaring = bool(np.mean(frame.grey >= BURNT_OUT) > MOST_GLARE / 10)
    return [GLARING] if glaring else []
