"""The GPIO pins: real on a Pi, mock on a PC."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from gpiozero import Factory
from gpiozero.pins.local import LocalPiFactory
from gpiozero.pins.mock import MockFactory

from threepenny.drivers.host import on_a_pi
from threepenny.drivers.pins import BUTTON_GPIO, OLED_RESET_GPIO
from threepenny.errors import ThreepennyError
from threepenny.events import Button

__all__ = ["drive", "on_a_pi", "pin_factory", "pin_taken", "reset_oled"]

DEVICES = Path("/dev")
# The header's chip on a Pi 5, a Pi 4, and the rest. Its number changes from one kernel to the next.
HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
RESET_SECONDS = 0.002


def pin_factory(real: bool) -> Factory:
    """Left to choose, gpiozero falls back with only a warning to back ends that drop presses."""
    if not real:
        factory = MockFactory()
        factory.reset()  # mock factories share their pins, and with them the last one's state
        return factory
    try:
        # Importing lgpio makes files in the working folder, and only a Pi has it.
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
    except ImportError as error:
        raise ThreepennyError(f"{error}. Run install.sh again.") from error
    except OSError as error:
        raise ThreepennyError("lgpio cannot write here. Start in a folder of your own.") from error

    # The constructor of gpiozero 2.0.1 ignores the chip that it is given, and in post1 and post2 it fails.
    factory = LGPIOFactory.__new__(LGPIOFactory)
    LocalPiFactory.__init__(factory)
    factory.pin_class = LGPIOPin
    factory._chip, factory._handle = _open_header_chip(lgpio)
    return factory


def _open_header_chip(lgpio: Any) -> tuple[int, int]:
    """Its number, and lgpio's handle."""
    chips = sorted(DEVICES.glob("gpiochip[0-9]*"))
    for chip in chips:
        number = int(chip.name.removeprefix("gpiochip"))
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            if lgpio.gpio_get_chip_info(handle)[-1] in HEADER_CHIPS:
                return number, handle
            lgpio.gpiochip_close(handle)
    if any(not os.access(chip, os.R_OK | os.W_OK) for chip in chips):
        raise ThreepennyError("This account is not in the gpio group. Run install.sh again, and restart.")
    raise ThreepennyError("The header's GPIO chip is missing. Use Raspberry Pi OS's own kernel.")


def reset_oled(factory: Factory) -> None:
    """Pulse the RES pin that a large panel has. A small one works without, so a pin in use is no fault."""
    with suppress(Exception):  # lgpio's "GPIO busy" is no gpiozero error
        line = factory.pin(OLED_RESET_GPIO)
        line.output_with_state(False)
        time.sleep(RESET_SECONDS)
        line.state = True
        time.sleep(RESET_SECONDS)


def drive(factory: Factory, button: Button, down: bool) -> None:
    """Press or release a button on mock pins. A pressed button joins its pin to ground."""
    pin = factory.pin(BUTTON_GPIO[button])
    if down:
        pin.drive_low()
    else:
        pin.drive_high()


def pin_taken(gpio: int, error: Exception) -> ThreepennyError:
    return ThreepennyError(
        f"Cannot use GPIO{gpio}: {error}. If Threepenny is already running: sudo systemctl stop threepenny. "
        "Otherwise remove the overlay in config.txt that has this pin."
    )
