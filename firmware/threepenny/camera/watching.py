"""The one place where a tray watcher is built, so that `play`, `watch` and `doctor` all see alike."""

from dataclasses import replace

from threepenny.config.settings import Settings
from threepenny_vision.reading.reader import Reader
from threepenny_vision.watching.watcher import TrayWatcher


def make_watcher(settings: Settings, reader: Reader, tokens: bool = True) -> TrayWatcher:
    return TrayWatcher(
        reader,
        settings.penny_px,
        settings.join_seconds,
        settings.tray_area,
        dice=True,
        tokens=tokens,
        mirrored=settings.camera_mirrored,
    )


def for_another_camera(settings: Settings, penny_px: float | None) -> Settings:
    """Without what was measured on the live camera, which says nothing about a recording or the mock."""
    return replace(settings, penny_px=penny_px, tray_area=None, camera_mirrored=False)
