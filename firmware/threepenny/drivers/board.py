"""The GPIO pins: real on a Pi, mock on a PC."""

from gpiozero import Factory
from gpiozero.pins.mock import MockFactory

from threepenny.drivers.host import pi_model
from threepenny.drivers.pins import BUTTON_GPIO
from threepenny.errors import ThreepennyError
from threepenny.events import Button


def on_a_pi() -> bool:
    return pi_model() is not None


def pin_factory(real: bool) -> Factory:
    """Left to choose, gpiozero falls back with only a warning to back ends that drop presses."""
    if not real:
        factory = MockFactory()
        factory.reset()  # mock factories share their pins, and with them the last one's state
        return factory
    try:
        # Importing lgpio makes files in the working folder, and only a Pi has it.
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory()
    except ImportError as error:
        raise ThreepennyError(f"No buttons: {error}. Run install.sh again.") from error
    except Exception as error:  # lgpio's own errors share no base with any other
        raise ThreepennyError(
            f"No buttons: {error}. Start in a folder that you can write to, as a member of the gpio group."
        ) from error


def drive(factory: Factory, button: Button, down: bool) -> None:
    """Press or release a button on mock pins. A pressed button joins its pin to ground."""
    pin = factory.pin(BUTTON_GPIO[button])
    if down:
        pin.drive_low()
    else:
        pin.drive_high()


def pin_taken(gpio: int, error: Exception) -> ThreepennyError:
    return ThreepennyError(
        f"Cannot use GPIO{gpio}: {error}. If Threepenny is already running: sudo systemctl stop threepenny"
    )
