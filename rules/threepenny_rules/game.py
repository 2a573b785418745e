"""All that a campaign remembers, as plain records. Field names are part of the campaign file's format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from threepenny_rules.flips import TraitKind

SOMEONE = "Someone"
ATTRIBUTES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
Role = Literal["player", "henchman", "hired hand", "stranger"]


@dataclass
class Character:
    name: str = SOMEONE
    role: Role = "player"
    species: str = ""
    planet: str = ""
    mind: int = 1
    body: int = 1
    skills: list[str] = field(default_factory=list)
    attributes: dict[str, int] = field(default_factory=lambda: dict.fromkeys(ATTRIBUTES, 10))
    save: int = 10
    grit: int = 5
    max_grit: int = 5
    flesh: int = 4
    max_flesh: int = 4
    morale: int = 7
    bleeding: Literal["", "severe", "reduced"] = ""
    dead: bool = False


@dataclass
class Trait:
    """A character's alien ability, or a hindrance of that character's species."""

    kind: TraitKind
    character: str | None = None  # an id; None while "Whose?" waits, and empty for Someone
    number: int = 0  # counts the owner's traits of this kind
    name: str = ""


@dataclass
class HouseRules:
    checks: Literal["d20", "pennies"] = "d20"
    penny_rolls: list[str] = field(
        default_factory=lambda: ["save", "anatomy", "severity", "bleeding", "morale", "research"]
    )

    def wants_pennies(self, procedure: str, key: str) -> bool:
        """Whether the table throws pennies for this die, rather than let the device roll it."""
        return key in self.penny_rolls


@dataclass
class Scene:
    rolling: str = ""  # the id of whoever rolled last


@dataclass
class Game:
    """Each field is one record, or records by id."""

    characters: dict[str, Character] = field(default_factory=dict)
    traits: dict[str, Trait] = field(default_factory=dict)
    house: HouseRules = field(default_factory=HouseRules)
    scene: Scene = field(default_factory=Scene)

    def party(self) -> dict[str, Character]:
        """The living player characters."""
        return {key: who for key, who in self.characters.items() if who.role == "player" and not who.dead}


def new_id(records: Mapping[str, object]) -> str:
    return str(max(map(int, records), default=0) + 1)
