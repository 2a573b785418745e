"""Menus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from threepenny.events import Button
from threepenny.ui.screens.kinds import Pick, Screen
from threepenny.ui.stack import Table, View, step_of


@dataclass(frozen=True)
class Item:
    label: str
    choose: Callable[[], object]


class Menu(View):
    def __init__(self, table: Table, title: str, items: Sequence[Item], on: str = "") -> None:
        """`on` is the label to start at, if it is there."""
        super().__init__(table)
        self._title, self._items = title, items
        self._index = next((place for place, item in enumerate(items) if item.label == on), 0)

    def screen(self) -> Screen:
        labels = tuple(item.label for item in self._items)
        return Pick(self._title, labels, self._index, hints=(("OK", "choose"), ("BACK", "leave")))

    def press(self, button: Button) -> None:
        self._index = (self._index + step_of(button)) % len(self._items)
        if button in (Button.OK, Button.ROLL):
            self._items[self._index].choose()
        super().press(button)

    def repeat(self, button: Button, stride: int) -> None:
        self.press(button)
