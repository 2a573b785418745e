"""`threepenny odds`: a procedure's exact odds."""

import json
from fractions import Fraction
from pathlib import Path

import click

from threepenny.cli import questions
from threepenny_rules import list_procedures
from threepenny_rules.catalogue import find
from threepenny_rules.walk import walk


@click.command("odds", context_settings=questions.OPEN_FLAGS)
@questions.words_argument
@click.option("--json", "as_json", is_flag=True, help="Print the odds as JSON.")
@click.option(
    "--campaign",
    "path",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Use this campaign's characters and house rules. It is not changed.",
)
@questions.help_option
def command(words: tuple[str, ...], as_json: bool, path: Path | None, wants_help: bool) -> None:
    """Give a procedure's odds as exact fractions, or with no NAME list the procedures.

    A flag answers the question of its name, and the rest take their defaults.
    """
    name, typed = questions.parsed(words)
    if not name:
        listing = json.dumps(list_procedures()) if as_json else questions.catalogue_text()
        click.echo(click.get_current_context().get_help() if wants_help else listing)
        return
    procedure, game = find(name), questions.game_in(path)
    if wants_help:
        click.echo(questions.help_text(procedure, game))
        return

    odds = walk(procedure, game, typed)
    answers = {question.key: questions.spelt(question, answer) for question, answer in odds.answers}
    if as_json:
        shares = {outcome: str(share) for outcome, share in odds.shares.items()}
        click.echo(json.dumps({"procedure": procedure.name, "answers": answers, "odds": shares}))
        return
    given = ", ".join(f"{key} {answer}" for key, answer in answers.items())
    click.secho(f"{procedure.title} ({given})" if given else procedure.title, bold=True)
    width = max(len(str(share)) for share in odds.shares.values())
    for outcome, share in odds.shares.items():
        click.echo(f"  {share!s:>{width}}  {_percent(share):>6}  {outcome}")


def _percent(share: Fraction) -> str:
    """Never rounded to certain or impossible."""
    rounded = f"{float(share):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(rounded, rounded) if 0 < share < 1 else rounded
