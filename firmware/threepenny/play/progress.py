"""What is on the screen and not yet in the log, kept in the campaign so that a power cut loses none of it."""

from dataclasses import dataclass, field

import cattrs
from cattrs.preconf.json import make_converter

from threepenny.campaign import Campaign, Rolled, Thrown
from threepenny.play.attempt import Attempt, Given
from threepenny.play.session import Finished
from threepenny_rules.catalogue import named
from threepenny_rules.engine.needs import Answer
from threepenny_rules.model.game import Game

_json = make_converter(omit_if_default=True)
_json.register_structure_hook_func(
    lambda kind: kind == Answer, lambda value, _: tuple(value) if isinstance(value, list) else value
)


@dataclass
class Progress:
    procedure: str = ""
    given: list[Given] = field(default_factory=list)
    throws: list[Thrown] = field(default_factory=list)  # towards the dice now wanted
    dice: list[Rolled] = field(default_factory=list)  # the same
    dialled: tuple[Answer, int] | None = None  # the answer shown, and the digit being set
    keyed: str = ""  # faces being keyed in
    unsure: Thrown | None = None  # an answer that waits for the FM to set a penny
    rolled: dict[str, int] = field(default_factory=dict)
    token: int = 0  # the marker of the action that started it
    names: list[str] = field(default_factory=list)  # whom that was aimed at
    aimed_steps: int = 0
    finished: Finished | None = None  # the outcome on show
    page: int = 0  # of it
    flip: Thrown | None = None  # one that is still open, or waits for the FM to set a penny
    flipper: str = ""  # the id of whoever signed it

    def note(self, attempt: Attempt) -> None:
        self.procedure = attempt.run.procedure.name
        self.given, self.throws, self.dice = list(attempt.given), list(attempt.throws), list(attempt.dice)

    def attempt(self, game: Game) -> Attempt | None:
        """What no longer fits the procedure is asked again."""
        if not (procedure := named(self.procedure)):
            return None
        attempt = Attempt(procedure, game, self.given, self.throws, self.dice).on(game)
        return attempt if attempt.run.need else None


def keep(campaign: Campaign, progress: Progress) -> None:
    campaign.keep_progress(_json.loads(_json.dumps(progress), dict) or None)


def kept(campaign: Campaign) -> Progress:
    try:
        return _json.structure(campaign.progress or {}, Progress)
    except cattrs.BaseValidationError:
        return Progress()
