"""Who may come in. Every request passes here before Flask sees it."""

import hmac
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from werkzeug import Request, Response
from werkzeug.utils import redirect

STILL_OPEN = "threepenny.still_open"  # in the WSGI environment: whether the key has outlived a wait
NO_KEY = "This address has ended. Turn on Phone in the device's menu, and scan the new code."
OTHER_SITE = "Threepenny answers only its own page. Open the address that the device gave."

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


class AccessCheck:
    """Lets in the page's own requests, under one of `names`, and below `/KEY/` where there is a key.

    The key is in the path and not in a cookie, which a browser would send to every port of this machine.
    """

    def __init__(self, app: WSGIApplication, names: Iterable[str], key: str | None = None) -> None:
        self._app = app
        self._names = frozenset(names)
        self._key = key
        self._open = True

    def shut(self) -> None:
        self._open = False

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start_with_headers(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            return start_response(status, headers + _HEADERS, exc_info)

        environ[STILL_OPEN] = lambda: self._open
        return self._answerer(environ)(environ, start_with_headers)

    def _answerer(self, environ: WSGIEnvironment) -> WSGIApplication:
        if not self._from_our_page(Request(environ, populate_request=False)):
            return Response(OTHER_SITE, 403)
        if not self._open:
            return Response(NO_KEY, 403)
        if self._key is not None:
            given = shift_path_info(environ) or ""
            if not hmac.compare_digest(given.encode(), self._key.encode()):
                return Response(NO_KEY, 403)
            if not environ["PATH_INFO"]:
                return redirect(f"/{self._key}/")
        return self._app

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
            and request.path.strip("/") == (self._key or "")
            and headers.get("Sec-Fetch-Dest") == "document"
        )
        return headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none") or clicked_a_link
