"""The campaign file: the sheets, the log, and a half-done procedure. docs/formats.md gives its layout."""

from threepenny.campaign.campaign import Campaign
from threepenny.campaign.entry import Change, Entry, Rolled, Source, Thrown
from threepenny.campaign.errors import CampaignError, InUse, Unusable
from threepenny.campaign.store.backup import restore_backup

__all__ = [
    "Campaign",
    "CampaignError",
    "Change",
    "Entry",
    "InUse",
    "Rolled",
    "Source",
    "Thrown",
    "Unusable",
    "restore_backup",
]
