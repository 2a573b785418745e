"""Plays for ever on the campaign that it is given, and prints each revision once that is stored."""

import sys
from pathlib import Path

from threepenny.campaign import Campaign, Entry, Source, Thrown
from threepenny.play.recording import correct_flip, record_flip
from threepenny_rules.model.game import Character


def step(campaign):
    """One change, which depends only on how many came before it."""
    turn = campaign.revision
    match turn % 7:
        case 0:
            campaign.edit("Edit", lambda game: game.characters.update({"1": Character(f"Zara {turn}")}))
        case 1:
            record_flip(campaign, Thrown("TTT", Source.CAMERA))
        case 2:
            correct_flip(campaign, campaign.last_result(), "HHH" if turn % 5 == 0 else "TTH")
        case 3 | 4:
            campaign.keep_progress({"step": turn})
        case 5:
            game = campaign.game.copy()
            game.characters["1"].dead = True
            with campaign.batch():
                campaign.record(Entry("roll", "Injury", "Dead"), game)
                campaign.keep_progress(None)
        case 6:
            campaign.undo()


if __name__ == "__main__":
    print("starting", flush=True)
    with Campaign.open(Path(sys.argv[1])) as campaign:
        campaign.back_up_in_background()
        while not campaign.trouble:
            print(campaign.revision, flush=True)
            step(campaign)
