"""The log, the recap and the fairness chart."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, jsonify, request

from threepenny.campaign import Campaign, Entry
from threepenny.campaign.fairness import fairness
from threepenny.campaign.recap import recap
from threepenny.web.routes.keeper import Keeper

PAGE_OF_LOG = 40
LONGEST_LOG = 1000  # entries in one answer


def routes(keeper: Keeper, coins_in_use: Callable[[], str | None]) -> Blueprint:
    history = Blueprint("history", __name__)

    @history.get("/log")
    def log() -> Response:
        before = request.args.get("before", type=int)
        limit = min(request.args.get("limit", PAGE_OF_LOG, type=int), LONGEST_LOG)
        with keeper.reader() as campaign:
            return jsonify([_told(entry) for entry in campaign.entries(before, limit)])

    @history.get("/recap")
    def latest_evening() -> Response:
        with keeper.reader() as campaign:
            return Response(recap(campaign), mimetype="text/plain")

    @history.get("/fairness")
    def chart() -> Response:
        with keeper.reader() as campaign:
            found = fairness(campaign, coins_in_use())
        return jsonify(asdict(found) | {"lines": found.lines})

    @history.post("/evening")
    def new_evening() -> Response:
        keeper.change(Campaign.new_evening)
        return Response(status=204)

    return history


def _told(entry: Entry) -> dict[str, Any]:
    sources = [thrown.source for thrown in entry.throws] + [die.source for die in entry.dice]
    return {
        "id": entry.number,
        "kind": entry.kind,
        "time": entry.time,
        "title": entry.title,
        "headline": entry.headline,
        "lines": entry.lines,
        "working": [*entry.working, *(f"Camera read {t.read_as}" for t in entry.throws if t.read_as)],
        "faces": [thrown.faces for thrown in entry.throws],
        "sources": list(dict.fromkeys(source.value for source in sources)),
        "undone": entry.undone,
    }
