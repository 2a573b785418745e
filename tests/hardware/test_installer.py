"""install.sh and the service, short of running them: hardware/try-install.sh does that."""

import re
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

PROJECT = Path(__file__).parents[2]
HARDWARE = PROJECT / "hardware"
INSTALLER = (HARDWARE / "install.sh").read_text()
SERVICE = (HARDWARE / "pi" / "threepenny.service").read_text()
APT_NAMES = {"numpy": "python3-numpy", "opencv-python-headless": "python3-opencv", "pillow": "python3-pil"}


def test_the_scripts_are_clean_under_shellcheck(program):
    subprocess.run([program("shellcheck"), *HARDWARE.rglob("*.sh")], check=True)


def test_every_dependency_comes_from_apt_or_from_pip_and_never_both():
    pyproject = PROJECT / "pyproject.toml"
    by_pip = runpy.run_path(HARDWARE / "pi" / "pip_requirements.py")["pip_requirements"](pyproject)
    by_apt = re.search(r"APT_PACKAGES=\((.*?)\)", INSTALLER, re.DOTALL)[1].split()
    assert {"python3-picamera2", "python3-lgpio", *APT_NAMES.values()} <= set(by_apt)
    for dependency in tomllib.loads(pyproject.read_text())["project"]["dependencies"]:
        from_apt = re.match(r"[\w.-]+", dependency)[0] in APT_NAMES
        assert (dependency in by_pip) != from_apt
    assert not any("opencv" in dependency for dependency in by_pip)


def test_pip_cannot_replace_apts_packages():
    calls = [line for line in INSTALLER.splitlines() if '"${pip[@]}"' in line]
    assert calls
    assert all("--no-deps" in call or "--constraint" in call for call in calls)


def test_systemd_accepts_the_service(program, tmp_path):
    unit = tmp_path / "threepenny.service"
    unit.write_text(SERVICE.replace("@USER@", "pi").replace("/opt/threepenny/bin/threepenny", sys.executable))
    verdict = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True, text=True)
    assert verdict.returncode == 0
    assert unit.name not in verdict.stderr  # a misspelt key is only a warning


def test_the_service_is_watched_and_gives_lgpio_a_folder():
    keys = dict(re.findall(r"^(\w+)=(.*)$", SERVICE, re.MULTILINE))
    assert keys["WorkingDirectory"] == f"/run/{keys['RuntimeDirectory']}"
    assert re.search(r"^Environment=.*GPIOZERO_PIN_FACTORY=lgpio", SERVICE, re.MULTILINE)
    assert (keys["Type"], keys["Restart"], keys["StartLimitIntervalSec"]) == ("notify", "always", "0")
    assert int(keys["WatchdogSec"]) > 0
    assert keys["User"] == "@USER@"


@pytest.mark.parametrize(
    ("before", "kept"),
    [
        ("a=1\n[cm4]\nb=2", "a=1\n[cm4]\nb=2\n"),
        ("a=1\n# Threepenny: begin\nold\n# Threepenny: end\nb=2\n", "a=1\nb=2\n"),
        ("a=1\r\n# Threepenny: begin\r\nold\r\n# Threepenny: end\r\n", "a=1\r\n"),
        ("# Threepenny: begin\nmine=1\n", "# Threepenny: begin\nmine=1\n"),
    ],
)
def test_config_txt_gets_one_block_and_loses_nothing(tmp_path, before, kept):
    config = tmp_path / "config.txt"
    config.write_bytes(before.encode())
    marks = "\n".join(re.findall(r"^(?:BEGIN|END)=.*", INSTALLER, re.MULTILINE))
    function = re.search(r"^set_boot_block\(\) \{.*?^\}", INSTALLER, re.DOTALL | re.MULTILINE)[0]

    def after(calls):
        subprocess.run(["bash", "-ec", f"BOOT_CONFIG=$0\n{marks}\n{function}\n{calls}", config], check=True)
        return config.read_bytes().decode()

    assert after("set_boot_block x; set_boot_block x") == f"{kept}# Threepenny: begin\nx\n# Threepenny: end\n"
    assert after("set_boot_block") == kept
