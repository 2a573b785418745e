"""The flip of Threepenny Space Opera: any head succeeds, and a triple changes the alien."""

import re
from dataclasses import dataclass
from itertools import product
from typing import Literal

from threepenny_rules.errors import RulesError

TraitKind = Literal["ability", "hindrance"]

MOST_PENNIES = 3
TRIPLES: dict[str, TraitKind] = {"TTT": "ability", "HHH": "hindrance"}
_FACE = re.compile(r"heads?|tails?|unsure|[ht?]")
_BETWEEN_FACES = re.compile(r"\band\b|[\s,;/+.&-]")
_TRAIT_WORDS = {
    "ability": " The character gains an alien ability.",
    "hindrance": " The species gains a hindrance.",
    None: "",
}


@dataclass(frozen=True)
class FlipResult:
    """What one to three faces mean.

    While an unsure penny (`?`) could change that, `certain` is false, `trait` is None, and `success`
    is None too unless a head is already down.
    """

    faces: str
    success: bool | None
    trait: TraitKind | None
    certain: bool

    @property
    def headline(self) -> str:
        """One word."""
        if not self.certain:
            return "Unsure"
        return "Success" if self.success else "Failure"

    @property
    def summary(self) -> str:
        """A sentence or two."""
        if not self.certain:
            return f"{'Success, but a triple' if self.success else 'The result'} depends on an unsure penny."
        return f"{self.headline}.{_TRAIT_WORDS[self.trait]}"


def parse_faces(typed: str) -> str:
    """Faces as people type them (`hht`, `H H T`, `heads,tails`) as letters: `H`, `T`, or `?` for unsure."""
    words = _BETWEEN_FACES.sub(" ", typed.lower())
    faces = "".join("?" if word == "unsure" else word[0].upper() for word in _FACE.findall(words))
    if not faces or _FACE.sub("", words).strip():
        raise RulesError(f"{typed[:40]!r} is not a flip. Give H or T for each penny, such as HHT.")
    if len(faces) > MOST_PENNIES:
        raise RulesError(
            f"A flip is one to three pennies, not {len(faces)}. Give at most three, such as HHT."
        )
    return faces


def flip(faces: str) -> FlipResult:
    """The result of a flip, such as `flip("HHT")`."""
    letters = parse_faces(faces)
    ways = ["".join(way) for way in product(*("HT" if letter == "?" else letter for letter in letters))]
    successes = {"H" in way for way in ways}
    traits = {TRIPLES.get(way) for way in ways}
    return FlipResult(
        letters,
        success=next(iter(successes)) if len(successes) == 1 else None,
        trait=next(iter(traits)) if len(traits) == 1 else None,
        certain=len(successes) == len(traits) == 1,
    )


def facts_of(result: FlipResult) -> dict[str, bool | str | None]:
    """As the log stores them, and as `--json` prints them."""
    return {"success": result.success, "trait": result.trait}
