"""The page's handle on the device. From any thread, it queues errands and reads what the loop published."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TypeVar

from PIL import Image

from threepenny.campaign import Campaign
from threepenny.errors import ThreepennyError
from threepenny.events import Errand, Post

T = TypeVar("T")
ERRAND_SECONDS = 10


@dataclass(frozen=True)
class Shown:
    """What the OLED shows. `version` rises with any change; `revision` only when the campaign changed."""

    version: int
    screen: Image.Image
    words: str  # the screen as text, for a screen reader
    revision: int


class Remote:
    def __init__(self, post: Post, campaign: Callable[[], Campaign]) -> None:
        self._post = post
        self._campaign = campaign
        self._changed = threading.Condition()
        self._shown = Shown(0, Image.new("1", (128, 64)), "", 0)

    def publish(self, screen: Image.Image, words: str, revision: int) -> None:
        with self._changed:
            self._shown = Shown(self._shown.version + 1, screen, words, revision)
            self._changed.notify_all()

    def shown(self, after: int = -1, timeout: float = 0) -> Shown:
        """The latest screen, waiting up to `timeout` seconds for a version other than `after`."""
        with self._changed:
            self._changed.wait_for(lambda: self._shown.version != after, timeout)
            return self._shown

    def ask(self, job: Callable[[Campaign], T]) -> T:
        """Run a quick job on the loop, and return what it returns or raise what it raises."""
        answer: Future[T] = Future()

        def run() -> None:
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(job(self._campaign()))
                except Exception as error:
                    answer.set_exception(error)

        self._post(Errand(run))
        try:
            return answer.result(ERRAND_SECONDS)
        except TimeoutError:
            answer.cancel()
            raise ThreepennyError("The device did not answer. Try again, or restart it.") from None
