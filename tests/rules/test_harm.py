"""Checks, damage, injury and bleeding."""

import pytest

from rules.table import Table
from threepenny_rules.catalogue import PROCEDURES
from threepenny_rules.engine.procedure import Run


@pytest.fixture
def table():
    return Table("Zara", "Kex")


@pytest.fixture
def bleeding(table):
    assert table.roll("injury", "2,4,5", who="Zara").then == "bleeding"
    return table


def test_boon_bane_and_attack_odds():
    assert [Table().odds("check", score=10, edge=edge)["Passes"] for edge in ("boon", "bane")] == [
        "3/4",
        "1/4",
    ]
    assert Table().odds("attack", atk=11, ac=12)["Hit"] == "9/20"


def test_a_check_passes_at_or_under_the_attribute(table):
    table["Zara"].attributes["WIS"] = 14
    assert [table.roll("check", die, stat="wis").headline for die in ("14", "15")] == ["Passes", "Fails"]


def test_fatigue_is_one_bane_and_a_boon_cancels_it(table):
    table["Zara"].conditions["Fatigue"] = 3
    chances = [table.odds("check", edge=edge)["Passes"] for edge in ("none", "bane", "boon")]
    assert chances == ["1/4", "1/4", "1/2"]
    assert table.odds("injury")["Dead"] == table.odds("attack")["Miss"] == "3/4"


def test_who_is_rolling_is_remembered_and_a_bane_is_not(table):
    table.roll("check", "3,18", who="Kex", edge="bane")
    assert table.roll("check", "3").lines == ("Kex passes the STR check.",)


def test_with_pennies_for_checks_mind_and_body_flip(table):
    table.roll("house", rule="checks", value="pennies")
    cases = [("int", "none"), ("int", "boon"), ("str", "none"), ("save", "bane"), ("con", "boon")]
    assert [table.odds("check", stat=s, edge=e)["Passes"] for s, e in cases] == [
        "3/4",
        "7/8",
        "1/2",
        "1/2",
        "3/4",
    ]
    table.roll("check", "TTT", stat="int", edge="boon")
    assert [(trait.kind, trait.character) for trait in table.game.traits.values()] == [("ability", "1")]
    assert table.odds("injury", who="Kex") == {"Dead": "1/4", "Injured and scarred": "1/2", "Injured": "1/4"}
    assert table.odds("check", who="someone")["Passes"] == "1/2"


@pytest.mark.parametrize(
    ("amount", "sneak", "dice", "grit", "flesh", "dead"),
    [(5, "no", "", 0, 4, False), (7, "no", "20", 0, 2, True), (1, "yes", "20", 5, 3, True)],
)
def test_grit_then_flesh_and_only_flesh_calls_for_the_save(table, amount, sneak, dice, grit, flesh, dead):
    table.roll("damage", dice, amount=amount, sneak=sneak)
    assert (table["Zara"].grit, table["Zara"].flesh, table["Zara"].dead) == (grit, flesh, dead)


def test_flesh_stops_at_nothing_and_only_the_save_kills(table):
    table.roll("damage", "1,1,1,1,1,1", amount=50)
    assert (table["Zara"].flesh, table["Zara"].dead) == (0, False)


def test_an_attack_leads_through_damage_and_the_save_to_bleeding(table):
    table["Kex"].armor = 12
    assert table.roll("attack", "9", who="foe", target="Kex").headline == "Miss"
    outcome = table.roll("attack", "8,6,3,5,6", who="foe", target="Kex")
    assert (outcome.headline, outcome.then, table["Kex"].lasting) == (
        "Hand maimed",
        "bleeding",
        ["Hand maimed"],
    )


@pytest.mark.parametrize(
    ("dice", "gist"),
    [("11", "Dead"), ("7,1,1,1,1,1", "Injured")]
    + [(f"{d},1,1,1,1,1,1", "Injured and scarred") for d in (8, 9, 10)],
)
def test_the_save_and_its_margin(dice, gist):
    outcome = Table().roll("injury", dice, save=10)
    assert (outcome.gist or outcome.headline) == gist


