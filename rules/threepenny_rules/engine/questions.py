"""Which questions a procedure can ask. They are found by trying it, so no list can go stale."""

from collections import Counter, deque
from collections.abc import Hashable
from dataclasses import dataclass, field

from threepenny_rules.engine.needs import Answer, Choice, Dice, Flip, Need, Number, Question
from threepenny_rules.engine.procedure import Procedure, Run
from threepenny_rules.model.game import Game

_LONGEST_TRIAL = 80  # answers


@dataclass
class Survey:
    questions: dict[str, list[Question]] = field(default_factory=dict)  # each form that a key was seen in
    repeated: set[str] = field(default_factory=set)  # keys that one run may ask more than once


def survey(procedure: Procedure, game: Game) -> Survey:
    """Try each answer to each need once, and go on from there with defaults."""
    found = Survey()
    tried: set[Hashable] = set()
    starts: deque[list[Answer]] = deque([[]])
    while starts:
        answers = starts.popleft()
        run = Run(procedure, game, answers)
        while (need := run.need) and len(answers) < _LONGEST_TRIAL:
            # What Someone is asked differs from what a character is, so each gets its own trials.
            who = next((answer == "someone" for asked, answer in run.answered if asked.key == "who"), None)
            again = any(asked.key == need.key for asked, _ in run.answered)
            for answer in _trials(need):
                trial = (who, need.key, need.prompt if isinstance(need, Dice) else again, answer)
                if trial not in tried:
                    tried.add(trial)
                    starts.append([*answers, answer])
            answers.append(_usual(need, len(answers)))
            run.answer(answers[-1])
        asked = [need for need, _ in run.answered if isinstance(need, Choice | Number)]
        found.repeated |= {key for key, times in Counter(need.key for need in asked).items() if times > 1}
        for question in (*run.skipped, *asked):
            forms = found.questions.setdefault(question.key, [])
            if question not in forms:
                forms.append(question)
    return found


def _trials(need: Need) -> list[Answer]:
    match need:
        case Choice():
            return [option.value for option in need.options if option.opens or not need.free]
        case Number():
            return [need.low, need.high]
        case Flip():
            return ["H" * need.pennies, "T" * need.pennies]
        case Dice():
            faces = range(1, need.sides + 1) if need.sides <= 20 else (1, need.sides)
            return [(face,) * need.count for face in faces]


def _usual(need: Need, turn: int) -> Answer:
    """Dice keep changing, so that "roll again" comes to an end."""
    if isinstance(need, Dice):
        return (turn % need.sides + 1,) * need.count
    return "H" * need.pennies if isinstance(need, Flip) else need.default
