"""Small pieces of text that the log, the recap and the fairness report share."""

import re

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def one_line(text: str) -> str:
    """A line break would start a new block, and a control character could drive the terminal."""
    return " ".join(_CONTROLS.sub(" ", text).split())
