"""The campaign, for the routes: changed on the device's loop, and read off it."""

from collections.abc import Callable

from flask import Response

from threepenny.campaign import Campaign
from threepenny.errors import ThreepennyError
from threepenny.web.remote import Remote
from threepenny.web.routes.sent import field
from threepenny_rules.model.game import Game


class InPlay:
    def __init__(self, remote: Remote) -> None:
        self.ask = remote.ask

    def game(self) -> Game:
        """The loop replaces the game and never changes it, so this one is safe to read here."""
        return self.ask(lambda campaign: campaign.game)

    def reader(self) -> Campaign:
        """A read-only twin, for slow work. Use it in a `with`."""
        return self.ask(Campaign.reader)

    def change(self, job: Callable[[Campaign], object]) -> Response:
        """Refused if the page that asks still shows some other campaign, where ids mean other people."""
        meant = field("campaign", str)

        def guarded(campaign: Campaign) -> None:
            if campaign.name != meant:
                raise ThreepennyError(f"The device now plays {campaign.name}, so nothing was changed.")
            job(campaign)

        self.ask(guarded)
        return Response(status=204)

    def edit(self, title: str, change: Callable[[Game], object]) -> Response:
        return self.change(lambda campaign: campaign.edit(title, change))
