"""The Flask application: the page's files, its routes, and errors as plain sentences."""

import mimetypes

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from threepenny.camera.sources.mock import MISHAPS
from threepenny.explained import EXPLAINED
from threepenny.web.limits import LARGEST_PHOTO, LARGEST_REQUEST
from threepenny.web.parts import Parts
from threepenny.web.routes import campaigns, coins, history, live, mock, party, rules
from threepenny.web.routes.keeper import Keeper


def make_app(parts: Parts) -> Flask:
    # Windows' registry often calls scripts plain text, and a browser will not run such a module.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/table")
    def table() -> Response:
        controls = {"mishaps": list(MISHAPS.items()), "largest_photo": LARGEST_PHOTO}
        return jsonify(mock=controls if parts.camera.mock else None)

    keeper = Keeper(parts.remote)
    app.register_blueprint(live.routes(parts))
    app.register_blueprint(party.routes(keeper))
    app.register_blueprint(rules.routes(keeper))
    app.register_blueprint(history.routes(keeper, lambda: parts.camera.settings.coins))
    app.register_blueprint(campaigns.routes(parts, keeper))
    app.register_blueprint(coins.routes(parts))
    if parts.camera.mock:
        app.register_blueprint(mock.routes(parts.camera.mock))

    app.before_request(_refuse_oversized)
    app.after_request(_keep_fresh)
    app.register_error_handler(HTTPException, _http_error)
    for kind in EXPLAINED:
        app.register_error_handler(kind, _explained)
    return app


def _refuse_oversized() -> None:
    largest = LARGEST_PHOTO if request.endpoint == "mock.photo" else LARGEST_REQUEST
    if (request.content_length or 0) > largest:
        raise RequestEntityTooLarge(f"That is too much at once. Send at most {largest // 1024} KB.")


def _keep_fresh(response: Response) -> Response:
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _explained(error: Exception) -> Response:
    return Response(str(error), 400, mimetype="text/plain")


def _http_error(error: HTTPException) -> Response:
    return Response(error.description, error.code, mimetype="text/plain")
