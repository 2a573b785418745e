"""The campaign, for the routes: changed on the device's loop, and read off it."""

from collections.abc import Callable

from threepenny.campaign import Campaign
from threepenny.errors import ThreepennyError
from threepenny.web.remote import Remote
from threepenny.web.routes.sent import field
from threepenny_rules.model.game import Game


class Keeper:
    def __init__(self, remote: Remote) -> None:
        self._remote = remote

    def game(self) -> Game:
        """The loop replaces the game and never changes it, so this one is safe to read here."""
        return self._remote.ask(lambda campaign: campaign.game)

    def reader(self) -> Campaign:
        """A read-only twin, for slow work. Use it in a `with`."""
        return self._remote.ask(Campaign.reader)

    def change(self, job: Callable[[Campaign], object]) -> None:
        """Refused if the page that asks still shows some other campaign, where ids mean other people."""
        meant = field("campaign", str)

        def guarded(campaign: Campaign) -> None:
            if campaign.name != meant:
                raise ThreepennyError(f"The device now plays {campaign.name}, so nothing was changed.")
            job(campaign)

        self._remote.ask(guarded)

    def edit(self, title: str, change: Callable[[Game], object]) -> None:
        self.change(lambda campaign: campaign.edit(title, change))
