"""A procedure, and one run through it. A run is no more than its list of answers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

from threepenny_rules.engine.needs import Answer, Choice, Need, Note, Outcome, Steps
from threepenny_rules.errors import RulesError
from threepenny_rules.model.game import Game

When = Callable[[Game], object]


def always(game: Game) -> bool:
    return True


def never(game: Game) -> bool:
    return False


@dataclass(frozen=True)
class Procedure:
    """`steps` is a generator that reads like the rule, and changes the game that it is given."""

    name: str
    title: str
    group: str  # its submenu; empty for the top of the menu
    steps: Callable[[Game], Steps[Outcome]]
    asks: str = ""  # the keys of its questions; a star marks one that may come up again
    offered: When = always  # whether there is any call for it just now
    in_menu: When = always  # false while another procedure covers it
    place: int = 99  # in its menu, lowest first
    results: tuple[str, ...] = ()  # the order in which the odds list its outcomes
    private: bool = False  # its outcome is the FM's alone, unless shown
    odds: Callable[[], dict[str, Fraction]] | None = None  # where there is a quicker way than the walk

    @property
    def help(self) -> str:
        return (self.steps.__doc__ or self.title).strip().splitlines()[0]

    @property
    def questions(self) -> dict[str, bool]:
        """Each key, and whether one run may ask it more than once."""
        return {key.removesuffix("*"): key.endswith("*") for key in self.asks.split()}


def procedure(
    name: str,
    title: str,
    group: str = "",
    *,
    asks: str = "",
    place: int = 99,
    offered: When = always,
    in_menu: When = always,
    results: tuple[str, ...] = (),
    private: bool = False,
) -> Callable[[Callable[[Game], Steps[Outcome]]], Procedure]:
    """Make a generator a procedure. The catalogue finds it in any module of `procedures`."""
    return lambda steps: Procedure(name, title, group, steps, asks, offered, in_menu, place, results, private)


class Run:
    """Give `answer` what `need` asks for until there is an `outcome`.

    The game passed in is never changed: `game` is a copy that bears the effects so far.
    A choice with only one option is not asked.
    """

    def __init__(self, procedure: Procedure, game: Game, answers: Iterable[Answer] = ()) -> None:
        self.procedure = procedure
        self.game = game.copy()
        self.need: Need | None = None
        self.outcome: Outcome | None = None
        self.answered: list[tuple[Need, Answer]] = []
        self.working: list[str] = []
        self.news: list[str] = []  # the working since the last answer
        self.notes: list[Note] = []  # the same, with what the odds need to know
        self.skipped: list[Choice] = []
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
        self.notes = []
        try:
            self.need = self._next_need(answer)
        except StopIteration as end:
            self.need, self.outcome = None, end.value
        self.news = [note.text for note in self.notes if note.text]
        self.working += self.news

    def _next_need(self, answer: Answer | None) -> Need:
        while True:
            step = self._steps.send(answer)
            if isinstance(step, Note):
                self.notes.append(step)
                answer = None
            elif isinstance(step, Choice) and len(step.options) == 1:
                self.skipped.append(step)
                answer = step.options[0].value
            else:
                return step
