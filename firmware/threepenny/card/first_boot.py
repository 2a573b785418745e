"""The edits to Raspberry Pi OS's own boot files that make it run our script once. Their settings stay."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import yaml

from threepenny.errors import ThreepennyError

FILES = ("config.txt", "cmdline.txt", "firstrun.sh", "user-data", "network-config", "userconf.txt")
STEP = "bash /boot/firmware/threepenny/first-boot.sh"
OWN_SCRIPT = "threepenny-firstrun.sh"
OWN_RUN = f"systemd.run=/boot/firmware/{OWN_SCRIPT}"
OWN_WORDS = f" {OWN_RUN} systemd.run_success_action=reboot systemd.unit=kernel-command-line.target"
OWN_TEXT = f"""#!/bin/bash
{STEP}
sed -i 's|{OWN_WORDS}||' /boot/firmware/cmdline.txt && rm -f /boot/firmware/{OWN_SCRIPT}
sync
"""
# install.sh writes the same. raspi-config replaces the whole of the first dtparam line.
I2C_BLOCK = """# Threepenny: begin
[all]
dtparam=i2c_arm=on
dtparam=i2c_arm_baudrate=400000
# Threepenny: end
"""
REWRITE = "Write the card again with Raspberry Pi Imager."


def edits(files: Mapping[str, str]) -> dict[str, str]:
    """The new text of each file, in a safe order for writing. `files` has those of `FILES` that exist."""
    config = files["config.txt"]
    if "# Threepenny: begin" not in config:
        config = _ended(config) + I2C_BLOCK
    return {"config.txt": config, **_hook(files)}


def lacks(files: Mapping[str, str]) -> list[str]:
    """What Imager did not set, as far as a card that has never been started shows."""
    words = files["cmdline.txt"].split()
    if "resize" not in words and not any(word.startswith("init=") for word in words):
        return []
    text = re.sub(r"(?m)^\s*#.*", "", "\n".join(files.get(name, "") for name in FILES[2:]))
    has = {
        "user": "userconf.txt" in files or re.search(r"(?m)userconf|^users?:", text),
        "Wi-Fi": re.search("set_wlan|wpa_supplicant|wifis", text),
    }
    return [name for name, found in has.items() if not found]


def _hook(files: Mapping[str, str]) -> dict[str, str]:
    words = files["cmdline.txt"].split()
    runs = [word for word in words if word.startswith("systemd.run=") and word != OWN_RUN]
    if runs and runs[0].endswith("/firstrun.sh") and "firstrun.sh" in files:
        return {"firstrun.sh": _with_step(files["firstrun.sh"])}
    if runs:
        raise ThreepennyError(f"cmdline.txt already has {runs[0]}. Start the Pi once, and then try again.")
    # The first start removes `resize`. After it, cloud-init would run only by repeating all of its steps.
    if "user-data" in files and "resize" in words:
        return {"user-data": _with_command(files["user-data"])}
    line = files["cmdline.txt"].strip().replace(OWN_WORDS, "")
    if "\n" in line:
        raise ThreepennyError("cmdline.txt must be one line. Join its lines, and try again.")
    return {OWN_SCRIPT: OWN_TEXT, "cmdline.txt": f"{line}{OWN_WORDS}\n"}


def _with_step(script: str) -> str:
    """The system cuts the script off at the line that removes it."""
    if STEP in script:
        return script
    last = re.search(r"^rm .*firstrun\.sh", script, re.MULTILINE)
    if not last:
        raise ThreepennyError(f"firstrun.sh is not Imager's: it does not remove itself. {REWRITE}")
    return f"{script[: last.start()]}{STEP}\n{script[last.start() :]}"


def _with_command(text: str) -> str:
    """The step goes at the end of `runcmd`. The rest keeps its text, unless its layout leaves no room."""
    step, text = f"{STEP} --now", _ended(text.removeprefix("\ufeff") or "#cloud-config")
    config: Any = None
    with suppress(yaml.YAMLError):
        config = yaml.safe_load(text) or {}
    commands = (config.get("runcmd") or []) if isinstance(config, dict) else None
    if not text.startswith("#cloud-config") or not isinstance(commands, list):
        raise ThreepennyError(f"user-data is not the #cloud-config that Imager writes. {REWRITE}")
    if step in commands:
        return text
    wanted = config | {"runcmd": [*commands, step]}
    edited = f"{text}runcmd:\n  - {step}\n"
    if "runcmd" in config:
        document: Any = yaml.compose(text)
        node = next(value for key, value in document.value if key.value == "runcmd")
        end = node.end_mark.index
        edited = f"{text[:end]}{' ' * node.start_mark.column}- {step}\n{text[end:]}"
    with suppress(yaml.YAMLError):
        if yaml.safe_load(edited) == wanted:
            return edited
    return "#cloud-config\n" + yaml.safe_dump(wanted, sort_keys=False, allow_unicode=True)


def _ended(text: str) -> str:
    return text if text.endswith("\n") else text + "\n"