def test_the_saves_odds():
    assert Table().odds("injury") == {"Dead": "1/2", "Injured and scarred": "3/20", "Injured": "7/20"}


def test_anatomy_and_severity_tables():
    parts = [Table().roll("injury", f"1,{die},5").facts["part"] for die in range(1, 7)]
    assert parts == ["head", "torso", "arm", "leg", "hand", "foot"]
    dice = ["1,1,2,3", "2,1,2,3", "3,1,2,3", "4,2", "5", "6"]
    assert [Table().roll("injury", f"1,3,{each}").headline for each in dice] == [
        *("Arm, 6 days", "Arm, 6 days", "Arm, 6 weeks", "Arm, STR -3", "Arm bleeds", "Arm maimed")
    ]


def test_scars(table):
    scars = [Table().roll("injury", f"10,1,5,{die}").facts["scar"] for die in range(1, 7)]
    assert scars == ["only a dent", *["a clear mark"] * 3, *["disfigured"] * 2]
    table.roll("injury", "10,1,5,5")
    assert (table["Zara"].scars, table["Zara"].max_grit, table["Zara"].grit) == (["Head: disfigured"], 7, 0)


def test_eleven_weeks_during_which_any_damage_kills(table):
    assert table.roll("injury", "7,4,3,2,3,6").headline == "Leg, 11 weeks"
    assert table["Zara"].unconscious
    table.roll("revive")
    assert (table["Zara"].unconscious, table["Zara"].grit) == (False, 0)
    assert table.roll("treat").headline == "Needs time"
    table.roll("rest", days=76)
    assert table.odds("damage", who="Zara", amount=1) == {"Dead": "1"}
    table.roll("rest", days=1)
    assert (table["Zara"].injury, table["Zara"].grit) == ("", 5)


def test_the_injured_are_never_the_default_victim(bleeding):
    assert bleeding.roll("damage", "1").lines[0].startswith("Kex takes 1")


def test_a_permanent_loss_can_kill(table):
    table["Zara"].attributes["STR"] = table["Zara"].max_attributes["STR"] = 7
    assert table.roll("injury", "1,3,4,6").headline == "Dead"
    assert table["Zara"].attributes["STR"] == 0


def test_a_permanent_loss_needs_treatment_and_never_heals(table):
    table.roll("injury", "1,3,4,1", loss="dex")
    table.roll("rest", days=100)
    assert table["Zara"].injury == "Arm"
    table.roll("treat")
    assert (table["Zara"].injury, table["Zara"].attributes["DEX"]) == ("", 8)


def test_the_fm_may_disable_the_part_instead(table):
    table.roll("injury", "1,2,4", part="foot", loss="disable")
    assert table["Zara"].lasting == ["Foot partly disabled"]


def test_an_attribute_at_nothing_is_death(table):
    assert table.roll("drain", stat="cha", amount=9).headline == "CHA 1"
    assert table.roll("drain", stat="cha", amount=1).notable == "death"


def test_three_rounds_of_unreduced_bleeding(bleeding):
    assert bleeding.odds("bleeding", rounds=3)["Bleeds on"] == "27/64"
    assert bleeding.roll("bleeding", "3", action="none").then == "bleeding"
    assert bleeding.roll("bleeding", "4", action="none").then is None
    assert bleeding["Zara"].dead


def test_reduced_bleeding_is_one_d4_and_one_con_a_turn(bleeding):
    bleeding["Zara"].bleeding = "reduced"
    bleeding.roll("bleeding", "1", action="wait")
    assert (bleeding["Zara"].rounds_bled, bleeding["Zara"].attributes["CON"]) == (10, 9)


def test_unreduced_bleeding_also_costs_con_by_the_turn(bleeding):
    bleeding.roll("house", rule="turn-rounds", value=2)
    bleeding.roll("bleeding", "1,2,3,1,2", rounds=5)
    assert bleeding["Zara"].attributes["CON"] == 8


