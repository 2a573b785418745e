"""Pixels to throws: find pennies, read their faces, and watch the tray.

    from threepenny_vision import Reader, load_photo

    for penny in Reader().read(load_photo("throw.jpg")):
        print(penny.face, penny.x, penny.y)

The names in `__all__` are public and will keep working. The modules behind them are internal.
"""

from threepenny_vision.errors import VisionError
from threepenny_vision.media.photos import load_photo
from threepenny_vision.penny import Penny
from threepenny_vision.reading.reader import Reader

__all__ = ["Penny", "Reader", "VisionError", "load_photo"]
