"""`threepenny recap`: an evening, ready to paste."""

from pathlib import Path

import click

from threepenny.campaign.recap import recap
from threepenny.cli.stored import campaign_option, reading


@click.command("recap")
@click.option("--evening", type=int, metavar="N", help="An earlier evening; the first is 1.")
@campaign_option
def command(evening: int | None, path: Path | None) -> None:
    """Print the latest evening as Markdown, ready to paste into a forum or a mail."""
    with reading(path) as campaign:
        # As UTF-8 bytes: redirected on Windows, text would go out in a code page that lacks most letters.
        click.echo(recap(campaign, evening).encode(), nl=False)
