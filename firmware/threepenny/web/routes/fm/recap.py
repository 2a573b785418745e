"""An evening's recap, and posting it. The webhook's address comes in here, and never goes out to a page."""

import threading
from dataclasses import dataclass, field

from flask import Blueprint, Response, jsonify, request

from threepenny.campaign.recap import evening_starts, in_parts, recap, webhook
from threepenny.config import private_files
from threepenny.errors import ThreepennyError
from threepenny.web.routes import sent
from threepenny.web.routes.in_play import InPlay
from threepenny_rules.words import counted

FILE = "webhooks.json"


@dataclass
class Webhooks:
    addresses: dict[str, str] = field(default_factory=dict)  # by campaign


def routes(in_play: InPlay) -> Blueprint:
    story = Blueprint("recap", __name__, url_prefix="/recap")
    posting = threading.Lock()
    posted: list[str] = []  # the parts that a failed post did send, so that the next goes on from there

    def address(campaign: str) -> str:
        return private_files.load(FILE, Webhooks).addresses.get(campaign, "")

    @story.get("")
    def evening() -> Response:
        with in_play.reader() as campaign:
            text = recap(campaign, request.args.get("evening", type=int), "plain" in request.args)
            evenings = len(evening_starts(campaign))
        return jsonify(
            text=text, parts=in_parts(text), evenings=evenings, can_post=bool(address(campaign.name))
        )

    @story.post("/address")
    def set_address() -> Response:
        """An empty one forgets it."""
        typed, name = sent.field("address", str).strip(), in_play.ask(lambda campaign: campaign.name)
        kept = private_files.load(FILE, Webhooks)
        kept.addresses[name] = typed and webhook.checked(typed)
        private_files.save(FILE, kept)
        posted.clear()
        return Response(status=204)

    @story.post("/post")
    def post() -> Response:
        with in_play.reader() as campaign:
            parts = in_parts(recap(campaign, sent.optional_field("evening", int)))
        if not (url := address(campaign.name)):
            raise ThreepennyError("There is no webhook yet. Give its address first.")
        if not posting.acquire(blocking=False):
            raise ThreepennyError("A recap is being posted. Wait for it to finish.")
        try:
            webhook.post(url, parts, len(posted) if parts[: len(posted)] == posted else 0)
            posted.clear()
        except webhook.NotPosted as failure:
            posted[:] = parts[: failure.posted]
            raise
        finally:
            posting.release()
        return jsonify(f"Posted, in {counted(len(parts), 'part')}.")

    return story
