"""What each face of a coin looks like."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources
from typing import Literal

import numpy as np

from threepenny_vision.pixels import Pixels

Side = Literal["heads", "tails"]
SIDES: tuple[Side, Side] = ("heads", "tails")
PORTRAIT_PX = 160
SILVER_WIDTHS = {"dime": 0.94, "nickel": 1.113, "quarter": 1.273}  # in pennies


@dataclass(frozen=True, eq=False)
class Design:
    """One picture that a mint puts on a face, averaged over `coins` coins.

    `soft_relief` is how its relief comes out in soft focus, when pairs of edges merge into one.
    `portrait` is a square grey picture of it, with the rim touching the edges.
    `close_relief` is a larger relief with its busyness, for a close look. A stored set may lack it.
    """

    name: str
    face: Side
    coins: int
    relief: Pixels
    soft_relief: Pixels
    portrait: Pixels
    close_relief: Pixels | None = None

    def mirrored(self) -> "Design":
        """As a mirrored camera sees it."""
        return replace(
            self,
            relief=_mirrored(self.relief),
            soft_relief=_mirrored(self.soft_relief),
            portrait=self.portrait[:, ::-1],
            close_relief=None if self.close_relief is None else _mirrored(self.close_relief),
        )


def _mirrored(relief: Pixels) -> Pixels:
    """A mirror turns each diagonal edge the other way."""
    flipped = relief[:, ::-1].copy()
    flipped[..., 1] *= -1
    return flipped


@dataclass(frozen=True, eq=False)
class CoinSet:
    """The designs that a `Reader` knows. If they are `copper`, a silver coin needs a higher score.

    A `taught` set was learnt from a few coins in some lamp's light, so neither its designs nor its colour
    are well known.
    """

    designs: tuple[Design, ...]
    copper: bool
    taught: bool = True

    @property
    def missing_face(self) -> Side | None:
        """A face that has no design yet, without which the set cannot be used."""
        return next((side for side in SIDES if all(d.face != side for d in self.designs)), None)

    def to_arrays(self) -> dict[str, Pixels]:
        """The set as `numpy.savez` takes it."""
        close = [design.close_relief for design in self.designs if design.close_relief is not None]
        return ({"close_looks": np.array(close, np.float16)} if close else {}) | {
            "copper": np.array(self.copper),
            "names": np.array([design.name for design in self.designs]),
            "faces": np.array([design.face for design in self.designs]),
            "coins": np.array([design.coins for design in self.designs]),
            "reliefs": np.array([(design.relief, design.soft_relief) for design in self.designs], np.float16),
            "portraits": np.array([design.portrait for design in self.designs]),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Pixels]) -> "CoinSet":
        labels = (arrays[key].tolist() for key in ("names", "faces", "coins"))
        crisp, soft = arrays["reliefs"].astype(np.float32).swapaxes(0, 1)
        close = arrays["close_looks"].astype(np.float32) if "close_looks" in arrays else [None] * len(crisp)
        rows = zip(*labels, crisp, soft, arrays["portraits"], close, strict=True)
        return cls(tuple(Design(*row) for row in rows), bool(arrays["copper"]))


@cache
def us_pennies() -> CoinSet:
    """The Lincoln cent: its head, and the Memorial, Shield, Wheat and four 2009 tails."""
    return _shipped("us_pennies.npz")


@cache
def us_silver() -> CoinSet:
    """Both faces of the dime, nickel and quarter, named such as `dime heads`. They are left out."""
    return _shipped("us_silver.npz")


def _shipped(name: str) -> CoinSet:
    with (resources.files("threepenny_vision") / "data" / name).open("rb") as file:
        return replace(CoinSet.from_arrays(np.load(file)), taught=False)
