"""A power cut at each step of putting a backup in the campaign's place."""

import os
import shutil

import pytest

from threepenny.campaign import Campaign, Source, Thrown, restore_backup
from threepenny.play.recording import record_flip


@pytest.mark.parametrize("has_links", [True, False])
def test_every_step_leaves_the_old_campaign_or_the_restored_one(tmp_path, monkeypatch, has_links):
    path = tmp_path / "card" / "game.sqlite"
    with Campaign.open(path) as campaign:
        record_flip(campaign, Thrown("HHT", Source.CAMERA))
        campaign.back_up_in_background().join()
        record_flip(campaign, Thrown("TT", Source.CAMERA))
    cuts = []

    def cut_before(step):
        def run(*arguments, **options):
            cuts.append(shutil.copytree(path.parent, tmp_path / f"cut {len(cuts)}") / path.name)
            return step(*arguments, **options)

        return run

    def no_links(*_):
        raise PermissionError

    with monkeypatch.context() as patch:
        patch.setattr(os, "link", os.link if has_links else no_links)
        for name in ("rename", "replace", "link"):
            patch.setattr(os, name, cut_before(getattr(os, name)))
        aside = restore_backup(path)

    def flips(file):
        with Campaign.open(file) as campaign:
            return len(list(campaign.history()))

    assert cuts and {flips(cut) for cut in cuts} <= {1, 2}
    assert (flips(path), flips(aside)) == (1, 2)
