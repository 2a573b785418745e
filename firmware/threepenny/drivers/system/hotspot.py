"""The Pi's own Wi-Fi network, by NetworkManager, which never stores it or starts it by itself."""

import logging
import os
import secrets
import subprocess
import threading
from contextlib import suppress
from dataclasses import dataclass

from threepenny.errors import ThreepennyError

PROFILE = "threepenny-hotspot"
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another, or that a QR code must escape
PASSWORD_LETTERS = 12
START_SECONDS = 45

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Network:
    name: str
    password: str

    @property
    def code(self) -> str:
        """The text of the QR code that a phone's camera joins it by."""
        return f"WIFI:T:WPA;S:{self.name};P:{self.password};;"


class InUse(ThreepennyError):
    """The Wi-Fi has joined a network, which a hotspot would drop."""


class Hotspot:
    """Its methods wait for NetworkManager, so none may run on the loop's thread."""

    def __init__(self) -> None:
        self.network: Network | None = None
        self._one_at_a_time = threading.RLock()

    def start(self, leave_network: bool = False, again: Network | None = None) -> Network:
        with self._one_at_a_time:
            self.stop()
            self.network = self._start(leave_network, again)
            return self.network

    def stop(self) -> None:
        """One that an earlier run left is stopped too. NetworkManager then rejoins a known network."""
        with self._one_at_a_time, suppress(ThreepennyError):
            self.network = None
            if PROFILE in _nmcli("--get-values", "NAME", "connection").splitlines():
                _nmcli("connection", "delete", "id", PROFILE)

    def _start(self, leave_network: bool, again: Network | None) -> Network:
        device = _wifi_device(leave_network)
        # A phone would try the old password on a name that it knows, so the name is new too.
        network = again or Network(f"Threepenny-{_random(4)}", _random(PASSWORD_LETTERS))
        profile = {
            "type": "wifi",
            "ifname": device,
            "con-name": PROFILE,
            "autoconnect": "no",
            "ssid": network.name,
            "wifi.mode": "ap",
            "wifi.band": "bg",
            "wifi-sec.key-mgmt": "wpa-psk",
            "wifi-sec.proto": "rsn",
            "wifi-sec.pairwise": "ccmp",
            "wifi-sec.group": "ccmp",
            "wifi-sec.pmf": "disable",  # a Zero's radio fails with protected management frames
            "wifi-sec.psk": network.password,
            "ipv4.method": "shared",
            "ipv6.method": "disabled",
        }
        try:
            _nmcli("connection", "add", "save", "no", *(word for pair in profile.items() for word in pair))
            _nmcli("connection", "up", "id", PROFILE)
        except ThreepennyError:
            self.stop()
            raise
        return network


def _wifi_device(leave_network: bool) -> str:
    rows = (line.split(":") for line in _nmcli("--get-values", "TYPE,DEVICE,STATE", "device").splitlines())
    radios = [(row[1], row[2]) for row in rows if row[0] == "wifi" and row[2] != "unmanaged"]
    if not radios:
        raise ThreepennyError("This Pi has no Wi-Fi that NetworkManager runs. Use a cable.")
    device, state = radios[0]
    if state == "unavailable":
        raise ThreepennyError("The Wi-Fi is off. Set its country, in Imager or with raspi-config.")
    if state.startswith("connected") and not leave_network:
        raise InUse("The Pi has joined a network.")
    return device


def _nmcli(*arguments: str) -> str:
    call = ["nmcli", "--wait", str(START_SECONDS), *arguments]
    try:
        done = subprocess.run(
            call, capture_output=True, text=True, timeout=START_SECONDS + 10, env=os.environ | {"LC_ALL": "C"}
        )
    except (OSError, subprocess.TimeoutExpired):  # the error would quote the password
        raise ThreepennyError("NetworkManager does not answer. Restart the Pi.") from None
    if done.returncode:
        log.warning("nmcli: %s", done.stderr.strip())
        if any(words in done.stderr.lower() for words in ("not authorized", "insufficient privileges")):
            raise ThreepennyError("A hotspot is not allowed yet. Install Threepenny again.")
        raise ThreepennyError("The hotspot would not start. Restart the Pi, or install Threepenny again.")
    return done.stdout


def _random(letters: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(letters))
