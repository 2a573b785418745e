"""How often the device's own buttons are pressed in one scripted evening, played in two ways.

Four aliens are made. They meet a race, hire two of it, research, flip twenty times and duel. Underground they
fight, grapple and dig in a pack, one bleeds and is saved, and reinforcements come. They march home thirsty,
share the loot and gain their skills. The power fails once, in the middle of a roll.
"""

import argparse
import json
import tempfile
from pathlib import Path
from types import ModuleType

from scripted import buttons_alone, hands_free
from scripted.player import Player
from threepenny.campaign import Campaign

FIRST_RELEASE = 177  # the same evening on 1bcd72d, which had buttons alone
# Each script has a function for each scene, so neither can leave one out.
BEFORE_THE_POWER_FAILS = (
    "four_aliens_are_made",
    "they_meet_a_race_and_hire_from_it",
    "they_research_the_ruins",
    "twenty_flips_and_a_duel",
    "they_are_ambushed_underground",
    "brin_is_cut_down",
)
AFTER = ("and_is_saved", "they_march_home")


def play(script: ModuleType, path: Path) -> int:
    """The presses. The campaign is left at `path`."""
    presses = 0
    for scenes in (BEFORE_THE_POWER_FAILS, AFTER):
        fm = Player(Campaign.open(path))
        try:
            for scene in scenes:
                getattr(script, scene)(fm)
        finally:
            fm.close()
        presses += fm.presses
    return presses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    wants_json = parser.parse_args().json
    with tempfile.TemporaryDirectory() as folder:
        presses = play(hands_free, Path(folder, "hands-free.sqlite"))
        alone = play(buttons_alone, Path(folder, "buttons.sqlite"))
    if wants_json:
        print(json.dumps({"presses": presses, "buttons_alone": alone, "first_release": FIRST_RELEASE}))
    else:
        print(f"With tokens, dice and seats: {presses} presses")
        print(f"On buttons alone: {alone} presses (the first release: {FIRST_RELEASE})")


if __name__ == "__main__":
    main()
