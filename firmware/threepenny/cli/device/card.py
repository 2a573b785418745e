"""`threepenny card`: prepare an SD card, from which a Pi installs Threepenny."""

from pathlib import Path

import click

from threepenny.card.prepare import prepare
from threepenny.card.progress import LOG
from threepenny.config.settings import typed_setting


@click.command("card")
@click.argument("boot", type=click.Path(path_type=Path, readable=False))
@click.option("--set", "typed", multiple=True, metavar="KEY=VALUE", help="A setting, such as mains_hz=50.")
def command(boot: Path, typed: tuple[str, ...]) -> None:
    """Make a Raspberry Pi OS card install or upgrade Threepenny at its next start.

    BOOT is the card's drive called bootfs. Imager's settings and any campaigns stay as they are.
    """
    if lacks := prepare(boot, dict(map(typed_setting, typed))):
        click.echo(
            f"Warning: this card has no {' and no '.join(lacks)} from Imager. The Pi needs a user, and "
            "Wi-Fi or a cable. To set them, write the card again with Imager 2 or later, and repeat this.",
            err=True,
        )
    click.echo(
        "The card is ready. Eject it, and start the Pi with it where it has its network.\n"
        f"The OLED shows the progress, and {LOG} on the card says how it went."
    )
