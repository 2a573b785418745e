"""What glare leaves of a coin. Red burns out first and blue last, so copper leaves a yellow stain."""

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.faces.quality import WHITE, middle_of
from threepenny_vision.reading.finding.circles import RING_PX, Circle, resized
from threepenny_vision.reading.finding.rims import Cutout

# A stain, by how far each colour falls short of white.
LEAST_BLUE_LACK = 4.0  # grey levels in one place; JPEG's noise is less
LEAST_STAIN = 10.0  # the same over a face; a warm lamp leaves silver a fainter one
MOST_RED_LACK = 0.2  # of blue's; what is left of silver is grey

# Where stains are sought.
WHITE_GROUND = 0.3  # the share of the picture that must be burnt out
LEAST_STAINED = 0.25  # the share of a penny's disc
GROUND_WEIGHT = 4  # A stain that runs on into the ground is part of something larger.


def is_stained(cutout: Cutout) -> bool:
    """Whether a burnt-out face has copper's yellow."""
    blue, _, red = (255 - level for level in cv2.mean(middle_of(cutout))[:3])
    return blue > LEAST_STAIN and red < MOST_RED_LACK * blue


def has_lost_its_red(cutout: Cutout) -> bool:
    """Whether most of the face is burnt out in red at least."""
    return bool((middle_of(cutout)[..., 2] > WHITE).mean() > 0.5)


def blue_of(cutout: Cutout) -> Pixels:
    """The plane that keeps most of a burnt-out relief, and that counts least in grey."""
    return cv2.extractChannel(cutout.bgr, 0)


def is_white_on_white(cutout: Cutout) -> bool:
    """Whether both the face and the ground are burnt out, and so most of the rim between them."""
    return bool((cv2.cvtColor(cutout.bgr, cv2.COLOR_BGR2GRAY) > WHITE).mean() > 0.75)


def stains(bgr: Pixels, radius: float) -> list[Circle]:
    """Yellow patches of up to a penny's size on a burnt-out ground, where no rim may be left to find."""
    sample = bgr[:: len(bgr) // 12 + 1, :: bgr.shape[1] // 12 + 1, 0]
    if np.count_nonzero(sample > WHITE) < WHITE_GROUND * sample.size or min(bgr.shape[:2]) < 2 * radius:
        return []
    small = resized(bgr, RING_PX / radius, stride=3)
    blue, _, red = cv2.split(255 - small.astype(np.float32))
    stained = (blue > LEAST_BLUE_LACK) & (red < MOST_RED_LACK * blue)
    offsets = np.arange(-1.5 * RING_PX, 1.5 * RING_PX + 1) / RING_PX
    reach = np.hypot(offsets, offsets[:, None])
    disc, around = reach < 1, (reach > 1.1) & (reach < 1.5)
    votes: Pixels = cv2.filter2D(
        stained.astype(np.float32), -1, disc / disc.sum(), borderType=cv2.BORDER_CONSTANT
    )
    marked = (blue > LEAST_BLUE_LACK).astype(np.float32)
    votes -= GROUND_WEIGHT * cv2.filter2D(marked, -1, around / around.sum(), borderType=cv2.BORDER_REPLICATE)
    votes = cv2.GaussianBlur(votes, (0, 0), 1.5)
    rows, columns = np.nonzero((votes >= cv2.dilate(votes, disc.astype(np.uint8))) & (votes > LEAST_STAINED))
    down, across = np.divide(bgr.shape[:2], small.shape[:2]).tolist()
    return [
        Circle((x + 0.5) * across - 0.5, (y + 0.5) * down - 0.5, radius, float(votes[y, x]))
        for x, y in zip(columns.tolist(), rows.tolist(), strict=True)
    ]
