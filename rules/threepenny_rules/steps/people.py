"""The steps that ask who: a character, a foe, everyone, or Someone with no sheet."""

from collections.abc import Iterable, Mapping

from threepenny_rules.engine.needs import RECORD, Option, Steps
from threepenny_rules.model import turns
from threepenny_rules.model.foes import unlike
from threepenny_rules.model.game import SOMEONE, Character, Foe, Game
from threepenny_rules.steps.asking import choose, number

NOBODY_KNOWN = "someone"  # the answer to "Who?", and `Scene.rolling`, for Someone
FOE = f"{RECORD}foe "  # starts an option's value that is a foe's id


def people(among: Mapping[str, Character]) -> list[Option]:
    return [Option(RECORD + key, who.name, note="Injured" * bool(who.injury)) for key, who in among.items()]


def foes(game: Game, listed: bool = True) -> list[Option]:
    """All that stand can be typed. Of those that are alike, one is listed."""
    shown = unlike(game) if listed else {}
    return [
        Option(FOE + key, foe.name, note=f"{foe.hp} HP{', behind' * foe.behind}", listed=key in shown)
        for key, foe in game.standing_foes().items()
    ]


def person(game: Game, answer: str) -> Character:
    """The character that an answer stands for. A foe gets a stand-in, and any other a fresh Someone."""
    if answer.startswith(FOE):
        foe = game.foes[answer.removeprefix(FOE)]
        return Character(foe.name, "neutral", attack=foe.attack, armor=foe.armor, morale=foe.morale)
    return game.characters[answer.removeprefix(RECORD)] if answer.startswith(RECORD) else Character()


def foe_of(game: Game, who: Character) -> Foe | None:
    """The foe that `person` made this stand-in for."""
    return None if game.id_of(who) else next((f for f in game.foes.values() if f.name == who.name), None)


def someone(*opens: str) -> Option:
    return Option(NOBODY_KNOWN, SOMEONE, opens)


def awake(game: Game) -> dict[str, Character]:
    return {key: who for key, who in game.present().items() if not who.unconscious}


def who_rolls(
    game: Game,
    prompt: str = "Who?",
    *,
    among: Mapping[str, Character] | None = None,
    opens: Iterable[str] = (),
    also: Iterable[Option] = (),
    usual: str = "",
) -> Steps[Character]:
    """Anyone awake, or Someone, whose numbers the questions in `opens` ask for. It is remembered."""
    options = [*people(awake(game) if among is None else among), *also, someone(*opens)]
    last = usual or game.scene.rolling
    answer = yield from choose("who", prompt, options, last if last == NOBODY_KNOWN else RECORD + last)
    who = person(game, answer)
    if len(options) > 1 and who.role != "stranger" and not answer.startswith(FOE):
        game.scene.rolling = answer.removeprefix(RECORD)
    return who


def who_acts(game: Game, prompt: str = "Who?", opens: Iterable[str] = ()) -> Steps[Character]:
    """In a battle, this is what they do with the round."""
    usual = turns.next_to_act(game) if game.battle.round else ""
    among = turns.listed_with_employers(awake(game)) if game.battle.round else None
    also = foes(game, listed=False)
    who = yield from who_rolls(game, prompt, among=among, opens=opens, also=also, usual=usual)
    turns.has_acted(game, who)
    return who


def who_is_hurt(
    game: Game, prompt: str, opens: Iterable[str], also: Iterable[Option] = ()
) -> Steps[Character]:
    """The default is never one of the Injured, whom a hasty press would kill."""
    present = game.present()
    if game.scene.rolling != NOBODY_KNOWN and present:
        unhurt = [key for key, who in present.items() if not who.injury]
        if game.scene.rolling not in unhurt:
            game.scene.rolling = unhurt[0] if unhurt else NOBODY_KNOWN
    return (yield from who_rolls(game, prompt, among=present, opens=opens, also=also))


def company(game: Game, prompt: str, opens: Iterable[str] = ()) -> Steps[list[Character]]:
    """Everyone, one character, or Someone."""
    present = game.present()
    everyone = [Option("everyone", "Everyone", listed=len(present) > 1)] if present else []
    usual = "everyone" if len(present) > 1 else RECORD + next(iter(present), "")
    answer = yield from choose("who", prompt, [*everyone, *people(present), someone(*opens)], usual)
    return list(present.values()) if answer == "everyone" else [person(game, answer)]


def ask_attribute(game: Game, who: Character, attribute: str, key: str = "") -> Steps[None]:
    """Someone has no sheet, so ask for the attribute that is about to matter."""
    if not game.id_of(who):
        score = yield from number(key or attribute.lower(), f"{attribute}?", 10, 1, 20)
        who.attributes[attribute] = who.max_attributes[attribute] = score
