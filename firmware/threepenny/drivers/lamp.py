"""The optional tray lamp."""

import gpiozero

from threepenny.config.settings import Settings
from threepenny.drivers.board import pin_taken
from threepenny.drivers.pins import LAMP_GPIO


class Lamp:
    """Fully on or off: a dimmed (PWM) lamp draws stripes across a rolling shutter's picture."""

    def __init__(self, pin_factory: gpiozero.Factory, settings: Settings) -> None:
        try:
            self._led = gpiozero.LED(LAMP_GPIO, pin_factory=pin_factory) if settings.lamp else None
        except Exception as error:  # lgpio's "GPIO busy" is no gpiozero error
            raise pin_taken(LAMP_GPIO, error) from error

    def on(self) -> None:
        if self._led:
            self._led.on()

    def close(self) -> None:
        if self._led:
            self._led.off()
            self._led.close()
            self._led = None
