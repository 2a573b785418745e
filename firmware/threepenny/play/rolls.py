"""Finished procedures, as the campaign keeps them."""

from collections.abc import Sequence

from threepenny.campaign import KEEP, Campaign, Entry, Rolled, Thrown
from threepenny_rules.engine.procedure import Run


def record_run(
    campaign: Campaign, run: Run, throws: Sequence[Thrown], dice: Sequence[Rolled], *, was_kept: bool = False
) -> Entry:
    """Log a finished run with its effects. If it `was_kept` as the half-done procedure, that ends with it."""
    outcome = run.outcome
    assert outcome is not None
    entry = Entry(
        "roll",
        run.procedure.title,
        outcome.headline,
        outcome.lines,
        tuple(run.working),
        outcome.facts,
        outcome.notable,
        tuple(throws),
        tuple(dice),
    )
    return campaign.record(entry, run.game, progress=None if was_kept else KEEP)
