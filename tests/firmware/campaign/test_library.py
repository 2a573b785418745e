"""Several campaigns by name, and the command that keeps them."""

import pytest

from firmware.campaign.play import command, faces_in, played
from threepenny.campaign import Campaign, CampaignError, library


def test_looking_at_an_empty_shelf_makes_nothing(home):
    assert (library.names(), library.next_name()) == (["Campaign 1"], "Campaign 2")
    assert "* Campaign 1: empty" in command("campaigns").output
    assert not home.exists()


def test_a_switch_is_remembered_and_each_campaign_keeps_its_own():
    played(library.current(), "H")
    for _ in range(9):
        played(library.switch(library.next_name()), "TT")
    assert library.names() == [f"Campaign {number}" for number in range(1, 11)]
    assert library.name_of(library.current()) == "Campaign 10"
    library.switch("  campaign   1 ")
    assert faces_in(library.current()) == ["H"]


@pytest.mark.parametrize(
    "name",
    ["../up", "/top", "a\\b", "C:x", "..", "NUL", "con.txt", "50%2F", "what?#", "Zoë 🐙", "<b>", "v1.2"],
)
def test_a_name_is_text_and_never_a_path(name):
    path = played(library.switch(name), "H")
    assert (path.parent, library.current(), library.names()) == (library.folder(), path, [name])
    assert not set(path.name) & set('\\:*?"<>|')
    with Campaign.read(path) as campaign:
        assert campaign.name == name


def test_a_name_is_found_however_its_accent_is_typed():
    assert played(library.path_of("Zoë"), "H") == library.path_of("ZOE\u0308")


@pytest.mark.parametrize("name", ["", " \n", "a\0b", "x" * 500, "🐙" * 50, "\udc80"])
def test_a_name_that_cannot_be_kept_is_refused(name):
    with pytest.raises(CampaignError, match="name"):
        library.switch(name)


def test_the_longest_name_has_room_for_its_backup():
    assert faces_in(played(played(library.switch("x" * library.MOST_BYTES), "H"), "T")) == ["H", "T"]
    assert "Restored" in command("campaigns", "restore").output


def test_a_download_dropped_into_the_folder_is_listed():
    played(library.folder() / "100% odd  name.sqlite", "H")
    assert command("campaigns", "switch", "100% odd name").exit_code == 0
    assert faces_in(library.current()) == ["H"]


def test_new_switch_and_list():
    played(library.current(), "H", "T")
    assert command("campaigns", "new", "Outer", "Rim").exit_code == 0
    assert "  Campaign 1: 2 entries" in command("campaigns").output
    assert "* Outer Rim: empty" in command("campaigns", "list").output
    assert "There is a campaign called Outer Rim" in command("campaigns", "new", "outer rim").output
    assert "Choose from Campaign 1, Outer Rim" in command("campaigns", "switch", "Outer Rum").output
    assert command("campaigns", "switch", "campaign", "1").output == "The current campaign is Campaign 1.\n"


def test_a_damaged_campaign_is_listed_and_restored():
    played(library.current(), "H").write_bytes(b"\0" * 5000)
    assert "damaged" in command("campaigns").output
    assert command("log").exit_code == 1
    assert "Restored Campaign 1: 1 entry" in command("campaigns", "restore").output
    assert (library.names(), faces_in(library.current())) == (["Campaign 1"], ["H"])
