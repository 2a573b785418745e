"""`threepenny odds`: a procedure's exact odds."""

import json
from pathlib import Path

import click

from threepenny.cli.rules import questions
from threepenny_rules.catalogue import find
from threepenny_rules.engine.odds import walk
from threepenny_rules.words import percent


@click.command("odds", context_settings=questions.OPEN_FLAGS)
@questions.words_argument
@click.option("--json", "as_json", is_flag=True, help="Print the odds as JSON.")
@questions.campaign_option
@questions.help_option
def command(words: tuple[str, ...], as_json: bool, path: Path | None, wants_help: bool) -> None:
    """Give a procedure's odds as exact fractions, or with no NAME list the procedures.

    A flag answers the question of its name, and the rest take their defaults.
    """
    name, typed = questions.parsed(words)
    if wants_help or not name:
        click.echo(questions.guidance(name, path, wants_help, as_json))
        return
    procedure = find(name)

    odds = walk(procedure, questions.game_in(path), typed)
    answers = {question.key: questions.spelt(question, answer) for question, answer in odds.answers}
    if as_json:
        shares = {outcome: str(share) for outcome, share in odds.shares.items()}
        click.echo(json.dumps({"procedure": procedure.name, "answers": answers, "odds": shares}))
        return
    given = ", ".join(f"{key} {answer}" for key, answer in answers.items())
    click.secho(f"{procedure.title} ({given})" if given else procedure.title, bold=True)
    width = max(len(str(share)) for share in odds.shares.values())
    for outcome, share in odds.shares.items():
        click.echo(f"  {share!s:>{width}}  {percent(share):>6}  {outcome}")
