"""The menu for the device itself."""

from collections.abc import Callable
from functools import partial

from threepenny.app.services import Phones
from threepenny.drivers import system
from threepenny.drivers.board import on_a_pi
from threepenny.events import Button
from threepenny.ui.screens.kinds import QrCode, Screen, Status
from threepenny.ui.stack import Table, View
from threepenny.ui.views.campaigns import offer_new_evening, open_campaigns
from threepenny.ui.views.lists import Item, Menu
from threepenny.ui.views.notices import Confirm
from threepenny.ui.views.setup import SetUp, open_coins


def open_device_menu(table: Table) -> None:
    items = [
        Item("New evening", partial(offer_new_evening, table)),
        Item("Campaigns", partial(open_campaigns, table)),
        Item("Set up camera", lambda: SetUp(table).open()),
        Item("Teach coins", partial(open_coins, table)),
    ]
    if phones := table.rig.phones:
        items.insert(0, Item("Phone", lambda: Phone(table, phones).open()))
    if on_a_pi():
        items.append(Item("Restart", partial(_offer_power, table, "Restart", system.reboot)))
        items.append(Item("Shut down", partial(_offer_power, table, "Shut down", system.shut_down)))
    Menu(table, "Device", items).open()


class Phone(View):
    """Opening it lets phones in; they stay in until it is turned off."""

    def __init__(self, table: Table, phones: Phones) -> None:
        super().__init__(table)
        self._phones = phones
        self._address = phones.phone_url or phones.phone_on()

    def screen(self) -> Screen:
        return QrCode(self._address)

    def press(self, button: Button) -> None:
        if button is Button.DOWN:
            self._phones.phone_off()
        if button in (Button.DOWN, Button.OK):
            self.table.go_home()
        super().press(button)


class _Goodbye(View):
    def screen(self) -> Screen:
        return Status("Stopping", ("Leave the power on", "till the Pi's green", "light has gone out."))


def _offer_power(table: Table, verb: str, act: Callable[[], None]) -> None:
    def do() -> None:
        table.campaign.save()
        act()
        _Goodbye(table).open()

    Confirm(table, f"{verb}?", "Play picks up where it left off.", verb=verb.lower(), do=do).open()
