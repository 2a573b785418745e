"""The camera, page and settings, as the views work them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol

from threepenny.camera import coin_sets
from threepenny.camera.sources import Camera
from threepenny.camera.watch_thread import WatchThread
from threepenny.camera.watching import make_watcher
from threepenny.config.settings import Settings, save_settings
from threepenny.events import Post
from threepenny_vision.reading.reader import Reader
from threepenny_vision.watching.watcher import TrayWatcher


class Phones(Protocol):
    @property
    def phone_url(self) -> str | None: ...

    def phone_on(self) -> str: ...

    def phone_off(self) -> None: ...


class Rig:
    """`calibrates` is false for a mock or a recording, whose picture says nothing about the real camera."""

    def __init__(
        self,
        camera: Camera,
        settings: Settings,
        reader: Reader,
        post: Post,
        *,
        calibrates: bool,
        lookout: Callable[[Camera, Callable[[], TrayWatcher], Post], WatchThread] = WatchThread,
    ) -> None:
        self.settings = settings
        self.reader = reader
        self.calibrates = calibrates
        self.post = post
        self.lookout = lookout(camera, self._watcher, post)
        self.phones: Phones | None = None

    def change(self, **changes: Any) -> None:
        """Use these settings now, even if the disk then refuses them."""
        self.settings = replace(self.settings, **changes)
        self.lookout.restart()
        save_settings(**changes)

    def use_coins(self, name: str | None) -> None:
        self.reader = coin_sets.reader_for(name)
        self.change(coins=name)

    def _watcher(self) -> TrayWatcher:
        return make_watcher(self.settings, self.reader)
