"""Taught coin sets, kept by name in the data folder."""

from threepenny.errors import ThreepennyError
from threepenny_vision.reader import Reader


def reader_for(name: str | None) -> Reader:
    if name is not None:
        raise ThreepennyError(f"There is no coin set called {name!r}.")
    return Reader()


def names() -> list[str]:
    return []
