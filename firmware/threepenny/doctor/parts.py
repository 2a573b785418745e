"""The checks that need OpenCV or the wires, in order. One part's failure does not stop the next."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing

from threepenny.camera.sources import Camera
from threepenny.camera.sources.choose import choose_camera
from threepenny.config.settings import Settings
from threepenny.doctor import camera_checks, console, sound
from threepenny.doctor.findings import Finding, absent, failed
from threepenny.drivers import board
from threepenny.errors import CameraError, ThreepennyError

TROUBLESHOOTING = "See hardware/troubleshooting.md."


def examine(settings: Settings, camera_spec: str | None, wired: bool, ask: bool) -> Iterator[Finding]:
    """`wired` is true on a Pi whose parts are free."""
    with ExitStack() as stack:
        camera: Camera | None = None
        if camera_spec or wired:
            try:
                chosen = stack.enter_context(closing(choose_camera(camera_spec or "pi", settings)))
                chosen.open()
                yield from camera_checks.camera(chosen, settings)
                camera = chosen
            except CameraError as error:
                yield failed("Camera", str(error), TROUBLESHOOTING)
        elif not board.on_a_pi():
            yield absent("Camera", "The mock stands in. To check a webcam: threepenny doctor --camera 0")
        if wired:
            yield from _wired(settings, camera, ask)
    yield camera_checks.time_per_read()


def _wired(settings: Settings, camera: Camera | None, ask: bool) -> Iterator[Finding]:
    with ExitStack() as stack:
        factory = None
        try:
            factory = stack.enter_context(closing(board.pin_factory(real=True)))
        except ThreepennyError as error:
            yield failed("Buttons", str(error), TROUBLESHOOTING)
        yield from _or_failure("OLED", lambda: [console.oled(settings, factory, ask)])
        if factory:
            yield from _or_failure("Buttons", lambda: console.buttons(factory, ask))
            yield from _or_failure("Lamp", lambda: [camera_checks.lamp(factory, settings, camera, ask)])
    yield sound.speaker(settings, ask)


def _or_failure(part: str, check: Callable[[], Iterable[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except ThreepennyError as error:
        yield failed(part, str(error), TROUBLESHOOTING)
