import re
from pathlib import Path

from threepenny_vision.watching.state_machine import TRANSITIONS


def test_the_manual_draws_every_transition():
    page = (Path(__file__).parents[3] / "docs" / "watcher.md").read_text(encoding="utf-8")
    drawn = set(re.findall(r"^ +(\w+) --> (\w+): (\w+)$", page, re.M))
    real = {(a.name, b.name, event.name) for a, ways in TRANSITIONS.items() for event, b in ways.items()}
    assert drawn == real
