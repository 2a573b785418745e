"""A table to try the rules at."""

import random

from threepenny_rules.catalogue import find
from threepenny_rules.engine.needs import Choice, Dice, Flip
from threepenny_rules.engine.odds import walk
from threepenny_rules.engine.typed_answers import play, read_dice
from threepenny_rules.model.game import Game, new_character
from threepenny_rules.tables.own_tables import add_table, set_beliefs


class Table:
    """Rolls carry on from each other. Every die must be given, and every one given must be used."""

    def __init__(self, *players):
        self.game = Game()
        self.run = None
        for name in players:
            self.roll("character", name=name)

    def roll(self, procedure, dice="", /, **answers):
        played = play(find(procedure), self.game, _typed(answers), read_dice(dice), None)
        assert not played.spare_dice
        assert not played.spare_keys
        self.run, self.game = played.run, played.run.game
        return played.run.outcome

    def odds(self, procedure, /, **answers):
        shares = walk(find(procedure), self.game, _typed(answers)).shares
        return {gist: str(share) for gist, share in shares.items()}

    def hire(self, name, role):
        self.game.add(new_character(name, role))

    def __getitem__(self, name):
        return next(who for who in self.game.characters.values() if who.name == name)


def _typed(answers):
    return {key: [str(value)] for key, value in answers.items()}


def busy_game():
    """Mid-story, with something in every record."""
    table = Table("Zara", "Kex", "Oolo", "Brin")
    table.hire("Grub", "henchman")
    table.hire("Tansy", "hired hand")
    table.roll("race", "2,5,1,1,2,3,1,1")
    table.roll("hiring", "6,6")
    table.roll("flip", "TTT", who="Zara", stat="mind+skill")
    table.roll("day")
    table.roll("condition", who="Kex", change="fatigue")
    table.roll("cousins", "14,2,1")
    table.roll("item", "4", who="Zara", again="no")
    table.roll("injury", "2,4,5", who="Brin")
    add_table(table.game, "Weather", "1-2. Rain\n3. Ash\n4-5. A wind that strips the paint from a hull")
    set_beliefs(table.game, "Moons are eggs.")
    return table.game


def battle_game():
    """The same, with foes of two kinds, a grapple, and reinforcements due."""
    table = Table()
    table.game = busy_game()
    table.roll("battle")
    table.roll("battle", name="Goblin", foes=2)
    table.roll("grapple", "2", who="Oolo", target="Goblin 1", armed="both")
    table.game.scene.cousins_due = 1
    return table.game


def any_answer(need, rng: random.Random):
    if isinstance(need, Dice):
        return tuple(rng.randint(1, need.sides) for _ in range(need.count))
    if isinstance(need, Flip):
        return "".join(rng.choice("HT") for _ in range(need.pennies))
    if rng.random() < 0.4:
        return need.default
    if isinstance(need, Choice):
        return rng.choice(need.options).value
    return rng.choice([need.low, need.high, rng.randint(need.low, min(need.high, need.low + 20))])
