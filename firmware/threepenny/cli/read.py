"""`threepenny read`: the faces in photos, and the game's result."""

import json
from dataclasses import asdict
from pathlib import Path

import click
import cv2
from PIL import ExifTags, Image

from threepenny.cli.errors import explained
from threepenny.cli.options import Photos, coins_option, penny_px_option, photos_argument
from threepenny.coin_sets import reader_for
from threepenny.errors import ThreepennyError
from threepenny.screens import photo_screen
from threepenny_rules import flip
from threepenny_rules.flips import MOST_PENNIES, facts_of
from threepenny_vision.errors import VisionError
from threepenny_vision.penny import Penny
from threepenny_vision.reading.annotate import annotated

WRITABLE = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff")
MAKER = "Threepenny"
CURES = {
    "too small": "Move the camera closer.",
    "blurred": "Check the focus, and hold still.",
    "glare": "Move or soften the light.",
    "too dark": "Add light.",
    "partly covered": "Move the coins apart.",
}


@click.command("read")
@photos_argument
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each photo.")
@penny_px_option
@coins_option
@click.option(
    "--oled", type=click.Path(path_type=Path), metavar="OUT.png", help="Write the last photo's OLED screen."
)
@click.option(
    "--annotate",
    type=click.Path(path_type=Path),
    metavar="OUT",
    help="Write the photo with each penny ringed and labelled. For several photos, OUT is a folder.",
)
@explained(VisionError)
def command(
    photos: tuple[str, ...],
    as_json: bool,
    penny_px: float | None,
    coins: str | None,
    oled: Path | None,
    annotate: Path | None,
) -> None:
    """Read the pennies in each PHOTO, or in a folder of photos, and give the game's result."""
    reader = reader_for(coins)
    batch = Photos(photos)
    copies = _copies(batch.names, annotate) if annotate else {}
    for out in [*copies.values(), *([oled] if oled else [])]:
        _check_writable(out)
    faces = None
    for name, bgr in batch:
        pennies = reader.read(bgr, penny_px)
        faces = "".join(penny.letter for penny in pennies)
        batch.say(_as_json(name, pennies, faces) if as_json else _as_text(name, pennies, faces))
        if annotate:
            _write(Image.fromarray(cv2.cvtColor(annotated(bgr, pennies), cv2.COLOR_BGR2RGB)), copies[name])
    if oled and faces is not None:
        _write(photo_screen(faces), oled)
    if batch.failed:
        raise click.exceptions.Exit(1)


def _is_throw(faces: str) -> bool:
    return 1 <= len(faces) <= MOST_PENNIES


def _as_json(name: str, pennies: list[Penny], faces: str) -> str:
    listed = [asdict(p) | {"x": round(p.x, 1), "y": round(p.y, 1), "r": round(p.r, 1)} for p in pennies]
    outcome = facts_of(flip(faces)) if _is_throw(faces) else None
    return json.dumps({"file": name, "pennies": listed, "result": outcome})


def _as_text(name: str, pennies: list[Penny], faces: str) -> str:
    found = ", ".join(penny.face for penny in pennies) or "no pennies"
    if _is_throw(faces):
        lines = [f"{name}: {found}. {flip(faces).summary}"]
    else:
        count = f" ({len(pennies)} pennies)" if pennies else ""
        lines = [f"{name}: {found}{count}. This is no throw: a throw is one to three pennies."]
    for number, penny in enumerate(pennies, start=1):
        if penny.face == "unsure":
            why = f": {penny.why}. {CURES[penny.why]}" if penny.why else ". It matches no known face well."
            lines.append(f"  Penny {number}, at {penny.x:.0f},{penny.y:.0f}, is unsure{why}")
    return "\n".join(lines)


def _copies(names: list[str], out: Path) -> dict[str, Path]:
    """Where each photo's annotated copy goes."""
    if out.suffix and not out.is_dir():
        if len(names) > 1:
            raise ThreepennyError(f"--annotate {out} is one file, for {len(names)} photos. Give it a folder.")
        return dict.fromkeys(names, out)
    copies: dict[str, Path] = {}
    taken: set[str] = set()
    for name in names:
        stem = f"{Path(name).stem}-read"
        while stem.casefold() in taken:
            stem += f"-{len(taken)}"
        taken.add(stem.casefold())
        copies[name] = out / f"{stem}.jpg"
    return copies


def _check_writable(out: Path) -> None:
    """In `read --annotate a.jpg b.jpg`, a.jpg is more likely a photo to read than a place to write."""
    if out.suffix.lower() not in WRITABLE:
        raise ThreepennyError(f"Cannot write {out}. Give a name that ends in .png or .jpg.")
    try:
        with Image.open(out) as there:
            ours = there.getexif().get(ExifTags.Base.Software) == MAKER
    except OSError:
        return
    if not ours:
        raise ThreepennyError(f"{out} is a picture already, and would be lost. Give a new name to write to.")


def _write(picture: Image.Image, out: Path) -> None:
    exif = Image.Exif()
    exif[ExifTags.Base.Software] = MAKER
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        picture.save(out, exif=exif.tobytes())
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ThreepennyError(f"Cannot write {out} ({cause}). Give another name or folder.") from error
