"""The OLED, its buttons and the camera.

A page asks for what comes after the one it has, and the request waits until there is one. A slow phone
so skips pictures, and nothing queues up for it.
"""

import base64
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, Response, abort, jsonify, request

from threepenny.events import Button
from threepenny.web.access import NO_KEY, STILL_OPEN
from threepenny.web.camera_view import CameraView
from threepenny.web.limits import MOST_WAITING
from threepenny.web.parts import Parts
from threepenny.web.remote import Shown
from threepenny.web.remote_buttons import RemoteButtons

T = TypeVar("T")
LONGEST_WAIT = 10  # seconds; the page gives up on a request after 15
GLANCE = 0.25  # seconds between checks that the page is still there, and its key still good


def routes(parts: Parts) -> Blueprint:
    live = Blueprint("live", __name__)
    view = CameraView(parts.camera.thread.latest)
    finger = RemoteButtons(parts.press)
    seats = threading.Semaphore(MOST_WAITING)

    def wait_for(news: Callable[[int], T | None]) -> T | None:
        after = request.args.get("after", -1, type=int)
        if not seats.acquire(blocking=False):
            abort(503, "Too many pages are open. Close one.")
        try:
            until = time.monotonic() + LONGEST_WAIT
            while time.monotonic() < until and not request.environ["waitress.client_disconnected"]():
                found = news(after)
                if not request.environ[STILL_OPEN]():
                    abort(403, NO_KEY)
                if found:
                    return found
            return None
        finally:
            seats.release()

    def next_screen(after: int) -> Shown | None:
        shown = parts.remote.shown(after, GLANCE)
        return shown if shown.version != after else None

    @live.get("/screen")
    def screen() -> Response:
        shown = wait_for(next_screen)
        if shown is None:
            return Response(status=204)
        bits = base64.b64encode(shown.screen.convert("1").tobytes()).decode()
        response = jsonify(bits=bits, words=shown.words, revision=shown.revision)
        response.headers["X-Number"] = str(shown.version)
        return response

    @live.get("/camera")
    def camera() -> Response:
        picture = wait_for(lambda after: view.after(after, GLANCE))
        if picture is None:
            return Response(status=204)
        headers = {"X-Number": str(picture.number), "X-Rings": picture.rings}
        return Response(picture.jpeg, mimetype="image/jpeg", headers=headers)

    @live.post("/buttons/<any(up, down, ok, back, roll):name>/<any(tap, hold, keep, release):way>")
    def button(name: str, way: str) -> Response:
        ways = {"tap": finger.tap, "hold": finger.hold, "keep": finger.keep, "release": finger.release}
        ways[way](Button(name))
        return Response(status=204)

    return live
