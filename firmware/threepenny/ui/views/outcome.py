"""How a procedure ended: the headline, the rest page by page, and last its working."""

from collections.abc import Callable

from threepenny.events import Button
from threepenny.play.progress import Progress
from threepenny.play.session import Finished, Session
from threepenny.ui.screens.kinds import DOWN, TEXT_ROWS, Hints, Screen, Text, Verdict
from threepenny.ui.screens.paging import working_page
from threepenny.ui.screens.typesetting import paged, pages_of, wrap
from threepenny.ui.stack import STAY, Go, Moment, View, step_of
from threepenny_rules.catalogue import PROCEDURES
from threepenny_rules.engine.procedure import Procedure

READING_SECONDS = 45  # a page left for this long has been read, or never will be


class Ending(View):
    """OK reads on, then starts what follows or goes home. ROLL starts what follows, or the same again."""

    def __init__(
        self,
        session: Session,
        finished: Finished,
        start: Callable[[Procedure], Go],
        go_back: Callable[[], Go],
        correct: Callable[[], Go | None],
        page: int = 0,
    ) -> None:
        self._session, self._finished = session, finished
        self._start, self._go_back, self._correct = start, go_back, correct
        self._edition = -1
        self._then = PROCEDURES.get(finished.then or "")
        self._pages = pages_of(finished.lines, TEXT_ROWS, Verdict.rows_under(finished.headline))
        self._last_to_read = len(self._pages) - 1
        self._pages += paged(wrap(finished.working), TEXT_ROWS)
        self._turn_to(page)

    def _turn_to(self, page: int) -> None:
        self._page = min(max(page, 0), len(self._pages) - 1)
        # Somebody's flip must not sweep away pages that the FM has yet to read.
        self.gives_way = self.gives_way or self._page >= self._last_to_read

    def tick(self, moment: Moment) -> Go | None:
        self.gives_way = self.gives_way or moment.age > READING_SECONDS
        campaign, number = self._session.campaign, self._finished.number
        changed, self._edition = campaign.edition != self._edition, campaign.edition
        return self.closing() if changed and number and not campaign.standing(number) else None

    def note(self, progress: Progress) -> None:
        if self._finished.number:
            progress.finished, progress.page = self._finished, self._page

    def screen(self, turn: int) -> Screen:
        finished, lines, hints = self._finished, self._pages[self._page], self._hints()
        if self._page == 0:
            return Verdict(
                "".join(working_page(finished.news, turn, 1)), finished.headline, lines, hints=hints
            )
        title = finished.headline if self._page <= self._last_to_read else "Working"
        return Text(title, lines, f"{self._page + 1}/{len(self._pages)}", hints=hints)

    def _hints(self) -> Hints:
        if self._page < self._last_to_read:
            return (("OK", "read on"), ("BACK", "menu"))
        if self._then:
            return (("OK", self._then.title.lower()),)
        if self._page + 1 < len(self._pages):
            return (("OK", "done"), (DOWN, "working"))
        return (("OK", "done"), ("ROLL", "again"))

    def press(self, button: Button) -> Go:
        reading_on = button is Button.OK and self._page < self._last_to_read
        self._turn_to(self._page + step_of(button) + reading_on)
        if reading_on or step_of(button):
            return STAY
        if button is Button.BACK:
            return self.closing() | self._go_back()
        following = self._then or (
            PROCEDURES.get(self._finished.procedure) if button is Button.ROLL else None
        )
        return (
            self._start(following) if following and following.offered(self._session.game) else self.closing()
        )

    def hold_ok(self) -> Go | None:
        return self._correct()
