"""Rebuild the shipped designs of US pennies and silver coins from the photos in ../shared/pennies."""

import argparse
import csv
import json
import math
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from threepenny_vision.media.photos import load_photo
from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.faces.designs import CoinSet, Design
from threepenny_vision.reading.faces.matching import Matcher
from threepenny_vision.reading.faces.relief import angle_of
from threepenny_vision.reading.finding.circles import Circle
from threepenny_vision.reading.finding.crops import crop_of
from threepenny_vision.reading.finding.rims import cut_out
from threepenny_vision.teaching.averaging import (
    ANY_RIM,
    Specimen,
    design_of,
    mean_relief,
    squared_up,
)
from threepenny_vision.teaching.close_relief import close_relief_of_many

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
# The labels do not name silver coins. One model-labelled coin of each design sorts the rest: photo and place.
SILVER = {
    "dime heads": ("colingibbons-05.jpg", 0),
    "dime tails": ("colingibbons-04.jpg", 0),
    "nickel heads": ("colingibbons-06.jpg", 0),
    "nickel tails": ("colingibbons-08.jpg", 0),
    "quarter heads": ("colingibbons-08.jpg", 4),
    "quarter tails": ("colingibbons-07.jpg", 1),
}
CROP_RIM = Circle(99.5, 99.5, 80)
PER_SOURCE = 60
LEAST_PENNY_PX = 100
LINED_UP = 9.0  # a lower score may be a chance fit

Label = dict[str, Any]


@dataclass(frozen=True)
class Sample:
    design: str
    source: str
    specimen: Specimen


def sample_of(pennies: Path, row: dict[str, str]) -> Sample:
    """A row of faces.csv."""
    bgr = load_photo(pennies / row["file"])
    cutout = cut_out(bgr, CROP_RIM)
    return Sample(row["design"], row["source"], Specimen(crop_of(bgr, cutout)))


def crops_in(pennies: Path) -> Iterator[Sample]:
    groups: dict[tuple[str, str], list[dict[str, str]]] = {}
    with (pennies / "faces.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            groups.setdefault((row["design"], row["source"]), []).append(row)
    for rows in groups.values():
        yield from (sample_of(pennies, row) for row in rows[:: math.ceil(len(rows) / PER_SOURCE)])


def _coins_in_scenes(pennies: Path) -> Iterator[tuple[Label, Label, Specimen]]:
    for line in (pennies / "learn/labels.jsonl").read_text(encoding="utf-8").splitlines():
        scene = json.loads(line)
        if scene["penny_px"] >= LEAST_PENNY_PX:
            bgr = load_photo(pennies / "learn" / scene["file"])
            for coin in scene["coins"]:
                cutout = cut_out(bgr, Circle(coin["x"], coin["y"], coin["r"]))
                yield scene, coin, Specimen(crop_of(bgr, cutout))


def scenes_in(pennies: Path) -> Iterator[Sample]:
    for scene, coin, specimen in _coins_in_scenes(pennies):
        if coin["design"] in DESIGNS:
            yield Sample(coin["design"], scene["source"], specimen)


def silver_in(pennies: Path) -> Iterator[Sample]:
    coins = {
        (scene["file"], scene["coins"].index(coin)): specimen
        for scene, coin, specimen in _coins_in_scenes(pennies)
        if coin["kind"] == "other-coin"
    }
    sorter = Matcher([mean_relief({coins[place]: coins[place].rim}) for place in SILVER.values()])
    for (photo, _), specimen in coins.items():
        yield Sample(list(SILVER)[specimen.match(sorter).design], photo, specimen)


def learn(name: str, samples: list[Sample]) -> Design:
    """Start from the coin most like the others; then line all up with the average, and average again."""
    sources = {sample.specimen: sample.source for sample in samples}
    few = list(sources)[:: max(1, len(sources) // 10)]
    seeds = [Matcher([mean_relief({specimen: specimen.rim})]) for specimen in few]
    matcher = max(seeds, key=lambda seed: statistics.median(specimen.match(seed).score for specimen in few))
    for _ in range(3):
        matches = {specimen: specimen.match(matcher, ANY_RIM) for specimen in sources}
        poses = {specimen: match.pose for specimen, match in matches.items() if match.score > LINED_UP}
        poses = squared_up(poses, turn=-_commonest_angle(list(poses.values())))
        # No one photographer's light may rule the average.
        per_source = Counter(sources[specimen] for specimen in poses)
        weights = [per_source[sources[specimen]] ** -0.5 for specimen in poses]
        matcher = Matcher([mean_relief(poses, weights)])
    design = design_of(name, "heads" if name.endswith(("lincoln", "heads")) else "tails", poses, weights)
    return replace(design, close_relief=close_relief_of_many(poses, weights))


def _commonest_angle(poses: list[Pixels]) -> float:
    """Most photographers hold a coin upright."""
    angles = np.array([angle_of(pose) for pose in poses])
    return float(angles[np.exp(20 * np.cos(angles - angles[:, None])).sum(axis=1).argmax()])


def save(path: Path, names: Iterable[str], samples: list[Sample], *, copper: bool) -> None:
    designs = tuple(learn(name, [s for s in samples if s.design == name]) for name in names)
    np.savez(path, **CoinSet(designs, copper).to_arrays())  # type: ignore[arg-type]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pennies", type=Path, default=ROOT.parent / "shared/pennies")
    parser.add_argument("--out", type=Path, default=ROOT / "vision/threepenny_vision/data", help="a folder")
    args = parser.parse_args()
    copper = [*crops_in(args.pennies), *scenes_in(args.pennies)]
    save(args.out / "us_pennies.npz", DESIGNS, copper, copper=True)
    save(args.out / "us_silver.npz", SILVER, list(silver_in(args.pennies)), copper=False)


if __name__ == "__main__":
    main()
