"""Tray video and labelled throws, so that a builder can measure a device and send in real data."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import click

from threepenny.camera.coin_sets import reader_for
from threepenny.camera.sources import Camera
from threepenny.camera.sources.choose import choose_camera
from threepenny.camera.watching import make_watcher
from threepenny.config.settings import Settings
from threepenny.doctor.clips import Clip, record, save_jpeg
from threepenny.drivers import board
from threepenny.drivers.lamp import Lamp
from threepenny.errors import ThreepennyError
from threepenny_rules.errors import RulesError
from threepenny_rules.flips import parse_faces
from threepenny_vision.errors import VisionError
from threepenny_vision.media.video import Video
from threepenny_vision.reading.reader import Reader

THROW_SECONDS = 5.0
VERDICTS = ("right", "unsure", "missed", "wrong")
FACES = {"H": "heads", "T": "tails"}


def record_video(spec: str, settings: Settings, seconds: float, folder: Path) -> None:
    with _studio(spec, settings, folder) as camera:
        path = _unused(folder, "tray")
        click.echo(f"Recording for {seconds:g} seconds.")
        record(camera, seconds, path)
    click.echo(f"Saved {path}. To see what the device makes of it: threepenny watch {path}")


def record_throws(spec: str, settings: Settings, throws: int, folder: Path) -> None:
    """The builder gives the faces before seeing the device's, so that they cannot be led."""
    reader, tally = reader_for(settings.coins), Counter[str]()
    try:
        with _studio(spec, settings, folder) as camera:
            for number in range(1, throws + 1):
                ready = (
                    f"Throw {number} of {throws}: empty the tray, press Enter, then throw and let them lie"
                )
                click.prompt(ready, default="", show_default=False)
                path = _unused(folder, "throw")
                camera.hold_exposure(True)
                clip = record(camera, THROW_SECONDS, path)
                camera.hold_exposure(False)
                faces = click.prompt("The faces from left to right, such as HHT", value_proc=_typed_faces)
                _label(path, clip, faces, reader, settings)
                seen = _watched(path, reader, settings)
                tally[verdict(faces, seen)] += 1
                click.echo(f"The device read {', then '.join(seen) or 'no throw'}: {verdict(faces, seen)}.")
    finally:
        if tally:
            counts = ", ".join(f"{tally[word]} {word}" for word in VERDICTS)
            click.echo(f"Throws: {counts}. The clips, photos and labels are in {folder}.")


def verdict(faces: str, seen: list[str]) -> str:
    """A lost penny or a second throw is as wrong as a wrong face."""
    if not seen:
        return "missed"
    if len(seen) > 1 or len(seen[0]) != len(faces):
        return "wrong"
    if any(read not in (face, "?") for read, face in zip(seen[0], faces, strict=True)):
        return "wrong"
    return "unsure" if "?" in seen[0] else "right"


@contextmanager
def _studio(spec: str, settings: Settings, folder: Path) -> Iterator[Camera]:
    """An open camera under the lit lamp, and a folder to record in."""
    try:
        with (
            closing(board.pin_factory(real=settings.lamp and board.on_a_pi())) as factory,
            closing(Lamp(factory, settings)) as lamp,
            closing(choose_camera(spec, settings)) as camera,
        ):
            lamp.on()
            camera.open()
            folder.mkdir(parents=True, exist_ok=True)
            yield camera
    except OSError as error:
        raise ThreepennyError(
            f"Cannot record in {folder}: {error.strerror}. Choose another with --to."
        ) from error
    except VisionError as error:
        raise ThreepennyError(str(error)) from error


def _unused(folder: Path, stem: str) -> Path:
    return next(path for number in count(1) if not (path := folder / f"{stem}-{number:03}.mp4").exists())


def _typed_faces(typed: str) -> str:
    try:
        faces = parse_faces(typed)
    except RulesError as error:
        raise click.BadParameter(str(error)) from error
    if "?" in faces:
        raise click.BadParameter("Look at each penny, and give H or T.")
    return faces


def _label(path: Path, clip: Clip, faces: str, reader: Reader, settings: Settings) -> None:
    """The faces are the builder's. The circles are the reader's, and only kept if it found one for each."""
    photo = path.with_suffix(".jpg")
    save_jpeg(clip.last, photo)
    pennies = reader.read(clip.last, settings.penny_px)
    complete = len(pennies) == len(faces)
    if not complete:
        click.echo(f"The last frame shows {len(pennies)} of them. Let them lie until you are asked.")
    coins = [
        {
            "x": round(penny.x, 1),
            "y": round(penny.y, 1),
            "r": round(penny.r, 1),
            "kind": settings.coins or "us-cent",
            "face": FACES[face],
            "design": "unknown",
        }
        for penny, face in zip(pennies, faces, strict=False)
        if complete
    ]
    _append(photo, "labels.jsonl", settings, complete=complete, tags=[], faces=faces, coins=coins)
    _append(path, "expected.jsonl", settings, throws=[{"faces": faces, "at_rest": clip.at_rest}])


def _append(file: Path, index: str, settings: Settings, **facts: Any) -> None:
    with file.with_name(index).open("a", encoding="utf-8") as lines:
        print(json.dumps({"file": file.name, "penny_px": settings.penny_px, **facts}), file=lines)


def _watched(path: Path, reader: Reader, settings: Settings) -> list[str]:
    reports = make_watcher(settings, reader).reports(Video(path).frames())
    return [throw.faces for report in reports for throw in report.throws if throw.finished]
