"""A half-done procedure in the campaign file, so that it resumes at its step after a power cut."""

from dataclasses import dataclass, field

import cattrs
from cattrs.preconf.json import make_converter

from threepenny.campaign import Campaign, Thrown
from threepenny.play.attempt import Attempt, Given
from threepenny_rules.catalogue import PROCEDURES
from threepenny_rules.engine.needs import Answer

_json = make_converter()
_json.register_structure_hook_func(
    lambda kind: kind == Answer, lambda value, _: tuple(value) if isinstance(value, list) else value
)


@dataclass
class _Progress:
    procedure: str = ""
    given: list[Given] = field(default_factory=list)
    throws: list[Thrown] = field(default_factory=list)
    rolled: dict[str, int] = field(default_factory=dict)


def keep(campaign: Campaign, attempt: Attempt | None, rolled: dict[str, int]) -> None:
    progress = _Progress(rolled=rolled)
    if attempt:
        progress = _Progress(attempt.run.procedure.name, attempt.given, attempt.throws, rolled)
    if attempt or rolled or campaign.progress:
        campaign.keep_progress(_json.unstructure(progress) if attempt or rolled else None)


def kept(campaign: Campaign) -> tuple[Attempt | None, dict[str, int]]:
    """The attempt and the device's dice. What no longer fits the procedure is asked again."""
    try:
        progress = _json.structure(campaign.progress or {}, _Progress)
    except cattrs.BaseValidationError:
        return None, {}
    if progress.procedure not in PROCEDURES:
        return None, progress.rolled
    attempt = Attempt(PROCEDURES[progress.procedure], campaign.game, progress.given, progress.throws)
    attempt = attempt.on(campaign.game)
    return (attempt if attempt.run.need else None), progress.rolled
