"""`threepenny coins`: list and forget taught coin sets."""

import click

from threepenny.camera import coin_sets
from threepenny.errors import ThreepennyError


@click.command("coins")
@click.option("--forget", metavar="SET", help="Delete this set.")
def command(forget: str | None) -> None:
    """List the taught coin sets, or forget one."""
    if forget is not None:
        coin_sets.forget(forget)
        click.echo(f"Forgot {forget}.")
        return
    names = coin_sets.names()
    for name in names:
        try:
            click.echo(f"{name} ({coin_sets.describe(coin_sets.load(name))})")
        except ThreepennyError as error:
            click.echo(f"{name} ({error})")
    if not names:
        click.echo("No coins are taught. US pennies are built in; `threepenny teach` adds others.")
