"""`threepenny teach`: learn another coin from photos."""

from collections.abc import Iterator

import click

from threepenny.camera import coin_sets
from threepenny.cli.camera.photos import Photos
from threepenny.cli.options import penny_px_option, photos_argument
from threepenny.errors import ThreepennyError
from threepenny_rules.words import counted
from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.faces.designs import SIDES


@click.command("teach")
@click.argument("name", metavar="SET")
@click.argument("face", type=click.Choice(SIDES, case_sensitive=False), metavar="heads|tails")
@photos_argument
@penny_px_option
def command(name: str, face: str, photos: tuple[str, ...], penny_px: float | None) -> None:
    """Add every coin in each PHOTO to a named SET, as this face.

    Three coins of each design are enough. Then give --coins SET to play, read or watch.
    """
    batch = Photos(photos)
    lesson = coin_sets.teach(name, face, _pictures(batch), penny_px)
    added = counted(lesson.coins, "new coin")
    click.echo(f"Added {added} to {name} ({coin_sets.describe(coin_sets.load(name))}).")
    click.echo(lesson.message)
    if batch.failed:
        raise click.exceptions.Exit(1)


def _pictures(batch: Photos) -> Iterator[Pixels]:
    opened = False
    for _, bgr in batch:
        opened = True
        yield bgr
    if not opened:
        raise ThreepennyError("There is no photo to learn from. Nothing was changed.")
