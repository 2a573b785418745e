import pytest

from device.player import Player
from threepenny.campaign import Campaign, shelf
from threepenny_rules.model.game import Character


@pytest.fixture
def switch_on():
    """Call it again for a power cut: the last device is gone, and a new one opens the same campaign."""
    players = []

    def start(**parts):
        if players:
            players.pop().close()
        players.append(Player(Campaign.open(shelf.current()), **parts))
        return players[0]

    yield start
    for player in players:
        player.close()


@pytest.fixture
def fm(switch_on):
    return switch_on()


@pytest.fixture
def party(fm):
    fm.enter(Zara=Character(species="Vulpen", mind=2), Brak=Character(species="Gorm", body=2))
    return fm
