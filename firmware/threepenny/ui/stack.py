"""The state that the loop owns, and the views that are stacked on it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from threepenny.app.services import Rig
from threepenny.campaign import Campaign
from threepenny.events import Button
from threepenny.ui.screens.kinds import Screen
from threepenny_vision.watching.report import Tray

PAGE_SECONDS = 2.5


@dataclass
class LastFlip:
    """The flip on show. It stays up after its pennies are gone."""

    faces: str
    is_open: bool = False
    remark: str = ""
    trait: str | None = None  # the id of a triple's ability or hindrance
    just_claimed: bool = False  # BACK then asks "Whose?" again
    set_unsure: Callable[[str], None] | None = None  # takes the faces, once the FM has set a `?`


@dataclass(frozen=True)
class LastThrow:
    """The throw that holding OK corrects: a flip, or pennies that answered a procedure."""

    faces: str
    correct: Callable[[str], None]


@dataclass
class Table:
    campaign: Campaign
    rig: Rig
    roll: Callable[[int], int]  # the device's own die, by its sides
    now: float = 0
    views: list["View"] = field(default_factory=list)
    tray: Tray = Tray.READY
    camera_trouble: str | None = None
    flip: LastFlip | None = None
    last_throw: LastThrow | None = None
    # The device's dice since the last outcome, so that stepping back or starting over rolls nothing new.
    rolled: dict[str, int] = field(default_factory=dict)
    flash_at: float = float("-inf")
    fanfare_at: float = float("-inf")

    @property
    def top(self) -> "View":
        return self.views[-1]

    def go_home(self) -> None:
        del self.views[1:]

    def make_way(self) -> None:
        while self.top.gives_way:
            self.top.close()

    def put_flip_away(self) -> None:
        """Something newer has the screen. An open flip stays, or its end would look like another throw."""
        if self.flip and not self.flip.is_open:
            self.flip = None

    @property
    def must_clear(self) -> bool:
        """Pennies that are no throw lie in the tray."""
        return self.tray is Tray.CLEAR and not self.camera_trouble


class View:
    """Decides what the screen shows and what the buttons mean. The top view has them."""

    gives_way = False  # a new throw closes it
    is_question = False  # a flip shows over it only briefly
    ignores_throws = False  # the pennies in the tray are there to be measured

    def __init__(self, table: Table) -> None:
        self.table = table
        self.since = table.now

    def open(self) -> None:
        self.table.views.append(self)

    def close(self) -> None:
        """Close this view and any that it opened."""
        if self in self.table.views:
            del self.table.views[self.table.views.index(self) :]

    @property
    def turn(self) -> int:
        """Counts the pages of text that turns by itself."""
        return int((self.table.now - self.since) / PAGE_SECONDS)

    def screen(self) -> Screen:
        raise NotImplementedError

    def press(self, button: Button) -> None:
        if button is Button.BACK:
            self.close()

    def repeat(self, button: Button, stride: int) -> None:
        """UP or DOWN is being held."""

    def hold_roll(self) -> None:
        """ROLL was held, to key in real dice or faces."""

    def tick(self) -> None:
        """Time has passed."""


def step_of(button: Button) -> int:
    """Down a list, or back up it."""
    return {Button.UP: -1, Button.DOWN: 1}.get(button, 0)
