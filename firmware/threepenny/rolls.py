"""Finished procedures, as the campaign keeps them."""

from collections.abc import Sequence

from threepenny.campaign import Campaign, Entry, Rolled, Thrown
from threepenny_rules.procedure import Run


def record_run(campaign: Campaign, run: Run, throws: Sequence[Thrown], dice: Sequence[Rolled]) -> Entry:
    """Log the outcome of a finished run with its effects, and end the half-done procedure."""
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
    return campaign.record(entry, run.game, progress=None)
