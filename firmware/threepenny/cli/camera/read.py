"""`threepenny read`: the pennies and dice in photos, and the game's result."""

import json
import math
from pathlib import Path

import click
import cv2
from PIL import ExifTags, Image

from threepenny.camera.coin_sets import reader_for
from threepenny.cli.camera.photos import Photos
from threepenny.cli.errors import explained
from threepenny.cli.options import coins_option, penny_px_option, photos_argument
from threepenny.errors import ThreepennyError
from threepenny.oled.screens import photo_screen
from threepenny_rules import flip
from threepenny_rules.flips import MOST_PENNIES, facts_of
from threepenny_vision.die import Die
from threepenny_vision.errors import VisionError
from threepenny_vision.media.photos import register_heic
from threepenny_vision.penny import Penny, may_be_a_throw
from threepenny_vision.reading.annotate import annotated
from threepenny_vision.reading.dice import read_dice
from threepenny_vision.reading.photo import read_either_way

WRITABLE = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff")
MAKER = "Threepenny"
CURES = {
    "too small": "Move the camera closer.",
    "blurred": "Check the focus, and hold still.",
    "glare": "Move or soften the light.",
    "too dark": "Add light.",
    "partly covered": "Move the coins apart.",
    "mirrored": "Turn the camera's mirror image off.",
}


@click.command("read")
@photos_argument
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each photo.")
@click.option("--dice", "with_dice", is_flag=True, help="Also read six-sided dice with pips.")
@penny_px_option
@coins_option
@click.option(
    "--oled", type=click.Path(path_type=Path), metavar="OUT.png", help="Write the last photo's OLED screen."
)
@click.option(
    "--annotate",
    type=click.Path(path_type=Path),
    metavar="OUT",
    help="Write the photo with each penny and die marked. For several photos, OUT is a folder.",
)
@explained(VisionError)
def command(
    photos: tuple[str, ...],
    as_json: bool,
    with_dice: bool,
    penny_px: float | None,
    coins: str | None,
    oled: Path | None,
    annotate: Path | None,
) -> None:
    """Read the pennies in each PHOTO, or in a folder of photos, and give the game's result."""
    cv2.setNumThreads(1)  # Each step is too short to share out.
    reader = reader_for(coins)
    batch = Photos(photos)
    copies = _copies(batch.names, annotate) if annotate else {}
    for out in [*copies.values(), *([oled] if oled else [])]:
        _check_writable(out)
    faces = None
    for name, bgr in batch:
        pennies = read_either_way(bgr, lambda picture: reader.read(picture, penny_px))
        dice = None
        if with_dice:
            pennies, dice = _told_apart(pennies, read_dice(bgr, penny_px))
        faces = "".join(penny.letter for penny in pennies)
        batch.say((_as_json if as_json else _as_text)(name, pennies, faces, dice))
        if annotate:
            marked = annotated(bgr, pennies, dice or ())
            _write(Image.fromarray(cv2.cvtColor(marked, cv2.COLOR_BGR2RGB)), copies[name])
    if oled and faces is not None:
        _write(photo_screen(faces), oled)
    if batch.failed:
        raise click.exceptions.Exit(1)


def _told_apart(pennies: list[Penny], dice: list[Die]) -> tuple[list[Penny], list[Die]]:
    """Where both readers claim one thing, a read penny beats a die, and a die beats an unsure penny."""

    def same(penny: Penny, die: Die) -> bool:
        return math.hypot(penny.x - die.x, penny.y - die.y) < max(penny.r, die.r)

    dice = [die for die in dice if not any(p.face != "unsure" and same(p, die) for p in pennies)]
    return [penny for penny in pennies if not any(same(penny, die) for die in dice)], dice


def _is_throw(faces: str) -> bool:
    return 1 <= len(faces) <= MOST_PENNIES


def _as_json(name: str, pennies: list[Penny], faces: str, dice: list[Die] | None) -> str:
    outcome = facts_of(flip(faces)) if _is_throw(faces) else None
    line = {"file": name, "pennies": _listed(pennies), "result": outcome}
    return json.dumps(line if dice is None else line | {"dice": _listed(dice)})


def _listed(things: list[Penny] | list[Die]) -> list[dict[str, object]]:
    listed = []
    for thing in things:
        fields = vars(thing) | {"x": round(thing.x, 1), "y": round(thing.y, 1), "r": round(thing.r, 1)}
        fields.pop("tilt", None)
        listed.append(fields)
    return listed


def _as_text(name: str, pennies: list[Penny], faces: str, dice: list[Die] | None) -> str:
    found = ", ".join(penny.face for penny in pennies) or "no pennies"
    if _is_throw(faces):
        lines = [f"{name}: {found}. {flip(faces).summary}"]
    elif may_be_a_throw(pennies):
        lines = [f"{name}: {found}. Some of the unsure ones are no pennies. Take away all other coins."]
    elif dice and not pennies:
        lines = [f"{name}: {found}."]
    else:
        count = f" ({len(pennies)} pennies)" if pennies else ""
        lines = [f"{name}: {found}{count}. This is no throw: a throw is one to three pennies."]
    if dice is not None:
        lines[0] += f" {_dice_in_words(dice)}"
    for number, penny in enumerate(pennies, start=1):
        if penny.face == "unsure":
            why = f": {penny.why}. {CURES[penny.why]}" if penny.why else ". It matches no known face well."
            lines.append(f"  Penny {number}, at {penny.x:.0f},{penny.y:.0f}, is unsure{why}")
    for number, die in enumerate(dice or (), start=1):
        if die.value is None:
            lines.append(f"  Die {number}, at {die.x:.0f},{die.y:.0f}, is cocked or unclear. Roll it again.")
    return "\n".join(lines)


def _dice_in_words(dice: list[Die]) -> str:
    if not dice:
        return "No dice."
    values = [die.value for die in dice if die.value]
    if len(values) == len(dice) > 1:
        return f"Dice: {'+'.join(map(str, values))}={sum(values)}."
    return f"{'Dice' if len(dice) > 1 else 'Die'}: {', '.join(str(die.value or 'unsure') for die in dice)}."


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
    register_heic()  # Some phones give a HEIC photo a JPEG's name.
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
