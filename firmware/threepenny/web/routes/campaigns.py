"""Which campaign is in play, switching to another, and downloading one."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from flask import Blueprint, Response, jsonify, request, send_file

from threepenny.campaign import Campaign, library
from threepenny.errors import ThreepennyError
from threepenny.ui.views.campaigns import switch_to
from threepenny.web.parts import Parts
from threepenny.web.routes.keeper import Keeper
from threepenny.web.routes.sent import field, optional_field


def routes(parts: Parts, keeper: Keeper) -> Blueprint:
    campaigns = Blueprint("campaigns", __name__)

    @campaigns.get("/campaign")
    def in_play() -> Response:
        return jsonify(
            parts.remote.ask(lambda campaign: {"name": campaign.name, "trouble": campaign.trouble})
        )

    @campaigns.get("/campaigns")
    def others() -> Response:
        playing = parts.remote.ask(lambda campaign: campaign.path)
        return jsonify([name for name in library.names() if library.path_of(name).resolve() != playing])

    @campaigns.post("/campaigns")
    def switch() -> Response:
        name, discard = field("name", str), bool(optional_field("discard", bool))
        parts.remote.ask(lambda _: switch_to(parts.session, name, discard))
        return Response(status=204)

    @campaigns.get("/campaigns/download")
    def download() -> Response:
        name = request.args.get("name")
        try:
            with TemporaryDirectory(prefix="threepenny-") as folder:
                copy = Path(folder, "copy")
                with Campaign.read(library.path_of(name)) if name else keeper.reader() as campaign:
                    campaign.copy_to(copy)
                # A file with no name needs no clearing away, however the download ends.
                spool = TemporaryFile()  # noqa: SIM115 - the server closes it once it is sent
                with copy.open("rb") as whole:
                    shutil.copyfileobj(whole, spool)
        except OSError as error:
            raise ThreepennyError(f"Cannot copy the campaign: {error.strerror}. Free some space.") from error
        spool.seek(0)
        return send_file(
            spool, "application/vnd.sqlite3", as_attachment=True, download_name=campaign.name + library.ENDING
        )

    return campaigns
