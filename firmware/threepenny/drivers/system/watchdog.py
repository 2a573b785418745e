"""systemd's watchdog."""

import logging
import os
import socket
import time

FEED_SECONDS = 1.0  # far inside the service's WatchdogSec

log = logging.getLogger(__name__)


class Watchdog:
    """Tells systemd that the loop is turning (sd_notify). Outside a service it does nothing."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._next_feed = float("-inf")

    def ready(self) -> None:
        self._notify(b"READY=1")

    def feed(self) -> None:
        if (now := time.monotonic()) >= self._next_feed:
            self._next_feed = now + FEED_SECONDS
            self._notify(b"WATCHDOG=1")

    def _notify(self, message: bytes) -> None:
        if not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.setblocking(False)
                channel.sendto(message, self._address)
        except OSError as error:
            log.warning("Cannot reach systemd's watchdog: %s", error)
