"""Undo and correction take back a result's effects, and nothing else."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.campaign.play import faces, join, roll, setting, throw
from threepenny.campaign import Campaign, CampaignError, Source, Thrown
from threepenny.play.recording import correct_flip
from threepenny_rules.model import traits
from threepenny_rules.model.game import Character


def test_a_death_is_undone_after_a_restart_and_the_log_keeps_the_fact(path):
    with Campaign.open(path) as campaign:
        zara = join(campaign)
        alive = campaign.game
        death = roll(campaign, setting(zara, dead=True, flesh=0), headline="Dead")
    with Campaign.open(path) as campaign:
        assert campaign.undo().number == death.number
    with Campaign.open(path) as campaign:
        note, undone, _ = campaign.entries()
        assert campaign.game == alive
        assert (note.kind, note.headline, note.facts) == ("undo", "Injury: Dead", {"undoes": death.number})
        assert undone.undone
        assert campaign.last_result() is None
        with pytest.raises(CampaignError, match="no result"):
            campaign.undo()


def test_later_edits_of_other_fields_keys_and_items_survive(campaign):
    zara = join(campaign, scars=["Nicked ear"], conditions={"Thirst": 1})
    attributes = campaign.game.characters[zara].attributes
    hurt = {"flesh": 1, "scars": ["Nicked ear", "Burn"], "conditions": {"Fatigue": 1}}
    roll(campaign, setting(zara, attributes=attributes | {"STR": 7}, **hurt))
    edited = {"name": "Zed", "scars": ["Torn ear", "Burn"], "attributes": attributes | {"STR": 7, "DEX": 15}}
    campaign.edit("Edit", setting(zara, **edited))
    campaign.undo()
    assert campaign.game.characters[zara] == Character(
        "Zed", scars=["Torn ear"], conditions={"Thirst": 1}, attributes=attributes | {"DEX": 15}
    )


def test_a_trait_goes_with_its_flip_though_it_was_claimed_since(campaign):
    zara = join(campaign)
    throw(campaign, "TTT")
    campaign.edit("Whose?", lambda game: traits.claim(game, "1", zara))
    campaign.undo()
    assert not campaign.game.traits


def test_a_newcomer_with_a_removed_characters_id_is_left_alone(campaign):
    roll(campaign, lambda game: game.characters.update({"1": Character("Hired")}))
    roll(campaign, setting("1", flesh=0))
    campaign.edit("Remove", lambda game: game.characters.clear())
    assert join(campaign, "Newcomer", flesh=9) == "1"
    campaign.undo()
    campaign.undo()
    assert campaign.game.characters == {"1": Character("Newcomer", flesh=9)}


def test_someone_whom_a_result_removed_comes_back_beside_a_newcomer(campaign):
    join(campaign, "Gone")
    roll(campaign, lambda game: game.characters.clear())
    join(campaign, "Newcomer")
    campaign.undo()
    assert [who.name for who in campaign.game.characters.values()] == ["Newcomer", "Gone"]


def test_a_corrected_flip_stays_one_entry_and_swaps_its_effects(campaign, path):
    first = throw(campaign, "TTT")
    correct_flip(campaign, correct_flip(campaign, first, "TTH"), "HHH")
    with Campaign.read(path) as reader:
        (entry,) = reader.entries()
        assert [trait.kind for trait in reader.game.traits.values()] == ["hindrance"]
    assert (entry.number, entry.throws) == (1, (Thrown("HHH", Source.CORRECTED, "TTT"),))
    assert [thrown.faces for thrown in entry.was] == ["TTT", "TTH"]
    campaign.undo()
    assert not campaign.game.traits


def test_only_a_result_that_stands_can_be_corrected(campaign):
    flip = throw(campaign, "HT")
    campaign.undo()
    for number in (1, 2, 3):
        with pytest.raises(CampaignError, match="cannot be corrected"):
            campaign.amend(number, flip, lambda game: None)
    assert faces(campaign) == ["HT"]


keys = st.sampled_from("123")
fields = st.fixed_dictionaries(
    {},
    optional={
        "flesh": st.integers(0, 2),
        "dead": st.booleans(),
        "scars": st.lists(st.sampled_from("ab"), max_size=3),
        "conditions": st.dictionaries(st.sampled_from("ab"), st.integers(0, 2)),
    },
)
effects = st.lists(st.tuples(st.sampled_from(["add", "remove", "set", "scene"]), keys, fields), max_size=3)


@given(st.lists(st.none() | effects, max_size=15))
def test_undo_walks_back_through_every_state_to_the_start(moves):
    campaign = Campaign.in_memory()
    join(campaign)
    states = []

    def step_back():
        campaign.undo()
        assert campaign.game == states[-1]
        assert list(campaign.game.characters) == list(states.pop().characters)

    for move in moves:
        if move is not None:
            states.append(campaign.game)
            roll(campaign, lambda game, move=move: [_apply(game, *effect) for effect in move])
        elif states:
            step_back()
    while states:
        step_back()
    assert campaign.last_result() is None


def _apply(game, what, key, fields):
    if what == "add":
        game.characters[game.new_id("characters")] = Character(**fields)
    elif what == "scene":
        game.scene.cousins_nearby = fields.get("flesh")
    elif what == "remove":
        game.characters.pop(key, None)
    elif key in game.characters:
        setting(key, **fields)(game)


def test_an_undone_characters_id_is_never_used_again(campaign):
    roll(campaign, lambda game: game.add(Character()))
    (first,) = campaign.game.characters
    campaign.undo()
    roll(campaign, lambda game: game.add(Character()))
    assert list(campaign.game.characters) == [str(int(first) + 1)]


def test_undo_keeps_a_later_edit_of_the_same_value(campaign):
    key = join(campaign, "Zara")
    roll(campaign, setting(key, grit=2))
    campaign.edit("Healed", lambda game: setattr(game.characters[key], "grit", 4))
    campaign.undo()
    assert campaign.game.characters[key].grit == 4
