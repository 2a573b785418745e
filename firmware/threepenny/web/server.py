"""The page's two listeners: one on loopback, and one for phones while Phone is on."""

import errno
import logging
import os
import secrets
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address

from threepenny.errors import ThreepennyError
from threepenny.web.access import AccessCheck
from threepenny.web.address import lan_address
from threepenny.web.app import make_app
from threepenny.web.limits import LARGEST_PHOTO, LARGEST_REQUEST
from threepenny.web.listener import Listener
from threepenny.web.parts import Parts

LOOPBACK = "127.0.0.1"
KEY_BYTES = 16  # 22 letters, so the longest address is 52 bytes; a version 3 QR code holds 53

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Entrance:
    url: str
    door: AccessCheck
    listener: Listener

    def close(self) -> None:
        self.door.shut()
        self.listener.close()


class PageServer:
    def __init__(self, parts: Parts, phone_address: str | None = None) -> None:
        self._app = make_app(parts)
        self._largest_body = LARGEST_PHOTO if parts.camera.mock else LARGEST_REQUEST
        self._port = 0
        self._phone_address = phone_address or os.environ.get("THREEPENNY_PHONE_ADDRESS", "").strip()
        self._local: _Entrance | None = None
        self._phone: _Entrance | None = None

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self._port}/"

    @property
    def phone_url(self) -> str | None:
        return self._phone.url if self._phone else None

    def start(self, port: int = 0, or_any: bool = False) -> None:
        """With `or_any`, a port that is taken gives way to a free one: a Pi has nobody to choose another."""
        try:
            bound = socket.create_server((LOOPBACK, port))
        except (OSError, OverflowError) as error:
            if or_any:
                log.warning("Port %s is taken, so the page is on another.", port)
                return self.start()
            in_use = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
            raise ThreepennyError(
                f"Port {port} {'is in use' if in_use else 'is not allowed'}. "
                "Give another with --port (1024 to 65535), or leave --port out to get a free one."
            ) from error
        self._port = bound.getsockname()[1]
        door = AccessCheck(self._app, [LOOPBACK, "localhost"])
        self._local = _Entrance(self.url, door, Listener(door, bound, self._largest_body))
        return None

    def stop(self) -> None:
        entrances = [entrance for entrance in (self._local, self._phone) if entrance]
        self._local = self._phone = None
        for entrance in entrances:
            entrance.close()
        for entrance in entrances:
            entrance.listener.join()

    def phone_on(self) -> str:
        """Listen on the local network behind a fresh key, and return the address that holds it."""
        self.phone_off()
        address = self._phone_address or lan_address()
        bound = self._bind_for_phones(address)
        key = secrets.token_urlsafe(KEY_BYTES)
        door = AccessCheck(self._app, [address], key)
        url = f"http://{address}:{bound.getsockname()[1]}/{key}/"
        self._phone = _Entrance(url, door, Listener(door, bound, self._largest_body))
        return url

    def phone_off(self) -> None:
        if self._phone:
            self._phone.close()
            self._phone = None

    def _bind_for_phones(self, address: str) -> socket.socket:
        """On the page's own port where that is free, so that one firewall rule is enough."""
        try:
            if IPv4Address(address).is_unspecified:
                raise ValueError("a phone cannot open 0.0.0.0")
            try:
                return socket.create_server((address, self._port))
            except OSError:
                return socket.create_server((address, 0))
        except (OSError, ValueError) as error:
            cure = "Check THREEPENNY_PHONE_ADDRESS." if self._phone_address else "Check the Wi-Fi."
            raise ThreepennyError(f"Cannot listen on {address}. {cure}") from error
