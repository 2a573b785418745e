"""How long the exact odds take, or their refusal: every procedure, then the largest trees."""

import time
from contextlib import suppress

from threepenny_rules import TooManyOutcomes, list_procedures, odds

LARGE: list[tuple[str, dict[str, str]]] = [
    ("attack", {"target": "someone", "grit": "0", "edge": "boon"}),
    ("grapple", {"armed": "both", "grit": "0"}),
    ("research", {"time": "4w", "penalty": "5"}),
    ("bleeding", {"rounds": "100", "con": "20"}),
    ("bleeding", {"action": "end", "helpers": "20"}),
    ("travel", {"hours": "24"}),
    ("day", {"water": "no", "days": "365", "con": "20"}),
    ("colours", {"colours": "shuffle"}),
    ("character", {"name": "Zara"}),
]


def timed(name: str, answers: dict[str, str]) -> tuple[float, str]:
    start, verdict = time.process_time(), "too many"
    with suppress(TooManyOutcomes):
        verdict = f"{len(odds(name, after=None, **answers))} outcomes"
    flags = "".join(f" --{key} {value}" for key, value in answers.items())
    return time.process_time() - start, f"odds {name}{flags}: {verdict}"


def main() -> None:
    cases = [*LARGE, *((name, {}) for name in list_procedures())]
    print(f"The slowest of {len(cases)} odds, in CPU time:")
    for seconds, what in sorted((timed(*case) for case in cases), reverse=True)[:10]:
        print(f"{seconds * 1000:6.0f} ms  {what}")


if __name__ == "__main__":
    main()
