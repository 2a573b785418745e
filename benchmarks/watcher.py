"""What watching costs, and whether a long evening of mock throws comes out right in flat memory.

Usage: watcher.py [--throws N] [--seed N]. It exits 1 if a target is missed.
"""

import argparse
import json
import random
import runpy
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2

from threepenny_vision.media.frame import Frame
from threepenny_vision.media.video import Video
from threepenny_vision.mock import MockTray, Style
from threepenny_vision.mock.stage import EDGES
from threepenny_vision.reading.reader import Reader
from threepenny_vision.watching.report import Throw
from threepenny_vision.watching.watcher import TrayWatcher

SHARED = Path(__file__).resolve().parents[2] / "shared"
MOST_MEGABYTES = 150
THROWS_A_TRAY = 25

# Blue, green, red.
FELTS = (
    (66, 98, 34),
    (132, 88, 56),
    (40, 34, 130),
    (24, 22, 22),
    (225, 228, 228),
    (120, 120, 120),
    (70, 110, 160),
)
SKINS = ((176, 200, 240), (132, 164, 216), (78, 112, 166), (44, 60, 92))
GLOVES = ((240, 240, 240), (200, 120, 40), (25, 25, 25))
SLEEVES = ((104, 66, 52), (20, 20, 20), (240, 240, 240))
MISHAPS = (
    "long-spin",
    "overlap",
    "nudge",
    "leftover",
    "die",
    "lamp",
    "covered",
    "singly",
    "four",
    "palm",
    "bad-camera",
    "dice",
)


def any_style(rng: random.Random) -> Style:
    felt = rng.choice(FELTS)
    size, penny_px = rng.choice([((1152, 648), 112), ((1152, 864), 94), ((648, 1000), 100)])
    return Style(
        size,
        penny_px,
        felt,
        wood=felt == FELTS[-1],
        skin=rng.choice([*SKINS, *GLOVES, felt]),
        sleeve=rng.choice([*SLEEVES, felt]),
        edge=rng.choice(EDGES),
        noise=rng.uniform(1, 4),
        drift=rng.choice([0, 0.1]),
    )


def ask(tray: MockTray, move: str, rng: random.Random) -> str:
    """Queue a move that holds exactly one throw, and give its faces."""
    count = {"plain": rng.randint(1, 3), "overlap": rng.randint(2, 3), "leftover": 3}.get(
        move, rng.choice([1, 3])
    )
    faces = "".join(rng.choices("HT", k=3 if move == "singly" else count))
    tray.collect()
    if move == "singly":
        for face in faces:
            tray.add(face)
    elif move in ("plain", "lamp", "covered"):
        tray.throw(faces)
        if move != "plain":
            tray.mishap(move)
    elif move == "dice":
        tray.roll(rng.randint(1, 4))
        tray.add(faces)
    elif move == "four":
        tray.throw(4)
        tray.throw(faces)
    else:
        tray.mishap(move, faces)
    tray.collect()
    return faces


def verdict(faces: str, seen: list[Throw]) -> str:
    if len(seen) != 1:
        return "doubled or invented" if seen else "missed"
    if len(seen[0].faces) != len(faces):
        return "miscounted"
    if any(read not in (face, "?") for read, face in zip(seen[0].faces, faces, strict=True)):
        return "wrong face"
    return "unsure" if "?" in seen[0].faces else "right"


def at_one_tray(throws: int, rng: random.Random, reader: Reader) -> Iterator[tuple[str, str]]:
    tray, fps, at = MockTray(rng.randrange(2**32), any_style(rng)), rng.choice([8, 15, 15, 24]), 0.0
    watcher = TrayWatcher(reader, rng.choice([tray.style.penny_px, None]), dice=True)
    for _ in range(throws):
        move = rng.choice(MISHAPS) if rng.random() < 0.5 else "plain"
        faces, seen = ask(tray, move, rng), list[Throw]()
        while tray.busy:
            at += 1 / fps
            seen += [throw for throw in watcher.see(tray.frame(at)).throws if throw.finished]
        yield move, verdict(faces, seen)


def evening(throws: int, seed: int) -> Iterator[tuple[str, str]]:
    """Each move and its verdict. The tray, hand, camera and frame rate change every so often."""
    rng, reader = random.Random(seed), Reader()
    for done in range(0, throws, THROWS_A_TRAY):
        yield from at_one_tray(min(THROWS_A_TRAY, throws - done), rng, reader)


def peak_megabytes() -> float:
    if sys.platform == "win32":
        return float("nan")
    import resource  # Windows has none

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def mock_throws(throws: int, seed: int) -> bool:
    verdicts: Counter[str] = Counter()
    peaks = []
    for done, (move, result) in enumerate(evening(throws, seed), 1):
        verdicts[result] += 1
        if result not in ("right", "unsure"):
            print(f"  throw {done} ({move}): {result}", flush=True)
        if done % max(1, throws // 4) == 0:
            peaks.append(f"{peak_megabytes():.0f}")
    print(f"{throws} mock throws: {', '.join(f'{count} {name}' for name, count in verdicts.most_common())}")
    print(f"peak memory after each quarter, the mock's included: {', '.join(peaks)} MB")
    return set(verdicts) <= {"right", "unsure"} and not peak_megabytes() > MOST_MEGABYTES


def frame_costs() -> bool:
    """CPU time on one thread. Baseline reads are timed between the clips, so both see the same machine."""
    baseline_read = runpy.run_path(str(SHARED / "tools" / "baseline_reader.py"))["read"]
    reader, frames, baseline = Reader(), [], []
    for line in (SHARED / "clips" / "expected.jsonl").read_text().splitlines():
        clip = json.loads(line)
        watcher = TrayWatcher(reader, clip["penny_px"], dice=True, tokens=True)
        for frame in Video(SHARED / "clips" / clip["file"]).frames():
            began = time.thread_time()
            sight = watcher.see(Frame.of(frame.colour(), frame.at))
            frames.append(time.thread_time() - began)
            if any(throw.finished and len(throw.faces) == 3 for throw in sight.throws):
                began = time.thread_time()
                baseline_read(frame.colour(), clip["penny_px"])
                baseline.append(time.thread_time() - began)

    tray, watcher, still = MockTray(0), TrayWatcher(reader, Style().penny_px, dice=True, tokens=True), []
    tray.throw(3)
    for number in range(1000):
        frame, began = tray.frame(number / 15), time.thread_time()
        watcher.see(frame)
        if not tray.busy:
            still.append(time.thread_time() - began)

    read = statistics.median(baseline)
    print(f"one baseline read of three pennies: {read * 1000:.1f} ms")
    for name, cost in (
        ("a frame of the clips", statistics.mean(frames)),
        ("a still tray", statistics.mean(still)),
    ):
        print(f"{name}: {cost * 1000:.2f} ms, 1/{read / cost:.0f} of a baseline read")
    return statistics.mean(frames) <= read / 20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    met = not args.throws or mock_throws(args.throws, args.seed)  # first, since peak memory never falls
    if (SHARED / "clips").is_dir():
        met &= frame_costs()
    else:
        print("The cost of a frame needs the clips and the baseline reader in ../shared.")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
