"""The one page that is the table's voice."""

import threading
import time
from collections import deque

from threepenny.drivers.speaker import Utterance

GONE_SECONDS = 3.0  # a page that has not asked for this long has gone, and the speaker takes over
MOST_WAITING = 4


class PageVoice:
    """Each utterance is handed out once, to the page that last asked to be the voice."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._page = ""
        self._asked_at = 0.0
        self._waiting: deque[Utterance] = deque(maxlen=MOST_WAITING)

    def __call__(self, utterance: Utterance) -> bool:
        """Whether a page will say it."""
        with self._changed:
            if self._is_gone:
                return False
            if utterance.urgent:
                self._waiting.clear()
            self._waiting.append(utterance)
            self._changed.notify_all()
            return True

    def give_to(self, page: str) -> None:
        with self._changed:
            self._page, self._asked_at = page, time.monotonic()
            self._waiting.clear()
            self._changed.notify_all()

    def take_from(self, page: str) -> None:
        with self._changed:
            if page == self._page:
                self.give_to("")

    def next_for(self, page: str, timeout: float) -> list[Utterance] | None:
        """None if another page is the voice. With none, as after a restart, this one is."""
        with self._changed:
            if self._is_gone:
                self.give_to(page)
            self._changed.wait_for(lambda: self._waiting or page != self._page, timeout)
            if page != self._page:
                return None
            said, self._asked_at = list(self._waiting), time.monotonic()
            self._waiting.clear()
            return said

    @property
    def _is_gone(self) -> bool:
        return not self._page or time.monotonic() - self._asked_at > GONE_SECONDS
