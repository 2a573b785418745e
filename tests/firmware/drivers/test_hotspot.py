"""What is asked of nmcli. `make pi-test` tries it on the real NetworkManager."""

import sys

import pytest

from threepenny.drivers.system.hotspot import PROFILE, Hotspot, InUse
from threepenny.errors import ThreepennyError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="NetworkManager needs Linux")

NMCLI = f"""#!/bin/sh
echo "$*" >> "$0.calls"
case "$*" in
    *" device") echo "ethernet:eth0:unavailable"; echo "$RADIO" ;;
    *"NAME connection") echo home; [ -s "$0.added" ] && echo {PROFILE} ;;
    *" add "*) echo yes > "$0.added" ;;
    *" delete "*) : > "$0.added" ;;
    *" up "*) [ -n "$REFUSAL" ] && echo "$REFUSAL" >&2 && exit 4 ;;
esac
exit 0
"""


@pytest.fixture
def calls(monkeypatch, tmp_path):
    (tmp_path / "nmcli").write_text(NMCLI)
    (tmp_path / "nmcli").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("RADIO", "wifi:wlan0:disconnected")
    return (tmp_path / "nmcli.calls").read_text


def test_each_hotspot_has_its_own_wpa2_password_and_is_not_stored(calls):
    first, second = Hotspot().start(), Hotspot().start()
    assert first.password != second.password
    assert len(first.code) <= 53, "too long for a code with two pixels a module"
    for words in ("save no", "autoconnect no", "ifname wlan0", "proto rsn", f"psk {first.password}"):
        assert words in calls()
    assert calls().count(f"delete id {PROFILE}") == 1


def test_a_working_network_is_left_only_when_asked(calls, monkeypatch):
    monkeypatch.setenv("RADIO", "wifi:wlan0:connected")
    with pytest.raises(InUse):
        Hotspot().start()
    assert " add " not in calls()
    Hotspot().start(leave_network=True)
    assert " up " in calls()


@pytest.mark.parametrize(
    ("name", "value", "cure"),
    [
        ("RADIO", "wifi:wlan0:unavailable", "country"),
        ("RADIO", "", "no Wi-Fi"),
        ("REFUSAL", "Error: Not authorized to control networking.", "Install"),
        ("PATH", "/nowhere", "does not answer"),
    ],
)
def test_a_failure_names_its_cure_and_leaves_nothing(calls, monkeypatch, tmp_path, name, value, cure):
    monkeypatch.setenv(name, value)
    hotspot = Hotspot()
    with pytest.raises(ThreepennyError, match=cure):
        hotspot.start()
    assert hotspot.network is None
    assert not any(added.read_text() for added in tmp_path.glob("*.added"))
