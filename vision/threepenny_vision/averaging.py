"""Average several coins of one design into that design."""

from collections.abc import Sequence

import cv2
import numpy as np

from threepenny_vision.designs import PORTRAIT_PX
from threepenny_vision.matching import Match, Matcher
from threepenny_vision.pixels import Pixels
from threepenny_vision.relief import CENTRED, RIM_PX, relief_of, upright
from threepenny_vision.rims import Cutout, enlarged

CROP_PX = 200  # a specimen's side; its rim's radius is `CROP_RIM_PX`
CROP_RIM_PX = 80
PORTRAIT_COINS = 12


def crop_of(bgr: Pixels, cutout: Cutout) -> Pixels:
    """A specimen's crop, from the picture itself, which may hold more detail than the cut-out."""
    patch = enlarged(bgr, cutout, CROP_RIM_PX / RIM_PX)
    rim = _rescaled(cutout.rim, len(patch) / len(cutout.bgr))
    return upright(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY), rim, CROP_PX, CROP_RIM_PX)


def _rescaled(pose: Pixels, scale: float) -> Pixels:
    to_corner = np.array([0, 0, 0.5])
    rescaled: Pixels = (pose + to_corner) * scale - to_corner
    return rescaled


class Specimen:
    """A coin to learn from: a grey crop with the rim fitted in its middle."""

    def __init__(self, crop: Pixels) -> None:
        self.crop = crop
        self._grey = cv2.resize(crop, (120, 120), interpolation=cv2.INTER_AREA)
        self.rim = np.column_stack([CENTRED[:, :2], (59.5, 59.5)])
        self.relief = relief_of(self._grey)

    def match(self, matcher: Matcher) -> Match:
        """The design that fits this coin best."""
        return matcher.refine(self.relief, matcher.search(self.relief, self.rim)[0], steps=6)

    def upright_relief(self, pose: Pixels) -> Pixels:
        return relief_of(upright(self._grey, pose))

    def upright_picture(self, pose: Pixels) -> Pixels:
        in_crop = _rescaled(pose, CROP_PX / len(self._grey))
        return upright(self.crop, in_crop, PORTRAIT_PX, PORTRAIT_PX / 2)


def mean_relief(
    specimens: Sequence[Specimen], poses: Sequence[Pixels], weights: Sequence[float] | None = None
) -> Pixels:
    reliefs = [specimen.upright_relief(pose) for specimen, pose in zip(specimens, poses, strict=True)]
    mean: Pixels = np.average(reliefs, axis=0, weights=weights).astype(np.float32)
    return mean


def mean_portrait(specimens: Sequence[Specimen], poses: Sequence[Pixels]) -> Pixels:
    """Averages the coins that were lit most alike, since opposite lights would cancel out."""
    pictures = [specimen.upright_picture(pose) for specimen, pose in zip(specimens, poses, strict=True)]
    details = np.array([_detail(picture) for picture in pictures])
    flat = details.reshape(len(details), -1)
    likeness = flat @ flat.T
    groups = np.argsort(-likeness, axis=1)[:, :PORTRAIT_COINS]
    group = groups[np.take_along_axis(likeness, groups, axis=1).sum(axis=1).argmax()]
    mean = details[group].mean(axis=0)
    portrait: Pixels = (140 + 32 * mean / (mean.std() + 1e-6)).clip(0, 255).astype(np.uint8)
    return portrait


def _detail(picture: Pixels) -> Pixels:
    """The face without its broad shading, at unit contrast, and nothing outside the rim."""
    disc = np.zeros(picture.shape, np.float32)
    cv2.circle(disc, (PORTRAIT_PX // 2, PORTRAIT_PX // 2), PORTRAIT_PX // 2 - 2, (1,), cv2.FILLED)
    shading = cv2.GaussianBlur(picture * disc, (0, 0), 8) / (cv2.GaussianBlur(disc, (0, 0), 8) + 1e-6)
    detail: Pixels = (picture - shading) * disc
    return detail / (float(detail.std()) + 1e-6)
