"""List both pennies of a stack in which neither was read, and read what can be read of them."""

from dataclasses import replace

import numpy as np

from threepenny_vision.reading.faces.decision import FaceReader, FaceReading, is_seated
from threepenny_vision.reading.finding.behind import Crescent, crispness
from threepenny_vision.reading.finding.search import Search, Thing
from threepenny_vision.reading.finding.stacks import stacks_at

MOST_TRIED = 40  # unread things; more are a heap or clutter, and no throw
AS_CRISP = 0.7  # the softer rim's share of the other's `crispness`; a shadow's edge has less


def stacked_pennies(found: Search, faces: FaceReader, radius: float, known: list[Thing]) -> list[Thing]:
    """Two for each stack that lies apart from the known coins. `radius` is a penny's in pixels."""
    pennies: list[Thing] = []
    for thing in found.unread[:MOST_TRIED]:
        if any(thing.circle.gap(coin.circle) < coin.circle.r + radius / 2 for coin in (*known, *pennies)):
            continue
        pairs = (pair for pair in stacks_at(found.bgr, thing, radius) if _are_pennies(pair, faces))
        if pair := next(pairs, None):
            pennies += _read(pair, faces)
    return pennies


def _are_pennies(pair: tuple[Crescent, Crescent], faces: FaceReader) -> bool:
    """Whether neither is the other's shadow, nor of the wrong metal."""
    softer, crisper = sorted(crispness(crescent.cutout) for crescent in pair)
    if softer < AS_CRISP * crisper:
        return False
    return all(crescent.has_its_own_colour and (crescent.is_red or not faces.copper) for crescent in pair)


def _read(pair: tuple[Crescent, Crescent], faces: FaceReader) -> list[Thing]:
    """The upper coin is the one whose design lies where its rim puts it. With none, both are unsure."""
    whole = [replace(crescent.cutout, edged=np.ones_like(crescent.cutout.edged)) for crescent in pair]
    read = zip(pair, map(faces.read, whole), strict=True)
    (upper, reading), (lower, _) = sorted(read, key=lambda both: -both[1].match.score)
    if reading.silver:
        return []
    if not (reading.face and is_seated(reading.match.pose, upper.cutout.rim)):
        return [Thing(each.circle, each.cutout, FaceReading(reading.match), covered=True) for each in pair]
    part = faces.read_part(lower.cutout, lower.shown, likely=True)
    return [Thing(upper.circle, upper.cutout, reading), Thing(lower.circle, lower.cutout, part, covered=True)]
