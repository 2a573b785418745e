"""The tray watcher: frames in, throws out, on the frames' own clock. docs/watcher.md says how it decides."""

import math
from collections.abc import Sequence

import cv2

from threepenny_vision.backdrop import View
from threepenny_vision.errors import VisionError
from threepenny_vision.frame import Frame
from threepenny_vision.motion import NEIGHBOURS, Area, Grid, Stillness
from threepenny_vision.penny import Penny
from threepenny_vision.pixels import Pixels
from threepenny_vision.sight import Sight, Tray
from threepenny_vision.survey import PennyReader, SecondLook, Survey, Surveyor, read_photo
from threepenny_vision.throws import MOST_PENNIES, ThrowKeeper
from threepenny_vision.vacancy import Vacancy

# Seconds.
SETTLE = 0.19  # three frames at 15 a second, two at 8
HAND_PATIENCE = 1.0  # the wait for a hand to leave, before pennies beside it are read
SCENERY = 5.0  # what lies this still for so long is no hand
SCENERY_ON_PENNIES = 20.0
LOOK_EVERY = 0.11
LONGEST_SPIN = 4.0  # a penny that is still moving when the time to join runs out gets this much more

MORE_LOOKS = 3
SWEEP = 10  # pennies' areas a second; a hand that is slower is resting
BLACK = 9  # grey levels
DIM = 40
DIMMED = 0.25  # of the light in which the tray was last seen


class TrayWatcher:
    """Says when a throw has landed.

    `penny_px` is a penny's diameter in pixels; without it, the first pennies read give the scale.
    A single penny joins an open throw within `join_seconds`. `area` is the tray as (left, top, right,
    bottom) fractions of the frame: what lies outside is ignored.
    """

    def __init__(
        self,
        reader: PennyReader,
        penny_px: float | None = None,
        join_seconds: float = 8.0,
        area: Area | None = None,
    ) -> None:
        if penny_px is not None and not 0 < penny_px < math.inf:
            raise VisionError(f"A penny cannot be {penny_px} pixels across. Give its diameter, or None.")
        if area and not (0 <= area[0] < area[2] <= 1 and 0 <= area[1] < area[3] <= 1):
            raise VisionError(f"{area} is no part of a frame. Give left, top, right and bottom, from 0 to 1.")
        self._reader, self._given_px, self._area = reader, penny_px, area
        self._keeper = ThrowKeeper(join_seconds)
        self._watch: _Watch | None = None
        self._photo: int | None = None
        self._tray = Tray.WATCHING
        self._at = -math.inf

    @property
    def penny_px(self) -> float | None:
        """The scale, given or learnt."""
        return self._watch.grid.penny_px if self._watch else self._given_px

    def see(self, frame: Frame) -> Sight:
        """Take in the next frame."""
        if frame.at < self._at:  # another clock, on which the time to join means nothing
            self._lose_sight()
            self._keeper.finish()
        self._at = frame.at
        if frame.photo is not None:
            self._see_photo(frame)
            return self._sight()
        if self._photo is not None:
            self._photo = None
            self._keeper.emptied()
        if not self._watch or self._watch.grid.frame_shape != frame.grey.shape:
            grid = Grid(frame.grey.shape, self._area, self._given_px)
            self._watch = _Watch(self._reader, self._keeper, grid, frame)
        self._tray = self._watch.see(frame)
        return self._sight()

    def finish(self) -> Sight:
        """Finish the open throw: OK was pressed, or the video has ended."""
        self._keeper.finish()
        return self._sight()

    def want(self, count: int | None) -> None:
        """A procedure wants this many pennies, and waits for them with no time limit. None is normal play."""
        self._keeper.wanted = count

    def interrupt(self) -> Sight:
        """Frames were missed, so what lies in the tray afterwards is no throw."""
        self._lose_sight()
        self._keeper.tick(math.inf)
        return self._sight()

    def _lose_sight(self) -> None:
        if self._watch:
            self._watch.lose_sight()

    def _see_photo(self, frame: Frame) -> None:
        if frame.photo == self._photo:
            return
        self._photo = frame.photo
        self._lose_sight()
        self._keeper.emptied()
        if pennies := read_photo(self._reader, frame.colour(), self._given_px):
            self._keeper.settled(pennies, frame.at)
            self._keeper.finish()
        self._tray = self._keeper.tray

    def _sight(self) -> Sight:
        return Sight(self._tray, () if self._tray is Tray.DARK else self._keeper.lying, self._keeper.news())


