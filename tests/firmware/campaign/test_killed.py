"""kill -9 at any moment: while the file is made, opened, backed up or written."""

import random
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from firmware.campaign import busy_device
from firmware.campaign.play import command
from threepenny.campaign import Campaign, InUse, restore_backup


def start(path):
    device = subprocess.Popen([sys.executable, busy_device.__file__, path], stdout=subprocess.PIPE, text=True)
    assert device.stdout.readline() == "starting\n"
    return device


def state(campaign):
    return campaign.game, campaign.progress, [replace(entry, time="") for entry in campaign.history()]


@pytest.mark.slow
def test_fifty_kills_lose_nothing_that_was_shown_and_leave_nothing_half_done(path):
    chance, twin = random.Random(9), Campaign.in_memory()
    for kill in range(50):
        with start(path) as device:
            shown = [device.stdout.readline() for _ in range(chance.randrange(30) if kill % 3 else 0)]
            time.sleep(chance.uniform(0, 0.02))
            assert device.poll() is None
            device.kill()
            shown += device.stdout.readlines()
        last = max((int(line) for line in shown if line.endswith("\n")), default=twin.revision)
        # The next device must be the one that finds the WAL, so most checks only read.
        with Campaign.read(path, missing_ok=True) if kill % 5 else Campaign.open(path) as campaign:
            assert campaign.revision in (last, last + 1)
            while twin.revision < campaign.revision:
                busy_device.step(twin)
            assert (state(campaign), campaign.trouble) == (state(twin), None)
    assert twin.revision > 200
    restore_backup(path)
    with Campaign.open(path) as campaign:
        assert campaign.trouble is None
        assert campaign.revision <= twin.revision


def test_the_log_works_beside_another_process_whose_lock_dies_with_it(path):
    with start(path) as device:
        try:
            while int(device.stdout.readline()) < 10:
                pass
            with pytest.raises(InUse):
                Campaign.open(path)
            assert "Undid 3, Injury: Dead" in command("log", "--campaign", path).output
        finally:
            device.kill()
    with Campaign.open(path) as campaign:
        assert campaign.trouble is None
