"""Plays any procedure, need by need."""

from collections.abc import Callable
from functools import partial

from threepenny.campaign import Source, Thrown
from threepenny.events import Button
from threepenny.play import progress
from threepenny.play.attempt import Attempt, Given
from threepenny.play.flips import corrected
from threepenny.play.rolls import record_run
from threepenny.ui.screens.kinds import Screen
from threepenny.ui.stack import LastThrow, Table, View, step_of
from threepenny.ui.views.dial import Dial
from threepenny.ui.views.keying import KeyDice, KeyFaces, SetUnsure
from threepenny.ui.views.needs import pennies_of, question_screen, roll_screen, throw_screen
from threepenny.ui.views.outcome import Ending
from threepenny_rules.engine.needs import Choice, Dice, Flip, Need, Number
from threepenny_rules.engine.procedure import Procedure
from threepenny_vision.watching.report import Tray

MOST_STEPS_A_PRESS = 200  # ROLL stops here, should defaults ever go round in a circle


def start(table: Table, procedure: Procedure, go_back: Callable[[], None] | None = None) -> None:
    """`go_back` opens what BACK leads to from the first step or the outcome, where that is not home."""
    Playing(table, Attempt(procedure, table.campaign.game), go_back).begin()


def resume(table: Table) -> None:
    """Pick up where the campaign was left."""
    attempt, table.rolled = progress.kept(table.campaign)
    if attempt:
        Playing(table, attempt).begin()


