"""How a procedure ended: the headline, the rest page by page, and last its working."""

from collections.abc import Callable

from threepenny.events import Button
from threepenny.play.attempt import Attempt
from threepenny.ui.screens.kinds import DOWN, TEXT_ROWS, Hints, Screen, Text, Verdict
from threepenny.ui.screens.paging import working_page
from threepenny.ui.screens.typesetting import paged, pages_of, wrap
from threepenny.ui.stack import Table, View, step_of
from threepenny_rules.catalogue import PROCEDURES
from threepenny_rules.engine.procedure import Procedure

READING_SECONDS = 45  # a page left for this long has been read, or never will be


class Ending(View):
    """OK reads on, then starts what follows or goes home. ROLL starts what follows, or the same again."""

    def __init__(
        self, table: Table, attempt: Attempt, start: Callable[[Procedure], None], go_back: Callable[[], None]
    ) -> None:
        super().__init__(table)
        outcome = attempt.run.outcome
        assert outcome is not None
        self._start, self._go_back, self._procedure = start, go_back, attempt.run.procedure
        self._headline, self._news = outcome.headline, attempt.news
        self._then = PROCEDURES[outcome.then] if outcome.then else None
        self._pages = pages_of(outcome.lines, TEXT_ROWS, Verdict.rows_under(outcome.headline))
        self._last_to_read = len(self._pages) - 1
        self._pages += paged(wrap(attempt.working), TEXT_ROWS)
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        self._page = min(max(page, 0), len(self._pages) - 1)
        # Somebody's flip must not sweep away pages that the FM has yet to read.
        self.gives_way = self.gives_way or self._page >= self._last_to_read
        self.since = self.table.now

    def tick(self) -> None:
        self.gives_way = self.gives_way or self.table.now - self.since > READING_SECONDS

    def screen(self) -> Screen:
        lines, hints = self._pages[self._page], self._hints()
        if self._page == 0:
            return Verdict(
                "".join(working_page(self._news, self.turn, 1)), self._headline, lines, hints=hints
            )
        title = self._headline if self._page <= self._last_to_read else "Working"
        return Text(title, lines, f"{self._page + 1}/{len(self._pages)}", hints=hints)

    def _hints(self) -> Hints:
        if self._page < self._last_to_read:
            return (("OK", "read on"), ("BACK", "menu"))
        if self._then:
            return (("OK", self._then.title.lower()),)
        if self._page + 1 < len(self._pages):
            return (("OK", "done"), (DOWN, "working"))
        return (("OK", "done"), ("ROLL", "again"))

    def press(self, button: Button) -> None:
        reading_on = button is Button.OK and self._page < self._last_to_read
        self._turn_to(self._page + step_of(button) + reading_on)
        if reading_on or step_of(button):
            return
        self.close()
        if button is Button.BACK:
            self._go_back()
        following = {Button.OK: self._then, Button.ROLL: self._then or self._procedure}.get(button)
        if following and following.offered(self.table.campaign.game):
            self._start(following)
