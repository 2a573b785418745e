"""Rebuild the shipped dice network: `PYTHONPATH=scripts python -m dice_training`."""

import argparse
import statistics
from pathlib import Path

import cv2
import numpy as np
import torch

from dice_training import train
from dice_training.clutter import Photos
from dice_training.samples import Source
from dice_training.scenes import random_scene

ROOT = Path(__file__).resolve().parents[2]
STEPS_A_LINE = 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pennies", type=Path, default=ROOT.parent / "shared/pennies")
    parser.add_argument("--out", type=Path, default=ROOT / "vision/threepenny_vision/data/dice.onnx")
    parser.add_argument("--scenes", type=int, default=24_000, help="each takes 0.1 MB of memory")
    parser.add_argument("--steps", type=int, default=22_000)
    args = parser.parse_args()
    if not (args.pennies / "faces.csv").is_file():
        parser.error(f"{args.pennies} has no faces.csv. Give --pennies the folder of coin photos.")
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    rng, photos = np.random.default_rng(0), Photos.load(args.pennies)
    sources = [Source.of(random_scene(rng, photos)) for _ in range(args.scenes)]
    network, losses = train.new_network(), []
    for loss in train.learn(network, rng, sources, args.steps):
        losses.append(loss)
        if len(losses) % STEPS_A_LINE == 0:
            print(f"step {len(losses)}: loss {statistics.mean(losses[-STEPS_A_LINE:]):.3f}", flush=True)
    train.save(network, args.out)


main()
