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
        self._switches: list[gpiozero.Button] = []
        for button, gpio in BUTTON_GPIO.items():
            try:
                switch = gpiozero.Button(gpio, bounce_time=BOUNCE_SECONDS, pin_factory=pin_factory)
            except Exception as error:  # lgpio's "GPIO busy" is no gpiozero error
                self.close()
                raise pin_taken(gpio, error) from error
            self._listen(switch, button)

    def _listen(self, switch: gpiozero.Button, button: Button) -> None:
        switch.when_pressed = lambda: self._post(Edge(button, True, time.monotonic()))
        switch.when_released = lambda: self._post(Edge(button, False, time.monotonic()))
        self._switches.append(switch)

    def close(self) -> None:
        while self._switches:
            self._switches.pop().close()
