"""A Discord-style webhook on this machine."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer


class Webhook:
    """It gives the `answers` in turn, each a status and a body, and then 204."""

    def __init__(self):
        self.posts, self.answers = [], []
        hook = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                hook.posts.append(
                    (self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                )
                status, body = hook.answers.pop(0) if hook.answers else (204, None)
                self.send_response(status)
                self.send_header("Location", hook.address)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode() if body else b"")

            def log_message(self, *_):
                pass

        self._server = HTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}/hooks/SECRET"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
