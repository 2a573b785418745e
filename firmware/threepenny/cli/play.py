"""`threepenny play`: run the device."""

import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from threepenny.app.assemble import Choices, assembled
from threepenny.cli.errors import explained
from threepenny.cli.options import coins_option, penny_px_option
from threepenny.drivers.board import on_a_pi
from threepenny.play.session import Session
from threepenny_vision.errors import VisionError


@click.command("play")
@click.option(
    "--camera",
    metavar="mock|pi|NUMBER|PATH",
    help="A NUMBER is a webcam, and a PATH a video, photo or folder. [default: pi on a Pi, else mock]",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="The page's port. [default: a free one]"
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--campaign", type=click.Path(dir_okay=False, path_type=Path), help="Play this campaign file.")
@coins_option
@penny_px_option
@explained(VisionError)
def command(
    camera: str | None,
    port: int | None,
    no_browser: bool,
    campaign: Path | None,
    coins: str | None,
    penny_px: float | None,
) -> None:
    """Run the device. Away from a Pi, this opens the mock table in your browser."""
    # systemd's SIGTERM would otherwise leave the OLED lit, and a script's background job ignores SIGINT.
    for stop in ("SIGTERM", "SIGINT", "SIGHUP"):
        if hasattr(signal, stop) and (stop != "SIGHUP" or signal.getsignal(signal.SIGHUP) != signal.SIG_IGN):
            signal.signal(getattr(signal, stop), signal.default_int_handler)
    with suppress(KeyboardInterrupt), assembled(Choices(camera, port, campaign, coins, penny_px)) as device:
        click.echo(f"Threepenny is at {device.url} (Ctrl+C stops it)")
        for warning in device.warnings:
            click.echo(f"Warning: {warning}", err=True)
        if not no_browser and not on_a_pi():
            # A text-mode browser would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=(device.url,), daemon=True).start()
        if sys.stdin and sys.stdin.isatty():
            signal.signal(signal.SIGINT, partial(_stop_if_saved, device.session))
        device.run()


def _stop_if_saved(session: Session, *_: object) -> None:
    """The first Ctrl+C only warns, if stopping would lose anything."""
    if not session.campaign.trouble:
        raise KeyboardInterrupt
    signal.signal(signal.SIGINT, signal.default_int_handler)
    click.echo(
        f"\n{session.campaign.trouble}. Put that right first, or press Ctrl+C again to stop.", err=True
    )
