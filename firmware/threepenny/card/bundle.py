"""This copy of Threepenny, laid out as `install.sh` expects it."""

import io
import tarfile
from pathlib import Path

PACKAGES = {"threepenny": "firmware", "threepenny_rules": "rules", "threepenny_vision": "vision"}
# A wheel carries these in `card/project`: see pyproject.toml.
PROJECT_FILES = ("pyproject.toml", "README.md", "LICENSE", "hardware/install.sh", "hardware/pi")

_HERE = Path(__file__).resolve().parent
_IN_A_WHEEL = (_HERE / "project").is_dir()
PROJECT = _HERE / "project" if _IN_A_WHEEL else _HERE.parents[2]


def archive() -> bytes:
    """A .tar.gz file."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name in PROJECT_FILES:
            tar.add(PROJECT / name, name, filter=_plain)
        for package, folder in PACKAGES.items():
            parent = _HERE.parents[1] if _IN_A_WHEEL else PROJECT / folder
            tar.add(parent / package, f"{folder}/{package}", filter=_plain)
    return packed.getvalue()


def _plain(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
    """Without what belongs to this PC."""
    if entry.name.endswith(("/__pycache__", "/card/project")):
        return None
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    entry.mode = 0o755 if entry.isdir() else 0o644
    return entry
