"""Checks of the camera, the lamp and the reader's speed."""

import time
from collections.abc import Iterator
from contextlib import closing
from statistics import median

import click
import gpiozero

from threepenny.camera.calibration import is_stale, sharpness
from threepenny.camera.sources import ENDED, Camera
from threepenny.camera.sources.pi import FRAME_SIZE
from threepenny.config.settings import Settings
from threepenny.doctor.findings import Finding, absent, failed, ok, untried
from threepenny.drivers.lamp import Lamp
from threepenny.drivers.pins import LAMP_GPIO, header_pin
from threepenny.errors import CameraError
from threepenny_vision.media.frame import Frame
from threepenny_vision.mock import MockTray, Style
from threepenny_vision.reading.reader import Reader

FRAMES = 15
LEAST_FPS = 8
BLACK = 20  # grey levels
LAMP_GAIN = 1.05  # how much brighter the lamp must make the picture
STAND_PENNY_PX = 94
SLOWEST_READ_SECONDS = 3.0

SET_UP = "On the device, choose Device, then Set up camera."


def camera(source: Camera, settings: Settings) -> Iterator[Finding]:
    """`source` is open."""
    frames = _frames(source)
    last = frames[-1]
    height, width = last.grey.shape
    seconds = last.at - frames[0].at
    fps = (len(frames) - 1) / seconds if seconds else 0
    detail = f"{width}x{height}, {fps:.0f} frames a second, mean grey {last.grey.mean():.0f}"
    if last.grey.max() < BLACK:
        yield failed("Camera", f"The picture is black ({detail}).", "Uncover the lens, and add light.")
    elif fps < LEAST_FPS:
        yield failed(
            "Camera", f"Too slow: {detail}.", "Stop other programs, add light, and check the power supply."
        )
    else:
        yield ok("Camera", f"{detail}, sharpness {sharpness(last):.0f}")
    if is_stale(settings, source):
        yield failed("Set-up", f"It was made with another camera ({settings.camera_mode}).", SET_UP)
    elif settings.calibrated:
        yield ok("Set-up", f"penny_px is {settings.penny_px}")
    else:
        yield untried("Set-up", f"Not done yet. {SET_UP}")


def lamp(factory: gpiozero.Factory, settings: Settings, source: Camera | None, ask: bool) -> Finding:
    if not settings.lamp:
        return absent("Lamp", "If you fit one, set lamp = true in the settings.")
    with closing(Lamp(factory, settings)) as light:
        if source:
            source.hold_exposure(True)
        unlit = _brightness(source)
        light.on()
        lit = _brightness(source)
        if lit > LAMP_GAIN * unlit + 1:
            return ok("Lamp", f"It takes the mean grey from {unlit:.0f} to {lit:.0f}.")
        if ask and click.confirm("Is the lamp lit?", None):
            return ok("Lamp", "It lights, though the camera saw no change.")
    if not source and not ask:
        return untried("Lamp", "There is no camera to see it with.")
    cure = f"Check the strip's polarity, and the gate's wire to pin {header_pin(LAMP_GPIO)}."
    return failed("Lamp", "It made no difference.", cure)


def time_per_read() -> Finding:
    """On drawn pennies, so that it needs no camera and one machine can be compared with another."""
    tray, at = MockTray(1, Style(size=FRAME_SIZE, penny_px=STAND_PENNY_PX)), 0.0
    tray.throw("HTH")
    while tray.busy:
        tray.frame(at := at + 1)
    bgr, reader, times = tray.frame(at).colour(), Reader(), []
    for _ in range(5):
        start = time.perf_counter()
        pennies = reader.read(bgr, STAND_PENNY_PX)
        times.append(time.perf_counter() - start)
    faces, seconds = "".join(penny.letter for penny in pennies), median(times)
    detail = f"{1000 * seconds:.0f} ms for three drawn pennies in a whole frame"
    if faces != "HTH":
        return failed("Time per read", f"HTH was read as {faces or 'nothing'}.", "Report this as a bug.")
    if seconds > SLOWEST_READ_SECONDS:
        return failed("Time per read", detail, "Stop other programs, and check the power supply.")
    return ok("Time per read", detail)


def _frames(source: Camera) -> list[Frame]:
    frames = [frame for _ in range(FRAMES) if (frame := source.capture())]
    if not frames:
        raise CameraError(ENDED)
    return frames


def _brightness(source: Camera | None) -> float:
    return float(_frames(source)[-1].grey.mean()) if source else 0.0
