"""A seat's "My flip" signs the next throw."""

from dataclasses import dataclass

LAPSE_SECONDS = 30


@dataclass(frozen=True)
class Claim:
    character: str  # an id
    pennies: int
    caption: str = ""


class Claims:
    """One for each character, in the order made. Only the first is live, and only it can lapse."""

    def __init__(self) -> None:
        self.queue: tuple[Claim, ...] = ()
        self.miscounted = 0  # how many pennies were thrown in place of the live claim's
        self._live_since: float | None = None

    @property
    def live(self) -> Claim | None:
        return self.queue[0] if self.queue else None

    def make(self, claim: Claim) -> None:
        """A character's second claim takes the place of their first."""
        kept = tuple(claim if other.character == claim.character else other for other in self.queue)
        self.queue = kept if claim in kept else (*kept, claim)
        if self.live is claim:
            self._start_afresh()

    def drop(self, character: str) -> None:
        if self.live and self.live.character == character:
            self._start_afresh()
        self.queue = tuple(claim for claim in self.queue if claim.character != character)

    def missed(self, pennies: int) -> None:
        self.miscounted, self._live_since = pennies, None

    def tick(self, now: float) -> None:
        if self.live and self._live_since is not None and now - self._live_since > LAPSE_SECONDS:
            self.drop(self.live.character)
        if self.live and self._live_since is None:
            self._live_since = now

    def _start_afresh(self) -> None:
        self.miscounted, self._live_since = 0, None
