"""Turning the Pi off."""

import logging
import subprocess

from threepenny.drivers.host import on_a_pi
from threepenny.errors import ThreepennyError

log = logging.getLogger(__name__)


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
