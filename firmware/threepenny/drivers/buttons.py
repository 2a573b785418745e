"""The five buttons, each between its pin and ground."""

import time

import gpiozero

from threepenny.drivers.board import pin_taken
from threepenny.drivers.pins import BUTTON_GPIO
from threepenny.events import Button, Edge, Post

# lgpio reports a level only once it has held this long, so a longer time would swallow quick taps.
BOUNCE_SECONDS = 0.02


class Buttons:
    """Posts an `Edge` for each press and release, and nothing more.

    Every callback runs on lgpio's one thread, where slow work would stall all five buttons.
    """

    def __init__(self, pin_factory: gpiozero.Factory, post: Post) -> None:
        self._post = post
        # gpiozero's own Button would add a thread each, which wakes ten times a second to look for holds.
        self._switches: list[gpiozero.DigitalInputDevice] = []
        for button, gpio in BUTTON_GPIO.items():
            try:
                switch = gpiozero.DigitalInputDevice(
                    gpio, pull_up=True, bounce_time=BOUNCE_SECONDS, pin_factory=pin_factory
                )
            except Exception as error:  # lgpio's "GPIO busy" is no gpiozero error
                self.close()
                raise pin_taken(gpio, error) from error
            self._listen(switch, button)

    def _listen(self, switch: gpiozero.DigitalInputDevice, button: Button) -> None:
        switch.when_activated = lambda: self._post(Edge(button, True, time.monotonic()))
        switch.when_deactivated = lambda: self._post(Edge(button, False, time.monotonic()))
        self._switches.append(switch)

    def close(self) -> None:
        while self._switches:
            self._switches.pop().close()
