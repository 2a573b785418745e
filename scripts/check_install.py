"""Check the `threepenny` that is installed beside this Python. Run it from outside the checkout."""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from importlib.resources import files
from itertools import count
from pathlib import Path

import cv2

from threepenny_vision.mock import MockTray

COMMAND = str(Path(sys.executable).with_name("threepenny"))
PACKAGES = ("threepenny", "threepenny_rules", "threepenny_vision")


def run(*arguments: str) -> str:
    return subprocess.run([COMMAND, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def check_reading(folder: Path) -> None:
    tray = MockTray(seed=1)
    tray.throw("HHT")
    at_rest = next(frame for frame in map(tray.frame, count()) if not tray.busy)
    cv2.imwrite(str(folder / "tray.png"), at_rest.colour())
    reading = json.loads(run("read", "--json", "--oled", str(folder / "oled.png"), str(folder / "tray.png")))
    assert sorted(penny["face"] for penny in reading["pennies"]) == ["heads", "heads", "tails"], reading
    assert (folder / "oled.png").stat().st_size


def check_page() -> None:
    with subprocess.Popen([COMMAND, "play", "--no-browser"], stdout=subprocess.PIPE, text=True) as device:
        try:
            assert device.stdout
            url = re.findall(r"http://\S+", device.stdout.readline())[0]
            local = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            page = local.open(url).read().decode()
            parts = re.findall(r'(?:src|href)="/?([^"#:]+\.(?:js|css))"', page)
            assert parts, page
            for part in parts:
                assert local.open(url + part).read()
        finally:
            device.terminate()


def check_card(boot: Path) -> None:
    """What it puts on a card must build into the package that is installed here."""
    (boot / "config.txt").write_text("")
    (boot / "cmdline.txt").write_text("root=/dev/mmcblk0p2")
    run("card", str(boot))
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--target", boot / "built", boot / "threepenny/program.tar.gz"], check=True)
    for package in PACKAGES:
        assert contents(boot / "built" / package) == contents(Path(str(files(package)))), package


def contents(folder: Path) -> dict[Path, bytes]:
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder): path.read_bytes() for path in found}


def main() -> None:
    for package in PACKAGES:
        assert "site-packages" in str(files(package)), f"{package} comes from {files(package)}"
        assert files(package).joinpath("py.typed").is_file()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["THREEPENNY_HOME"] = folder
        assert json.loads(run("flip", "--json", "ttt")) == {"success": False, "trait": "ability"}
        assert "Hirdanan" in run("roll", "race", "--dice", "2,5")
        check_reading(Path(folder))
        check_page()
        check_card(Path(folder))
    print("The installed command reads, rolls, serves its page and prepares a card.")


if __name__ == "__main__":
    main()
