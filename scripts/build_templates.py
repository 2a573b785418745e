"""Rebuild the shipped US penny designs from the labelled crops in ../shared/pennies."""

import argparse
import csv
import json
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from threepenny_vision.averaging import Specimen, crop_of, mean_portrait, mean_relief
from threepenny_vision.circles import Circle, candidates
from threepenny_vision.designs import CoinSet, Design
from threepenny_vision.matching import Matcher
from threepenny_vision.photos import load_photo
from threepenny_vision.pixels import Pixels
from threepenny_vision.relief import angle_of, moved, turned
from threepenny_vision.rims import cut_out

ROOT = Path(__file__).resolve().parents[1]
DESIGNS = [
    "lincoln",
    "memorial",
    "shield",
    "wheat",
    "2009-cabin",
    "2009-log",
    "2009-statehouse",
    "2009-capitol",
]
PER_SOURCE = 60


@dataclass(frozen=True)
class Sample:
    design: str
    source: str
    specimen: Specimen


def crops_in(pennies: Path) -> Iterator[Sample]:
    groups: dict[tuple[str, str], list[str]] = {}
    with (pennies / "faces.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            groups.setdefault((row["design"], row["source"]), []).append(row["file"])
    for (design, source), files in groups.items():
        for name in files[:: math.ceil(len(files) / PER_SOURCE)]:
            bgr = load_photo(pennies / name)
            for circle in [circle for circle in candidates(bgr, None) if circle.r > 60][:1]:
                yield Sample(design, source, Specimen(crop_of(bgr, cut_out(bgr, circle))))


def scenes_in(pennies: Path) -> Iterator[Sample]:
    for line in (pennies / "learn/labels.jsonl").read_text(encoding="utf-8").splitlines():
        scene = json.loads(line)
        bgr = load_photo(pennies / "learn" / scene["file"])
        for coin in scene["coins"]:
            if coin["design"] in DESIGNS and scene["penny_px"] >= 100:
                cutout = cut_out(bgr, Circle(coin["x"], coin["y"], coin["r"]))
                yield Sample(coin["design"], scene["source"], Specimen(crop_of(bgr, cutout)))


def learn(name: str, samples: list[Sample]) -> Design:
    specimens = [sample.specimen for sample in samples]
    few = specimens[:: max(1, len(specimens) // 10)]
    seeds = [mean_relief([specimen], [specimen.rim]) for specimen in few]
    relief = max(seeds, key=lambda seed: np.median([s.match(Matcher([seed])).score for s in few]))
    for _ in range(3):
        matcher = Matcher([relief])
        matches = [specimen.match(matcher) for specimen in specimens]
        floor = 0.6 * np.median([match.score for match in matches])
        kept = [i for i, match in enumerate(matches) if match.score > floor]
        poses = _squared_up([matches[i].pose for i in kept], specimens[0].rim)
        per_source = Counter(samples[i].source for i in kept)
        weights = [per_source[samples[i].source] ** -0.5 for i in kept]
        relief = mean_relief([specimens[i] for i in kept], poses, weights)
    print(name, len(kept), len(samples), floor / 0.6)
    portrait = mean_portrait([specimens[i] for i in kept], poses)
    return Design(name, "heads" if name == "lincoln" else "tails", len(kept), relief, portrait)


def _squared_up(poses: list[Pixels], rim: Pixels) -> list[Pixels]:
    """Moves the design so that it is upright, and centred in its rim, as the typical photo has it."""
    angles = np.array([angle_of(pose) for pose in poses])
    typical = angles[np.exp(20 * np.cos(angles - angles[:, None])).sum(axis=1).argmax()]
    fixes = [moved(cv2.invertAffineTransform(p), turned(rim, angle_of(p) - typical)) for p in poses]
    return [moved(pose, np.median(fixes, axis=0)) for pose in poses]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pennies", type=Path, default=ROOT.parent / "shared/pennies")
    parser.add_argument("--out", type=Path, default=ROOT / "vision/threepenny_vision/data/us_pennies.npz")
    args = parser.parse_args()
    samples = [*crops_in(args.pennies), *scenes_in(args.pennies)]
    designs = tuple(learn(name, [s for s in samples if s.design == name]) for name in DESIGNS)
    np.savez(args.out, **CoinSet(designs, copper=True).to_arrays())


if __name__ == "__main__":
    main()
