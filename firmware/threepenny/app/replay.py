"""The device with nobody at its buttons, on a recording's own clock."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import cast

from threepenny.app.loop import Loop
from threepenny.camera.service import CameraService
from threepenny.camera.sources import Camera
from threepenny.camera.watch_thread import WatchThread
from threepenny.campaign import Campaign
from threepenny.config.settings import Settings
from threepenny.events import TraySeen
from threepenny.play.session import Session
from threepenny_vision.media.frame import Frame
from threepenny_vision.reading.reader import Reader
from threepenny_vision.watching.report import Report
from threepenny_vision.watching.watcher import TrayWatcher


class _Inline:
    """Takes the watching thread's orders, and carries them out at once."""

    def __init__(self, watcher: TrayWatcher) -> None:
        self.watcher, self.want = watcher, watcher.want
        self.reports: list[Report] = []

    def finish(self, pennies: bool = True, dice: bool = True) -> None:
        self.reports.append(self.watcher.finish(pennies, dice))


class Replay:
    def __init__(
        self, campaign: Campaign, settings: Settings, reader: Reader, die: Callable[[int], int] | None = None
    ) -> None:
        camera = CameraService(
            cast(Camera, None),
            settings,
            reader,
            print,
            calibrates=False,
            thread=lambda _, make, __: cast(WatchThread, _Inline(make())),
        )
        self._inline, self._at = cast(_Inline, camera.thread), 0.0
        session = Session(campaign, die or partial(random.SystemRandom().randint, 1), attended=False)
        self.loop = Loop(session, camera, [], 0)

    def see(self, frames: Iterable[Frame]) -> Iterator[Report]:
        """What the watcher reports, each after the campaign has taken it in."""
        for frame in frames:
            self._at = frame.at
            self._inline.reports.append(self._inline.watcher.see(frame))
            yield from self._played()

    def finish(self) -> Iterator[Report]:
        self._inline.finish()
        yield from self._played()

    def _played(self) -> Iterator[Report]:
        while self._inline.reports:
            report = self._inline.reports.pop(0)
            self.loop.turn([TraySeen(report)], self._at)
            yield report
