"""A procedure, and one run through it. A run is no more than its list of answers."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass

from threepenny_rules.errors import RulesError
from threepenny_rules.game import Game
from threepenny_rules.needs import Answer, Need, Note, Outcome, Steps


@dataclass(frozen=True)
class Procedure:
    """`steps` is a generator that reads like the rule, and changes the game that it is given."""

    name: str
    title: str
    group: str  # its submenu; empty for the top of the menu
    steps: Callable[[Game], Steps[Outcome]]
    offered: Callable[[Game], bool] = lambda game: True  # whether a menu should list it just now


class Run:
    """Give `answer` what `need` asks for until there is an `outcome`.

    The game passed in is never changed: `game` is a copy that bears the effects so far.
    """

    def __init__(self, procedure: Procedure, game: Game, answers: Iterable[Answer] = ()) -> None:
        self.procedure = procedure
        self.game = deepcopy(game)
        self.need: Need | None = None
        self.outcome: Outcome | None = None
        self.answered: list[tuple[Need, Answer]] = []
        self.working: list[str] = []
        self.news: list[str] = []  # the working since the last answer
        self._steps = procedure.steps(self.game)
        self._advance(None)
        for answer in answers:
            self.answer(answer)

    def answer(self, answer: Answer) -> None:
        if self.need is None:
            raise RulesError(f"{self.procedure.title} is over, and takes no more answers.")
        answer = self.need.check(answer)
        self.answered.append((self.need, answer))
        self._advance(answer)

    def _advance(self, answer: Answer | None) -> None:
        self.news = []
        try:
            step = self._steps.send(answer)
            while isinstance(step, Note):
                self.news.append(step.text)
                step = next(self._steps)
            self.need = step
        except StopIteration as end:
            self.need, self.outcome = None, end.value
        self.working += self.news
