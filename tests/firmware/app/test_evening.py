"""A whole evening, with the OLED, five buttons and three pennies."""

from firmware.player import BACK, DOWN, OK, ROLL, UP
from threepenny.campaign.recap import recap

MOST_PRESSES = 180


def four_aliens_are_made(fm):
    fm.menu("Party", "New alien")
    fm.choose("Zara", "Veshi", "Vesh Prime", "Mind 2", "Command", "Astrogation", "Negotiation", "Blasters")
    for name in ("Kex", "Oolo", "Brin"):
        fm.press(ROLL, ROLL)  # another, just as the device suggests
        fm.sees(name)


def they_meet_a_race_and_hire_from_it(fm):
    fm.menu("World", "New alien race")
    fm.roll(2, 5, 3, 2, 10, 12, 1, 4)
    fm.sees("Hirdanan")

    fm.menu("Hirelings", "Hire")
    fm.choose("Henchman", "Hirdanan")
    fm.roll(3, 4, 1, 1)
    fm.choose("Zara")
    fm.sees("Impressed", "Grub", "Morale 8")

    fm.press(ROLL)
    fm.highlight("Hired Hand")
    fm.roll(2, 2)
    fm.sees("Accepts", "Odile")


def they_research_the_ruins(fm):
    fm.menu("Research")
    fm.choose("Oolo", "6 hours")
    fm.press(UP, UP)  # three books
    fm.roll(5)
    fm.sees("+2 time, +2 books, +1 INT")
    fm.throw_d6(2)
    fm.sees("a full sentence", "Roll again?")
    fm.press(OK)
    fm.throw_d6(3)
    fm.sees("2 answers", "a detailed explanation")
    fm.press(BACK)


def twenty_flips_and_a_duel(fm):
    fm.throw("HT", "TT", "HHT", "H", "THT", "T", "HH", "TTT")
    fm.sees("ABILITY", "Whose?", "Oolo")
    fm.press(OK)
    fm.throw("HTH", "TH", "HTT", "HHH")
    fm.sees("HINDRANCE")
    fm.press(UP, OK)
    fm.sees("Korrag's hindrance 1")
    fm.throw("TT")
    fm.hold(OK)  # the second penny was a head
    fm.press(DOWN, OK, OK)
    fm.sees("SUCCESS", "corrected")
    fm.throw("THH", "H", "TTH", "HT", "T", "HHT", "TH")
    assert len(fm.flips) == 20

    fm.menu("Fight", "Duel")
    fm.choose("Kex", "Body+skill", "Foe, 2")
    fm.sees("50% to win")
    fm.throw("HHT", "TH")
    fm.sees("Wins", "2 to 1")


def they_are_ambushed_underground(fm):
    fm.menu("World", "Encounter")
    fm.roll(5, 14, 2, 1)
    fm.sees("14 cousins")
    fm.menu("Reinforcements")
    fm.roll(2)
    fm.sees("5 more", "35")

    fm.menu("Fight", "Grapple")
    fm.press(OK)
    fm.highlight("The grappler")
    fm.roll(6, 4)
    fm.sees("Held", "Kex")

    fm.menu("Fight", "Find an item")
    fm.highlight("Zara")
    fm.roll(3)
    fm.roll(2)
    fm.sees("Found", "round 2")


def brin_is_cut_down(fm):
    fm.menu("Damage")
    fm.highlight("Brin")
    fm.roll(6)
    fm.sees("Save 10", "50% to live")
    fm.throw("TTT", "HTH")  # a d20 of 6
    fm.throw_d6(4, 5)
    fm.sees("Leg bleeds")

    fm.press(ROLL)
    fm.roll(15, 18, 12, 20, 11)  # five helpers, and none is any help
    fm.sees("4 kills", "75% to live")
    fm.throw("HT")
    fm.sees("Bleeds on")

    fm.menu("Morale")
    fm.choose("Odile", "Into danger")
    fm.sees("42% to pass", "bleeding")
    fm.throw_d6(2)


def and_is_saved(fm):
    fm.sees("Odile: Morale 6", "THT=2", "next throw", "bleeding")
    fm.throw_d6(4)
    fm.sees("Obeys")

    fm.menu("Bleeding")
    fm.roll(16, 4, 13, 17, 19)
    fm.sees("Reduced")
    fm.press(ROLL)
    fm.highlight("Battle ends")
    fm.roll(14, 3)
    fm.sees("Saved", "Brin")
    assert not fm.game.bleeders()


def they_march_home(fm):
    fm.menu("Survival", "Travel")
    fm.press(OK, UP, UP)  # fifteen hours
    fm.roll(*[3, 4, 5] * 3, 3, 15, 16, 17)  # Brin's last check has a Bane
    fm.sees("3 tired")
    fm.menu("Survival", "A day passes")
    fm.press(OK)
    fm.highlight("No")  # water
    fm.roll(3, 1, 2, 4, 2, 1)

    fm.menu("Hirelings", "Share loot")
    fm.press(UP, UP, UP, ROLL)
    fm.sees("88 each", "Henchman: 44")

    fm.menu("Party", "Adventure ends")
    fm.throw_d6(3, 4)
    fm.press(OK, OK, OK, OK)
    fm.sees("Survived")


BEFORE_THE_POWER_FAILS = (
    four_aliens_are_made,
    they_meet_a_race_and_hire_from_it,
    they_research_the_ruins,
    twenty_flips_and_a_duel,
    they_are_ambushed_underground,
    brin_is_cut_down,
)
AFTER = (and_is_saved, they_march_home)


def test_an_evening(switch_on):
    presses = 0
    for scenes in (BEFORE_THE_POWER_FAILS, AFTER):
        fm = switch_on()
        for scene in scenes:
            scene(fm)
        presses += fm.presses

    brin = fm.who("Brin")
    assert (brin.injury, brin.unconscious, brin.attributes["CON"], brin.silver) == ("Leg", False, 6, 88)
    assert [len(who.skills) for who in fm.game.party().values()] == [5, 5, 5, 5]
    assert (fm.who("Odile").morale, fm.who("Grub").morale_passes) == (5, 1)
    posted = recap(fm.campaign)
    for news in ("Oolo's ability 1", "Korrag's hindrance 1", "Leg bleeds", "20 flips"):
        assert news in posted
    assert presses <= MOST_PRESSES
