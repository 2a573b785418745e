"""The tray as the loop knows it. The routers alone change this, and the views read it."""

from dataclasses import dataclass

from threepenny_vision.watching.report import Tray


@dataclass
class TrayStatus:
    tray: Tray = Tray.READY
    trouble: str | None = None  # why the camera gives no frames
    open_flip: str = ""  # the faces so far of a flip that more pennies may join
    open_answer: str = ""  # the same, of a throw that a procedure asked for
    open_dice: tuple[int | None, ...] = ()  # the same, of dice that it asked for
    signer: str = ""  # the id of the one character whose token lies there
    claimed: str = ""  # such as "Zara flips 3", while a seat's claim is live
    too_many_names: bool = False
    waiting_action: str = ""  # the label of a token that waits for the roll under way

    @property
    def must_clear(self) -> bool:
        """Pennies that are no throw lie in the tray."""
        return self.tray is Tray.CLEAR and not self.trouble

    @property
    def token_trouble(self) -> str:
        if self.waiting_action:
            return f"{self.waiting_action.partition(',')[0][:17]} waits"
        return "Several names: unsigned" if self.too_many_names else ""

    @property
    def is_blind(self) -> bool:
        return bool(self.trouble) or self.tray is Tray.DARK
