"""Whether the camera still looks at the same scene. A hand hides a part of it, and a move changes it all."""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.watching.cells.grid import Box
from threepenny_vision.watching.thresholds import Scene


def has_moved(before: Pixels, now: Pixels, bump_cells: float) -> bool:
    """Compare two frames' cells. A tray that was only bumped, by up to `bump_cells`, has not moved."""
    before, now = _detail(before), _detail(now)
    tiles = _tiles(before)
    kept = 0
    for _ in _kept(tiles, before, now):
        kept += 1
        if kept > Scene.KEPT_SHARE * len(tiles):
            return False
    # A straight edge looks the same after a shift along it, so a shift may keep a few tiles.
    (across, down), _ = cv2.phaseCorrelate(_smooth(now), _smooth(before))
    shifted_back = cv2.warpAffine(now, np.array([[1, 0, across], [0, 1, down]]), now.shape[::-1])
    if len(list(_kept(tiles, before, shifted_back))) > kept + Scene.REGAINED_SHARE * len(tiles):
        return bool(np.hypot(across, down) > bump_cells)
    return kept <= Scene.CHANCE_TILES and all(_has_landmarks(tiles, _smooth(each)) for each in (before, now))


def _detail(colour: Pixels) -> Pixels:
    """The picture without its lighting, as shares of the brightness."""
    light = np.log(cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY) + np.float32(Scene.PEDESTAL_LEVELS))
    detail: Pixels = cv2.blur(light, (2, 2)) - cv2.blur(light, (6, 6))
    return detail


def _smooth(detail: Pixels) -> Pixels:
    """Without the finest detail, in which a sensor's fixed noise would vote for no shift."""
    return cv2.GaussianBlur(detail, (0, 0), 1)


def _tiles(detail: Pixels) -> list[Box]:
    side, margin = Scene.TILE_CELLS, Scene.SWAY_CELLS
    tops, lefts = (
        np.linspace(margin, length - margin - side, max(0, length - 2 * margin) // side).astype(int).tolist()
        for length in detail.shape
    )
    return [np.s_[top : top + side, left : left + side] for top, left in product(tops, lefts)]


def _kept(tiles: list[Box], before: Pixels, now: Pixels) -> Iterator[Box]:
    """The tiles whose pattern is still in its place. Even the grain of felt will do."""
    margin = Scene.SWAY_CELLS
    for tile in tiles:
        around = now[tuple(slice(side.start - margin, side.stop + margin) for side in tile)]
        if cv2.meanStdDev(before[tile])[1].item() > Scene.GRAIN_SHARE:
            likeness = cv2.matchTemplate(around, before[tile], cv2.TM_CCOEFF_NORMED).max()
            if likeness > Scene.ALIKE_SHARE:
                yield tile


def _has_landmarks(tiles: list[Box], detail: Pixels) -> bool:
    """Whether plain detail lies all over the picture. On a bare ground, a hand gives it to one part only."""
    marked = [
        (rows.start, columns.start)
        for rows, columns in tiles
        if detail[rows, columns].std() > Scene.LANDMARK_SHARE
    ]
    if len(marked) < Scene.FEWEST_LANDMARKS:
        return False
    whole = np.ptp([(rows.start, columns.start) for rows, columns in tiles], axis=0)
    return bool((np.ptp(marked, axis=0) >= Scene.SPAN_SHARE * whole).all())
