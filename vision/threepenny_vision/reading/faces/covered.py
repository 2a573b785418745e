"""Find the pennies that lie under other coins, and read them from the part that shows."""

import math
from dataclasses import replace

from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.faces.decision import FaceReader
from threepenny_vision.reading.faces.stacked import stacked_pennies
from threepenny_vision.reading.finding.behind import Crescent, Footprint, crescents_behind, crispness
from threepenny_vision.reading.finding.search import LARGE_SIZES, Search, Thing, is_taken, radius_of_a_penny
from threepenny_vision.reading.finding.slant import Slant

# Distances between centres, in radii.
LEAST_OFFSET = 0.13  # A rim is fitted no better than this.
THICKNESS = 0.16  # A penny's own edge shows beside it when it is seen from the side.
WIDER_THAN_A_SHADOW = 0.4
SAME_COIN = 0.3
ANOTHER_SIZE = 0.12  # between radii
OVERLAPPING = 1.9

# What an unread crescent needs. A shadow has no detail but its outline.
DETAIL_OVER_GROUND, DETAIL_OVER_UPPER = 2.2, 0.7
EASE_IF_WIDE = (
    0.6  # A wide crescent of its own colour needs this share of that detail: the penny may be worn.
)

# A shadow's edge, in `crispness`, and then as a share of the coin's. A real rim under it has 0.59 or more.
SOFT_EDGE = 0.4
FAR_SOFTER, SOFTER_IF_SOFT = 0.55, 0.7

MOST_SEARCHES = 40  # A heap of coins is no throw, and need not be searched to its bottom.


def with_covered(found: Search, faces: FaceReader, unsure: list[Thing], radius: float | None) -> list[Thing]:
    """Return the unsure things and the covered pennies, each with its face if enough of that shows.

    `radius` is a penny's in pixels, if known.
    """
    large = found.large_coins(radius) if radius else []
    stacked = stacked_pennies(found, faces, radius, [*large, *found.known]) if radius else []
    unsure = [thing for thing in unsure if not is_taken(thing.circle, stacked)]
    known = [*large, *found.known, *stacked]
    in_the_open = [thing for thing in unsure if thing.is_plain_coin and not _overlaps(thing, known)]
    coins = [*(_placed_exactly(coin, faces) for coin in known), *in_the_open]
    unexplained = [thing for thing in found.unread if not is_taken(thing.circle, [*found.known, *unsure])]
    waiting = sorted(coins, key=lambda coin: not any(_overlaps(thing, [coin]) for thing in unexplained))
    for _ in range(MOST_SEARCHES):
        if not waiting:
            break
        upper = waiting[0]
        size = radius if radius and any(upper is coin for coin in large) else radius_of_a_penny(upper)
        if lower := _penny_under(found.bgr, faces, upper, size, coins):
            coins.append(lower)
            waiting.append(lower)
        else:
            del waiting[0]
    others = coins[len(known) :]
    covered = others[len(in_the_open) :]
    others += stacked
    for thing in unsure:
        is_found = any(thing.circle.gap(other.circle) < thing.circle.r / 2 for other in covered)
        if not is_found and not any(thing is other for other in in_the_open):
            others.append(thing)
    return others


def _placed_exactly(coin: Thing, faces: FaceReader) -> Thing:
    """Two pennies that nearly coincide make one ring between them, which would hide the lower one's rim."""
    if not coin.reading.face:
        return coin
    reading = faces.settled(coin.cutout, coin.reading)
    return replace(coin, circle=coin.cutout.circle(reading.match.pose, coin.circle.strength), reading=reading)


def _overlaps(thing: Thing, coins: list[Thing]) -> bool:
    return any(thing.circle.gap(coin.circle) < OVERLAPPING * coin.circle.r for coin in coins)


def _penny_under(
    bgr: Pixels, faces: FaceReader, upper: Thing, radius: float, coins: list[Thing]
) -> Thing | None:
    near = [coin for coin in coins if coin.circle.gap(upper.circle) < 5 * upper.circle.r]
    footprints = [Footprint(coin.pose) for coin in near]
    for crescent in crescents_behind(bgr, upper.circle, radius, footprints):
        if any(crescent.circle.gap(coin.circle) < _least_offset(coin) for coin in near):
            continue
        if crescent.circle.gap(upper.circle) > OVERLAPPING * radius + upper.circle.r - radius:
            continue
        beside = (coin.circle for coin in near if coin is not upper)
        if any(crescent.circle.gap(coin) < WIDER_THAN_A_SHADOW * coin.r for coin in beside):
            continue  # It is a sliver beside that other coin, and is judged when that one is searched.
        has_the_colour = not faces.copper or crescent.is_red
        is_under_a_penny = bool(upper.reading.face) or (
            upper.covered and any(coin.reading.face for coin in near)
        )
        reading = faces.read_part(crescent.cutout, crescent.shown, likely=has_the_colour and is_under_a_penny)
        if reading.face or (has_the_colour and _is_no_shadow(crescent, upper)):
            return Thing(crescent.circle, crescent.cutout, reading, covered=True)
    return None


def _least_offset(coin: Thing) -> float:
    """How far from this coin, in pixels, a second rim must lie to be another coin's."""
    if coin.covered:
        return SAME_COIN * coin.circle.r
    tilt = math.radians(Slant.of(coin.pose).degrees)
    return max(LEAST_OFFSET, THICKNESS * math.tan(tilt)) * coin.circle.r


def _fades_out(crescent: Crescent, upper: Thing) -> bool:
    """A warm lamp casts a shadow of copper's colour, but its edge is far softer than the coin's own."""
    if not upper.cutout.edged.any():
        return False
    own = crispness(crescent.cutout)
    return own < (SOFTER_IF_SOFT if own < SOFT_EDGE else FAR_SOFTER) * crispness(upper.cutout)


def _is_no_shadow(crescent: Crescent, upper: Thing) -> bool:
    """Whether an unread crescent has more colour or detail than a shadow has."""
    over_ground, over_upper = crescent.detail
    lower = crescent.circle
    larger_by = max(0, upper.circle.r - lower.r)
    is_wide = lower.gap(upper.circle) - larger_by > WIDER_THAN_A_SHADOW * upper.circle.r
    if not is_wide and larger_by > ANOTHER_SIZE * lower.r:
        return False  # The edge of a thicker coin is this wide, and gleams.
    if not is_wide and _fades_out(crescent, upper):
        return False
    if is_wide and upper.circle.r > LARGE_SIZES[0] * lower.r and over_upper > DETAIL_OVER_UPPER:
        return True  # So large a coin casts no shadow of a penny's size.
    if crescent.has_its_own_colour:
        ease = EASE_IF_WIDE if is_wide else 1
        return over_ground > ease * DETAIL_OVER_GROUND or over_upper > ease * DETAIL_OVER_UPPER
    return is_wide and over_ground > DETAIL_OVER_GROUND and over_upper > DETAIL_OVER_UPPER
