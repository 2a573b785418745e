"""What a check found."""

import textwrap
from dataclasses import dataclass
from enum import Enum


class Status(Enum):
    OK = "ok"
    FAILED = "FAILED"
    ABSENT = "absent"  # not fitted, or not a Pi
    UNTRIED = "untried"


@dataclass(frozen=True)
class Finding:
    status: Status
    part: str
    detail: str
    cure: str = ""

    def __str__(self) -> str:
        paragraphs = [self.detail, *([f"Cure: {self.cure}"] if self.cure else [])]
        lines = [
            line
            for paragraph in paragraphs
            for line in textwrap.wrap(paragraph, 76, break_long_words=False, break_on_hyphens=False)
        ]
        heading = f"{self.status.value:8}{self.part:15}"
        return heading + f"\n{' ' * len(heading)}".join(lines)


def ok(part: str, detail: str) -> Finding:
    return Finding(Status.OK, part, detail)


def failed(part: str, detail: str, cure: str) -> Finding:
    return Finding(Status.FAILED, part, detail, cure)


def absent(part: str, detail: str) -> Finding:
    return Finding(Status.ABSENT, part, detail)


def untried(part: str, detail: str) -> Finding:
    return Finding(Status.UNTRIED, part, detail)
