"""Train the dice network: `PYTHONPATH=scripts python -m dice_training`.

It needs torch, onnx and scikit-image.
"""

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
RATE, RATE_IF_TRAINED = 4e-3, 1.5e-3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pennies", type=Path, default=ROOT.parent / "shared/pennies")
    parser.add_argument("--out", type=Path, default=ROOT / "vision/threepenny_vision/data/dice.onnx")
    parser.add_argument("--start", type=Path, help="a saved network to train further")
    parser.add_argument("--mean", type=Path, nargs="+", help="save these rounds' mean, and do not train")
    parser.add_argument("--scenes", type=int, default=14_000, help="each takes 0.1 MB of memory")
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0, help="another draws other scenes")
    args = parser.parse_args()
    for saved in filter(None, [args.start, *(args.mean or ())]):
        if not saved.is_file():
            parser.error(f"There is no {saved}. Name a network that this command has saved.")
    if args.mean:
        train.save(train.mean([train.load(saved) for saved in args.mean]), args.out)
        return
    if not (args.pennies / "faces.csv").is_file():
        parser.error(f"{args.pennies} has no faces.csv. Give --pennies the folder of coin photos.")
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    rng, photos = np.random.default_rng(args.seed), Photos.load(args.pennies)
    sources = [Source.of(random_scene(rng, photos)) for _ in range(args.scenes)]
    network, losses = train.load(args.start) if args.start else train.new_network(), []
    for loss in train.learn(network, rng, sources, args.steps, RATE_IF_TRAINED if args.start else RATE):
        losses.append(loss)
        if len(losses) % STEPS_A_LINE == 0:
            print(f"step {len(losses)}: loss {statistics.mean(losses[-STEPS_A_LINE:]):.3f}", flush=True)
    train.save(network, args.out)


main()
