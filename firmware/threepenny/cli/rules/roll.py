"""`threepenny roll`: any procedure in a terminal."""

import json
import random
import re
import sys
from contextlib import nullcontext
from pathlib import Path

import click

from threepenny.cli.rules import questions
from threepenny.cli.stored import changing
from threepenny.play.recording import record_played
from threepenny_rules import RulesError
from threepenny_rules.catalogue import find
from threepenny_rules.engine.needs import Answer, Choice, Question
from threepenny_rules.engine.procedure import Run
from threepenny_rules.engine.typed_answers import Played, play, read_dice
from threepenny_rules.model.game import Game


class _Roll(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`--dice 7, 4, 3` reaches us as several words."""
        joined: list[str] = []
        for word in args:
            if joined[-2:-1] == ["--dice"] and re.fullmatch(r"[\dHTht,]+", word):
                joined[-1] += f",{word}"
            else:
                joined.append(word)
        return super().parse_args(ctx, joined)


@click.command("roll", cls=_Roll, context_settings=questions.OPEN_FLAGS)
@questions.words_argument
@click.option(
    "--dice",
    multiple=True,
    metavar="7,4,3",
    help="The first dice, or faces such as HHT, in the order rolled.",
)
@click.option("--seed", type=click.IntRange(min=0), metavar="N", help="Roll the same way each time.")
@click.option("--defaults", is_flag=True, help="Ask nothing: take the default where no flag answers.")
@click.option("--json", "as_json", is_flag=True, help="Print the outcome as JSON.")
@questions.campaign_option
@questions.help_option
def command(
    words: tuple[str, ...],
    dice: tuple[str, ...],
    seed: int | None,
    defaults: bool,
    as_json: bool,
    path: Path | None,
    wants_help: bool,
) -> None:
    """Play a procedure, or with no NAME list them.

    A flag answers the question of its name. A terminal is asked the rest, and a pipe takes their defaults.
    """
    name, typed = questions.parsed(words)
    if wants_help or not name:
        click.echo(questions.guidance(name, path, wants_help, as_json))
        return
    procedure = find(name)

    given = read_dice(",".join(dice))
    ask = _ask if sys.stdin and sys.stdin.isatty() and not defaults else _default
    with changing(path) if path else nullcontext() as campaign:
        played = play(
            procedure, campaign.game if campaign else Game(), typed, given, random.Random(seed), ask
        )
        if campaign and played.run.outcome and played.run.outcome.logged:
            record_played(campaign, played)
    _show(played, as_json)


def _default(run: Run, question: Question) -> Answer:
    return question.default


def _ask(run: Run, question: Question) -> Answer:
    """On stderr, so that the outcome alone can be piped on."""
    lines = list(run.news)
    if isinstance(question, Choice):
        lines += [question.detail] if question.detail else []
        options = [(question.spelling(option.value), option.label) for option in question.options]
        if all(value.casefold() == label.casefold() for value, label in options):
            lines.append(click.wrap_text(", ".join(value for value, _ in options), 78, "  ", "  "))
        else:
            lines += [f"  {value:<12} {'' if label == value else label}".rstrip() for value, label in options]
    for line in lines:
        click.echo(line, err=True)
    while True:
        default = questions.spelt(question, question.default)
        typed = click.prompt(question.prompt, default, prompt_suffix=" ", err=True)
        try:
            return question.default if typed == default else question.read(typed)
        except RulesError as error:
            click.echo(error, err=True)


def _show(played: Played, as_json: bool) -> None:
    run, outcome = played.run, played.run.outcome
    assert outcome is not None
    spare = [f"--{key}" for key in played.spare_keys]
    spare += [f"--dice {','.join(map(str, played.spare_dice))}"] if played.spare_dice else []
    if spare:
        click.echo(f"Not needed, so not used: {', '.join(spare)}", err=True)
    if as_json:
        told = {"procedure": run.procedure.name, "headline": outcome.headline, "lines": outcome.lines}
        rolled = {"dice": [die for _, die, _ in played.dice], "flips": [faces for faces, _ in played.flips]}
        click.echo(json.dumps(told | {"facts": outcome.facts, "working": run.working} | rolled))
        return
    for line in run.working:
        click.secho(f"  {line}", dim=True)
    click.secho(outcome.headline, bold=True)
    for line in outcome.lines:
        click.echo(line)
