"""Chooses the parts and puts the device together: real ones on a Pi, mock ones on a PC."""

import queue
import random
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from threepenny.app.loop import Loop
from threepenny.app.services import Rig
from threepenny.camera import coin_sets
from threepenny.camera.sources.choose import choose_camera
from threepenny.camera.sources.mock import MockCamera
from threepenny.camera.watching import for_another_camera
from threepenny.campaign import Campaign, Unusable, library
from threepenny.config.settings import Settings, load_settings_leniently
from threepenny.drivers import board
from threepenny.drivers.buttons import Buttons
from threepenny.drivers.lamp import Lamp
from threepenny.drivers.oled import Oled
from threepenny.drivers.system import Watchdog
from threepenny.errors import ThreepennyError
from threepenny.events import Button, Edge, Event, Post
from threepenny.ui.screens.kinds import TEXT_ROWS, Text
from threepenny.ui.screens.panel import Panel
from threepenny.ui.screens.typesetting import paged, wrap
from threepenny.ui.stack import Table
from threepenny.ui.views.campaigns import offer_backup, switch_to, take_up
from threepenny.ui.views.notices import Notice
from threepenny.ui.views.setup import pause_throws, set_up_if_needed
from threepenny.web.parts import Parts
from threepenny.web.remote import Remote
from threepenny.web.server import PageServer
from threepenny_vision.errors import VisionError
from threepenny_vision.reading.reader import Reader

PI_PORT = 8033
READING_SECONDS = 4


@dataclass(frozen=True)
class Choices:
    """What the command line asked for. None leaves it to the machine and the settings."""

    camera: str | None = None
    port: int | None = None
    campaign: Path | None = None
    coins: str | None = None
    penny_px: float | None = None


@dataclass(frozen=True)
class Device:
    url: str
    warnings: list[str]  # what is wrong, but does not stop play; the OLED says so too
    run: Callable[[], None]


@contextmanager
def assembled(choices: Choices) -> Iterator[Device]:
    """What was asked for by name must work. What the device chose itself is explained on the OLED instead."""
    on_pi = board.on_a_pi()
    events: queue.SimpleQueue[Event] = queue.SimpleQueue()
    settings, mistakes = load_settings_leniently()
    rig, mock = _rig(choices, settings, mistakes, events.put, default_camera="pi" if on_pi else "mock")
    with ExitStack() as parts:
        oled = parts.enter_context(closing(Oled.real(settings) if on_pi else Oled.dummy()))
        if on_pi:
            parts.enter_context(_said_on(oled))
        campaign, fault = _campaign(choices.campaign)
        table = Table(campaign, rig, partial(random.SystemRandom().randint, 1), time.monotonic())
        parts.callback(lambda: table.campaign.close())

        pins = parts.enter_context(closing(board.pin_factory(real=on_pi)))
        parts.enter_context(closing(Buttons(pins, events.put)))
        parts.enter_context(closing(Lamp(pins, settings))).on()
        remote = Remote(events.put, lambda: table.campaign)
        loop = Loop(table, oled, remote)

        def press(button: Button, down: bool) -> None:
            if on_pi:
                events.put(Edge(button, down, time.monotonic()))
            else:
                board.drive(pins, button, down)

        for_page = Parts(
            remote,
            press,
            rig.lookout,
            mock,
            partial(switch_to, table),
            rig.use_coins,
            lambda: rig.settings.coins,
            partial(pause_throws, table),
        )
        page = PageServer(for_page, choices.port or (PI_PORT if on_pi else None))
        page.start()
        parts.callback(page.stop)
        rig.phones = page

        take_up(table, campaign)
        if on_pi and rig.calibrates:
            set_up_if_needed(table)
        if fault:
            offer_backup(table, library.current(), fault)
        if mistakes:
            Notice(table, "Check the settings", *mistakes).open()
        rig.lookout.start()
        parts.callback(rig.lookout.stop)
        watchdog = Watchdog()
        watchdog.ready()
        warnings = [*mistakes, *([str(fault)] if fault else [])]
        yield Device(page.url, warnings, partial(loop.run, events, watchdog.feed))


@contextmanager
def _said_on(oled: Oled) -> Iterator[None]:
    """A Pi has no terminal to show why it would not start."""
    try:
        yield
    except ThreepennyError as error:
        for page in paged(wrap([str(error)]), TEXT_ROWS):
            oled.show(Panel(Text("Cannot start", page)).draw().image)
            time.sleep(READING_SECONDS)
        raise


def _rig(
    choices: Choices, settings: Settings, mistakes: list[str], post: Post, default_camera: str
) -> tuple[Rig, MockCamera | None]:
    spec = (choices.camera or default_camera).strip()
    camera = choose_camera(spec, settings)
    mock = camera if isinstance(camera, MockCamera) else None
    calibrates = spec.lower() == "pi" or spec.isdigit()
    if not calibrates:
        settings = for_another_camera(settings, mock.penny_px if mock else None)
    settings = replace(
        settings, penny_px=choices.penny_px or settings.penny_px, coins=choices.coins or settings.coins
    )
    try:
        reader = coin_sets.reader_for(settings.coins)
    except (ThreepennyError, VisionError) as error:
        if choices.coins:
            raise
        mistakes.append(f"coins: {error} Reading US pennies.")
        reader, settings = Reader(), replace(settings, coins=None)
    return Rig(camera, settings, reader, post, calibrates=calibrates), mock


def _campaign(named: Path | None) -> tuple[Campaign, Unusable | None]:
    try:
        return Campaign.open(named or library.current()), None
    except Unusable as fault:
        if named:
            raise
        return Campaign.in_memory(), fault
