"""What the loop shows its screen on: the OLED, and the page's copy of it."""

from dataclasses import dataclass
from typing import Protocol

from PIL import Image

WIDTH, HEIGHT = SIZE = 128, 64


@dataclass(frozen=True)
class Picture:
    image: Image.Image  # of mode "1"
    words: str = ""  # the same as text, for a screen reader
    asleep: bool = False


class Display(Protocol):
    def show(self, picture: Picture) -> None:
        """Called on every turn of the loop, with the same object while nothing has changed."""
