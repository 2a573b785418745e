"""The reader's CPU time beside the baseline's, stage by stage, and its cost on a large photo.

It exits 1 if a target is missed.
"""

import os

# One thread, as the comparison asks. BLAS reads this as numpy loads.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import json
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import cv2

from threepenny_vision import Reader, load_photo
from threepenny_vision.media.video import Video
from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.circles import candidates
from threepenny_vision.reading.decision import FaceReader
from threepenny_vision.reading.relief import relief_of
from threepenny_vision.reading.rims import cut_out

SHARED = Path(__file__).resolve().parents[2] / "shared"
PENNY_PX = 112
MOST_RATIO, MOST_SECONDS, MOST_MEGABYTES = 0.2, 2.0, 300
SLOWER_THAN_A_PC = {"Zero 2 W": 32, "4": 11, "5": 1.9}  # from published timings of other OpenCV work

# Runs a command, and prints its CPU seconds and peak memory. A fresh parent lends the child none of its own.
METER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=sys.stderr)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))"""


def resting_frames() -> Iterator[Pixels]:
    """From each clip that opens with three pennies, a frame just after they come to rest."""
    for line in (SHARED / "clips/expected.jsonl").read_text(encoding="utf-8").splitlines():
        clip = json.loads(line)
        throw = clip["throws"][0]
        if len(throw["faces"]) == 3:
            frames = Video(SHARED / "clips" / clip["file"]).frames()
            yield next(frame for frame in frames if frame.at > throw["at_rest"] + 0.3).colour()


def milliseconds(work: Callable[[], object], times: int = 7) -> float:
    work()
    start = time.process_time()
    for _ in range(times):
        work()
    return 1000 * (time.process_time() - start) / times


def stages(frame: Pixels, faces: FaceReader) -> dict[str, float]:
    """For the frame's three strongest circles."""
    circles = candidates(frame, PENNY_PX)[:3]
    cutouts = [cut_out(frame, circle) for circle in circles]
    reliefs = milliseconds(lambda: [relief_of(cv2.cvtColor(c.bgr, cv2.COLOR_BGR2GRAY)) for c in cutouts])
    return {
        "find circles": milliseconds(lambda: candidates(frame, PENNY_PX)),
        "fit rims": milliseconds(lambda: [cut_out(frame, circle) for circle in circles]),
        "edge directions": reliefs,
        "match designs": milliseconds(lambda: [faces.read(cutout) for cutout in cutouts]) - reliefs,
    }


def tray_frames() -> bool:
    baseline = runpy.run_path(str(SHARED / "tools/baseline_reader.py"))["read"]
    reader, frames = Reader(), list(resting_frames())
    pairs = [[milliseconds(partial(read, f, PENNY_PX)) for read in (baseline, reader.read)] for f in frames]
    theirs, ours = zip(*pairs, strict=True)
    mean, ratio = statistics.mean(ours), sum(ours) / sum(theirs)
    print(f"{len(frames)} frames of three pennies, {len(reader.coins.designs)} designs, one thread:")
    print(f"  baseline {statistics.mean(theirs):.1f} ms; reader {mean:.1f} ms (slowest {max(ours):.1f} ms)")
    print(f"  ratio {ratio:.3f} (at most {MOST_RATIO})")
    timings = [stages(frame, FaceReader(reader.coins)) for frame in frames]
    for stage in timings[0]:
        print(f"  {stage:<16}{statistics.mean(timing[stage] for timing in timings):5.2f} ms")
    for pi, factor in SLOWER_THAN_A_PC.items():
        print(f"  Pi {pi}: about {mean * factor:.0f} ms (an estimate: {factor} times this machine)")
    return ratio <= MOST_RATIO


def large_photo() -> bool:
    if os.name != "posix":
        print("12 megapixels: not measured on this system")
        return True
    with tempfile.TemporaryDirectory() as folder:
        photo = str(Path(folder) / "large.jpg")
        cv2.imwrite(photo, cv2.resize(load_photo(SHARED / "pennies/learn/colingibbons-19.jpg"), (3024, 4032)))
        call = [sys.executable, "-c", METER, sys.executable, "-m", "threepenny", "read", photo]
        run = subprocess.run(call, capture_output=True, text=True, check=True)
    seconds, megabytes = map(float, run.stdout.split())
    print(f"12 megapixels, 16 coins, no scale, the whole command: {seconds:.2f} s of CPU, {megabytes:.0f} MB")
    return seconds < MOST_SECONDS and megabytes < MOST_MEGABYTES


if __name__ == "__main__":
    cv2.setNumThreads(1)
    sys.exit(0 if all([tray_frames(), large_photo()]) else 1)
