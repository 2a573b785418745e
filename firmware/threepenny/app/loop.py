"""The one loop. Buttons, the camera and the page only queue events; everything happens here."""

import logging
import queue
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from threepenny.campaign import Campaign
from threepenny.drivers.oled import Oled
from threepenny.errors import ThreepennyError
from threepenny.events import Button, CameraTrouble, Edge, Errand, Event
from threepenny.ui.compose import ASLEEP, panel_of
from threepenny.ui.presses import ARROWS, Gesture, Presses, Way
from threepenny.ui.screens.panel import Panel
from threepenny.ui.stack import Table
from threepenny.ui.throw_router import Throws
from threepenny.ui.views.flip import FlipOver
from threepenny.ui.views.home import Home
from threepenny.ui.views.notices import Notice
from threepenny.ui.views.undo import offer_correction, offer_undo
from threepenny.web.remote import Remote
from threepenny_rules import RulesError
from threepenny_vision.errors import VisionError
from threepenny_vision.watching.report import Report, Tray

TICK_SECONDS = 0.05
RETRY_SAVING_SECONDS = 10

log = logging.getLogger(__name__)


class Loop:
    def __init__(self, table: Table, oled: Oled, remote: Remote) -> None:
        self.table = table
        self._oled, self._remote = oled, remote
        self._presses, self._throws = Presses(), Throws(table)
        self._active_at = table.now
        self._camera_back_at = float("-inf")
        self._published: tuple[Panel, Campaign, int, str | None] | None = None
        self._revision = 0
        self._next_save = table.now
        Home(table).open()

    def run(self, events: "queue.SimpleQueue[Event]", alive: Callable[[], None]) -> None:
        """Until interrupted. `alive` is called on every turn."""
        try:
            while True:
                alive()
                try:
                    self.turn(_waiting(events), time.monotonic())
                except Exception:  # a fault in one screen must not end the evening
                    log.exception("Threepenny hit a fault. Please report it with these lines.")
                    self.table.go_home()
                    Notice(self.table, "Sorry", "That step failed. The campaign is safe.").open()
        finally:
            self._throws.end_open()

    def turn(self, events: Iterable[Event], now: float) -> None:
        self.table.now = now
        for event in events:
            with self._step():
                self._handle(event)
        for gesture in self._presses.tick(now):
            with self._step():
                self._act(gesture)
        with self._step():
            pass  # time alone moves some views on
        self._retry_saving()
        self._show()

    @contextmanager
    def _step(self) -> Iterator[None]:
        """Show what can be put right on the OLED, and let the views and the watcher catch up."""
        try:
            yield
            for view in list(self.table.views):
                if view in self.table.views:
                    view.tick()
        except (ThreepennyError, RulesError, VisionError) as error:
            Notice(self.table, "Sorry", str(error)).open()
        self._throws.settle()

    def _handle(self, event: Event) -> None:
        table = self.table
        match event:
            case Edge():
                if not (event.down and self._wake()):  # the press that wakes it does nothing else
                    for gesture in self._presses.edge(event):
                        self._act(gesture)
            case Report():
                if event.throws or (event.tray is Tray.CLEAR and table.tray is not Tray.CLEAR):
                    self._wake()
                table.tray = event.tray
                for throw in event.throws:
                    self._throws.land(throw)
            case CameraTrouble():
                if event.message:
                    self._throws.end_open()
                elif table.camera_trouble:
                    self._camera_back_at = table.now
                table.camera_trouble = event.message
            case Errand():
                event.run()

    def _act(self, gesture: Gesture) -> None:
        table, button = self.table, gesture.button
        self._active_at = table.now
        table.fanfare_at = table.flash_at = float("-inf")
        if self._ends_flip(gesture):
            shown_on = table.top
            self._throws.end_open()
            spent = isinstance(shown_on, Home) or table.top is not shown_on
            if spent and gesture.way is Way.PRESS and button in (Button.OK, Button.BACK):
                return
        if gesture.way is Way.PRESS:
            table.top.press(button)
        elif gesture.way is Way.REPEAT:
            table.top.repeat(button, gesture.stride)
        elif button is Button.OK:
            offer_correction(table)
        elif button is Button.BACK:
            offer_undo(table)
        else:
            table.top.hold_roll()

    def _ends_flip(self, gesture: Gesture) -> bool:
        """UP and DOWN leave it open for the next penny, unless they set an unsure one."""
        if not self._throws.flip_is_open:
            return False
        shown = self.table.flip
        needs_it = gesture.button not in ARROWS or (shown is not None and "?" in shown.faces)
        return gesture.way is Way.HOLD or (needs_it and isinstance(self.table.top, Home | FlipOver))

    def _retry_saving(self) -> None:
        if self.table.campaign.trouble and self.table.now >= self._next_save:
            self._next_save = self.table.now + RETRY_SAVING_SECONDS
            self.table.campaign.save()

    @property
    def _asleep(self) -> bool:
        return self.table.now - self._active_at > self.table.rig.settings.sleep_seconds

    def _wake(self) -> bool:
        """Whether it was asleep."""
        was_asleep, self._active_at = self._asleep, self.table.now
        return was_asleep

    def _show(self) -> None:
        table = self.table
        panel = ASLEEP if self._asleep else panel_of(table, self._active_at, self._camera_back_at)
        state = (panel, table.campaign, table.campaign.revision, table.campaign.trouble)
        if state != self._published:
            if self._published is None or state[1:] != self._published[1:]:
                self._revision += 1
            canvas = panel.draw()
            self._remote.publish(canvas.image, "\n".join(canvas.words), self._revision)
            self._published = state
        if self._asleep:
            self._oled.sleep()
        else:
            self._oled.show(self._remote.shown().screen)
            self._oled.wake()


def _waiting(events: "queue.SimpleQueue[Event]") -> Iterator[Event]:
    """All that is queued, so that a release is seen before its press can pass for a hold."""
    with suppress(queue.Empty):
        yield events.get(timeout=TICK_SECONDS)
        for _ in range(events.qsize()):
            yield events.get()
