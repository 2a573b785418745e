"""Real time for cameras that could give their frames faster."""

import time

FRAMES_PER_SECOND = 15


class Pace:
    def __init__(self) -> None:
        self._due = time.monotonic()

    def wait(self, seconds: float = 1 / FRAMES_PER_SECOND) -> None:
        """Sleep until this long after the last frame. Time that was lost is not made up in a rush."""
        now = time.monotonic()
        self._due = max(self._due + seconds, now)
        time.sleep(self._due - now)
