"""When the tray is worth a survey, and what the keeper of throws is then told."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from threepenny_vision.media.frame import Frame
from threepenny_vision.penny import Penny
from threepenny_vision.pixels import Pixels
from threepenny_vision.watching.backdrop import View
from threepenny_vision.watching.emptiness import Vacancy
from threepenny_vision.watching.motion import Grid, Stillness, spread
from threepenny_vision.watching.report import Tray
from threepenny_vision.watching.scan import PennyReader, SecondLook, Survey, Surveyor
from threepenny_vision.watching.throws import ThrowKeeper

# Seconds.
SETTLE = 0.19  # three frames at 15 a second, two at 8
HAND_PATIENCE = 1.0  # the wait for a hand to leave, before the pennies next to it are read
SCENERY = 12.0  # what lies quite still for so long is no hand
SCENERY_ON_PENNIES = 30.0
LOOK_EVERY = 0.11
LONGEST_SPIN = 4.0  # a penny that is still moving when the time to join runs out gets this much more

MORE_LOOKS = 3
SWEEP = 10  # pennies' areas a second; a hand that is slower is resting
DIE = 3  # pennies' areas, shadow included
BLACK, GLOOM, DIM = 9, 16, 40  # grey levels
BLACKOUT, DIMMED = 0.12, 0.3  # of the light in which the tray was last seen


class Vigil:
    """Watches frames of one size."""

    def __init__(self, reader: PennyReader, keeper: ThrowKeeper, grid: Grid, frame: Frame) -> None:
        self.grid = grid
        self._reader, self._keeper = reader, keeper
        grey, colour = grid.shrink(frame.grey), grid.shrink(frame.colour())
        self._surveyor = Surveyor(reader, grid, colour)
        self._view = self._surveyor.backdrop.view(colour)
        self._tray = Tray.WATCHING
        self._at = self._calm = frame.at  # the last frame; the last with nothing in the air

        self._picture = Stillness(grey, frame.at - 2 * SETTLE)  # so the first frame is read at once
        self._due: float | None = SETTLE  # how long the picture must be still for the next survey
        self._beside_hand = Stillness(grey, frame.at)
        self._surveyed_beside_hand = False
        self._swept = frame.at  # when a hand last moved fast

        self._blind = True  # the tray may have changed unseen
        self._level = 0.0  # the bare tray's grey at the last survey
        self._vacancy = Vacancy(grid, (), self._view)
        self._doubt: Vacancy | None = None  # pennies that seemed to go, but may only be covered
        self._unsure: list[SecondLook] = []
        self._looks_left, self._looked = 0, frame.at

    def lose_sight(self) -> None:
        self._blind, self._due, self._unsure, self._tray = True, SETTLE, [], Tray.WATCHING
        self._picture.since = math.inf

    def see(self, frame: Frame) -> Tray:
        at, grey = frame.at, self.grid.shrink(frame.grey)
        if cv2.minMaxLoc(grey)[1] < max(BLACK, min(DIM, BLACKOUT * self._level)):
            self.lose_sight()
            self._keeper.tick(at)
            return Tray.DARK

        self._picture.since = min(self._picture.since, at)
        moved = self._picture.moved(grey, at)
        if moved:
            self._due = SETTLE
        due = self._due is not None and at - self._picture.since >= self._due
        if due or (not self._blind and (moved or self._view.hand.any())):
            self._look(frame, grey, moved, due)
        self._at = at

        if self._unsure:
            self._look_again(frame)
        if self._unsure:
            return Tray.WATCHING
        if self._tray is not Tray.WATCHING:
            self._calm = at
        self._keeper.tick(max(self._calm, at - LONGEST_SPIN))
        return self._tray

    def _look(self, frame: Frame, grey: Pixels, moved: bool, due: bool) -> None:
        bgr, before = frame.colour(), self._view
        view = self._view = self._surveyor.backdrop.view(self.grid.shrink(bgr))
        if self._level < DIM and view.gain.min() > 1 / DIMMED:
            self._blind = True  # the backdrop was learnt in the dark
        if view.lens_covered and self._level > DIM / 2:
            if due:
                self.lose_sight()
                self._due, self._tray = None, Tray.DARK
        elif not self._blind:
            self._follow_emptying(view, frame.at)
            beside_hand = self._still_beside_hand(view, before, grey, frame.at)
            if moved and (self._swept == frame.at or not self._surveyed_beside_hand):
                self._tray = Tray.WATCHING
            if due or beside_hand:
                self._surveyed_beside_hand = True
                self._survey(bgr, view, frame.at)
        elif due:
            self._regain_sight(bgr, view)

    def _regain_sight(self, bgr: Pixels, view: View) -> None:
        if pennies := self._surveyor.first(bgr, view):
            self._tell_keeper(Survey(tuple(pennies), (), hand=False, uncovered=True), self._at)
        else:
            self._empty(doubtful=True)
        self._blind, self._due = False, None
        self._view = self._surveyor.backdrop.view(view.colour)
        self._surveyed()

    def _follow_emptying(self, view: View, at: float) -> None:
        lying = self._keeper.lying
        if not lying:
            if self._doubt and self._doubt.falling(view):
                self._doubt = None
        elif self._vacancy.follow(view, at) and not self._surveyor.unmoved(view, lying):
            self._empty(doubtful=not self._vacancy.same_light(view))
        elif self._vacancy.seen and not self._surveyor.unmoved(view, lying):
            self._keeper.finish()

    def _still_beside_hand(self, view: View, before: View, grey: Pixels, at: float) -> bool:
        """Whether all but hands and shadows has newly come to rest. They never quite do."""
        if np.count_nonzero(view.hand ^ before.hand) > SWEEP * self.grid.penny_area * (at - self._at):
            self._swept = at
        loose = (view.things & ~view.hand) | (before.things & ~before.hand)
        bare = cv2.cvtColor(view.bare, cv2.COLOR_BGR2GRAY)
        evenly_lit = cv2.divide(grey, cv2.max(bare, np.full_like(bare, BLACK)), scale=min(self._level, 128))
        if before.hand.any() and not view.hand.any():
            self._surveyed_beside_hand = False
        if self._beside_hand.moved(evenly_lit, at, loose & ~spread(view.hand, 2)):
            self._surveyed_beside_hand, self._unsure = False, []
        rested = at - self._beside_hand.since
        if self._surveyed_beside_hand or rested < (SETTLE if view.hand.any() else 1.3 * SETTLE):
            return False
        return at - self._swept >= SETTLE or rested >= HAND_PATIENCE

    def _survey(self, bgr: Pixels, view: View, at: float) -> None:
        lying, still = self._keeper.lying, at - self._picture.since
        kept = self._surveyor.unmoved(view, lying)
        missing = [penny for penny in lying if penny not in kept]
        covered = any(self.grid.share(view.reaching, penny) > 0.3 for penny in missing)
        patience = SCENERY_ON_PENNIES if covered else SCENERY
        if still >= SETTLE:
            self._due = next((wait for wait in (HAND_PATIENCE, patience) if wait > still), None)

        hands = self._surveyor.hands(view) if still >= SETTLE else view.hand
        if hands.any() and missing and still < patience and not self._vacancy.seen:
            return  # picked up, slid or only covered: that shows when the hand has gone
        skip = hands if still < HAND_PATIENCE else self.grid.blank()
        scenery = math.inf if still >= patience else DIE if still >= HAND_PATIENCE else 0
        survey = self._surveyor.survey(bgr, view, kept, skip, scenery)
        self._view = self._surveyor.backdrop.view(view.colour)

        if missing and not kept and self._vacancy.thrown(survey.fresh):
            self._empty(doubtful=False)
        elif survey.hand and missing and (hands.any() or len(survey.pennies) < len(lying)):
            return
        if not survey.hand and still >= SETTLE:
            self._due = None
        self._tell_keeper(survey, at)
        if self._keeper.open and survey.fresh:
            self._doubt_faces(survey.fresh, bgr, at)
        self._surveyed()

    def _tell_keeper(self, survey: Survey, at: float) -> None:
        if not survey.pennies:
            self._empty(doubtful=True)
            return
        doubt, self._doubt = self._doubt, None
        if doubt and doubt.back(survey.pennies):
            self._keeper.returned(doubt.pennies)
            self._keeper.found(survey.pennies)
        elif survey.uncovered:
            self._keeper.found(survey.pennies)
        else:
            self._keeper.settled(survey.pennies, at, survey.hand)

    def _empty(self, doubtful: bool) -> None:
        if self._keeper.lying:
            self._doubt = self._vacancy if doubtful else None
        self._keeper.emptied()
        self._unsure = []

    def _surveyed(self) -> None:
        self._surveyor.remember(self._view, self._keeper.lying)
        self._vacancy = Vacancy(self.grid, self._keeper.lying, self._view)
        self._level = cv2.mean(cv2.cvtColor(self._view.bare, cv2.COLOR_BGR2GRAY))[0]
        # Gloom is only said. Watching goes on, since a penny can still be read on black felt.
        gloomy = self._level < GLOOM and not self._keeper.lying
        self._tray = Tray.DARK if gloomy else self._keeper.tray

    def _doubt_faces(self, pennies: Sequence[Penny], bgr: Pixels, at: float) -> None:
        self._unsure = [SecondLook(self._reader, penny, bgr) for penny in pennies if penny.face == "unsure"]
        self._looks_left, self._looked = MORE_LOOKS, at

    def _look_again(self, frame: Frame) -> None:
        if frame.at - self._looked < LOOK_EVERY:
            return
        self._looks_left, self._looked = self._looks_left - 1, frame.at
        bgr = frame.colour()
        for unsure in list(self._unsure):
            if penny := unsure.look(bgr, self.grid.penny_px):
                self._keeper.read_again(unsure.penny, penny, frame.at)
                self._unsure.remove(unsure)
        if not self._looks_left:
            self._unsure = []
