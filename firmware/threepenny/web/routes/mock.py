"""The mock table. These move mock pennies; what lands is still for the camera to read."""

import threading
from io import BytesIO

from flask import Blueprint, Response, request

from threepenny.camera.sources.mock import MockCamera
from threepenny.web.routes.sent import field
from threepenny_vision.media.photos import load_photo

AT_RANDOM = {"1": 1, "2": 2, "3": 3}


def routes(camera: MockCamera) -> Blueprint:
    mock = Blueprint("mock", __name__, url_prefix="/mock")
    decoding = threading.Lock()  # one large photo in memory at a time

    @mock.post("/throw")
    def throw() -> Response:
        pennies = field("pennies", str)
        camera.throw(AT_RANDOM.get(pennies, pennies))
        return Response(status=204)

    @mock.post("/add-one")
    def add_one() -> Response:
        camera.add_one(None)
        return Response(status=204)

    @mock.post("/collect")
    def collect() -> Response:
        camera.collect()
        return Response(status=204)

    @mock.post("/mishap")
    def mishap() -> Response:
        camera.mishap(field("name", str))
        return Response(status=204)

    @mock.post("/photo")
    def photo() -> Response:
        with decoding:
            file = BytesIO(request.get_data(cache=False))
            file.name = request.args.get("name", "The photo")[:100]  # for an error to name
            camera.show_photo(load_photo(file))
        return Response(status=204)

    return mock
