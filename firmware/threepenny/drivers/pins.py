"""The one pin map: the code, the wiring picture and the guide's table all come from here.

Buttons and lamp keep clear of I2C (GPIO 2, 3), the HAT EEPROM (0, 1), SPI (7 to 11) and serial (14, 15).
"""

from dataclasses import dataclass

from threepenny.events import Button

# GPIO (BCM) numbers. The buttons lie side by side at the far end of the header's inner row, with a ground.
BUTTON_GPIO = {Button.UP: 5, Button.DOWN: 6, Button.OK: 13, Button.BACK: 19, Button.ROLL: 26}
LAMP_GPIO = 17
OLED_RESET_GPIO = 4  # pulled up from power-on, so a panel on it is never held in reset

_HEADER_PIN = {2: 3, 3: 5, 4: 7, 5: 29, 6: 31, 13: 33, 17: 11, 19: 35, 26: 37}


@dataclass(frozen=True)
class Wire:
    """One wire from the 40-pin header."""

    pin: int  # its place on the header, which is not its GPIO number
    signal: str
    part: str
    terminal: str
    colour: str


def _gpio(number: int, part: str, terminal: str, colour: str) -> Wire:
    return Wire(_HEADER_PIN[number], f"GPIO{number}", part, terminal, colour)


_BUTTON_COLOURS = ("orange", "green", "purple", "grey", "brown")

WIRES = (
    Wire(1, "3V3", "OLED", "VCC", "red"),
    _gpio(2, "OLED", "SDA", "blue"),
    _gpio(3, "OLED", "SCL", "yellow"),
    _gpio(OLED_RESET_GPIO, "OLED", "RES, if any", "purple"),
    Wire(9, "GND", "OLED", "GND", "black"),
    *(
        _gpio(number, "Buttons", button.name, colour)
        for (button, number), colour in zip(BUTTON_GPIO.items(), _BUTTON_COLOURS, strict=True)
    ),
    Wire(39, "GND", "Buttons", "common", "black"),
    Wire(2, "5V", "Lamp", "+", "red"),
    _gpio(LAMP_GPIO, "Lamp", "gate", "green"),
    Wire(14, "GND", "Lamp", "source", "black"),
)


def header_pin(gpio: int) -> int:
    return _HEADER_PIN[gpio]
