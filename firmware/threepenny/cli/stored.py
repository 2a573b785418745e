"""How a terminal command gets at a campaign."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from threepenny.campaign import Campaign, CampaignError, library

campaign_option_with = partial(
    click.option, "--campaign", "path", type=click.Path(path_type=Path, readable=False), metavar="FILE"
)
campaign_option = campaign_option_with(help="Use this file, and not the current campaign.")


def reading(path: Path | None) -> Campaign:
    """Before the first evening, the current campaign is simply empty."""
    return Campaign.read(path) if path else Campaign.read(library.current(), missing_ok=True)


@contextmanager
def changing(path: Path | None) -> Iterator[Campaign]:
    """The device plays on when it cannot save. A command has to fail, since it is about to end."""
    with Campaign.open(path or library.current()) as campaign:
        _insist_on_saving(campaign)
        yield campaign
    _insist_on_saving(campaign)


def _insist_on_saving(campaign: Campaign) -> None:
    if campaign.trouble:
        raise CampaignError(
            f"{campaign.trouble}. Check that {campaign.path} can be written to, and try again."
        )
