"""Whatever is pressed and thrown, in any order."""

from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.player import BACK, OK, ROLL, Player
from threepenny.campaign import Campaign
from threepenny.events import Button
from threepenny.ui.views.home import Home
from threepenny_rules.model.game import Character
from threepenny_vision.watching.report import Tray

MOST_BACKS = 60
TROUBLES = [None, None, "No frames."]


def mash(fm, chance):
    for _ in range(120):
        faces = "".join(chance.choices("HHHTTT?", k=chance.choice([1, 2, 3, 3])))
        match chance.choices(range(7), [10, 6, 3, 3, 1, 1, 0.5])[0]:
            case 0:
                fm.press(chance.choice(list(Button)))
            case 1:
                fm.press(chance.choice([OK, ROLL]))
            case 2:
                fm.hold(chance.choice(list(Button)))
            case 3:
                fm.land(faces[:1])
                fm.press(*chance.choices(list(Button), k=chance.choice([0, 0, 1, 3])))
                fm.land(faces, new=False, finished=True)
            case 4:
                fm.tray(chance.choice(list(Tray)))
            case 5:
                fm.wait(chance.choice([1, 5, 1000]))
            case 6:
                fm.camera_says(chance.choice(TROUBLES))


class NoCamera:
    def capture(self):
        return None


@settings(max_examples=15)
@given(st.randoms(use_true_random=True), st.booleans())
def test_no_crash_no_throw_counts_twice_and_back_leads_home(chance, with_party):
    fm = Player(Campaign.in_memory(), NoCamera())
    try:
        if with_party:
            fm.enter(Zara=Character(mind=2), Grub=Character(role="henchman"))
        mash(fm, chance)
        counted = [t for entry in fm.results for t in entry.throws if t.read_as or t.source.value == "camera"]
        assert len(counted) <= fm.throws
        fm.press(*[BACK] * MOST_BACKS)
        assert isinstance(fm.table.top, Home)
    finally:
        fm.close()
