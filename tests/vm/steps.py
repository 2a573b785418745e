"""What a builder does with the machine."""

import json
import sys

import cv2

from threepenny.camera.sources.pi import FRAME_SIZE
from threepenny_vision.mock import MockTray, Style
from vm.machine import call, until

USER = "fm"
INSTALL_PATIENCE = 3600  # seconds of the host's
LOG = "/boot/firmware/threepenny-log.txt"


def run_card_command(boot, *words):
    assert "The card is ready" in call(sys.executable, "-m", "threepenny", "card", boot, *words)


def add_photos(boot):
    """libcamera's virtual camera shows each photo in `tray` for four frames, round and round."""
    tray = MockTray(1, Style(size=FRAME_SIZE, penny_px=94))
    cv2.imwrite(str(boot / "empty.jpg"), tray.frame(0).colour())
    tray.throw("HTH")
    for step in range(60):
        frame = tray.frame(step / 15)
    cv2.imwrite(str(boot / "pennies.jpg"), frame.colour())
    (boot / "tray").mkdir()
    (boot / "tray/10.jpg").write_bytes((boot / "pennies.jpg").read_bytes())


def restart_service(machine, photos=("empty",), options=""):
    copies = "; ".join(f"cp {name}.jpg tray/{number}.jpg" for number, name in enumerate(photos, 10))
    override = f"[Service]\\nExecStart=\\nExecStart=/opt/threepenny/bin/threepenny play {options}\\n"
    machine.run(f"""set -e
        systemctl stop threepenny; cd /boot/firmware; rm tray/*; {copies}; sync
        mkdir -p /run/systemd/system/threepenny.service.d; cd /run/systemd/system/threepenny.service.d
        printf '{override}' >options.conf; systemctl daemon-reload; systemctl start threepenny""")


def service(machine, name):
    return machine.run(f"systemctl show threepenny --value --property {name}")


def entries(machine):
    return [json.loads(line) for line in machine.run("threepenny log --json", USER).splitlines()]


def finished_install(machine):
    """The card's log."""
    ended = f"grep -e '== Threepenny is installed' -e '== FAILED' {LOG}; sleep 5"
    until(lambda: machine.run(ended).startswith("=="), "the install", INSTALL_PATIENCE)
    log = machine.run(f"cat {LOG}")
    assert "== Threepenny is installed" in log, log
    return log
