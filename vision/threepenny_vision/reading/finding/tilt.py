"""Find the ellipse of a coin that leans on the tray's wall or on another coin, or is seen from the side."""

import itertools
import math
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.finding.circles import RING_PX, RING_WIDTH_PX, Circle, edges_of, square_of

# The ellipses tried. Fitting the rim makes up the steps between them.
LENGTHS = (0.97, 1.08)  # of the candidate's radius
TILTS = (35, 43, 50)  # degrees
DIRECTIONS = 12  # in half a turn
SHIFT_PX = 5  # in the small copy: a ring that fits one long side is off centre by up to half a radius
REACH_PX = 13


def ellipse_near(bgr: Pixels, circle: Circle) -> tuple[Circle, Pixels]:
    """The best one: a circle with its long radius and strength, and the 2x2 matrix that foreshortens that."""
    side_px = 2 * (REACH_PX + SHIFT_PX) + 1
    side = round(side_px * circle.r / RING_PX)
    left, top = round(circle.x - (side - 1) / 2), round(circle.y - (side - 1) / 2)
    edges = edges_of(square_of(bgr, left, top, side, side_px / side))
    shapes, kernels = _ellipses()
    windows = sliding_window_view(edges.reshape(side_px, -1), (2 * REACH_PX + 1, 4 * REACH_PX + 2))[:, ::2]
    votes = (windows.reshape(-1, len(kernels)) @ kernels).reshape(*windows.shape[:2], -1)
    row, column, best = (int(index) for index in np.unravel_index(votes.argmax(), votes.shape))
    x, y = ((step + REACH_PX + 0.5) * side / side_px - 0.5 for step in (column, row))
    length, squash = shapes[best]
    return Circle(left + x, top + y, length * circle.r, float(votes.max())), squash


@cache
def _ellipses() -> tuple[list[tuple[float, Pixels]], Pixels]:
    """Each one's length and foreshortening, and a column of the doubled edge angles along it."""
    offsets = np.arange(-REACH_PX, REACH_PX + 1) + 1e-6  # The very middle has no direction.
    places = np.dstack(np.meshgrid(offsets, offsets))
    shapes, kernels = [], []
    for length, tilt, step in itertools.product(LENGTHS, TILTS, range(DIRECTIONS)):
        across = np.array([f(math.pi * step / DIRECTIONS) for f in (math.cos, math.sin)])
        squash = np.eye(2) - (1 - math.cos(math.radians(tilt))) * np.outer(across, across)
        flat = places @ np.linalg.inv(squash)
        radius = np.linalg.norm(flat, axis=2)
        normal = flat @ np.linalg.inv(squash) @ np.array([1, 1j]) / radius
        weight = np.exp(-0.5 * ((radius - length * RING_PX) / np.abs(normal) / RING_WIDTH_PX) ** 2)
        kernel = weight * np.exp(2j * np.angle(normal)) / weight.sum()
        shapes.append((length, squash))
        kernels.append(kernel.astype(np.complex64).view(np.float32).ravel())
    return shapes, np.column_stack(kernels)
