"""The tray watcher: frames in, throws out, on the frames' own clock. docs/watcher.md says how it decides."""

import math
from collections.abc import Iterable, Iterator

from threepenny_vision.errors import VisionError
from threepenny_vision.media.frame import Frame
from threepenny_vision.watching.motion import Area, Grid
from threepenny_vision.watching.report import Sight, Throw, Tray
from threepenny_vision.watching.scan import PennyReader, read_photo
from threepenny_vision.watching.state_machine import Vigil
from threepenny_vision.watching.throws import ThrowKeeper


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
        self._vigil: Vigil | None = None
        self._photo: int | None = None
        self._tray = Tray.WATCHING
        self._at = -math.inf

    @property
    def penny_px(self) -> float | None:
        """The scale, given or learnt."""
        return self._vigil.grid.penny_px if self._vigil else self._given_px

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
        if not self._vigil or self._vigil.grid.frame_shape != frame.grey.shape:
            grid = Grid(frame.grey.shape, self._area, self._given_px)
            self._vigil = Vigil(self._reader, self._keeper, grid, frame)
        self._tray = self._vigil.see(frame)
        return self._sight()

    def finish(self) -> Sight:
        """Finish the open throw: OK was pressed, or the video has ended."""
        self._keeper.finish()
        return self._sight()

    def throws_in(self, frames: Iterable[Frame]) -> Iterator[Throw]:
        """Each throw of a recording, as it finishes."""
        for frame in frames:
            yield from (throw for throw in self.see(frame).throws if throw.finished)
        yield from self.finish().throws

    def want(self, count: int | None) -> None:
        """A procedure wants this many pennies, and waits for them with no time limit. None is normal play."""
        self._keeper.wanted = count

    def interrupt(self) -> Sight:
        """Frames were missed, so what lies in the tray afterwards is no throw."""
        self._lose_sight()
        self._keeper.tick(math.inf)
        return self._sight()

    def _lose_sight(self) -> None:
        if self._vigil:
            self._vigil.lose_sight()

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
