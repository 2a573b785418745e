"""Show one of the screens that `threepenny card` drew. This needs nothing that a fresh Pi lacks."""

import fcntl
import json
import sys
import time
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

I2C_SLAVE = 0x0703  # linux/i2c-dev.h
RESET_SECONDS = 0.002


def writes_for(card: Path, drawn: dict[str, Any], name: str) -> list[bytes]:
    """For the panel that the card's settings name, or else the Pi's own."""
    settings = {}
    for path in Path("/home").glob("*/.config/threepenny/settings.toml"):
        with suppress(OSError, ValueError):
            settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    settings |= json.loads((card / "settings.json").read_bytes())
    panel = drawn["panels"].get(str(settings.get("oled_driver")).lower(), drawn["panels"]["ssd1306"])
    return [bytes.fromhex(write) for write in panel[settings.get("oled_upside_down") is True][name]]


def reset(drawn: dict[str, Any]) -> None:
    """A large panel stays dark without this pulse."""
    import lgpio

    for path in Path("/dev").glob("gpiochip[0-9]*"):
        chip = lgpio.gpiochip_open(int(path.name.removeprefix("gpiochip")))
        if lgpio.gpio_get_chip_info(chip)[-1] in drawn["chips"]:
            lgpio.gpio_claim_output(chip, drawn["reset"], 0)
            time.sleep(RESET_SECONDS)
            lgpio.gpio_write(chip, drawn["reset"], 1)
            time.sleep(RESET_SECONDS)
        lgpio.gpiochip_close(chip)


def show(card: Path, name: str) -> None:
    drawn = json.loads((card / "screens.json").read_bytes())
    writes = writes_for(card, drawn, name)
    with suppress(Exception):  # a small panel works without
        reset(drawn)
    for address in drawn["addresses"]:
        with suppress(OSError), Path(f"/dev/i2c-{drawn['bus']}").open("r+b", buffering=0) as bus:
            fcntl.ioctl(bus, I2C_SLAVE, address)
            for write in writes:
                bus.write(write)
            return
    print("The OLED does not answer. Check its wires.")


if __name__ == "__main__":
    show(Path(__file__).parent, sys.argv[1])
