"""One server on a thread of its own, and a thread for each request while it lasts."""

import socket
import threading
from typing import Any
from wsgiref.types import WSGIApplication

from werkzeug.serving import ThreadedWSGIServer, WSGIRequestHandler

from threepenny.web.serving.limits import MOST_CONNECTIONS, SILENT_SECONDS


class _Handler(WSGIRequestHandler):
    timeout = SILENT_SECONDS
    disable_nagle_algorithm = True

    def log(self, type: str, message: str, *args: Any) -> None:
        """A request's path holds its key, so none is logged."""

    def version_string(self) -> str:
        return "threepenny"


class Listener(ThreadedWSGIServer):
    """Serves `app` on a bound socket. Starting and closing never wait: the loop does both."""

    def __init__(self, app: WSGIApplication, bound: socket.socket) -> None:
        with bound:
            host, port = bound.getsockname()
            super().__init__(host, port, app, _Handler, fd=bound.fileno())
        self._room = threading.Semaphore(MOST_CONNECTIONS)
        self._thread = threading.Thread(target=self.serve_forever, name="page", daemon=True)
        self._thread.start()

    def close(self) -> None:
        threading.Thread(target=self.shutdown, name="page closing", daemon=True).start()

    def join(self) -> None:
        """After `close`, this takes up to half a second, and then the port is free."""
        self._thread.join()

    def verify_request(self, request: Any, client_address: Any) -> bool:
        return self._room.acquire(blocking=False)

    def process_request_thread(self, request: Any, client_address: Any) -> None:
        try:
            super().process_request_thread(request, client_address)
        finally:
            self._room.release()
