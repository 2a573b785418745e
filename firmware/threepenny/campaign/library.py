"""The campaigns that the device keeps by name, and which of them is in play."""

import re
from itertools import count
from pathlib import Path

from threepenny.campaign.errors import CampaignError
from threepenny.config.drafts import drafted
from threepenny.config.folders import data_folder
from threepenny.text import is_printable, name_key, tidy

FIRST_NAME = "Campaign 1"
ENDING = ".sqlite"
MOST_BYTES = 180  # of a file's name, which leaves room for the endings of its backup and drafts

# What no system allows in a file's name is written as %2F and so on, as are Windows's device names.
_UNSAFE = re.compile(r'[%/\\:*?"<>|]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)).', re.IGNORECASE)


def folder() -> Path:
    return data_folder() / "campaigns"


def names() -> list[str]:
    """The current one is among them, though nothing may have been stored in it yet."""
    return sorted({*_files(), name_of(current())}, key=_sort_key)


def path_of(name: str) -> Path:
    """The file of this name, in any letter case, or where a new one would go."""
    name = tidy(name)
    for known, path in _files().items():
        if name_key(known) == name_key(name):
            return path
    if not is_printable(name):
        raise CampaignError("A campaign needs a name in plain text, such as Outer Rim.")
    stem = _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", name)
    if len(stem.encode()) > MOST_BYTES:
        raise CampaignError("That name is too long for a campaign. Try 40 letters or fewer.")
    return folder() / f"{stem}{ENDING}"


def exists(path: Path) -> bool:
    return path in _files().values()


def name_of(path: Path) -> str:
    return re.sub(r"%([2-7][0-9A-F])", lambda match: chr(int(match[1], 16)), path.stem)


def current() -> Path:
    try:
        return path_of(_pointer().read_text(encoding="utf-8-sig", errors="replace"))
    except (OSError, CampaignError):
        return path_of(FIRST_NAME)


def switch(name: str) -> Path:
    """Make this the campaign of the next start. Its file is made when it is first opened."""
    path = path_of(name)
    try:
        folder().mkdir(parents=True, exist_ok=True)
        with drafted(_pointer()) as draft:
            draft.write_text(f"{name_of(path)}\n", encoding="utf-8")
    except OSError as error:
        raise CampaignError(f"Cannot switch campaigns: {error.strerror}. Check {folder()}.") from error
    return path


def next_name() -> str:
    taken = {name.casefold() for name in names()}
    return next(name for number in count(2) if (name := f"Campaign {number}").casefold() not in taken)


def _files() -> dict[str, Path]:
    return {name_of(path): path for path in sorted(folder().glob(f"*{ENDING}"))}


def _pointer() -> Path:
    return folder() / "current.txt"


def _sort_key(name: str) -> str:
    """Campaign 10 comes after Campaign 9."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())
