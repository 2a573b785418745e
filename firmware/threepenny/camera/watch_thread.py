"""Capture and watching, off the main loop. Only the newest frame waits: older ones are dropped."""

import atexit
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from typing import TypeVar

from threepenny.camera.capture import Capture
from threepenny.camera.sources import ENDED, Camera
from threepenny.errors import ThreepennyError
from threepenny.events import CameraTrouble, Post
from threepenny_vision.errors import VisionError
from threepenny_vision.media.frame import Frame
from threepenny_vision.watching.report import Report, Throw, Tray
from threepenny_vision.watching.watcher import TrayWatcher

T = TypeVar("T")

CHECK_SECONDS = 0.5
RETRY_SECONDS = 1.0
EXIT_SECONDS = 1.0

log = logging.getLogger(__name__)


class WatchThread:
    """Posts a `Report` when it is news, and `CameraTrouble`. Any thread may call; nothing blocks."""

    def __init__(self, camera: Camera, make_watcher: Callable[[], TrayWatcher], post: Post) -> None:
        self._make_watcher, self._post = make_watcher, post
        self._feed = Capture(camera, self._deliver, self._interrupted)
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
        self._stopping = threading.Event()

        self._changed = threading.Condition()  # guards the next two
        self._frame: Frame | None = None
        self._orders: list[Callable[[], None]] = []
        self._newest: Frame | None = None

        # Only the watching thread writes these.
        self._watcher: TrayWatcher | None = None
        self._wanted: int | None = None
        self._sight: Report | None = None
        self._trouble: str | None = None
        self._open: Throw | None = None
        self._numbered = 0
        self._photo_thrown: int | None = None

    def start(self) -> None:
        self._thread.start()
        self._feed.thread.start()
        atexit.register(self._wind_down)

    def stop(self) -> None:
        self._stopping.set()
        self._feed.stop()
        self._order(lambda: None)

    def want(self, count: int | None) -> None:
        """See `TrayWatcher.want`."""

        def want() -> None:
            self._wanted = count

        self._order(want)

    def finish(self) -> None:
        """Finish the open throw."""
        self._order(self._finish)

    def restart(self) -> None:
        """Take a new watcher, after the settings have changed. An open throw is finished."""
        self._order(self._drop_watcher)

    def latest(self) -> tuple[Frame, Report] | None:
        """The newest frame and the last sight, for a camera view. None while there are no frames."""
        frame = self._newest
        return (frame, self._sight or Report(Tray.WATCHING)) if frame else None

    def borrow(self, job: Callable[[Camera], T]) -> Future[T]:
        """Run a job with the open camera while watching is paused. With none, it fails: `CameraError`."""
        return self._feed.borrow(job)

    def _wind_down(self) -> None:
        """Python can abort if it exits while a thread is inside OpenCV."""
        self.stop()
        for thread in (self._thread, self._feed.thread):
            thread.join(EXIT_SECONDS)

    def _deliver(self, frame: Frame) -> None:
        with self._changed:
            self._frame = self._newest = frame
            self._changed.notify()

    def _interrupted(self, trouble: str | None) -> None:
        def interrupt() -> None:
            if trouble == ENDED:
                self._finish()
            if self._watcher:
                self._report(self._watcher.interrupt())
            if trouble:
                self._say(trouble)

        with self._changed:
            self._frame = None
            if trouble:
                self._newest = None
            self._order(interrupt)

    def _order(self, order: Callable[[], None]) -> None:
        with self._changed:
            self._orders.append(order)
            self._changed.notify()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._frame or self._orders, CHECK_SECONDS)
                orders, frame, self._orders, self._frame = self._orders, self._frame, [], None
            if self._stopping.is_set():
                return
            self._feed.check()
            for order in orders:
                self._guarded(order)
            if frame:
                self._guarded(self._see, frame)

    def _guarded(self, step: Callable[..., None], *arguments: object) -> None:
        try:
            step(*arguments)
        except Exception as error:
            explained = isinstance(error, ThreepennyError | VisionError)
            trouble = str(error) if explained else f"Watching failed: {error!r}. Trying again."
            if not explained and trouble != self._trouble:
                log.exception("Watching failed")
            self._drop_watcher()
            self._say(trouble)
            self._stopping.wait(RETRY_SECONDS)

    def _see(self, frame: Frame) -> None:
        self._watcher = self._watcher or self._make_watcher()
        self._watcher.want(self._wanted)
        sight = self._watcher.see(frame)
        if frame.photo is not None and frame.photo == self._photo_thrown:
            sight = replace(sight, throws=())  # a new watcher has met the same photo
        self._photo_thrown = frame.photo
        self._say(None)
        if sight.tray is not Tray.WATCHING:
            self._feed.hold_exposure = sight.tray is Tray.LANDED
        elif self._sight and self._sight.tray is Tray.READY:
            self._feed.hold_exposure = True  # only one that was metered on the bare tray is worth holding
        self._report(sight)

    def _finish(self) -> None:
        if self._open and self._sight:
            finished = replace(self._sight, throws=(replace(self._open, finished=True),))
            self._report(self._watcher.finish() if self._watcher else finished)

    def _drop_watcher(self) -> None:
        self._watcher = None
        self._finish()

    def _report(self, sight: Report) -> None:
        """Number the throws afresh, since each watcher counts from one."""
        throws = []
        for throw in sight.throws:
            if not self._open:
                self._numbered += 1
            throws.append(replace(throw, number=self._numbered))
            self._open = None if throw.finished else throw
        before, self._sight = self._sight, replace(sight, throws=())
        if throws or self._sight != before:
            self._post(replace(sight, throws=tuple(throws)))

    def _say(self, trouble: str | None) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self._post(CameraTrouble(trouble))
