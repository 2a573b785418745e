"""The network's shape, and how it learns."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from dice_training.samples import Place, Source, sample
from threepenny_vision.reading.dice.network import CLASSES, INPUT_PX, NO_DIE

BATCH = 128
MOST_HARD = 30_000
WEIGHTS = torch.tensor([1.5, 1.5, 1.5, 3.0])  # of the errors in across, down, growth and lean


def new_network(normalised: bool = True) -> nn.Module:
    """Only layers that OpenCV can load. Saving folds each normalisation into its convolution."""
    layers: list[nn.Module] = []
    for before, after, size, stride in (
        (3, 24, 5, 2),
        (24, 48, 3, 2),
        (48, 48, 3, 1),
        (48, 64, 3, 2),
        (64, 64, 3, 1),
        (64, 96, 3, 2),
    ):
        convolution = nn.Conv2d(before, after, size, stride, size // 2, bias=not normalised)
        layers += [convolution, nn.BatchNorm2d(after) if normalised else nn.Identity(), nn.ReLU(inplace=True)]
    head = nn.Flatten(), nn.Linear(96 * 9, 128), nn.ReLU(), nn.Linear(128, CLASSES + 4)
    return nn.Sequential(*layers, *head).to(memory_format=torch.channels_last)


def load(saved: Path) -> nn.Module:
    graph, network = onnx.load(saved).graph, new_network(normalised=False)
    stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    weights = [stored[name] for node in graph.node for name in node.input if name in stored]
    with torch.no_grad():
        for parameter, values in zip(network.parameters(), weights, strict=True):
            parameter.copy_(torch.tensor(values))
    return network


def mean(networks: list[nn.Module]) -> nn.Module:
    """For rounds of one training. Their mean reads more real dice than any one of them."""
    network = new_network(normalised=False)
    with torch.no_grad():
        for parameter, *theirs in zip(*(each.parameters() for each in (network, *networks)), strict=True):
            parameter.copy_(torch.stack(theirs).mean(dim=0))
    return network


def learn(
    network: nn.Module, rng: Generator, sources: list[Source], steps: int, rate: float
) -> Iterator[float]:
    """Yields the loss of each step."""
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.1)
    hard: list[Place] = []
    network.train()
    for _ in range(steps):
        patches, rows, places = zip(*(sample(rng, sources, hard) for _ in range(BATCH)), strict=True)
        with torch.autocast("cpu", torch.bfloat16):  # A third quicker on a processor that has it.
            output = network(torch.from_numpy(np.stack(patches)).permute(0, 3, 1, 2)).float()
        answers = torch.from_numpy(np.array(rows, np.float32))
        kinds = answers[:, 0].long()
        misplaced = functional.smooth_l1_loss(
            output[:, CLASSES:], answers[:, 1:], reduction="none", beta=0.05
        )
        doubt = output[:, :CLASSES].detach().softmax(dim=1)[:, NO_DIE]
        fooled = torch.where(kinds == NO_DIE, doubt < 0.6, doubt > 0.7)
        hard += [place for place, wrong in zip(places, fooled.tolist(), strict=True) if place and wrong]
        del hard[:-MOST_HARD]
        loss = functional.cross_entropy(output[:, :CLASSES], kinds)
        loss = loss + (misplaced @ WEIGHTS * (kinds != NO_DIE)).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        yield loss.item()


def save(network: nn.Module, out: Path) -> None:
    window = torch.zeros(1, 3, INPUT_PX, INPUT_PX)
    torch.onnx.export(network.eval(), (window,), out, opset_version=13, dynamo=False)
