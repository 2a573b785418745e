"""The panel, by luma.oled."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import luma.core.device
import luma.core.error
import luma.oled.device
from luma.core.interface.serial import i2c
from PIL import Image

from threepenny.config.settings import OLED_ADDRESSES, Settings
from threepenny.drivers.display import SIZE, Picture
from threepenny.drivers.host import I2C_BUS

RETRY_SECONDS = 1.0
CHECK_SECONDS = 0.2  # quicker than a hand can pull a wire and push it back

# luma wraps a failed command in its own error, but lets a failure in pixel data through bare.
BUS_ERRORS = (luma.core.error.Error, OSError)

log = logging.getLogger(__name__)


class Oled:
    """Call `show` on every tick: it sends only changes, and brings back a panel that was unplugged."""

    def __init__(self, connect: Callable[[], Any], clock: Callable[[], float] = time.monotonic) -> None:
        self._connect = connect
        self._clock = clock
        self._device: Any = None
        self._wanted: Image.Image | None = None
        self._sent: bytes | None = None
        self._asleep = False
        self._lit = False
        self._next_try = self._next_check = float("-inf")
        self.image: Image.Image | None = None  # what the panel last took
        self.trouble: Exception | None = None  # why it takes nothing now

    @classmethod
    def real(cls, settings: Settings, clock: Callable[[], float] = time.monotonic) -> "Oled":
        return cls(lambda: _find_panel(settings), clock)

    @classmethod
    def dummy(cls) -> "Oled":
        return cls(lambda: luma.core.device.dummy(*SIZE, mode="1"))

    def show(self, picture: Picture) -> None:
        self._wanted, self._asleep = picture.image, picture.asleep
        self._update()

    def close(self) -> None:
        """Blank the panel, which would otherwise stay lit on a Pi that has shut down."""
        if self._device is not None:
            with suppress(*BUS_ERRORS):
                self._device.hide()
            self._drop()

    def _update(self) -> None:
        now = self._clock()
        if now < self._next_try:
            return
        try:
            self._send(now)
        except BUS_ERRORS as error:
            if self.trouble is None:
                log.warning("The OLED does not answer (%s). Check its four wires.", error)
            self.trouble = error
            self._next_try = now + RETRY_SECONDS
            self._drop()
        else:
            self.trouble = None

    def _send(self, now: float) -> None:
        if self._device is None:
            self._device = self._connect()
            self._sent, self._lit = None, True
        if self._wanted is not None and not self._asleep and (pixels := self._wanted.tobytes()) != self._sent:
            self._device.display(self._wanted)
            self._sent, self.image = pixels, self._wanted.copy()
        # A panel that lost power under an unchanging picture comes back blank. Repeating the one-byte
        # on or off command finds out that it went.
        if self._lit == self._asleep or now >= self._next_check:
            if self._asleep:
                self._device.hide()
            else:
                self._device.show()
            self._lit, self._next_check = not self._asleep, now + CHECK_SECONDS

    def _drop(self) -> None:
        if self._device is not None:
            self._device.persist = True  # so that luma only closes the bus, and writes nothing to it
            self._device.cleanup()
            self._device = None


def _find_panel(settings: Settings) -> Any:
    *others, last = (settings.oled_address,) if settings.oled_address else OLED_ADDRESSES
    for address in others:
        with suppress(*BUS_ERRORS):
            return _panel_at(address, settings)
    return _panel_at(last, settings)


def _panel_at(address: int, settings: Settings) -> Any:
    bus = i2c(port=I2C_BUS, address=address)
    try:
        # luma keeps every device that it starts to make, for its exit hook. Asking first keeps an
        # evening of retries from piling them up.
        bus.command(0xE3)  # "no operation" on all three controllers
        driver = getattr(luma.oled.device, settings.oled_driver)
        return driver(bus, *SIZE, rotate=2 if settings.oled_upside_down else 0)
    except BUS_ERRORS:
        bus.cleanup()
        raise
