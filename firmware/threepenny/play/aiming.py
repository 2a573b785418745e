"""Playing a procedure for an action token: its names, presets, usual answers and the device's dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from threepenny.play.attempt import MOST_STEPS_A_PRESS, Attempt, Given
from threepenny_rules.engine.needs import RECORD, Answer, Choice, Dice, Flip, Number
from threepenny_rules.engine.typed_answers import Script
from threepenny_rules.model.game import Game, Token

WHO, AGAIN = "who", "again"  # the keys of two questions
SECOND_NAME = {"attack": "target", "duel": "against"}  # the question that a second name answers
FOES_NUMBERS = ("numbers", "hp", "ac", "atk", "damage", "morale", "nearby")  # questions that are not spoken
MINOR_DIE = "check"  # one that may be rolled while an action is still only aimed


@dataclass(frozen=True)
class Aim:
    token: Token
    names: Sequence[str]  # the ids of those whose tokens lie there, the earliest first

    def advance(
        self, attempt: Attempt, started: bool, roll: Callable[[int], int], rolled: dict[str, int]
    ) -> None:
        """Go on until the table is needed. Before it has `started`, only a helper's or a reader's check
        begins the rolling, and harm waits for a throw or a press.
        """
        script = Script(attempt.run.procedure, {k: [v] for k, v in self.token.answers.items()})
        for _ in range(MOST_STEPS_A_PRESS):
            need, has_rolled = attempt.run.need, any(given.dice for given in attempt.given)
            if isinstance(need, Choice | Number):
                if not self._answer(attempt, need, script, started):
                    return
            elif (
                need
                and not need.deadly
                and (not attempt.is_usually_thrown(need) or (isinstance(need, Dice) and need.certain))
                and not attempt.tally.working
                and (started or has_rolled or self._comes_before_a_throw(attempt, script))
            ):
                attempt.give_by_device(roll, rolled, chained=True)
            else:
                return

    def _answer(self, attempt: Attempt, need: Choice | Number, script: Script, started: bool) -> bool:
        preset, answer = script.answer(attempt.run, need), self._named(attempt, need)
        if answer is None or (need.key == AGAIN and preset is None):
            return False
        told = ""
        if answer == "":
            answer = need.default if preset is None else preset
            shown = (
                next(o.label for o in need.options if o.value == answer)
                if isinstance(need, Choice) and preset is None
                else answer
            )
            told = f"{need.prompt} {shown}" if started else ""
        attempt.told += [told] if told and need.key not in FOES_NUMBERS else []
        attempt.give(Given(need.key, answer, working=told, unasked=True))
        return True

    def _named(self, attempt: Attempt, need: Choice | Number) -> Answer | None:
        """The name that answers this; empty if it takes none, and None if no fitting one lies there."""
        second = SECOND_NAME.get(attempt.run.procedure.name)
        is_first = need.key == WHO and not attempt.given and WHO not in self.token.answers
        if not isinstance(need, Choice) or not (is_first or (need.key == second and len(self.names) > 1)):
            return ""
        if not self.names and need.default == "everyone":
            return ""
        if not 1 <= len(self.names) <= (2 if second else 1):
            return None
        answer = RECORD + self.names[0 if is_first else 1]
        return answer if any(option.value == answer for option in need.options) else None

    def _comes_before_a_throw(self, attempt: Attempt, script: Script) -> bool:
        """Whether only checks lie between here and a roll of the table's own, should they all fail."""
        trial = attempt.on(attempt.game)
        while need := trial.run.need:
            if isinstance(need, Choice | Number):
                if not self._answer(trial, need, script, started=False):
                    return False
            elif trial.is_usually_thrown(need):
                return True
            elif need.key == MINOR_DIE and not need.deadly:
                trial.give_by_device(lambda sides: sides, {}, chained=True)
            else:
                return False
        return False


def with_skill(attempt: Attempt, pennies: int) -> Attempt:
    """One penny more than the stat means that a skill applies. Unchanged if no skill gives that many."""
    for place, given in enumerate(attempt.given):
        if given.unasked and isinstance(attempt.run.need, Flip):
            skilled = [*attempt.given]
            skilled[place] = replace(given, answer=f"{given.answer}+skill")
            trial = Attempt(attempt.run.procedure, attempt.game, skilled)
            need = trial.run.need
            if len(trial.given) == len(skilled) and isinstance(need, Flip) and need.pennies == pennies:
                return trial
    return attempt


def after_yes(attempt: Attempt) -> Dice | Flip | None:
    """The roll that follows "roll again", if that is the question now."""
    need = attempt.run.need
    if not isinstance(need, Choice) or need.key != AGAIN:
        return None
    following = Attempt(attempt.run.procedure, attempt.game, [*attempt.given, Given(AGAIN, "yes")]).run.need
    return following if isinstance(following, Dice | Flip) else None


def hurts(before: Game, after: Game) -> bool:
    for key, was in before.present().items():
        now = after.characters.get(key)
        lost = now and (
            now.grit < was.grit
            or now.flesh < was.flesh
            or any(now.attributes[a] < n for a, n in was.attributes.items())
        )
        if not now or not now.present or lost:
            return True
    return False