class Playing(View):
    is_question = True

    def __init__(self, table: Table, attempt: Attempt, go_back: Callable[[], None] | None = None) -> None:
        super().__init__(table)
        self._attempt, self._go_back = attempt, go_back or table.go_home
        self.step = 0  # rises whenever the need changes, so that a throw cannot answer the wrong one
        self.landed = ""  # the open throw so far
        self._miscounted = False
        self._dial: Dial | None = None  # while the need is a question
        self._by_pennies = False
        self._last_throw: LastThrow | None = None
        self._keying: View | None = None  # puts in dice or faces for the present need

    def begin(self) -> None:
        self.table.go_home()
        self.table.put_flip_away()
        self.open()
        self._moved()

    @property
    def _need(self) -> Need:
        assert self._attempt.run.need is not None
        return self._attempt.run.need

    @property
    def wants(self) -> int | None:
        """How many pennies it is waiting for."""
        return self._could_throw if self._by_pennies else None

    @property
    def _could_throw(self) -> int | None:
        blind = self.table.camera_trouble or self.table.tray is Tray.DARK
        return None if blind or isinstance(self._need, Choice | Number) else pennies_of(self._need) or None

    def screen(self) -> Screen:
        need, news = self._need, self._attempt.news
        if self._dial:
            return question_screen(self._dial, news, self.turn)
        assert isinstance(need, Dice | Flip)
        if self.wants:
            return throw_screen(need, self.landed, self._instruction(self.wants), news, self.turn)
        return roll_screen(need, bool(self._could_throw), news, self.turn)

    def _instruction(self, wanted: int) -> str:
        if self.table.must_clear:
            return "clear tray"
        if self.landed:
            return f"{len(self.landed)} of {wanted}"
        if self._miscounted:
            return f"throw {wanted}!"
        return "next throw" if self._attempt.throws else f"throw {wanted}"

    def tick(self) -> None:
        """A phone, an undo or a flip may have changed the game under it."""
        game, before = self.table.campaign.game, self._attempt
        if before.game is game:
            return
        attempt = before.on(game)
        moot = attempt.run.need is None or not attempt.run.procedure.offered(game)
        if self._keying in self.table.views and (moot or attempt.run.need != before.run.need):
            self.table.views.remove(self._keying)
        if moot:
            self._leave()
            return
        self._attempt = attempt
        if attempt.run.need != before.run.need:
            self._moved()

    def press(self, button: Button) -> None:
        if self._dial and self._dial.moves_digit(button):
            return
        if button is Button.BACK:
            self._back()
        elif self._dial and step_of(button):
            self._dial.turn(button, 1)
        elif step_of(button):
            self._by_pennies = not self._by_pennies
        elif self._dial and button is Button.OK:
            self._attempt.give(Given(self._need.key, self._dial.answer))
            self._moved()
        elif button is Button.ROLL or not self.wants:
            self._roll_on()

    def repeat(self, button: Button, stride: int) -> None:
        if self._dial:
            self._dial.turn(button, stride)

    def hold_roll(self) -> None:
        need = self._need

        def dice_keyed(dice: list[int]) -> None:
            self._attempt.give_dice(dice, Source.KEYED)
            self._moved()

        def faces_keyed(faces: str) -> None:
            self._take(Thrown(faces, Source.KEYED))

        if isinstance(need, Dice):
            self._key(KeyDice(self.table, need.sides, need.count - len(self._attempt.tally.dice), dice_keyed))
        elif isinstance(need, Flip):
            self._key(KeyFaces(self.table, need.pennies, need.pennies, faces_keyed))

    def _key(self, view: View) -> None:
        self._keying = view
        view.open()

    def take_throw(self, faces: str) -> None:
        """A finished throw that was asked for. A die uses the leftmost pennies of too many."""
        need, self.landed = self._need, ""
        assert isinstance(need, Dice | Flip)
        wanted = pennies_of(need)

        def unsure_set(set_to: str) -> None:
            self._take(Thrown(set_to, Source.CORRECTED, faces))

        if len(faces) < wanted or (len(faces) > wanted and isinstance(need, Flip)):
            self._miscounted, self.table.flash_at = True, self.table.now
        elif "?" in faces[:wanted]:
            self._key(SetUnsure(self.table, faces, unsure_set, wanted))
        else:
            self._take(Thrown(faces, Source.CAMERA))

    def _take(self, thrown: Thrown) -> None:
        table, before, rolled = self.table, self._attempt.on(self._attempt.game), self.table.rolled
        key = self._need.key

        def correct(faces: str) -> None:
            if faces == thrown.faces:
                return
            if self._attempt.run.outcome:
                table.campaign.undo()
            table.rolled, table.last_throw = rolled, None
            again = Playing(table, before.on(table.campaign.game), self._go_back)
            again.begin()
            if again in table.views and again._need.key == key:
                again._take(corrected(thrown, faces))

        self._attempt.give_throw(thrown)
        table.flash_at = table.now
        self._last_throw = table.last_throw = LastThrow(thrown.faces, correct)
        self._moved()

    def _roll_on(self) -> None:
        """Take the answer shown and the usual ones after it, up to a roll; make that roll in full."""
        attempt, last_roll = self._attempt, None
        for step in range(MOST_STEPS_A_PRESS):
            need = attempt.run.need
            if isinstance(need, Choice | Number) and last_roll is None:
                answer = self._dial.answer if self._dial and not step else need.default
                attempt.give(Given(need.key, answer, chained=step > 0))
            elif isinstance(need, Dice | Flip) and (last_roll in (None, need.key) or self._is_routine(need)):
                attempt.give_by_device(self.table.roll, self.table.rolled, chained=step > 0)
                last_roll = need.key
            else:
                break
        self._moved()

    def _is_routine(self, need: Dice | Flip) -> bool:
        return need.chance is None and not self._usually_thrown(need)

    def _usually_thrown(self, need: Dice | Flip) -> bool:
        return isinstance(need, Flip) or self._attempt.run.game.house.wants_pennies(need.key)

    def _back(self) -> None:
        given = self._attempt.given
        if not given and not self._attempt.throws:
            self._leave()
            self._go_back()
            return
        self._forget_throw()
        self._attempt = self._attempt.stepped_back()
        self._moved(given[len(self._attempt.given) :])

    def _leave(self) -> None:
        self._forget_throw()
        self.table.views.remove(self)
        progress.keep(self.table.campaign, None, self.table.rolled)

    def _forget_throw(self) -> None:
        if self.table.last_throw is self._last_throw:
            self.table.last_throw = None

    def _moved(self, taken_back: list[Given] | None = None) -> None:
        """Store the step, and only then make ready to show it."""
        need = self._attempt.run.need
        self.step, self.since, self.landed, self._miscounted = self.step + 1, self.table.now, "", False
        if need is None:
            self._end()
            return
        progress.keep(self.table.campaign, self._attempt, self.table.rolled)
        if isinstance(need, Dice | Flip):
            self._dial, self._by_pennies = None, self._usually_thrown(need) or bool(self._attempt.throws)
        else:
            self._dial = Dial(need, taken_back[0].answer if taken_back else need.default)

    def _end(self) -> None:
        table, attempt = self.table, self._attempt
        assert attempt.run.outcome is not None
        if attempt.run.outcome.logged:
            throws = [thrown for given in attempt.given for thrown in given.throws]
            dice = [die for given in attempt.given for die in given.dice]
            record_run(table.campaign, attempt.run, throws, dice, was_kept=True)
            table.rolled = {}
            table.put_flip_away()
            if table.last_throw is not self._last_throw:
                table.last_throw = None  # only the latest result can be worked out again
            if attempt.run.game.traits.keys() - attempt.game.traits.keys():
                table.fanfare_at = table.now
        else:
            progress.keep(table.campaign, None, table.rolled)
        self.close()
        Ending(table, attempt, partial(start, table, go_back=self._go_back), self._go_back).open()
