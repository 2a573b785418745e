"""The kinds of value that a setting can take."""

from collections.abc import Callable
from typing import Any

Check = Callable[[Any], Any]  # returns the clean value, or raises ValueError with what would be right


def number(low: float, high: float) -> Check:
    def check(value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
            raise ValueError(f"a number from {low:g} to {high:g}")
        return value

    return check


def one_of(choices: dict[str, Any]) -> Check:
    """`choices` maps each spelling to its value."""

    def check(value: Any) -> Any:
        typed = str(value).strip().lower()
        for spelling, choice in choices.items():
            if typed in (spelling.lower(), str(choice).lower()):
                return choice
        *others, last = choices
        raise ValueError(f"{', '.join(others)} or {last}")

    return check


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("a name in quotes")
    return value.strip()


def area(value: Any) -> tuple[float, float, float, float]:
    if isinstance(value, list | tuple) and [type(edge) in (int, float) for edge in value] == [True] * 4:
        left, top, right, bottom = map(float, value)
        if 0 <= left < right <= 1 and 0 <= top < bottom <= 1:
            return left, top, right, bottom
    raise ValueError("[left, top, right, bottom], each 0 to 1")


switch = one_of({"true": True, "false": False})
