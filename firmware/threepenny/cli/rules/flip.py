"""`threepenny flip`: the result of typed faces."""

import json

import click

from threepenny_rules import flip
from threepenny_rules.flips import facts_of


@click.command("flip")
@click.argument("faces", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(faces: tuple[str, ...], as_json: bool) -> None:
    """Give the result of one to three typed FACES: hht, H H T, heads,tails."""
    result = flip(" ".join(faces))
    if as_json:
        click.echo(json.dumps(facts_of(result)))
    else:
        click.echo(f"{' '.join(result.faces)}: {result.summary}")
