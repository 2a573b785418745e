"""Who may come in. Every request passes here before Flask sees it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from flask import Flask
from werkzeug import Request, Response
from werkzeug.utils import redirect

from threepenny.web.serving.seats import Seats, same_key

# In the WSGI environment: whether the key has outlived a wait, and the key of a request that is not the FM's.
STILL_OPEN, SEAT_KEY = "threepenny.still_open", "threepenny.seat_key"
NO_KEY = "This address has ended. Scan the new code: the device's menu has it, under Phone or Seats."
OTHER_SITE = "Threepenny answers only its own page. Open the address that the device gave."

_KEYED = re.compile(r"^/[\w-]{22}(?=/|$)", re.ASCII)
_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
]


@dataclass(frozen=True)
class Apps:
    """No route of the FM's is in the seats' application, so no seat can reach one."""

    fm: Flask
    seat: Flask


class AccessCheck:
    """Lets in the page's own requests, under one of `names`, and gives each to the application of its key.

    The key is in the path and not in a cookie, which a browser would send to every port of this machine.
    The FM needs none where `fm_key` is None.
    """

    def __init__(self, apps: Apps, seats: Seats, names: Iterable[str], fm_key: str | None = None) -> None:
        self._apps, self._seats = apps, seats
        self._names = frozenset(names)
        self._fm_key = fm_key
        self._open = True

    def shut(self) -> None:
        self._open = False

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start_with_headers(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            return start_response(status, headers + _HEADERS, exc_info)

        return self._answerer(environ)(environ, start_with_headers)

    def _answerer(self, environ: WSGIEnvironment) -> WSGIApplication:
        if not self._from_our_page(Request(environ, populate_request=False)):
            return Response(OTHER_SITE, 403)
        key = (shift_path_info(environ) or "") if _KEYED.match(environ["PATH_INFO"]) else None
        is_fm = self._fm_key is None if key is None else same_key(key, self._fm_key or "")
        environ[STILL_OPEN] = lambda: self._open and (is_fm or bool(key and self._seats.find(key)))
        if not environ[STILL_OPEN]():
            return Response(NO_KEY, 403)
        if not environ["PATH_INFO"]:
            return redirect(f"/{key}/")
        if is_fm:
            return self._apps.fm
        environ[SEAT_KEY] = key
        return self._apps.seat

    def _from_our_page(self, request: Request) -> bool:
        headers = request.headers
        host = headers.get("Host", "").lower()
        # Any other name means DNS rebinding. The port is free, since an SSH tunnel changes it.
        if host.partition(":")[0] not in self._names:
            return False
        if headers.get("Origin", f"http://{host}") != f"http://{host}":
            return False
        clicked_a_link = (
            request.method == "GET"
            and not _KEYED.sub("", request.path).strip("/")
            and headers.get("Sec-Fetch-Dest") == "document"
        )
        return headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none") or clicked_a_link