def test_aid_reduces_and_then_stops_before_the_d4(bleeding):
    assert bleeding.roll("bleeding", "11,1").headline == "Bleeds on"
    assert bleeding.roll("bleeding", "10").headline == "Reduced"
    assert bleeding.roll("bleeding", "10").headline == "Stopped"
    assert not PROCEDURES["bleeding"].offered(bleeding.game)


def test_aid_may_be_ruled_to_come_after_the_d4(bleeding):
    bleeding.roll("house", rule="aid", value="after")
    assert bleeding.roll("bleeding", "4").headline == "Dead"


def test_two_helpers_can_stop_it_in_one_round(bleeding):
    bleeding.hire("Grub", "henchman")
    bleeding.hire("Hob", "hired hand")
    assert bleeding.roll("bleeding", "1,1", helper="Hob,Grub").headline == "Stopped"


def test_when_battle_ends_each_helper_gets_one_try(bleeding):
    assert bleeding.odds("bleeding", action="end", helpers=4)["Saved"] == "15/16"
    bleeding.roll("house", rule="last-aid", value="one")
    assert bleeding.odds("bleeding", action="end", helpers=4)["Saved"] == "1/2"
    assert bleeding.roll("revive", "11").notable == "death"


def test_nobody_marches_off_while_a_friend_bleeds(bleeding):
    outcome = bleeding.roll("travel", "5", hours=8)
    assert outcome.lines[0] == "Kex stops Zara's bleeding."
    assert not bleeding["Zara"].unconscious


def test_two_who_bleed_take_turns(bleeding):
    bleeding.roll("injury", "2,4,5", who="Kex")
    lines = [bleeding.roll("bleeding", "1", action="none").lines[0].split()[0] for _ in range(3)]
    assert lines == ["Zara", "Kex", "Zara"]


@pytest.mark.parametrize(("dice", "answers"), [("4", {"action": "none"}), ("1,1", {"helpers": 2})])
def test_someone_is_kept_only_while_bleeding(dice, answers):
    table = Table()
    table.roll("injury", "1,1,1,1,1,1")
    assert table.game.characters == {}
    table.roll("injury", "1,1,5")
    assert [who.role for who in table.game.bleeders().values()] == ["stranger"]
    assert Run(PROCEDURES["bleeding"], table.game).need.key == "action"
    table.roll("bleeding", dice, **answers)
    assert table.game.characters == {}


def test_a_maneuver_works_or_is_foiled(table):
    assert table.roll("maneuver", "15,4", move="trip", edge="boon").lines == ("The foe is tripped.",)
    assert table.roll("maneuver", "15,4", move="trip", edge="bane").headline == "Foiled"


def test_close_weapons_hit_each_round_of_a_grapple(table):
    outcome = table.roll("grapple", "4,6,2", armed="both")
    assert (outcome.facts["dealt"], table["Zara"].grit, outcome.then) == (6, 3, "grapple")
    assert table.roll("maneuver", "19", move="grapple", armed="both").then is None
    assert table.roll("grapple", "4,6,20", armed="foe").headline == "Dead"


def test_finding_an_item():
    assert Table().roll("item", "2,3,4").facts == {"found": True, "rounds": 4}
    assert list(Table().odds("item").values()) == ["1/4", "3/8", "9/32", "3/32"]


def test_a_search_goes_on_between_other_rolls_and_starts_again_for_a_new_item(table):
    table.roll("item", "2", again="no")
    table.roll("morale", "3,3")
    assert table.odds("item")["Found in round 2"] == "1/2"
    assert table.odds("item", item="new")["Found in round 1"] == "1/4"


def test_the_handy_item_needs_no_roll(table):
    table.roll("handy", item="Medkit")
    assert table.roll("item", item="Medkit").facts == {"found": True, "rounds": 1}
