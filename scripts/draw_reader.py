"""Draw docs/images/reader.png: the reader's steps, on mock pennies."""

from pathlib import Path

import cv2
import numpy as np

from threepenny_vision import Reader
from threepenny_vision.mock import art
from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.annotate import annotated
from threepenny_vision.reading.faces.designs import us_pennies
from threepenny_vision.reading.faces.relief import relief_of
from threepenny_vision.reading.finding.circles import Circle
from threepenny_vision.reading.finding.rims import ANGLES, cut_out

OUT = Path(__file__).resolve().parents[1] / "docs/images/reader.png"
TILE, PENNY_PX = 220, 112


def directions(relief: Pixels) -> Pixels:
    """Hue is an edge's direction, and brightness is how plain it is."""
    size, angle = cv2.cartToPolar(relief[..., 0], relief[..., 1], angleInDegrees=True)
    hsv = np.dstack([angle / 2, np.full_like(size, 200), (size / size.max() * 380).clip(0, 255)])
    return cv2.cvtColor(hsv.astype(np.uint8), cv2.COLOR_HSV2BGR)


def titled(picture: Pixels, title: str, width: int = TILE) -> Pixels:
    tile = cv2.copyMakeBorder(cv2.resize(picture, (width, TILE)), 30, 0, 0, 0, cv2.BORDER_CONSTANT)
    cv2.putText(tile, title, (6, 21), cv2.FONT_HERSHEY_SIMPLEX, 0.55, (255, 255, 255), 1, cv2.LINE_AA)
    return tile


def main() -> None:
    designs = us_pennies().designs
    tray = art.felt(np.random.default_rng(0), (440, TILE), (66, 98, 34), wood=False)
    for number, design in enumerate(designs[:3]):
        coin = art.coin(art.copper(design.portrait, 0.3), PENNY_PX, 0.9 + 2 * number, 0, 0, 0)
        coin.paste(tray, 84 + 136 * number, 95 + 30 * (number % 2))
    pennies = Reader().read(tray, PENNY_PX)
    cutout = cut_out(tray, Circle(pennies[0].x, pennies[0].y, pennies[0].r))
    ringed = cv2.resize(cutout.bgr, (TILE, TILE))
    rim = cutout.rim @ np.array([np.cos(ANGLES), np.sin(ANGLES), np.ones_like(ANGLES)])
    for x, y in (rim * TILE / len(cutout.bgr)).T:
        cv2.circle(ringed, (round(x), round(y)), 2, (255, 255, 255), cv2.FILLED, cv2.LINE_AA)
    steps = [
        titled(ringed, "Rim"),
        titled(directions(relief_of(cv2.cvtColor(cutout.bgr, cv2.COLOR_BGR2GRAY))), "Edge directions"),
        titled(directions(designs[0].relief), "Best design"),
        titled(annotated(tray, pennies), "Faces", tray.shape[1]),
    ]
    cv2.imwrite(str(OUT), np.hstack(steps))


if __name__ == "__main__":
    main()
