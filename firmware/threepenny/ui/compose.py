"""What the panel shows at this moment: the top view's screen, and what must not be forgotten meanwhile."""

from threepenny.ui.screens.kinds import Blank, Status
from threepenny.ui.screens.panel import FANFARE_BEATS, Panel
from threepenny.ui.screens.typesetting import fit
from threepenny.ui.stack import Table
from threepenny_vision.watching.report import Tray

ASLEEP = Panel(Blank())
FLASH_SECONDS = 0.2
BEAT_SECONDS = 0.2
ALERT_SECONDS = 2.0  # the hints and each alert take turns on the bottom line
CAMERA_BACK_SECONDS = 4.0


def panel_of(table: Table, active_at: float, camera_back_at: float) -> Panel:
    screen, now = table.top.screen(), table.now
    bleeding = table.campaign.game.bleeders()
    alerts = ["", *(f"{fit(who.name, 11)} is bleeding" for who in bleeding.values())]
    if table.campaign.trouble or table.campaign.path is None:
        alerts.append("Not being saved!")
    if not isinstance(screen, Status):  # which says these in full
        alerts += _camera_alerts(table)
        if table.must_clear:  # it comes first, or the result on show would pass for that throw's
            alerts.insert(0, "Clear the tray")
    alert = alerts[int((now - active_at) / ALERT_SECONDS) % len(alerts)]
    if now - camera_back_at < CAMERA_BACK_SECONDS and not table.camera_trouble:
        alert = "The camera is back"
    fanfare = now - table.fanfare_at < FANFARE_BEATS * BEAT_SECONDS
    beat = int((now - table.fanfare_at) / BEAT_SECONDS) if fanfare else None
    return Panel(screen, alert, bool(bleeding), now - table.flash_at < FLASH_SECONDS, beat)


def _camera_alerts(table: Table) -> list[str]:
    if table.camera_trouble:
        return ["The camera has stopped"]
    return ["Too dark: lens covered?"] if table.tray is Tray.DARK else []
