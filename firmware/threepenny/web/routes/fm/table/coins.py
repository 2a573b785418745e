"""Coin sets: teaching one from the live camera, choosing one, and forgetting one."""

from flask import Blueprint, Response, jsonify

from threepenny.camera import coin_sets
from threepenny.errors import ThreepennyError
from threepenny.text import name_key
from threepenny.web.parts import Parts
from threepenny.web.routes.sent import field, optional_field

TEACHING_SECONDS = 100  # generous for a Pi Zero; the page waits for 120


def routes(parts: Parts) -> Blueprint:
    coins = Blueprint("coins", __name__, url_prefix="/coins")

    def use(name: str | None) -> None:
        parts.remote.ask(lambda _: parts.camera.use_coins(name))

    def in_use(name: str) -> bool:
        return name_key(name) == name_key(parts.camera.settings.coins or "")

    @coins.get("")
    def sets() -> Response:
        return jsonify(
            [{"id": name, "about": _about(name), "used": in_use(name)} for name in coin_sets.names()]
        )

    @coins.post("/use")
    def choose() -> Response:
        use(optional_field("name", str))
        return Response(status=204)

    @coins.post("/teaching")
    def teaching() -> Response:
        """Coins that are laid in the tray to be learnt are no throw."""
        on = field("on", bool)
        parts.remote.ask(lambda _: setattr(parts.camera, "teaching", on))
        return Response(status=204)

    @coins.post("/teach")
    def teach() -> Response:
        name, face = field("name", str), field("face", str)
        try:
            lesson = parts.camera.teach(name, face).result(TEACHING_SECONDS)
        except TimeoutError:
            raise ThreepennyError("The camera did not answer. Check it, and try again.") from None
        if in_use(name):
            use(name)  # so that the reader has what was just learnt
        parts.remote.refresh_pages()
        return jsonify(coins=lesson.coins, message=lesson.message)

    @coins.post("/forget")
    def forget() -> Response:
        name = field("name", str)
        if name.strip() and in_use(name):
            use(None)
        coin_sets.forget(name)
        parts.remote.refresh_pages()
        return Response(status=204)

    return coins


def _about(name: str) -> str:
    try:
        return coin_sets.describe(coin_sets.load(name))
    except ThreepennyError as error:
        return str(error)
