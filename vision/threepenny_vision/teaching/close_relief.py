"""The larger relief of a design, which a close look needs."""

from collections.abc import Sequence

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.faces.busyness import with_busyness
from threepenny_vision.reading.faces.close_look import (
    CENTRED,
    CLOSE,
    CLOSE_PX,
    CLOSE_RIM_PX,
    STEPS,
    at_close_size,
    close_view_of,
)
from threepenny_vision.reading.faces.matching import Match, Matcher
from threepenny_vision.reading.faces.relief import RIM_PX, raw_relief_of, smoothed, upright
from threepenny_vision.reading.finding.crops import rescaled
from threepenny_vision.teaching.averaging import CALM, Poses

MOST_COINS = 8  # of a design, which bounds the time that a large set takes
ROUNDS = 2  # of lining each coin up with the others
LENIENCE_PX = 1.1  # The finest detail of a few coins is their own scratches and glints.
BOLD, BOLD_PX = 1.5, 5.0  # A part is bold if it has this many times the usual energy, over so wide a blur.


def close_relief_of_many(lying: Poses, weights: Sequence[float]) -> Pixels:
    """The plain average of a shipped design's coins, which are enough to cancel each other's flaws."""
    reliefs = [
        _upright_relief(at_close_size(coin.crop), rescaled(pose, CLOSE_RIM_PX / RIM_PX), calm=0)
        for coin, pose in lying.items()
    ]
    return smoothed(np.average(reliefs, axis=0, weights=weights).astype(np.float32))


def close_relief_of(lying: Poses) -> Pixels:
    """Average the few coins of a taught design, once they are lined up again at the larger size."""
    coins = list(lying)[:MOST_COINS]
    greys = [at_close_size(coin.crop) for coin in coins]
    poses = [rescaled(lying[coin], CLOSE_RIM_PX / RIM_PX) for coin in coins]
    reliefs = [_upright_relief(grey, pose) for grey, pose in zip(greys, poses, strict=True)]
    as_lying = [close_view_of(grey) for grey in greys]
    for _ in range(ROUNDS if len(greys) > 1 else 0):
        for n, grey in enumerate(greys):
            poses[n] = _lined_up(as_lying[n], poses[n], _mean([*reliefs[:n], *reliefs[n + 1 :]]))
            reliefs[n] = _upright_relief(grey, poses[n])
    return _mean(reliefs)


def _lined_up(relief: Pixels, pose: Pixels, others: Pixels) -> Pixels:
    matcher = Matcher([others], CLOSE)
    starts = Match(0, 0, pose), matcher.search(relief, CENTRED)[0], matcher.near_pose(relief, CENTRED)[0]
    return max((matcher.refine(relief, start, STEPS) for start in starts), key=lambda match: match.score).pose


def _upright_relief(grey: Pixels, pose: Pixels, calm: float = CALM) -> Pixels:
    picture = upright(grey, pose, CLOSE_PX, CLOSE_RIM_PX)
    return with_busyness(raw_relief_of(picture, calm), picture)


def _mean(reliefs: Sequence[Pixels]) -> Pixels:
    """Bold parts are played down, or the seam of a two-metal coin would outweigh its whole design."""
    mean = cv2.GaussianBlur(np.mean(reliefs, axis=0), (0, 0), LENIENCE_PX)
    energy = cv2.GaussianBlur(np.square(mean).sum(axis=2), (0, 0), BOLD_PX)
    middle = np.s_[CLOSE_PX // 4 : -CLOSE_PX // 4]
    usual = float(np.median(energy[middle, middle])) + 1e-9
    evened: Pixels = mean / np.sqrt(1 + energy / (BOLD * usual))[..., None]
    return evened
