"""A page asks for what comes after the one it has, and the request waits until there is one.

A slow phone so skips pictures, and nothing queues up for it.
"""

import select
import time
from collections.abc import Callable
from typing import TypeVar

from flask import abort, request

from threepenny.web.serving.access import NO_KEY, STILL_OPEN

T = TypeVar("T")
LONGEST_WAIT = 10  # seconds; the page gives up on a request after 15
GLANCE = 1.0  # seconds between checks that the page is still there, and its key still good


def wait_for(news: Callable[[int, float], T | None]) -> T | None:
    """`news` takes the number that the page has, and how long to wait. None if none came."""
    after, until = request.args.get("after", -1, type=int), time.monotonic() + LONGEST_WAIT
    while time.monotonic() < until and not _has_hung_up():
        found = news(after, GLANCE)
        if not request.environ[STILL_OPEN]():
            abort(403, NO_KEY)
        if found is not None:
            return found
    return None


def _has_hung_up() -> bool:
    """A page sends nothing while it waits, so anything to read is the connection's end."""
    return bool(select.select([request.environ["werkzeug.socket"]], [], [], 0)[0])