class _Watch:
    """Decides, for frames of one size, when the tray is worth a survey and what the keeper is told."""

    def __init__(self, reader: PennyReader, keeper: ThrowKeeper, grid: Grid, frame: Frame) -> None:
        self.grid = grid
        self._reader, self._keeper = reader, keeper
        grey = grid.shrink(frame.grey)
        self._surveyor = Surveyor(reader, grid, grid.shrink(frame.colour()))
        self._view = self._surveyor.backdrop.view(grid.shrink(frame.colour()))
        self._picture = Stillness(grey, frame.at - SETTLE)  # the first frame is read at once
        self._beside_hand = Stillness(grey, frame.at)
        self._swept = self._at = self._calm = frame.at
        self._level = 0.0  # the mean grey of the last settled tray
        self._blind = True  # the tray may have changed unseen
        self._due: float | None = SETTLE  # how long the picture must be still for the next survey
        self._surveyed_beside_hand = False
        self._tray = Tray.WATCHING
        self._vacancy = Vacancy(grid, (), self._view)
        self._doubt: Vacancy | None = None  # pennies that seemed to go, but may only be covered
        self._unsure: list[SecondLook] = []
        self._looks_left, self._looked = 0, frame.at

    def lose_sight(self) -> None:
        self._blind, self._due, self._unsure = True, SETTLE, []
        self._picture.since = math.inf

    def see(self, frame: Frame) -> Tray:
        at, grey = frame.at, self.grid.shrink(frame.grey)
        if self._in_the_dark(grey):
            self.lose_sight()
            self._keeper.tick(at)
            return Tray.DARK
        self._picture.since = min(self._picture.since, at)
        moved = self._picture.moved(grey, at)
        if moved:
            self._due = SETTLE
        due = self._due is not None and at - self._picture.since >= self._due
        if self._blind:
            self._tray = Tray.WATCHING
            if due:
                self._regain_sight(frame, grey)
        elif moved or due or self._tray is Tray.WATCHING:
            self._follow(frame, grey, moved, due)
        self._at = at

        if self._unsure:
            self._look_again(frame)
        if self._unsure:
            return Tray.WATCHING
        if self._tray is not Tray.WATCHING:
            self._calm = at
        self._keeper.tick(max(self._calm, at - LONGEST_SPIN))
        return self._tray

    def _in_the_dark(self, grey: Pixels) -> bool:
        level = cv2.mean(grey)[0]
        if level < DIMMED * self._level or 0 < self._level < DIMMED * level < DIM and self._level < 2 * BLACK:
            self._blind = True
        if level > DIM:
            return False
        brightest = cv2.minMaxLoc(grey)[1]
        return bool(brightest < BLACK or (brightest < DIM and level < DIMMED * self._level))

    def _regain_sight(self, frame: Frame, grey: Pixels) -> None:
        bgr = frame.colour()
        view = self._surveyor.backdrop.view(self.grid.shrink(bgr))
        pennies = self._surveyor.first(bgr, view)
        if pennies:
            self._keeper.found(pennies)
        else:
            self._empty(doubtful=True)
        self._blind, self._due = False, None
        self._view = self._surveyor.backdrop.view(view.colour)
        self._surveyed(self._view, grey)

    def _follow(self, frame: Frame, grey: Pixels, moved: bool, due: bool) -> None:
        """Keep track of hands and of the empty tray, and survey it when the pennies are still."""
        at, grid, before = frame.at, self.grid, self._view
        if not moved and not due and not before.hand.any():
            return
        bgr = frame.colour()
        view = self._view = self._surveyor.backdrop.view(grid.shrink(bgr))
        lying = self._keeper.lying
        if lying and self._vacancy.follow(view, at) and not self._surveyor.unmoved(view, lying):
            self._empty(doubtful=not self._vacancy.same_light(view))

        if cv2.countNonZero(view.hand ^ before.hand) > SWEEP * grid.penny_area * (at - self._at):
            self._swept = at
        loose = (view.things & ~view.hand) | (before.things & ~before.hand)
        hand = bool(view.hand.any())
        if self._beside_hand.moved(grey, at, loose & ~cv2.dilate(view.hand, NEIGHBOURS, iterations=2)):
            self._surveyed_beside_hand, self._unsure = False, []
        if moved and not (hand and self._surveyed_beside_hand and self._swept < at):
            self._tray = Tray.WATCHING

        rested = at - self._beside_hand.since
        beside_hand = hand and rested >= SETTLE and (at - self._swept >= SETTLE or rested >= HAND_PATIENCE)
        if due or (beside_hand and not self._surveyed_beside_hand):
            self._surveyed_beside_hand = True
            self._survey(bgr, grey, view, at)

    def _survey(self, bgr: Pixels, grey: Pixels, view: View, at: float) -> None:
        lying, still = self._keeper.lying, at - self._picture.since
        kept = self._surveyor.unmoved(view, lying)
        hands = self._surveyor.hands(view)
        missing = [penny for penny in lying if penny not in kept]
        covered = any(self.grid.share(view.reaching, penny) > 0.3 for penny in missing)
        patience = SCENERY_ON_PENNIES if covered else SCENERY
        if still >= SETTLE:
            self._due = next((wait for wait in (HAND_PATIENCE, patience) if wait > still), None)
        absorb = still >= patience
        if hands.any() and missing and not (absorb or self._vacancy.seen):
            return  # picked up, slid or only covered: that shows when the hand has gone

        skip = hands if still < HAND_PATIENCE else self.grid.blank()
        survey = self._surveyor.survey(bgr, view, kept, skip, absorb)
        self._view = self._surveyor.backdrop.view(view.colour) if view.hand.any() else view
        thrown = bool(missing) and not kept and self._vacancy.thrown(survey.fresh)
        if survey.hand and len(survey.pennies) < len(lying) and not thrown:
            return
        if survey.hand and missing and covered and not thrown and hands.any():
            return
        if not survey.hand and still >= SETTLE:
            self._due = None
        if thrown:
            self._empty(doubtful=True)
        self._tell_keeper(survey, at)
        if len(survey.pennies) <= MOST_PENNIES and self._keeper.open and survey.fresh:
            self._doubt_faces(survey.fresh, bgr, at)
        self._surveyed(view, grey)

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

    def _surveyed(self, view: View, grey: Pixels) -> None:
        self._vacancy = Vacancy(self.grid, self._keeper.lying, view)
        self._level = cv2.mean(grey)[0]
        self._tray = self._keeper.tray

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
