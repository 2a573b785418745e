"""`threepenny fairness`: whether these pennies are fair."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from threepenny.campaign.fairness import fairness
from threepenny.cli.stored import campaign_option, reading
from threepenny.config.settings import load_settings_leniently


@click.command("fairness")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.option("--coins", metavar="NAME", help='A taught set, or "" for US pennies. [default: the one in use]')
@campaign_option
def command(as_json: bool, coins: str | None, path: Path | None) -> None:
    """Say whether the pennies are fair, from the throws that the camera saw."""
    with reading(path) as campaign:
        report = fairness(campaign, load_settings_leniently()[0].coins if coins is None else coins)
    click.echo(json.dumps(asdict(report)) if as_json else "\n".join([report.verdict, "", *report.lines]))
