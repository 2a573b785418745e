"""Pictures for the reader's tests: mock pennies on drawn felt, and real crops."""

import csv

import cv2
import numpy as np

from threepenny_vision.mock import art
from threepenny_vision.reading.faces.designs import us_pennies

PENNY_PX = 112
GREEN = (66, 98, 34)
DESIGNS = {design.name: design for design in us_pennies().designs}


def felt(colour=GREEN, size=(640, 360), wood=False):
    return art.felt(np.random.default_rng(0), size, colour, wood)


def lay(scene, design, x, y, turn=0.0, tilt=0.0, width=PENNY_PX, portrait=None):
    metal = art.copper(DESIGNS[design].portrait if portrait is None else portrait, 0.4)
    art.coin(metal, width, turn, tilt, 0.5, 0).paste(scene, x, y)
    return scene


def throw(*designs, colour=GREEN):
    scene = felt(colour)
    for number, design in enumerate(designs):
        lay(scene, design, 90 + 150 * number, 120 + 40 * number, turn=1 + 2.1 * number)
    return scene


def saved(path, bgr):
    path.write_bytes(cv2.imencode(".png", bgr)[1].tobytes())
    return path


def letters(pennies):
    return "".join(penny.letter for penny in pennies)


def three_crops(shared, design):
    """The middle crop of each third of a design's list."""
    with (shared / "pennies/faces.csv").open(encoding="utf-8", newline="") as file:
        files = [row["file"] for row in csv.DictReader(file) if row["design"] == design]
    return [shared / "pennies" / files[len(files) * sixth // 6] for sixth in (1, 3, 5)]
