"""systemd: its watchdog, and turning the Pi off."""

import logging
import os
import socket
import subprocess
import time

from threepenny.drivers.board import on_a_pi
from threepenny.errors import ThreepennyError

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


def shut_down() -> None:
    _power("poweroff", "shut down")


def reboot() -> None:
    _power("reboot", "restart")


def _power(verb: str, words: str) -> None:
    """install.sh adds the polkit rule that allows this. A PC is never turned off."""
    if not on_a_pi():
        raise ThreepennyError(f"Only a Pi can {words} from here. Stop Threepenny with Ctrl+C.")
    try:
        subprocess.run(["systemctl", "--no-ask-password", verb], check=True, capture_output=True, timeout=10)
    except (OSError, subprocess.SubprocessError) as error:
        log.warning("systemctl %s: %s", verb, getattr(error, "stderr", None) or error)
        raise ThreepennyError(f"Cannot {words}. Run install.sh again to allow it.") from error
