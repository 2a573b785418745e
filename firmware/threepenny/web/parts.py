"""What the page needs from the device."""

from collections.abc import Callable
from dataclasses import dataclass

from threepenny.camera.sources.mock import MockCamera
from threepenny.camera.watch_thread import WatchThread
from threepenny.events import Button
from threepenny.web.remote import Remote


@dataclass(frozen=True)
class Parts:
    remote: Remote
    press: Callable[[Button, bool], None]  # down or up, from any thread
    lookout: WatchThread
    mock: MockCamera | None  # None with a real camera, where the page throws nothing
    switch_campaign: Callable[[str], None]  # only inside `remote.ask`
    use_coins: Callable[[str | None], None]  # only inside `remote.ask`; None is US pennies
    coins_in_use: Callable[[], str | None]
    pause_throws: Callable[[bool], None]  # only inside `remote.ask`; while coins are taught
