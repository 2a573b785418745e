"""Where settings, taught coins and campaigns live."""

import os
from pathlib import Path

import platformdirs


def settings_folder() -> Path:
    return _home() or platformdirs.user_config_path("threepenny", appauthor=False)


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("threepenny", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("THREEPENNY_HOME")
    return Path(home).expanduser() if home else None
