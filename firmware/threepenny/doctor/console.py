"""Checks of the OLED and the buttons, which need the builder's eyes and fingers."""

import queue
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

import click
import gpiozero
from PIL import Image, ImageDraw

from threepenny.config.settings import OLED_DRIVERS, Settings, save_settings
from threepenny.doctor.findings import Finding, failed, ok, untried
from threepenny.drivers.board import reset_oled
from threepenny.drivers.buttons import Buttons
from threepenny.drivers.display import SIZE, Picture
from threepenny.drivers.oled import Oled
from threepenny.drivers.pins import BUTTON_GPIO, header_pin
from threepenny.events import Button, Edge, Event

PRESS_SECONDS = 15.0
WIRING = "See hardware/wiring.md."


def pattern() -> Image.Image:
    """The frame shows a shifted picture, the checks a wrong driver, and the arrow which way is up."""
    image = Image.new("1", SIZE)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 127, 63), outline=1)
    draw.polygon([(64, 6), (84, 30), (71, 30), (71, 57), (57, 57), (57, 30), (44, 30)], fill=1)
    for x in (*range(8, 32, 8), *range(96, 120, 8)):
        for y in range(8 + x % 16, 56, 16):
            draw.rectangle((x, y, x + 7, y + 7), fill=1)
    return image


def oled(settings: Settings, factory: gpiozero.Factory | None, ask: bool) -> Finding:
    """The chips cannot be told apart over the bus, so each driver is tried until the builder says yes."""
    for driver in dict.fromkeys((settings.oled_driver, *OLED_DRIVERS)):
        with closing(Oled.real(replace(settings, oled_driver=driver))) as panel:
            if factory:
                panel.reset_with(partial(reset_oled, factory))
            panel.show(Picture(pattern()))
            if panel.trouble:
                cure = (
                    "Power off, and check its wires. SDA and SCL are easily swapped. A 2.42 inch board must "
                    f"be set for I2C, with RES wired if it has that pin. {WIRING}"
                )
                return failed("OLED", f"No answer: {panel.trouble}", cure)
            if not ask:
                return untried("OLED", "It answers, but nobody looked at the test pattern.")
            if click.confirm(f"Does the OLED show a clean arrow in a whole frame? (as {driver})", None):
                turned = settings.oled_upside_down == click.confirm("Does the arrow point up?", None)
                detail = f"{driver}, upside down" if turned else driver
                if (driver, turned) == (settings.oled_driver, settings.oled_upside_down):
                    return ok("OLED", detail)
                save_settings(oled_driver=driver, oled_upside_down=turned)
                return ok("OLED", f"{detail}. That is now in the settings.")
    cure = "Check VCC, shorten the wires, and make sure that it is a 128x64 panel."
    return failed("OLED", "It answers, but no driver gave a clean picture.", cure)


def buttons(factory: gpiozero.Factory, ask: bool) -> Iterator[Finding]:
    events: queue.SimpleQueue[Event] = queue.SimpleQueue()
    with closing(Buttons(factory, events.put)):
        for button, gpio in BUTTON_GPIO.items():
            part, pin = f"Button {button.name}", f"pin {header_pin(gpio)}"
            if not factory.pin(gpio).state:
                cure = f"Use a normally open button. With four legs, wire two opposite corners. {WIRING}"
                yield failed(part, f"It is down all the time ({pin}).", cure)
            elif not ask:
                yield untried(part, "It is not stuck, but nobody pressed it.")
            elif (pressed := _tap(button, events)) is button:
                yield ok(part, pin)
            elif pressed:
                wrong = header_pin(BUTTON_GPIO[pressed])
                yield failed(part, f"It came as {pressed.name}.", f"Move its wire from pin {wrong} to {pin}.")
            else:
                yield failed(part, "No press came.", f"Check its wires to {pin} and to ground. {WIRING}")


def _tap(button: Button, events: queue.SimpleQueue[Event]) -> Button | None:
    """The next button to come up again."""
    while not events.empty():
        events.get()
    click.echo(f"Press {button.name}.")
    try:
        while True:
            edge = events.get(timeout=PRESS_SECONDS)
            if isinstance(edge, Edge) and not edge.down:
                return edge.button
    except queue.Empty:
        return None
