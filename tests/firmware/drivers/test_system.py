import socket
import sys
import tempfile

import pytest

from threepenny.drivers.system import power, watchdog
from threepenny.errors import ThreepennyError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd needs Linux")


@pytest.fixture
def systemctl(monkeypatch, tmp_path):
    """The only program on the PATH is a systemctl that notes its arguments."""
    script = tmp_path / "systemctl"
    script.write_text(f'#!/bin/sh\necho "$@" >> "{tmp_path}/calls"\nexit ${{REFUSE:-0}}\n')
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(power, "on_a_pi", lambda: True)
    return tmp_path / "calls"


def test_the_watchdog_hears_ready_and_then_a_feed_a_second(monkeypatch):
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"{folder}/notify")
        systemd.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        fed = watchdog.Watchdog()
        fed.ready()
        for now in (5.0, 5.1, 5.9, 6.0):
            monkeypatch.setattr(watchdog.time, "monotonic", lambda now=now: now)
            fed.feed()
        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        with pytest.raises(BlockingIOError):
            systemd.recv(99)


def test_outside_systemd_the_watchdog_is_silent(monkeypatch, caplog):
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    watchdog.Watchdog().feed()
    assert not caplog.records


def test_the_menu_can_shut_down_and_restart(systemctl):
    power.shut_down()
    power.reboot()
    assert systemctl.read_text() == "--no-ask-password poweroff\n--no-ask-password reboot\n"


def test_a_refusal_names_the_cure(systemctl, monkeypatch):
    monkeypatch.setenv("REFUSE", "1")
    with pytest.raises(ThreepennyError, match=r"install\.sh"):
        power.shut_down()


def test_a_pc_is_never_turned_off(systemctl, monkeypatch):
    monkeypatch.setattr(power, "on_a_pi", lambda: False)
    with pytest.raises(ThreepennyError, match="Only a Pi"):
        power.shut_down()
    assert not systemctl.exists()
