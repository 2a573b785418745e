"""One waitress server on a thread of its own."""

import logging
import socket
import threading
from typing import Any
from wsgiref.types import WSGIApplication

import waitress.server
from waitress import wasyncore

from threepenny.web.limits import LARGEST_HEADERS, WORKERS


class Listener:
    """Serves `app` on a bound socket. Starting and closing never wait: the loop does both."""

    def __init__(self, app: WSGIApplication, bound: socket.socket, largest_body: int) -> None:
        # A request that waits a moment for a worker is no fault, and would only clutter the terminal.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._channels: dict[int, Any] = {}
        self._server: Any = waitress.server.create_server(
            app,
            map=self._channels,
            sockets=[bound],
            threads=WORKERS,
            ident="threepenny",
            max_request_body_size=largest_body,
            max_request_header_size=LARGEST_HEADERS,
            channel_request_lookahead=1,  # lets a waiting request learn that its phone has gone
            channel_timeout=30,
            cleanup_interval=10,
            log_socket_errors=False,
        )
        self._closing = False
        self._trigger_in_use = threading.Lock()
        self._thread = threading.Thread(target=self._serve, name="page", daemon=True)
        self._thread.start()

    def close(self) -> None:
        with self._trigger_in_use:
            self._closing = True
            self._server.pull_trigger()

    def join(self) -> None:
        self._thread.join()

    def _serve(self) -> None:
        while not self._closing:
            wasyncore.loop(timeout=1, map=self._channels, count=1)
        for channel in list(self._server.active_channels.values()):
            channel.handle_close()
        self._server.del_channel()
        self._server.socket.close()
        # Workers pull the trigger as they finish, so it is closed after them.
        self._server.task_dispatcher.shutdown()
        with self._trigger_in_use:
            self._server.trigger.close()
